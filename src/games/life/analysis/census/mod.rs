//! What a pattern on the plane leaves behind, escaping ships included.
//!
//! [`proving`] runs it until [`ash`] proves that it has settled. Then [`objects`] parts the ash and
//! [`lifespan`] finds when it began. A pattern that does not settle may show [`growth`].

mod ash;
pub mod growth;
mod lifespan;
mod links;
mod objects;
mod orbit;
mod proving;
#[cfg(test)]
mod tests;
mod timeline;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use self::ash::Ash;
use self::growth::{Growth, PopulationRecord};
use self::timeline::Timeline;
use super::apgcode::{ApgcodeWriter, ObjectKind};
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::rule::Rule;
use crate::games::life::universe::{MAX_POPULATION, RunError, Universe};

#[derive(Clone, Copy)]
pub struct RunLength {
    pub most: u64,
    /// Whether running out of work or memory only shortens the run.
    pub may_end_sooner: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub apgcode: String,
    pub kind: ObjectKind,
    pub period: u64,
    pub count: u64,
}

#[derive(Debug, Default)]
pub struct Census {
    /// How far the run went.
    pub generations: u64,
    /// Known if, and only if, the pattern is proven to have settled.
    pub lifespan: Option<u64>,
    /// At the lifespan, or else at the last generation.
    pub population: u64,
    /// By falling count, and then by code.
    pub objects: Vec<Tally>,
    pub growth: Option<Growth>,
}

/// `universe` is a plane, under an isotropic rule.
pub fn take(mut universe: Universe, length: RunLength, budget: &mut Budget) -> Result<Census, RunError> {
    let first_population = universe.extent(budget)?.population;
    let mut timeline = Timeline::new(universe, budget)?;
    let mut reached = proving::Stop { generation: 0, population: first_population };
    let only_shortens = |error| length.may_end_sooner && matches!(error, BudgetError::Work | BudgetError::Memory);

    match settle(&mut timeline, length, &mut reached, budget) {
        Ok(Some(census)) => return Ok(census),
        Ok(None) => {}
        Err(RunError::Budget(error)) if only_shortens(error) => {}
        Err(error) => return Err(error),
    }

    // A record that may be cut short starts from 0, so that it has the last half of any run.
    let mut record = PopulationRecord::starting_at(if length.may_end_sooner { 0 } else { reached.generation / 2 });
    let filled =
        record.estimate(reached.generation, budget).and_then(|()| record.fill(timeline, reached.generation, budget));
    if let Err(error) = filled
        && !only_shortens(error)
    {
        return Err(error.into());
    }
    let (generations, population) = record.end().unwrap_or((reached.generation, reached.population));
    if population > MAX_POPULATION {
        return Err(RunError::PopulationTooLarge);
    }
    Ok(Census { generations, population, growth: record.growth(), ..Census::default() })
}

fn settle(
    timeline: &mut Timeline,
    length: RunLength,
    reached: &mut proving::Stop,
    budget: &mut Budget,
) -> Result<Option<Census>, RunError> {
    let Some(ash) = proving::run(timeline, length, reached, budget)? else { return Ok(None) };
    let generations = timeline.generation;
    let objects = count_objects(&ash, &timeline.universe.rule, budget)?;
    let (lifespan, population) = lifespan::find(timeline, &ash, budget)?;
    Ok(Some(Census { generations, lifespan: Some(lifespan), population, objects, growth: None }))
}

fn count_objects(ash: &Ash, rule: &Rule, budget: &mut Budget) -> Result<Vec<Tally>, BudgetError> {
    let mut by_code: BTreeMap<String, Tally> = BTreeMap::new();
    for (island, copies) in &ash.orbits {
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
