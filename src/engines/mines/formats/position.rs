//! A drawn position: a digit for each open cell, and another symbol for each covered one.

use super::cells::DrawnCells;
use crate::engines::budget::Budget;
use crate::engines::grid::symbols::{BLANK, ELEVEN, MINUS_ONE, Symbol, SymbolSet, TEN};
use crate::engines::grid::{Grid, GridError, MistakeKind, Notation, Spaces};
use crate::engines::mines::position::Position;

/// A `.` is here only in case it is covered. Where it is an open zero, blanks are margins anyway.
const COVERED: &[Symbol] = &[b'?', b'H', b'h', b'#', b'F', b'f', b'X', b'x', b'-', b'_', b'.', MINUS_ONE, TEN, ELEVEN];

const POSITION: Notation = Notation {
    symbols: &[
        b'?', b'H', b'h', b'#', b'F', b'f', b'X', b'x', b'-', b'_', b'.', MINUS_ONE, TEN, ELEVEN, // covered
        b'0', b'1', b'2', b'3', b'4', b'5', b'6', b'7', b'8', // open
    ],
    expected: "an open one is 0 to 8 or a blank, and covered are ?, H, #, F, X, -, _, -1, 10 and 11",
    has_empty_symbol: |symbols| symbols.has(b'0') || dots_are_zeros(symbols),
    spaces: Spaces::CellsUnlessAligned,
    keeps_empty_lines: |_| false,
    comment: None,
    prefers_size: false,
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

pub fn read(text: &str, budget: &mut Budget) -> Result<DrawnPosition, GridError> {
    let grid = Grid::read(text, &POSITION, budget)?;
    let dots_are_zeros = dots_are_zeros(&grid.symbols);
    if dots_are_zeros
        && grid.symbols.has(b'0')
        && let Some(dot) = grid.find(budget, |symbol| symbol == b'.')?
    {
        return Err(grid.mistake_at(dot, MistakeKind::DotBesideZero).into());
    }
    let cells = DrawnCells::of(&grid, COVERED, budget)?;
    let position = Position::from_fn(cells.size, |cell| match cells.at(cell) {
        digit @ b'0'..=b'8' => Some(digit - b'0'),
        BLANK => Some(0),
        b'.' if dots_are_zeros => Some(0),
        _ => None,
    });
    let position = position.with_flags(|cell| matches!(cells.at(cell), b'F' | b'f' | ELEVEN));
    let mines = grid.stated_total.map(|(total, _)| total);
    Ok(DrawnPosition { position, mines, needs_line_breaks: grid.needs_line_breaks() })
}
