//! The soups that live longest.
//!
//! An exact lifespan costs many times what a soup does. But each soup's run gives a bound on it, so the soups wait here
//! with their bounds, and only those that could still be among the longest are run again.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use crate::engines::budget::Budget;
use crate::engines::cost;
use crate::engines::life::universe::RunError;

const PLACES: usize = 3;

/// In a rule whose soups all live about as long, every one that waits is run again. So few may wait at once.
const MOST_WAITING: usize = 256;

/// A long-lived soup, as its census shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Methuselah {
    /// Its number.
    pub soup: u64,
    pub lifespan: u64,
    /// The population at `lifespan`.
    pub population: u64,
}

/// A lifespan, or a bound on it, and a soup's number. The lower rank comes first.
type Rank = (Reverse<u64>, u64);

impl Methuselah {
    fn rank(&self) -> Rank {
        (Reverse(self.lifespan), self.soup)
    }
}

#[derive(Default)]
pub struct LongestLived {
    /// In order, of the soups that do not wait.
    best: Vec<Methuselah>,
    waiting: Vec<Rank>,
}

impl LongestLived {
    pub fn add(&mut self, soup: u64, most_lifespan: u64) {
        let rank = (Reverse(most_lifespan), soup);
        if self.has_place_for(rank) {
            self.waiting.push(rank);
        }
    }

    /// Whether it is time to decide.
    pub fn is_full(&self) -> bool {
        self.waiting.len() >= MOST_WAITING
    }

    fn has_place_for(&self, rank: Rank) -> bool {
        self.best.get(PLACES - 1).is_none_or(|last| rank < last.rank())
    }

    /// Decides about every soup that waits. `measure` takes a soup's number.
    pub fn decide(
        &mut self,
        budget: &mut Budget,
        mut measure: impl FnMut(u64, &mut Budget) -> Result<Option<Methuselah>, RunError>,
    ) -> Result<(), RunError> {
        budget.spend(cost::sorting(self.waiting.len()))?;
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.sort_unstable();
        for rank @ (_, soup) in waiting {
            if !self.has_place_for(rank) {
                break;
            }
            self.best.extend(measure(soup, budget)?);
            self.best.sort_by_key(Methuselah::rank);
            self.best.truncate(PLACES);
        }
        Ok(())
    }

    /// No soup waits.
    pub fn into_best(self) -> Vec<Methuselah> {
        self.best
    }
}
