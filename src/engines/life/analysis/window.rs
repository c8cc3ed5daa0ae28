//! The three by three cells round one place of a shape.

use crate::engines::life::area::Point;
use crate::engines::life::rule::neighbours::Neighbours;

#[derive(Clone, Copy)]
pub struct Window {
    pub place: Point,
    /// The nine cells, in reading order from the highest bit down.
    pub(super) bits: u16,
    /// For each column, the index in the shape that follows its last live cell.
    pub(super) ends: [usize; 3],
}

impl Window {
    pub(super) const LOWER_ROWS: u16 = 0b000_111_111;
    const WEST_COLUMN: u16 = 0b100_100_100;
    const BEFORE_MIDDLE: u16 = 0b111_100_000;
    const MIDDLE: u16 = 0b000_010_000;
    const AFTER_MIDDLE: u16 = 0b000_001_111;

    pub fn is_alive(&self) -> bool {
        self.bits & Self::MIDDLE != 0
    }

    pub fn neighbours(&self) -> Neighbours {
        (((self.bits & Self::BEFORE_MIDDLE) >> 1) | (self.bits & Self::AFTER_MIDDLE)) as Neighbours
    }

    /// The indices of its live cells in the shape.
    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..3).flat_map(move |column| {
            let count = (self.bits & (Self::WEST_COLUMN >> column)).count_ones();
            self.ends[column] - count as usize..self.ends[column]
        })
    }
}
