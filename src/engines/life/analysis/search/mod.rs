//! The sum of the censuses of many named soups.
//!
//! Nearly every soup goes quiet in a [`QuickRun`], and its ash is named by [`islands`]. Ash with other ships or periods
//! gets the census's proof where it stands. What is left gets the whole census.

mod islands;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use self::islands::Islands;
use super::apgcode::ObjectKind;
use super::census::{self, Tally};
use super::quick_run::{Ending, QuickRun};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::cells::{Cells, Strip};
use crate::engines::life::named_soup;
use crate::engines::life::rule::Rule;
use crate::engines::life::universe::{RunError, Universe};

const SAMPLES: usize = 3;

/// How often a soup that only seems steady is tried before it goes to the census.
const PROOF_TRIES: usize = 3;

/// Naming a soup, and hashing the name.
const SOUP_COST: u64 = 500;

/// The least that a soup costs.
const LEAST_SOUP_COST: u64 = 1000;

/// An entry in the table, beside its code.
const FINDING_BYTES: u64 = 200;

pub struct Finding {
    pub tally: Tally,
    /// The numbers of the first soups that have the object.
    pub samples: Vec<u64>,
}

pub struct Findings {
    /// By falling count, and then by code.
    pub objects: Vec<Finding>,
    pub unsettled: Vec<u64>,
}

/// Each soup's name is `seed` and then one of `numbers`. `rule` is isotropic, and has no B0.
pub fn run(seed: &str, numbers: Range<u64>, rule: Rule, budget: &mut Budget) -> Result<Findings, RunError> {
    budget.estimate((numbers.end - numbers.start).saturating_mul(LEAST_SOUP_COST))?;
    let mut searcher = Searcher::new(rule, budget)?;
    let mut totals = Totals::default();
    let mut unsettled = Vec::new();
    let mut memory = Reservation::default();
    for number in numbers {
        budget.spend(SOUP_COST)?;
        let soup = named_soup::strips(&format!("{seed}{number}"));
        if !searcher.each_object(&soup, |tally| totals.add(tally, number), budget)? {
            unsettled.push(number);
        }
        memory.grow_to(totals.bytes + size_of_val(&unsettled[..]) as u64, budget)?;
    }
    let mut objects: Vec<Finding> = totals.by_code.into_values().collect();
    objects.sort_by_cached_key(|finding| (Reverse(finding.tally.count), finding.tally.apgcode.clone()));
    Ok(Findings { objects, unsettled })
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
    rule: Rule,
    run: QuickRun,
    islands: Islands,
}

impl Searcher {
    fn new(rule: Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(Self { rule, run: QuickRun::new(rule, budget)?, islands: Islands::new(rule) })
    }

    /// Shows what a soup leaves, in parts. Returns false, having shown nothing, if it does not settle.
    fn each_object(
        &mut self,
        soup: &[Strip],
        mut see: impl FnMut(&Tally),
        budget: &mut Budget,
    ) -> Result<bool, RunError> {
        self.run.start(soup, budget)?;
        for _ in 0..PROOF_TRIES {
            let ending = self.run.run(census::USUAL_GENERATIONS, budget)?;
            if ending == Ending::TooLong {
                break;
            }
            if ending == Ending::Quiet && self.islands.each_object(self.run.tiles(), &mut see, budget)? {
                let count = self.run.gliders_out();
                if count > 0 {
                    see(&Tally { apgcode: "xq4_153".into(), kind: ObjectKind::Spaceship, period: 4, count });
                }
                return Ok(true);
            }
            let pattern = self.run.cells(budget)?.points().collect();
            if let Some(objects) = census::objects_if_ash(&pattern, &self.rule, budget)? {
                objects.iter().for_each(see);
                return Ok(true);
            }
        }
        let universe = Universe::on_plane(&Cells::from_strips(soup.iter().copied(), budget)?, self.rule, budget)?;
        let objects = census::objects_once_settled(universe, budget)?;
        objects.iter().flatten().for_each(see);
        Ok(objects.is_some())
    }
}
