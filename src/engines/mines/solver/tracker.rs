//! Follows a game as its cells open, and says how risky each click was.
//!
//! What was certain stays certain, so most clicks are known to be safe without weighing any layouts.

use super::error::SolveError;
use super::knowledge::{Cover, Knowledge};
use super::{take_local_steps, weigh};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::mines::minefield::{Cell, Size};

const REVEALING_COST: u64 = 30;

/// Equal risks can differ by this much, where they were added up in different orders.
const ROUNDING: f64 = 1e-12;

pub struct Risk {
    pub cell: Cell,
    pub probability: f64,
    /// The nearest covered cell that was certainly safe, and of equals the first by row. With one, the risk was needless.
    pub safe_cell: Option<Cell>,
}

pub struct Tracker {
    knowledge: Knowledge,
    total: usize,
    _memory: Reservation,
}

impl Tracker {
    /// It starts with every cell covered.
    pub fn new(size: Size, total: usize, budget: &mut Budget) -> Result<Self, BudgetError> {
        let memory = budget.reserve(Knowledge::BYTES_PER_CELL * size.padded_cells() as u64)?;
        Ok(Self { knowledge: Knowledge::all_covered(size), total, _memory: memory })
    }

    /// `cell` is safe, and was covered.
    pub fn reveal(&mut self, cell: Cell, number: u8, budget: &mut Budget) -> Result<(), BudgetError> {
        self.knowledge.reveal(self.knowledge.size.index(cell), number);
        budget.spend(REVEALING_COST)
    }

    /// The riskiest of some covered cells, and the first of equals. Returns `None` if all are certainly safe.
    pub fn riskiest(&mut self, cells: &[Cell], budget: &mut Budget) -> Result<Option<Risk>, SolveError> {
        let size = self.knowledge.size;
        take_local_steps(&mut self.knowledge, budget)?;
        if cells.iter().all(|&cell| self.knowledge.cover(size.index(cell)) == Cover::Safe) {
            return Ok(None);
        }
        let (verdicts, odds) = weigh(&mut self.knowledge, Some(self.total), budget)?;
        verdicts.into_iter().for_each(|verdict| self.knowledge.apply(verdict));

        let mut riskiest: Option<(Cell, f64)> = None;
        for &cell in cells {
            let probability = match (self.knowledge.cover(size.index(cell)), &odds) {
                (Cover::Mine, _) => 1.0,
                (Cover::Undecided, Some(odds)) => odds.chance(size.index(cell)).probability(),
                _ => continue,
            };
            if riskiest.is_none_or(|(_, highest)| probability > highest + ROUNDING) {
                riskiest = Some((cell, probability));
            }
        }
        Ok(riskiest.map(|(cell, probability)| Risk { cell, probability, safe_cell: self.nearest_safe_cell(cell) }))
    }

    fn nearest_safe_cell(&self, [x, y]: Cell) -> Option<Cell> {
        let distance =
            |&[other_x, other_y]: &Cell| u32::from(x.abs_diff(other_x)).pow(2) + u32::from(y.abs_diff(other_y)).pow(2);
        self.knowledge.cells_that_are(Cover::Safe).map(|cell| self.knowledge.size.cell_at(cell)).min_by_key(distance)
    }
}
