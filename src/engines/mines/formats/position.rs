//! A drawn position: a digit for each open cell, and another symbol for each covered one.

use super::cells::DrawnCells;
use crate::engines::budget::Budget;
use crate::engines::grid::symbols::{BLANK, ELEVEN, MINUS_ONE, Symbol, SymbolSet, TEN};
use crate::engines::grid::{self, Grid, GridError, GridText, MistakeKind, Notation};
use crate::engines::mines::position::Position;

const COVERED: &[Symbol] = &[b'?', b'H', b'h', b'#', b'X', b'x', b'-', b'_', MINUS_ONE, TEN];

/// A mine that the player knows of is no more believed than a flag.
const FLAGS: &[Symbol] = &[b'F', b'f', b'M', b'*', ELEVEN];

/// It is covered, or else an open zero.
const DOT: &[Symbol] = b".";

const POSITION: Notation = Notation {
    kinds: &[COVERED, FLAGS, DOT, b"012345678"],
    expected: "an open one is 0 to 8 or a blank, covered are ?, H, #, X, -, _, -1 and 10, and flags are F, M, * and 11",
    has_empty_symbol: |symbols| symbols.has(b'0') || dots_are_zeros(symbols),
    spaces_are_cells: |rows| !grid::are_aligned(rows),
    is_trimmed: None,
    is_comment: |_| false,
    counts_agree: |_, _| true,
    longest_counting_row: 2,
};

fn dots_are_zeros(symbols: &SymbolSet) -> bool {
    symbols.has(b'.') && symbols.has_any(b"?Hh#")
}

pub struct DrawnPosition {
    pub position: Position,
    /// The count of mines, if a size above it gives one.
    pub mines: Option<usize>,
    /// Whether it would be read as another position if its line breaks were lost.
    pub needs_line_breaks: bool,
}

pub fn read(text: &GridText, budget: &mut Budget) -> Result<DrawnPosition, GridError> {
    let grid = Grid::read(text, &POSITION, budget)?;
    let dots_are_zeros = dots_are_zeros(&grid.symbols);
    if dots_are_zeros
        && grid.symbols.has(b'0')
        && let Some(dot) = grid.find(budget, |symbol| symbol == b'.')?
    {
        return Err(grid.mistake_at(dot, MistakeKind::DotBesideZero).into());
    }
    // Where a dot is an open zero, blanks are margins anyway.
    let cells = DrawnCells::of(&grid, &[COVERED, FLAGS, DOT].concat(), budget)?;
    let position = Position::from_fn(cells.size, |cell| match cells.at(cell) {
        digit @ b'0'..=b'8' => Some(digit - b'0'),
        BLANK => Some(0),
        b'.' if dots_are_zeros => Some(0),
        _ => None,
    });
    let position = position.with_flags(|cell| FLAGS.contains(&cells.at(cell)));
    let mines = grid.stated_total.map(|(total, _)| total);
    Ok(DrawnPosition { position, mines, needs_line_breaks: grid.needs_line_breaks() })
}
