//! What each cell of a board shows, rebuilt from the list of mines.

use super::minefield::{Minefield, Size};
use crate::games::budget::{Budget, BudgetError, Purpose};

/// Any lower value is the number of mines around a safe cell.
pub const MINE: u8 = 9;

/// In the margin of the padded grid.
pub(super) const OUTSIDE: u8 = 10;

pub struct Layout {
    pub size: Size,
    pub(super) padded: Vec<u8>,
}

impl Layout {
    pub fn of(field: &Minefield, budget: &mut Budget) -> Result<Self, BudgetError> {
        let size = field.size();
        budget.hold(Purpose::Cells, 8 * size.padded_cells() as u64)?;
        budget.spend(3 * size.padded_cells() as u64)?;
        let mines = field.padded();
        let mut padded = vec![OUTSIDE; mines.len()];
        for row in size.rows() {
            let counts = &mut padded[row.clone()];
            counts.fill(0);
            for neighbour in size.around(row.start) {
                counts.iter_mut().zip(&mines[neighbour..]).for_each(|(count, mine)| *count += mine);
            }
        }
        field.mines().iter().for_each(|&mine| padded[size.index(mine)] = MINE);
        Ok(Self { size, padded })
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.size.rows().map(|row| &self.padded[row])
    }
}
