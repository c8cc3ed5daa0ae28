//! The census of a small pattern, whose ash is found by a [`QuickRun`]. That is far quicker than HashLife, which only has
//! to search the few generations round the lifespan.

use super::ash::Ash;
use super::proving::Stop;
use super::timeline::Timeline;
use super::{Census, lifespan, tally};
use crate::engines::budget::Budget;
use crate::engines::life::analysis::quick_run::QuickRun;
use crate::engines::life::cells::Strip;
use crate::engines::life::plane::tiles::ROUND;
use crate::engines::life::rule::Rule;
use crate::engines::life::universe::{RunError, Universe};

/// Gives nothing if the pattern is not proven to have settled by generation `most`.
pub fn take(pattern: &[Strip], rule: Rule, most: u64, budget: &mut Budget) -> Result<Option<Census>, RunError> {
    let mut run = QuickRun::new(rule, budget)?;
    run.start(pattern, budget)?;
    let Some(settled) = run.settle(most, budget)? else { return Ok(None) };
    let ash = Ash::of_proven(settled.islands.shapes(), &rule, budget)?;
    let population = settled.islands.shapes().iter().map(|island| island.population()).sum();

    // The tiles cannot go back, so they run again, and HashLife takes over from there.
    let mut lifespan_from = |skipped: u64, budget: &mut Budget| -> Result<Stop, RunError> {
        run.start(pattern, budget)?;
        run.go_to(skipped, budget)?;
        let mut timeline = Timeline::new(Universe::on_plane(&run.cells(budget)?, rule, budget)?, rule, budget)?;
        let found = Stop { generation: settled.generation - skipped, population };
        let stop = lifespan::find(&mut timeline, &ash, found, ROUND, budget)?;
        Ok(Stop { generation: skipped + stop.generation, ..stop })
    };
    let mut stop = lifespan_from(settled.unsteady_at, budget)?;
    // A pattern that had settled even then may have done so earlier.
    if stop.generation == settled.unsteady_at && stop.generation > 0 {
        stop = lifespan_from(0, budget)?;
    }
    Ok(Some(Census {
        generations: settled.generation,
        lifespan: Some(stop.generation),
        population: stop.population,
        objects: tally::of_ash(&ash, &rule, budget)?,
        ..Census::default()
    }))
}
