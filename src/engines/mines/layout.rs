//! What each cell of a board shows, rebuilt from the list of mines.

use super::minefield::{Cell, Minefield, Size};
use crate::engines::budget::{Budget, BudgetError, Reservation};

const CELL_COST: u64 = 3;

/// For the layout, its list of mines, and the grids that are worked out from it.
const CELL_BYTES: u64 = 8;

/// Any lower value is the number of mines around a safe cell.
pub const MINE: u8 = 9;

/// In the margin of the padded grid.
pub(super) const OUTSIDE: u8 = 10;

pub struct Layout {
    pub size: Size,
    pub(super) padded: Vec<u8>,
    _memory: Reservation,
}

impl Layout {
    pub fn of(field: &Minefield, budget: &mut Budget) -> Result<Self, BudgetError> {
        let size = field.size();
        let memory = budget.reserve(CELL_BYTES * size.padded_cells() as u64)?;
        budget.spend(CELL_COST * size.padded_cells() as u64)?;
        let mines = field.padded();
        let mut padded = vec![OUTSIDE; mines.len()];
        for row in size.rows() {
            let counts = &mut padded[row.clone()];
            counts.fill(0);
            for neighbour in size.around(row.start) {
                counts.iter_mut().zip(&mines[neighbour..]).for_each(|(count, mine)| *count += mine);
            }
        }
        for &mine in field.mines() {
            padded[size.index(mine)] = MINE;
        }
        Ok(Self { size, padded, _memory: memory })
    }

    /// The part of the board that starts at `corner`. It lies inside.
    pub fn cropped(&self, [left, top]: Cell, size: Size) -> Self {
        let mut padded = vec![OUTSIDE; size.padded_cells()];
        for (row, whole_row) in size.rows().zip(self.rows().skip(top.into())) {
            padded[row].copy_from_slice(&whole_row[left.into()..][..size.width.into()]);
        }
        // The whole has reserved enough for the grids that are worked out from it.
        Self { size, padded, _memory: Reservation::default() }
    }

    pub fn at(&self, cell: Cell) -> u8 {
        self.padded[self.size.index(cell)]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.size.rows().map(|row| &self.padded[row])
    }
}
