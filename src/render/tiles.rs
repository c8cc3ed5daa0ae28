//! How one cell of a board looks.

use super::encode::Rgb;
use crate::engines::mines::layout::MINE;
use crate::engines::mines::minefield::Size;

/// A number's colour is at its own index, and a mine's at [`MINE`].
pub const PALETTE: [Rgb; 13] = [
    [0xe6, 0xe6, 0xe6],
    [0x00, 0x00, 0xff],
    [0x00, 0x80, 0x00],
    [0xff, 0x00, 0x00],
    [0x00, 0x00, 0x80],
    [0x80, 0x00, 0x00],
    [0x00, 0x80, 0x80],
    [0x00, 0x00, 0x00],
    [0x80, 0x80, 0x80],
    [0x1c, 0x1c, 0x1c],
    [0xb4, 0xb4, 0xb4],
    [0xc8, 0xc8, 0xc8],
    [0x9d, 0xb4, 0xcf],
];
pub const GROUND: u8 = 0;
pub const LINE: u8 = 10;
pub const UNDER_MINE: u8 = 11;
pub const COVER: u8 = 12;
pub const RED: u8 = 3;

/// What a cell shows is its face: its number, [`MINE`], or in a game one of these.
pub const COVERED: u8 = 10;
pub const FLAG: u8 = 11;
pub const EXPLODED: u8 = 12;

/// The least cell size, in pixels, at which digits can be read.
pub const DETAILED: usize = 12;

/// The digits 1 to 8 and then a mine and a flag, each 9 by 9.
const GLYPHS: [&str; 9] = [
    "......... ......... ......... ......... ......... ......... ......... ......... ....#.... .........",
    "....##... ..#####.. ..#####.. ....###.. .#######. ..#####.. .#######. ..#####.. .#.###.#. ...##....",
    "...###... .##...##. .##...##. ...####.. .##...... .##...... .....###. .##...##. ..#####.. .####....",
    "..####... ......##. ......##. ..##.##.. .######.. .##...... .....##.. .##...##. .##.####. #####....",
    "....##... ....###.. ...####.. .##..##.. ......##. .######.. ....##... ..#####.. ######### .####....",
    "....##... ..###.... ......##. .#######. ......##. .##...##. ....##... .##...##. .#######. ...##....",
    "....##... .##...... .##...##. .....##.. .##...##. .##...##. ...##.... .##...##. ..#####.. ....#....",
    "..######. .#######. ..#####.. .....##.. ..#####.. ..#####.. ...##.... ..#####.. .#.###.#. ..#####..",
    "......... ......... ......... ......... ......... ......... ......... ......... ....#.... .#######.",
];

/// The pixels along a cell's side, for a picture of so many cells.
pub fn cell_size(size: Size) -> usize {
    const MOST_PIXELS: usize = 2_400_000;
    let fitting = (MOST_PIXELS / size.cells()).isqrt().max(1);
    if fitting >= DETAILED { (fitting / DETAILED).min(2) * DETAILED } else { fitting }
}

/// The pixels of each face, row by row. Cells that are too small for a glyph have one colour.
pub fn all(size: usize) -> Vec<Vec<u8>> {
    let plain_colour = |face| match face {
        MINE => MINE,
        COVERED => COVER,
        FLAG | EXPLODED => RED,
        _ => GROUND,
    };
    (0..=EXPLODED)
        .map(|face| if size >= DETAILED { tile(face, size) } else { vec![plain_colour(face); size * size] })
        .collect()
}

fn tile(face: u8, size: usize) -> Vec<u8> {
    const FLAG_GLYPH: u8 = 10;
    let (glyph, ink, ground) = match face {
        0 => (None, GROUND, GROUND),
        MINE => (Some(MINE), MINE, UNDER_MINE),
        EXPLODED => (Some(MINE), MINE, RED),
        COVERED => (None, COVER, COVER),
        FLAG => (Some(FLAG_GLYPH), RED, COVER),
        number => (Some(number), number, GROUND),
    };
    let scale = size / DETAILED;
    let margin = (size - 9 * scale).div_ceil(2);
    let in_glyph = |at: usize| at.checked_sub(margin).map(|at| at / scale).filter(|&at| at < 9);
    let pixel = |x: usize, y: usize| match (glyph, in_glyph(x), in_glyph(y)) {
        (Some(glyph), Some(x), Some(y)) if GLYPHS[y].as_bytes()[usize::from(glyph - 1) * 10 + x] == b'#' => ink,
        _ if x == 0 || y == 0 => {
            if ground == COVER {
                GROUND
            } else {
                LINE
            }
        }
        _ => ground,
    };
    (0..size * size).map(|at| pixel(at % size, at / size)).collect()
}
