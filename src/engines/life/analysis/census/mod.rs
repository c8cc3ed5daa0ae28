//! What a pattern on the plane leaves behind, escaping ships included.
//!
//! [`proving`] runs it until [`ash`] proves that it has settled. Then [`objects`] parts the ash and
//! [`lifespan`] finds when it began. A pattern that does not settle may show [`growth`] and [`emitters`].

mod ash;
pub mod emitters;
pub mod growth;
mod lifespan;
mod links;
mod objects;
pub(super) mod on_tiles;
mod orbit;
mod proving;
mod tally;
#[cfg(test)]
mod tests;
mod timeline;

use self::emitters::Emitter;
use self::growth::{Growth, PopulationRecord};
use self::orbit::Orbit;
pub use self::proving::RunLength;
use self::proving::Stop;
pub use self::tally::Tally;
use self::timeline::Timeline;
use super::quick_run;
use super::shape::Shape;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::rule::Rule;
use crate::engines::life::universe::{MAX_POPULATION, RunError, Universe};

/// How long a pattern is given to settle, unless the caller says.
pub const USUAL_GENERATIONS: u64 = 100_000;

/// A pattern up to this wide and high is first tried on tiles, with at most this share of the work.
const LARGEST_QUICK_SIDE: u64 = 64;
const QUICK_WORK_SHARE: u64 = 16;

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
    pub emitters: Vec<Emitter>,
}

/// `universe` is a plane, under `rule`, which is isotropic.
pub fn take(mut universe: Universe, rule: Rule, length: RunLength, budget: &mut Budget) -> Result<Census, RunError> {
    budget.expect_long_work()?;
    let first = universe.extent(budget)?;
    if first.area.longest_side() <= LARGEST_QUICK_SIDE {
        let share = quick_run::ALLOWANCE.min(budget.work_left() / QUICK_WORK_SHARE);
        let cells = universe.cells(budget)?;
        match budget.within(share, |budget| on_tiles::take(cells.strips(), rule, length.most, budget)) {
            Ok(Some(census)) => return Ok(census),
            Err(RunError::Budget(BudgetError::Interrupted)) => return Err(BudgetError::Interrupted.into()),
            Ok(None) | Err(_) => {}
        }
    }
    take_on_hashlife(universe, rule, first.population, length, budget)
}

pub(super) fn take_on_hashlife(
    universe: Universe,
    rule: Rule,
    population: u64,
    length: RunLength,
    budget: &mut Budget,
) -> Result<Census, RunError> {
    let mut timeline = Timeline::new(universe, rule, budget)?;
    let mut reached = Stop { generation: 0, population };
    match settle(&mut timeline, length, &mut reached, budget) {
        Ok(Some(census)) => Ok(census),
        Err(RunError::Budget(error)) if !length.is_only_shortened_by(error) => Err(error.into()),
        Ok(None) | Err(RunError::Budget(_)) => describe_unsettled(timeline, length, reached, budget),
        Err(error) => Err(error),
    }
}

fn settle(
    timeline: &mut Timeline,
    length: RunLength,
    reached: &mut Stop,
    budget: &mut Budget,
) -> Result<Option<Census>, RunError> {
    let Some(ash) = proving::run(timeline, length, reached, budget)? else { return Ok(None) };
    let objects = tally::of_ash(&ash, &timeline.rule, budget)?;
    let Stop { generation: lifespan, population } = lifespan::find(timeline, &ash, *reached, u64::MAX, budget)?;
    Ok(Some(Census {
        generations: reached.generation,
        lifespan: Some(lifespan),
        population,
        objects,
        ..Census::default()
    }))
}

fn describe_unsettled(
    mut timeline: Timeline,
    length: RunLength,
    reached: Stop,
    budget: &mut Budget,
) -> Result<Census, RunError> {
    // A record that may be cut short starts from 0, so that it has the last half of any run.
    let mut record = PopulationRecord::starting_at(if length.may_end_sooner { 0 } else { reached.generation / 2 });
    if !length.may_end_sooner {
        record.estimate(reached.generation, budget)?;
    }
    let emitters = emitters::find(&mut timeline, reached.generation, budget)?;
    if let Err(error) = record.fill(timeline, reached.generation, budget)
        && !length.is_only_shortened_by(error)
    {
        return Err(error.into());
    }
    let (generations, population) = record.end().unwrap_or((reached.generation, reached.population));
    if population > MAX_POPULATION {
        return Err(RunError::PopulationTooLarge);
    }
    Ok(Census { generations, population, growth: record.growth(), emitters, ..Census::default() })
}

/// The objects of an island that is known to recur.
pub(super) fn objects_of_island(island: &Shape, rule: &Rule, budget: &mut Budget) -> Result<Vec<Tally>, BudgetError> {
    tally::of_islands([(&Orbit::of(island, rule, budget)?, 1)].into_iter(), rule, budget)
}
