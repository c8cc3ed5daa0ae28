//! Counts objects by their apgcodes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::ash::Ash;
use super::objects;
use super::orbit::Orbit;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::analysis::apgcode::{ApgcodeWriter, ObjectKind};
use crate::engines::life::rule::Rule;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub apgcode: String,
    pub kind: ObjectKind,
    pub period: u64,
    pub count: u64,
}

pub fn of_ash(ash: &Ash, rule: &Rule, budget: &mut Budget) -> Result<Vec<Tally>, BudgetError> {
    of_islands(ash.orbits.iter().map(|(island, copies)| (&**island, *copies)), rule, budget)
}

/// Each island comes with its number of copies. The result is by falling count, and then by code.
pub fn of_islands<'a>(
    islands: impl Iterator<Item = (&'a Orbit, u64)>,
    rule: &Rule,
    budget: &mut Budget,
) -> Result<Vec<Tally>, BudgetError> {
    let mut by_code: BTreeMap<String, Tally> = BTreeMap::new();
    for (island, copies) in islands {
        objects::each_object(island, rule, budget, |object, budget| {
            let mut writer = ApgcodeWriter::default();
            object.phases.iter().try_for_each(|phase| writer.consider(phase, budget))?;
            let (kind, period) = (object.kind(), object.period());
            let apgcode = writer.finish(kind, period, object.phases[0].population());
            by_code.entry(apgcode.clone()).or_insert(Tally { apgcode, kind, period, count: 0 }).count += copies;
            Ok(())
        })?;
    }
    let mut tallies: Vec<Tally> = by_code.into_values().collect();
    tallies.sort_by_key(|tally| Reverse(tally.count));
    Ok(tallies)
}
