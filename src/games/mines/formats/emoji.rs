//! Boards for chat: emoji or their `:names:`, perhaps hidden in Discord's `||spoilers||`.

use super::FormReading;
use super::drawing::lettered_mark;
use super::lines::{TextLine, filled};
use super::sketch::{self, CellMark};
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::layout::{Layout, MINE};
use crate::games::mines::minefield::Cell;
use crate::games::mines::play::Game;
use crate::games::output::Output;

pub const MESSAGE_CHARACTERS: usize = 2000;
pub const MESSAGE_SPOILERS: usize = 99;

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

fn mark_of(word: &str) -> Option<CellMark> {
    if let Some(count) = NUMBERS.iter().position(|&name| name == word) {
        return Some(CellMark::Count(count as u8));
    }
    if MINES.contains(&word) {
        return Some(CellMark::Mine);
    }
    if BLANKS.contains(&word) { Some(CellMark::Safe) } else { lettered_mark(word) }
}

/// Each name or sign, without the bars, spaces and modifiers round it.
fn words(mut row: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        row = row.trim_start_matches(|sign: char| {
            sign.is_whitespace() || "|`\u{200b}".contains(sign) || KEYCAP.contains(sign)
        });
        let name_length = row.strip_prefix(':').and_then(|name| name.find(':')).map(|length| length + 2);
        let (word, rest) = row.split_at(name_length.unwrap_or(row.ceil_char_boundary(1)));
        row = rest;
        Some(word).filter(|word| !word.is_empty())
    })
}

pub fn read(lines: &[TextLine], budget: &mut Budget) -> FormReading {
    let rows = filled(lines);
    let first = rows.first()?.text.trim_start();
    let starts_with_emoji = words(first).next().is_some_and(|word| word.len() > 1 && mark_of(word).is_some());
    let looks_so = starts_with_emoji
        || first.contains(SPOILER)
        || first.contains(|sign| KEYCAP.contains(sign))
        || first.contains(BOMB);
    looks_so.then(|| sketch::read(&rows, words, mark_of, budget))
}

/// Whether Discord can send this text as one message, and hide all its spoilers.
pub fn fits_one_message(text: &str) -> bool {
    text.trim_end().chars().count() <= MESSAGE_CHARACTERS && text.matches(SPOILER).count() / 2 <= MESSAGE_SPOILERS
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
        out.pay((LONGEST_CELL_BYTES * row.len() + 1) as u64, budget)?;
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
