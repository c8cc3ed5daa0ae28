//! What a player sees: the open numbers, and which cells are covered.

use super::minefield::{Cell, Size};

/// Any lower value is an open number.
const COVERED: u8 = u8::MAX;

/// It has no flags, since a flag proves nothing.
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

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn number_at(&self, [x, y]: Cell) -> Option<u8> {
        let shown = self.cells[usize::from(y) * usize::from(self.size.width) + usize::from(x)];
        (shown != COVERED).then_some(shown)
    }

    /// A digit for an open cell, and `?` for a covered one.
    pub fn rows(&self) -> Vec<String> {
        let character = |&shown: &u8| if shown == COVERED { '?' } else { char::from(b'0' + shown) };
        self.cells.chunks(self.size.width.into()).map(|row| row.iter().map(character).collect()).collect()
    }
}
