//! A Minesweeper board with every cell shown. The larger the board, the less detail it gets.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::encode::{hex, open_svg, write_png};
use super::error::RenderError;
use super::tiles::{DETAILED, GROUND, LINE, PALETTE, UNDER_MINE, tile};
use crate::games::budget::Budget;
use crate::games::mines::layout::{Layout, MINE};
use crate::games::output::Output;

/// Browsers slow down on more shapes than this, so a larger board's SVG wraps its PNG.
const MOST_SHAPES: usize = 128 * 128;

fn cell_size(layout: &Layout) -> usize {
    const MOST_PIXELS: usize = 2_400_000;
    let fitting = (MOST_PIXELS / layout.size.cells()).isqrt().max(1);
    if fitting >= DETAILED { (fitting / DETAILED).min(2) * DETAILED } else { fitting }
}

fn sides(layout: &Layout) -> [u64; 2] {
    [layout.size.width.into(), layout.size.height.into()]
}

pub fn png(layout: &Layout, out: &mut Output, budget: &mut Budget) -> Result<(), RenderError> {
    let size = cell_size(layout);
    let two_colours = [PALETTE[usize::from(GROUND)], PALETTE[usize::from(MINE)]];
    let (palette, tiles): (&[_], Vec<Vec<u8>>) = if size >= DETAILED {
        (&PALETTE, (0..=MINE).map(|shown| tile(shown, size)).collect())
    } else {
        (&two_colours, (0..=MINE).map(|shown| vec![u8::from(shown == MINE); size * size]).collect())
    };
    let mut lines = layout.rows().flat_map(|row| (0..size).map(move |line| (row, line)));
    write_png(sides(layout).map(|side| side * size as u64), palette, out, budget, |pixels| {
        let (row, line) = lines.next().unwrap_or_default();
        for (pixels, &shown) in pixels.chunks_exact_mut(size).zip(row) {
            pixels.copy_from_slice(&tiles[usize::from(shown)][line * size..][..size]);
        }
    })
}

pub fn svg(layout: &Layout, out: &mut Output, budget: &mut Budget) -> Result<(), RenderError> {
    let [width, height] = sides(layout);
    open_svg([width, height], cell_size(layout) as u64, PALETTE[usize::from(GROUND)], out);
    if layout.size.cells() <= MOST_SHAPES {
        out.charge(60 * layout.size.cells() as u64, budget)?;
        add_shapes(layout, out);
    } else {
        let mut picture = Output::default();
        png(layout, &mut picture, budget)?;
        out.charge(3 * picture.bytes.len() as u64, budget)?;
        out.text(&format!("<image width=\"{width}\" height=\"{height}\" image-rendering=\"pixelated\" href=\""));
        out.text("data:image/png;base64,").text(&BASE64_STANDARD.encode(picture.bytes)).text("\"/>");
    }
    out.text("</svg>\n");
    Ok(())
}

fn add_shapes(layout: &Layout, out: &mut Output) {
    let [width, height] = sides(layout);
    let colour = |index: u8| hex(PALETTE[usize::from(index)]);
    let cells_showing = |wanted: u8| {
        let cells = layout.rows().enumerate().flat_map(|(y, row)| (0..row.len()).map(move |x| (x, y, row[x])));
        cells.filter(move |&(.., shown)| shown == wanted)
    };
    let (under, ink, line) = (colour(UNDER_MINE), colour(MINE), colour(LINE));
    out.text(&format!(
        "<defs><g id=\"mine\"><rect width=\"1\" height=\"1\" fill=\"{under}\"/>\
         <path d=\"M.5 .13V.87M.13 .5H.87M.24 .24L.76 .76M.24 .76L.76 .24\" stroke=\"{ink}\" stroke-width=\".07\"/>\
         <circle cx=\".5\" cy=\".5\" r=\".26\" fill=\"{ink}\"/><circle cx=\".42\" cy=\".42\" r=\".06\" fill=\"#fff\"/></g></defs>"
    ));
    for (x, y, _) in cells_showing(MINE) {
        out.text("<use href=\"#mine\" x=\"").number(x).text("\" y=\"").number(y).text("\"/>");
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
