//! Steady growth, as of a gun or a puffer.

use super::timeline::Timeline;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::plane::nodes::populations::{BATCH, PopulationCounter};

/// Keeping a generation's population, and later searching it for a period.
const GENERATION_COST: u64 = 15;
const GENERATION_BYTES: u64 = 32;

/// The population gains `cells` in every `period` generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growth {
    pub period: u64,
    pub cells: u64,
}

/// The population of every generation from `first` on.
pub struct PopulationRecord {
    first: u64,
    populations: Vec<u64>,
    memory: Reservation,
}

impl PopulationRecord {
    pub fn starting_at(first: u64) -> Self {
        Self { first, populations: Vec::new(), memory: Reservation::default() }
    }

    /// Records up to generation `last`. After an error, what has been recorded is good.
    pub fn fill(&mut self, mut timeline: Timeline, last: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        timeline.go_to(self.first, budget)?;
        let Some(plane) = timeline.universe.plane() else { return Ok(()) };
        let wanted = last - self.first + 1;
        let mut counter = PopulationCounter::default();
        loop {
            budget.spend(BATCH as u64 * GENERATION_COST)?;
            self.memory.grow_to(self.populations.len() as u64 * GENERATION_BYTES, budget)?;
            self.populations.extend(counter.next_batch(plane, budget)?);
            if self.populations.len() as u64 >= wanted {
                self.populations.truncate(wanted as usize);
                return Ok(());
            }
            plane.advance(BATCH as u64, budget)?;
        }
    }

    /// Refuses at once a record that is known to cost too much.
    pub fn estimate(&self, last: u64, budget: &Budget) -> Result<(), BudgetError> {
        budget.estimate((last - self.first).saturating_mul(GENERATION_COST))
    }

    /// The last generation recorded, and its population.
    pub fn end(&self) -> Option<(u64, u64)> {
        let population = *self.populations.last()?;
        Some((self.first + self.populations.len() as u64 - 1, population))
    }

    /// Over the last half of the run, all of which is recorded, with a period of at most an eighth of it.
    ///
    /// The gain over a period is constant just when the changes from one generation to the next have
    /// that period. Any other period so short is a multiple of the least, so its gain has the same sign.
    pub fn growth(&self) -> Option<Growth> {
        let (last, _) = self.end()?;
        let last_half = &self.populations[(last / 2 - self.first) as usize..];
        let changes: Vec<u64> = last_half.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        let period = least_period(&changes)?;
        let cells = last_half[period].checked_sub(last_half[0])?;
        (cells > 0 && period as u64 <= last / 8).then_some(Growth { period: period as u64, cells })
    }
}

/// By Knuth, Morris and Pratt's table of borders: the longest starts that are also ends.
fn least_period(items: &[u64]) -> Option<usize> {
    let mut borders = vec![0; items.len()];
    for index in 1..items.len() {
        let mut border = borders[index - 1];
        while border > 0 && items[border] != items[index] {
            border = borders[border - 1];
        }
        borders[index] = border + usize::from(items[border] == items[index]);
    }
    borders.last().map(|border| items.len() - border)
}
