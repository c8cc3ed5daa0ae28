//! Minesweeper boards: placing mines, reading designs, and proving that no guess is needed.

pub mod drawing;
pub mod export;
pub mod layout;
pub mod minefield;
mod no_guess;
mod placement;
mod solver;
pub mod stats;

use self::minefield::{Cell, Minefield, Size};
use self::solver::Game;
use super::budget::{Budget, BudgetError, Purpose};
use super::refusal::Refusal;
use super::seed::Seed;

pub use self::placement::most_mines;

/// Where a board's mines come from.
pub enum MineSource {
    /// `mines` is at most [`most_mines`].
    Random {
        size: Size,
        mines: usize,
    },
    Design(Minefield),
}

impl MineSource {
    pub fn size(&self) -> Size {
        match self {
            Self::Random { size, .. } => *size,
            Self::Design(field) => field.size(),
        }
    }

    pub fn mines(&self) -> usize {
        match self {
            Self::Random { mines, .. } => *mines,
            Self::Design(field) => field.mines().len(),
        }
    }
}

/// A valid request for a board: `start` is on it, and safe in a design.
pub struct Recipe {
    pub source: MineSource,
    pub start: Option<Cell>,
    pub no_guess: bool,
}

impl Recipe {
    /// A design does not use `seed`.
    pub fn make(self, seed: &Seed, budget: &mut Budget) -> Result<Minefield, Refusal> {
        const BYTES_PER_CELL: u64 = 24;
        let size = self.source.size();
        budget.hold(Purpose::Engine, size.cells() as u64 * BYTES_PER_CELL)?;
        budget.spend(size.cells() as u64 * 8)?;
        match (self.source, self.start.filter(|_| self.no_guess)) {
            (MineSource::Random { mines, .. }, None) => {
                Ok(placement::scatter(size, mines, self.start, &mut seed.rng("mines")))
            }
            (MineSource::Random { mines, .. }, Some(start)) => {
                let found = no_guess::generate(size, mines, start, &mut seed.rng("mines"), budget);
                or_unreachable(found, "no board that needs no guess was found; lower mines, or move start")
            }
            (MineSource::Design(field), None) => Ok(field),
            (MineSource::Design(field), Some(start)) => {
                let proven = Game::new(&field, start).solve(budget).map(|is_cleared| is_cleared.then_some(field));
                or_unreachable(proven, "deduction alone did not clear this design from start")
            }
        }
    }
}

fn or_unreachable(found: Result<Option<Minefield>, BudgetError>, detail: &str) -> Result<Minefield, Refusal> {
    match found {
        Ok(Some(field)) => Ok(field),
        Ok(None) | Err(BudgetError::Work) => Err(Refusal::NoGuessUnreachable(detail.into())),
        Err(stop) => Err(stop.into()),
    }
}
