//! Plays a board by deduction alone.
//!
//! Only [`Game`] knows where the mines are. The reasoning in [`view`] and [`layouts`] is given
//! what a player is given: the numbers of opened cells, and the total of mines.

mod layouts;
#[cfg(test)]
mod tests;
pub mod view;

use self::view::{Cover, Verdict, View};
use super::minefield::{Cell, Minefield};
use crate::games::budget::{Budget, BudgetError};

/// How many numbers are first weighed together, round one that simpler rules left open.
const WINDOW: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveError {
    /// A verdict disagrees with the mines, which is a bug.
    WrongDeduction,
    Budget(BudgetError),
}

impl From<BudgetError> for SolveError {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

pub struct Game {
    /// The padded grid, with 1 for a mine.
    pub mines: Vec<u8>,
    pub view: View,
    verdicts: Vec<Verdict>,
}

impl Game {
    /// `start` is safe.
    pub fn new(field: &Minefield, start: Cell) -> Self {
        let size = field.size();
        let verdicts = vec![Verdict { cell: size.index(start), is_mine: false }];
        Self { mines: field.padded(), view: View::new(size, field.mines().len()), verdicts }
    }

    /// Whether the board can be cleared. The cheapest reasoning that makes progress is used.
    pub fn solve(&mut self, budget: &mut Budget) -> Result<bool, SolveError> {
        while !self.play_simply(budget)? {
            while let Some(number) = self.view.stuck.pop_if(|_| self.verdicts.is_empty()) {
                let numbers = self.view.connected(number, WINDOW, &mut Default::default());
                self.verdicts = layouts::forced(&self.view, &numbers, false, budget)?;
            }
            if self.verdicts.is_empty() {
                self.verdicts = self.weigh_whole_frontier(budget)?;
            }
            if self.verdicts.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn weigh_whole_frontier(&self, budget: &mut Budget) -> Result<Vec<Verdict>, BudgetError> {
        budget.spend(2 * self.mines.len() as u64)?;
        let (mut frontier, mut verdicts, mut seen) = (Vec::new(), Vec::new(), Default::default());
        for number in (0..self.mines.len()).filter(|&cell| self.view.is_frontier(cell)) {
            let part = self.view.connected(number, usize::MAX, &mut seen);
            verdicts.extend(layouts::forced(&self.view, &part, false, budget)?);
            frontier.extend(part);
        }
        if verdicts.is_empty() { layouts::forced(&self.view, &frontier, true, budget) } else { Ok(verdicts) }
    }

    /// Plays as far as single numbers and pairs of them lead. Says whether the board is cleared.
    pub fn play_simply(&mut self, budget: &mut Budget) -> Result<bool, SolveError> {
        loop {
            while let Some(Verdict { cell, is_mine }) = self.verdicts.pop() {
                if self.view.state(cell) != Cover::Covered {
                    continue;
                }
                budget.spend(60)?;
                // A wrong deduction must never pass for a solved board.
                if is_mine != (self.mines[cell] == 1) {
                    return Err(SolveError::WrongDeduction);
                }
                if is_mine { self.view.flag(cell) } else { self.view.open(cell, self.number(cell)) }
            }
            if self.view.is_cleared() {
                return Ok(true);
            }
            self.view.deduce(&mut self.verdicts, budget)?;
            if self.verdicts.is_empty() {
                return Ok(false);
            }
        }
    }

    pub fn number(&self, cell: usize) -> u8 {
        self.view.size.around(cell).into_iter().map(|neighbour| self.mines[neighbour]).sum()
    }
}
