//! How one cell of a board looks.

use super::encode::Rgb;
use crate::games::mines::layout::MINE;

/// A number's colour is at its own index, and a mine's at [`MINE`].
pub const PALETTE: [Rgb; 12] = [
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
];
pub const GROUND: u8 = 0;
pub const LINE: u8 = 10;
pub const UNDER_MINE: u8 = 11;

/// The least cell size, in pixels, at which digits can be read.
pub const DETAILED: usize = 12;

/// The digits 1 to 8 and then a mine, each 9 by 9.
const GLYPHS: [&str; 9] = [
    "......... ......... ......... ......... ......... ......... ......... ......... ....#....",
    "....##... ..#####.. ..#####.. ....###.. .#######. ..#####.. .#######. ..#####.. .#.###.#.",
    "...###... .##...##. .##...##. ...####.. .##...... .##...... .....###. .##...##. ..#####..",
    "..####... ......##. ......##. ..##.##.. .######.. .##...... .....##.. .##...##. .##.####.",
    "....##... ....###.. ...####.. .##..##.. ......##. .######.. ....##... ..#####.. #########",
    "....##... ..###.... ......##. .#######. ......##. .##...##. ....##... .##...##. .#######.",
    "....##... .##...... .##...##. .....##.. .##...##. .##...##. ...##.... .##...##. ..#####..",
    "..######. .#######. ..#####.. .....##.. ..#####.. ..#####.. ...##.... ..#####.. .#.###.#.",
    "......... ......... ......... ......... ......... ......... ......... ......... ....#....",
];

/// The pixels of a cell that shows `shown`, row by row. `size` is at least [`DETAILED`].
pub fn tile(shown: u8, size: usize) -> Vec<u8> {
    let scale = size / DETAILED;
    let margin = (size - 9 * scale).div_ceil(2);
    let in_glyph = |at: usize| at.checked_sub(margin).map(|at| at / scale).filter(|&at| at < 9);
    let pixel = |x: usize, y: usize| match (in_glyph(x), in_glyph(y)) {
        (Some(x), Some(y)) if shown > 0 && GLYPHS[y].as_bytes()[usize::from(shown - 1) * 10 + x] == b'#' => shown,
        _ if x == 0 || y == 0 => LINE,
        _ if shown == MINE => UNDER_MINE,
        _ => GROUND,
    };
    (0..size * size).map(|at| pixel(at % size, at / size)).collect()
}
