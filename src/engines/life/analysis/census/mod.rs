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
mod orbit;
mod proving;
mod tally;
#[cfg(test)]
mod tests;
mod timeline;

use self::ash::AshVerdict;
use self::emitters::Emitter;
use self::growth::{Growth, PopulationRecord};
use self::orbit::Orbit;
pub use self::proving::RunLength;
use self::proving::Stop;
pub use self::tally::Tally;
use self::timeline::Timeline;
use super::quick_run::{Ending, QuickRun};
use super::shape::Shape;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::plane::tiles;
use crate::engines::life::rule::Rule;
use crate::engines::life::universe::{MAX_POPULATION, RunError, Universe};

/// How long a pattern is given to settle, unless the caller says.
pub const USUAL_GENERATIONS: u64 = 100_000;

/// A pattern up to this wide and high is first tried on tiles, with this share of the work.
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

/// `universe` is a plane, under an isotropic rule.
pub fn take(mut universe: Universe, length: RunLength, budget: &mut Budget) -> Result<Census, RunError> {
    budget.expect_long_work()?;
    let first = universe.extent(budget)?;
    if first.area.longest_side() <= LARGEST_QUICK_SIDE {
        let share = budget.work_left() / QUICK_WORK_SHARE;
        match budget.within(share, |budget| take_on_tiles(&mut universe, length.most, budget)) {
            Ok(Some(census)) => return Ok(census),
            Err(RunError::Budget(BudgetError::Interrupted)) => return Err(BudgetError::Interrupted.into()),
            Ok(None) | Err(_) => {}
        }
    }
    let mut timeline = Timeline::new(universe, budget)?;
    let mut reached = Stop { generation: 0, population: first.population };
    match settle(&mut timeline, length, &mut reached, budget) {
        Ok(Some(census)) => Ok(census),
        Err(RunError::Budget(error)) if !length.is_only_shortened_by(error) => Err(error.into()),
        Ok(None) | Err(RunError::Budget(_)) => describe_unsettled(timeline, length, reached, budget),
        Err(error) => Err(error),
    }
}

/// Finds the ash on tiles, which is far quicker. HashLife only has to search the few generations round the lifespan.
fn take_on_tiles(universe: &mut Universe, most: u64, budget: &mut Budget) -> Result<Option<Census>, RunError> {
    let rule = universe.rule;
    let cells = universe.cells(budget)?;
    let mut run = QuickRun::new(rule, budget)?;
    run.start(cells.strips(), budget)?;
    let ending = run.run(most, budget)?;
    let generations = run.generation();
    // The last round may have gone past `most`.
    if ending == Ending::TooLong || generations > most {
        return Ok(None);
    }
    let Some(skipped) = run.last_unsteady_generation(ending) else { return Ok(None) };
    let last: Shape = run.cells(budget)?.points().collect();
    let AshVerdict::Settled(ash) = ash::examine_usual(&last, &rule, budget)? else { return Ok(None) };

    // The tiles cannot go back, so they run again, to the last round at which the population was still changing.
    run.start(cells.strips(), budget)?;
    while run.run(skipped, budget)? == Ending::Steady {}
    let mut timeline = Timeline::new(Universe::on_plane(&run.cells(budget)?, rule, budget)?, budget)?;
    let found = Stop { generation: generations - skipped, population: last.population() };
    let settled = lifespan::find(&mut timeline, &ash, found, tiles::ROUND, budget)?;
    // A pattern that had settled at `skipped` may have done so earlier, which only the full census can tell.
    if settled.generation == 0 {
        return Ok(None);
    }
    let objects = tally::of_ash(&ash, &rule, budget)?;
    let lifespan = Some(skipped + settled.generation);
    Ok(Some(Census { generations, lifespan, population: settled.population, objects, ..Census::default() }))
}

fn settle(
    timeline: &mut Timeline,
    length: RunLength,
    reached: &mut Stop,
    budget: &mut Budget,
) -> Result<Option<Census>, RunError> {
    let Some(ash) = proving::run(timeline, length, reached, budget)? else { return Ok(None) };
    let objects = tally::of_ash(&ash, &timeline.universe.rule, budget)?;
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

/// The objects alone, or nothing if the pattern does not settle as far as a census of it would go.
pub fn objects_once_settled(universe: Universe, budget: &mut Budget) -> Result<Option<Vec<Tally>>, RunError> {
    let rule = universe.rule;
    let length = RunLength { most: USUAL_GENERATIONS, may_end_sooner: true };
    let mut timeline = Timeline::new(universe, budget)?;
    match proving::run(&mut timeline, length, &mut Stop::default(), budget) {
        Ok(Some(ash)) => Ok(Some(tally::of_ash(&ash, &rule, budget)?)),
        Ok(None) | Err(RunError::Budget(BudgetError::Memory)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The objects of a pattern that is proven to be ash of common periods as it stands.
pub(super) fn objects_if_ash(
    pattern: &Shape,
    rule: &Rule,
    budget: &mut Budget,
) -> Result<Option<Vec<Tally>>, BudgetError> {
    match ash::examine_usual(pattern, rule, budget)? {
        AshVerdict::Settled(ash) => tally::of_ash(&ash, rule, budget).map(Some),
        AshVerdict::NotSeenToRecur | AshVerdict::MayMeet => Ok(None),
    }
}

/// The objects of one island, given its generations until it recurs.
pub(super) fn objects_of_island(
    generations: &[Shape],
    rule: &Rule,
    budget: &mut Budget,
) -> Result<Vec<Tally>, BudgetError> {
    tally::of_islands(Orbit::find(generations).iter().map(|island| (island, 1)), rule, budget)
}
