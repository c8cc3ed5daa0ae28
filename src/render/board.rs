//! A Minesweeper board with every cell shown, or a game as its player sees it. The larger the board, the less detail it gets.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::encode::{hex, open_svg, write_png};
use super::error::RenderError;
use super::tiles::{self, COVER, COVERED, DETAILED, EXPLODED, FLAG, GROUND, LINE, PALETTE, RED, UNDER_MINE};
use crate::engines::budget::Budget;
use crate::engines::mines::layout::{Layout, MINE};
use crate::engines::mines::minefield::{Cell, Size};
use crate::engines::mines::play::{Game, Reveal};
use crate::engines::output::Output;

/// Browsers slow down on more shapes than this, so a larger board's SVG wraps its PNG.
const MOST_SHAPES: usize = 128 * 128;

/// What each cell of a picture shows, in reading order.
pub struct Faces {
    size: Size,
    cells: Vec<u8>,
}

impl Faces {
    pub fn of_layout(layout: &Layout) -> Self {
        Self { size: layout.size, cells: layout.rows().collect::<Vec<_>>().concat() }
    }

    /// The rectangle at `corner`, as the player sees it.
    pub fn of_game(game: &Game, reveal: Reveal, corner: Cell, size: Size) -> Self {
        let face = |symbol| match symbol {
            b'?' => COVERED,
            b'F' => FLAG,
            b'X' => EXPLODED,
            b'*' => MINE,
            digit => digit - b'0',
        };
        Self { size, cells: game.rows_within(reveal, corner, size).flatten().map(face).collect() }
    }

    fn sides(&self) -> [u64; 2] {
        [self.size.width.into(), self.size.height.into()]
    }

    /// Fills one line of pixels from the faces' tiles.
    pub(super) fn draw_line(&self, line: usize, tiles: &[Vec<u8>], pixels: &mut [u8]) {
        let width = usize::from(self.size.width);
        let size = pixels.len() / width;
        let [row, line_in_row] = [line / size, line % size];
        for (pixels, &face) in pixels.chunks_exact_mut(size).zip(&self.cells[row * width..]) {
            pixels.copy_from_slice(&tiles[usize::from(face)][line_in_row * size..][..size]);
        }
    }
}

pub fn png(faces: &Faces, out: &mut Output, budget: &mut Budget) -> Result<(), RenderError> {
    let size = tiles::cell_size(faces.size);
    let two_colours = [PALETTE[usize::from(GROUND)], PALETTE[usize::from(MINE)]];
    let (palette, tiles): (&[_], Vec<Vec<u8>>) = if size >= DETAILED || faces.cells.iter().max() > Some(&MINE) {
        (&PALETTE, tiles::all(size))
    } else {
        (&two_colours, (0..=MINE).map(|face| vec![u8::from(face == MINE); size * size]).collect())
    };
    let mut lines = 0..;
    write_png(faces.sides().map(|side| side * size as u64), palette, out, budget, |pixels| {
        faces.draw_line(lines.next().unwrap_or_default(), &tiles, pixels);
    })
}

pub fn svg(faces: &Faces, out: &mut Output, budget: &mut Budget) -> Result<(), RenderError> {
    let [width, height] = faces.sides();
    open_svg([width, height], tiles::cell_size(faces.size) as u64, PALETTE[usize::from(GROUND)], out);
    if faces.size.cells() <= MOST_SHAPES {
        out.charge(60 * faces.size.cells() as u64, budget)?;
        add_shapes(faces, out);
    } else {
        let mut picture = Output::default();
        png(faces, &mut picture, budget)?;
        out.charge(3 * picture.bytes.len() as u64, budget)?;
        out.text(&format!("<image width=\"{width}\" height=\"{height}\" image-rendering=\"pixelated\" href=\""));
        out.text("data:image/png;base64,").text(&BASE64_STANDARD.encode(picture.bytes)).text("\"/>");
    }
    out.text("</svg>\n");
    Ok(())
}

fn add_shapes(faces: &Faces, out: &mut Output) {
    let [width, height] = faces.sides();
    let colour = |index: u8| hex(PALETTE[usize::from(index)]);
    let cells_showing = |wanted: u8| {
        let cells =
            faces.size.all_cells().zip(&faces.cells).map(|([x, y], &face)| (usize::from(x), usize::from(y), face));
        cells.filter(move |&(.., shown)| shown == wanted)
    };
    let [under, ink, line, cover, red] = [UNDER_MINE, MINE, LINE, COVER, RED].map(colour);
    let square = |fill: &str| format!("<rect width=\"1\" height=\"1\" fill=\"{fill}\"/>");
    let mine = format!(
        "<path d=\"M.5 .13V.87M.13 .5H.87M.24 .24L.76 .76M.24 .76L.76 .24\" stroke=\"{ink}\" stroke-width=\".07\"/>\
         <circle cx=\".5\" cy=\".5\" r=\".26\" fill=\"{ink}\"/><circle cx=\".42\" cy=\".42\" r=\".06\" fill=\"#fff\"/>"
    );
    let flag = format!("<path d=\"M.55 .15V.72H.78V.85H.25V.72H.47V.55L.17 .35z\" fill=\"{red}\"/>");
    for (face, id, shapes) in [
        (MINE, "mine", square(&under) + &mine),
        (EXPLODED, "exploded", square(&red) + &mine),
        (COVERED, "covered", square(&cover)),
        (FLAG, "flag", square(&cover) + &flag),
    ] {
        if cells_showing(face).next().is_some() {
            out.text(&format!("<defs><g id=\"{id}\">{shapes}</g></defs>"));
        }
        for (x, y, _) in cells_showing(face) {
            out.text("<use href=\"#").text(id).text("\" x=\"").number(x).text("\" y=\"").number(y).text("\"/>");
        }
    }
    out.text(&format!("<path stroke=\"{line}\" stroke-width=\".04\" d=\""));
    (0..=width).for_each(|x| _ = out.text("M").number(x).text(" 0v").number(height));
    (0..=height).for_each(|y| _ = out.text("M0 ").number(y).text("h").number(width));
    // Text is set at a real size and scaled down, since browsers round tiny fonts.
    out.text("\"/><g transform=\"scale(.05)\" font-family=\"Verdana,sans-serif\" font-size=\"14\" font-weight=\"bold\" text-anchor=\"middle\">");
    for number in (1..MINE).filter(|&number| cells_showing(number).next().is_some()) {
        out.text(&format!("<g fill=\"{}\">", colour(number)));
        for (x, y, _) in cells_showing(number) {
            out.text("<text x=\"").number(20 * x + 10).text("\" y=\"").number(20 * y + 15).text("\">");
            out.number(number).text("</text>");
        }
        out.text("</g>");
    }
    out.text("</g>");
}
