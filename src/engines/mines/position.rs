//! What a player sees: the open numbers, and which cells are covered.

use super::minefield::{Cell, Size};

/// Any lower value is an open number.
const FLAGGED: u8 = u8::MAX - 1;
const COVERED: u8 = u8::MAX;

/// A flag proves nothing. It only spares a hint from finding again a mine that is certain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    size: Size,
    /// In reading order.
    cells: Vec<u8>,
}

impl Position {
    /// Asks for each cell's number in reading order. `None` is a covered cell.
    pub fn from_fn(size: Size, mut number_at: impl FnMut(Cell) -> Option<u8>) -> Self {
        Self { size, cells: size.all_cells().map(|cell| number_at(cell).unwrap_or(COVERED)).collect() }
    }

    /// `is_flagged` is asked about each covered cell.
    pub fn with_flags(mut self, is_flagged: impl Fn(Cell) -> bool) -> Self {
        for (cell, shown) in self.size.all_cells().zip(&mut self.cells) {
            if *shown == COVERED && is_flagged(cell) {
                *shown = FLAGGED;
            }
        }
        self
    }

    pub fn flags(&self) -> impl Iterator<Item = Cell> {
        self.size.all_cells().zip(&self.cells).filter(|&(_, &shown)| shown == FLAGGED).map(|(cell, _)| cell)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn number_at(&self, [x, y]: Cell) -> Option<u8> {
        let shown = self.cells[usize::from(y) * usize::from(self.size.width) + usize::from(x)];
        (shown < FLAGGED).then_some(shown)
    }

    /// A digit for an open cell, and `?` for a covered one.
    pub fn rows(&self) -> Vec<String> {
        let character = |&shown: &u8| if shown >= FLAGGED { '?' } else { char::from(b'0' + shown) };
        self.cells.chunks(self.size.width.into()).map(|row| row.iter().map(character).collect()).collect()
    }
}
