//! The generations that a history shows: 0, each `every`-th, and the last.

use super::universe::Universe;
use crate::engines::budget::{Budget, BudgetError};

#[derive(Clone, Copy)]
pub struct Schedule {
    pub generations: u64,
    /// At least 1.
    pub every: u64,
}

impl Schedule {
    pub fn frames(self) -> u64 {
        self.generations.div_ceil(self.every) + 1
    }

    /// Runs the universe to the end, and shows it to `see` with each frame's generation.
    pub fn play<E: From<BudgetError>>(
        self,
        universe: &mut Universe,
        budget: &mut Budget,
        mut see: impl FnMut(u64, &mut Universe, &mut Budget) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut generation = 0;
        see(generation, universe, budget)?;
        while generation < self.generations {
            let stride = self.every.min(self.generations - generation);
            universe.advance(stride, budget)?;
            generation += stride;
            see(generation, universe, budget)?;
        }
        Ok(())
    }
}
