//! The sum of the censuses of many named soups.
//!
//! Each soup settles in a [`QuickRun`], within an allowance of work, and its islands are named by [`known`].

mod known;
mod longest;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use self::known::KnownIslands;
use self::longest::LongestLived;
pub use self::longest::Methuselah;
use super::census::{self, Tally, USUAL_GENERATIONS};
use super::quick_run::{ALLOWANCE, QuickRun};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::cells::Strip;
use crate::engines::life::named_soup::{self, Symmetry};
use crate::engines::life::rule::Rule;
use crate::engines::life::universe::RunError;

const SAMPLES: usize = 3;

/// Naming a soup, and hashing the name.
const SOUP_COST: u64 = 500;

/// A search is brought to a finished state at least each time that it has spent this share of a request's work. A search
/// that ends at such a stage does just the same work up to there, and so is known to fit.
const STAGES: u64 = 16;

/// A stage counts only if this share of a request's work is left for the response, beside what its objects need.
const SPARE_WORK_SHARE: u64 = 64;

/// An entry in the table or in the response, beside its code.
const FINDING_BYTES: u64 = 200;
const NUMBER_BYTES: u64 = 20;

/// Naming an object and writing it, for each of its bytes.
const RESPONSE_BYTE_COST: u64 = 8;

pub struct Search<'a> {
    /// Each soup's name is this and then its number.
    pub seed: &'a str,
    pub numbers: Range<u64>,
    /// It is isotropic, and has no B0.
    pub rule: Rule,
    pub symmetry: Symmetry,
}

pub struct Finding {
    pub tally: Tally,
    /// The numbers of the first soups that have the object.
    pub samples: Vec<u64>,
}

pub struct Findings {
    /// By falling count, and then by code.
    pub objects: Vec<Finding>,
    pub unsettled: Vec<u64>,
    pub longest_lived: Vec<Methuselah>,
}

impl Search<'_> {
    /// Keeps `soups_that_fit` at a number of soups for which this search, and its response, are known to fit the budget.
    pub fn run(&self, soups_that_fit: &mut u64, budget: &mut Budget) -> Result<Findings, RunError> {
        let stage_work = budget.allowance().work / STAGES;
        let mut searcher = Searcher::new(self.rule, budget)?;
        let mut totals = Totals::default();
        let mut unsettled = Vec::new();
        let mut longest = LongestLived::default();
        let mut memory = Reservation::default();
        let mut work_at_stage = budget.work_left();
        for (count, number) in (1..).zip(self.numbers.clone()) {
            budget.spend(SOUP_COST)?;
            match searcher.each_object(&self.soup(number), |tally| totals.add(tally, number), budget)? {
                Some(most_lifespan) => longest.add(number, most_lifespan),
                None => unsettled.push(number),
            }
            let bytes = totals.bytes + unsettled.len() as u64 * NUMBER_BYTES;
            memory.grow_to(bytes, budget)?;
            let is_first_or_last = count == 1 || number + 1 == self.numbers.end;
            if is_first_or_last || longest.is_full() || work_at_stage - budget.work_left() >= stage_work {
                longest.decide(budget, |number, budget| self.measure(number, budget))?;
                work_at_stage = budget.work_left();
                if has_room_for_response(bytes, budget) {
                    *soups_that_fit = count;
                }
            }
        }
        let mut objects: Vec<Finding> = totals.by_code.into_values().collect();
        objects.sort_by_cached_key(|finding| (Reverse(finding.tally.count), finding.tally.apgcode.clone()));
        Ok(Findings { objects, unsettled, longest_lived: longest.into_best() })
    }

    fn soup(&self, number: u64) -> Vec<Strip> {
        named_soup::strips(&format!("{}{number}", self.seed), self.symmetry)
    }

    fn measure(&self, soup: u64, budget: &mut Budget) -> Result<Option<Methuselah>, RunError> {
        let census = census::on_tiles::take(&self.soup(soup), self.rule, USUAL_GENERATIONS, budget)?;
        Ok(census
            .and_then(|census| Some(Methuselah { soup, lifespan: census.lifespan?, population: census.population })))
    }
}

fn has_room_for_response(bytes: u64, budget: &Budget) -> bool {
    let work = budget.allowance().work / SPARE_WORK_SHARE + bytes * RESPONSE_BYTE_COST;
    work <= budget.work_left() && 2 * bytes <= budget.free_response_bytes().min(budget.free_bytes())
}

#[derive(Default)]
struct Totals {
    by_code: HashMap<String, Finding>,
    bytes: u64,
}

impl Totals {
    fn add(&mut self, tally: &Tally, soup: u64) {
        let Some(finding) = self.by_code.get_mut(&tally.apgcode) else {
            self.bytes += FINDING_BYTES + 2 * tally.apgcode.len() as u64;
            self.by_code.insert(tally.apgcode.clone(), Finding { tally: tally.clone(), samples: vec![soup] });
            return;
        };
        finding.tally.count += tally.count;
        if finding.samples.len() < SAMPLES && finding.samples.last() != Some(&soup) {
            finding.samples.push(soup);
        }
    }
}

/// What is kept from soup to soup.
struct Searcher {
    run: QuickRun,
    known: KnownIslands,
}

impl Searcher {
    fn new(rule: Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(Self { run: QuickRun::new(rule, budget)?, known: KnownIslands::new(rule) })
    }

    /// Shows what a soup leaves, in parts, and gives a bound on its lifespan. A soup that does not settle has neither.
    fn each_object(
        &mut self,
        soup: &[Strip],
        see: impl FnMut(&Tally),
        budget: &mut Budget,
    ) -> Result<Option<u64>, BudgetError> {
        let settled = budget.attempt(ALLOWANCE, |budget| {
            self.run.start(soup, budget)?;
            self.run.settle(USUAL_GENERATIONS, budget)
        })?;
        let Some(settled) = settled.flatten() else { return Ok(None) };
        let Some(objects) = self.known.objects_of(settled.islands.shapes(), budget)? else { return Ok(None) };
        objects.for_each(see);
        Ok(Some(settled.most_lifespan))
    }
}
