//! A run's population, round by round. When it repeats, a proof that the run has settled is worth trying.

use crate::engines::budget::{Budget, BudgetError};

/// A population that has repeated for so many rounds, and for a whole period, is probably that of ash.
const ROUNDS_TO_SEEM_STEADY: usize = 16;

/// A period is looked for up to this share of the run.
const PERIODS_PER_RUN: usize = 3;

const COMPARISON_COST: u64 = 1;

/// Both are in rounds.
#[derive(Clone, Copy)]
pub struct Repetition {
    pub period: usize,
    /// For how long it has held.
    pub length: usize,
}

/// At the start, and after each round.
#[derive(Default)]
pub struct Populations(Vec<u64>);

impl Populations {
    pub fn start(&mut self, population: u64) {
        self.0.clear();
        self.0.push(population);
    }

    pub fn push(&mut self, population: u64) {
        self.0.push(population);
    }

    pub fn rounds(&self) -> usize {
        self.0.len() - 1
    }

    /// The least period with which it seems steady.
    pub fn repetition(&self, budget: &mut Budget) -> Result<Option<Repetition>, BudgetError> {
        for period in 1..=self.rounds() / PERIODS_PER_RUN {
            let length = self.rounds_repeated(period);
            budget.spend((length as u64 + 1) * COMPARISON_COST)?;
            if length >= period.max(ROUNDS_TO_SEEM_STEADY) {
                return Ok(Some(Repetition { period, length }));
            }
        }
        Ok(None)
    }

    fn rounds_repeated(&self, period: usize) -> usize {
        let latest_first = self.0.iter().rev();
        latest_first.clone().zip(latest_first.skip(period)).take_while(|(later, earlier)| later == earlier).count()
    }

    /// The last round whose population did not come again a period later, or else the start.
    pub fn last_unsteady_round(&self, period: usize) -> usize {
        self.rounds().saturating_sub(period + self.rounds_repeated(period))
    }
}
