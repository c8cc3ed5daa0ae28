//! Boards for chat: emoji or their `:names:`, perhaps hidden in Discord's `||spoilers||`.

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::layout::{Layout, MINE};
use crate::engines::mines::minefield::{Cell, Size};
use crate::engines::mines::play::Game;
use crate::engines::output::Output;
use crate::engines::text::{filled_lines, lines};

/// Discord stops drawing a message after so many emoji and spoilers together. That many cells are always within its
/// other limit, of 2,000 characters.
pub const MESSAGE_ITEMS: usize = 199;

const BYTE_COST: u64 = 12;

const SPOILER: &str = "||";
const BOMB: &str = "💣";

/// After a digit, these two make it an emoji.
const KEYCAP: &str = "\u{fe0f}\u{20e3}";

const NUMBERS: [&str; 9] = [":zero:", ":one:", ":two:", ":three:", ":four:", ":five:", ":six:", ":seven:", ":eight:"];
const MINES: [&str; 7] = [BOMB, "💥", "🧨", ":bomb:", ":boom:", ":collision:", ":firecracker:"];
const BLANKS: [&str; 10] = [
    "⬜",
    "⬛",
    "🟦",
    "◻",
    "◽",
    ":white_large_square:",
    ":black_large_square:",
    ":blue_square:",
    ":white_medium_square:",
    ":white_medium_small_square:",
];

pub fn has_emoji(text: &str) -> bool {
    let is_hidden =
        |line: &str| line.starts_with(SPOILER) && line.ends_with(SPOILER) && line.contains(|bar| bar != '|');
    let mut emoji = [&NUMBERS[..], &MINES, &BLANKS, &["\u{20e3}"]].into_iter().flatten();
    let may_have_emoji = !text.is_ascii() || text.contains(':');
    (may_have_emoji && emoji.any(|emoji| text.contains(emoji)))
        || (text.contains("||||") && filled_lines(text).all(is_hidden))
}

/// The same lines with a character in place of each emoji, and without the spoilers and spaces round them.
pub fn as_drawing(text: &str, budget: &mut Budget) -> Result<String, BudgetError> {
    budget.spend(BYTE_COST * text.len() as u64)?;
    let mut drawing = String::new();
    for mut line in lines(text) {
        // A size or a title keeps its spaces.
        let is_row = !line.is_ascii() || line.contains([':', '|']);
        while let Some(character) = line.chars().next() {
            let (symbol, rest) = leading_emoji(line).unwrap_or((character, &line[character.len_utf8()..]));
            let is_decoration = symbol.is_whitespace() || symbol == '|' || KEYCAP.contains(symbol);
            if !(is_row && is_decoration) {
                drawing.push(symbol);
            }
            line = rest;
        }
        drawing.push('\n');
    }
    Ok(drawing)
}

/// The character for the emoji with which `text` starts, and the text after it.
fn leading_emoji(text: &str) -> Option<(char, &str)> {
    if text.starts_with(|first: char| first.is_ascii() && first != ':') {
        return None;
    }
    let mines = MINES.iter().map(|emoji| ('*', emoji));
    let blanks = BLANKS.iter().map(|emoji| ('.', emoji));
    let mut all = mines.chain(('0'..).zip(&NUMBERS)).chain(blanks);
    all.find_map(|(symbol, emoji)| Some((symbol, text.strip_prefix(emoji)?)))
}

/// Whether Discord draws all that [`write_spoilers`] writes: an emoji for each cell, and a spoiler for each covered one.
pub fn fits_one_message(size: Size, [left, top]: Cell, game: &Game) -> bool {
    let covered = size.all_cells().filter(|&[x, y]| !game.is_open([left + x, top + y]));
    size.cells() <= MESSAGE_ITEMS && size.cells() + covered.count() <= MESSAGE_ITEMS
}

/// Writes `part`, whose top left is the cell `corner` of the game. The game's open cells are not hidden.
pub fn write_spoilers(
    part: &Layout,
    [left, top]: Cell,
    game: &Game,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    const LONGEST_CELL_BYTES: usize = 2 * SPOILER.len() + 1 + KEYCAP.len();
    for (y, row) in (top..).zip(part.rows()) {
        out.charge((LONGEST_CELL_BYTES * row.len() + 1) as u64, budget)?;
        for (x, &shown) in (left..).zip(row) {
            let cover = if game.is_open([x, y]) { "" } else { SPOILER };
            out.text(cover);
            if shown == MINE {
                out.text(BOMB)
            } else {
                out.number(shown).text(KEYCAP)
            };
            out.text(cover);
        }
        out.end_line();
    }
    Ok(())
}
