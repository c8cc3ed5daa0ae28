//! The first generation from which a pattern is nothing but its ash, with the ships flown backwards.

use super::ash::Ash;
use super::proving::Stop;
use super::timeline::Timeline;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::analysis::shape::Shape;
use crate::engines::life::rule::Rule;
use crate::engines::life::universe::RunError;

const PLACED_CELL_COST: u64 = 60;
const ENCOUNTER_COST: u64 = 5;

/// The lifespan, and the population then. `ash` is the pattern at `found`. A guess is at most `first_leap` generations past
/// the earliest that is possible, and that distance doubles after each guess that was too early.
///
/// Flown backwards, a ship may come near something that it would have disturbed. The pattern cannot
/// be its ash both then and a generation later, so the lifespan is after the last such time. From
/// there on, a pattern that is once its ash stays so, and bisection finds when that starts.
pub fn find(
    timeline: &mut Timeline,
    ash: &Ash,
    found: Stop,
    first_leap: u64,
    budget: &mut Budget,
) -> Result<Stop, RunError> {
    let Stop { generation: found_at, mut population } = found;
    let mut leap = first_leap;
    let rule = timeline.rule;
    let mut earliest = found_at - undisturbed_generations(ash, &rule, found_at, budget)?;
    let mut latest = found_at;
    while earliest < latest {
        let middle = earliest.midpoint(latest).min(earliest.saturating_add(leap));
        let stop = timeline.last_stop(middle);
        let generation = if stop >= earliest { stop } else { middle };
        timeline.go_to(generation, budget)?;

        let time = -((found_at - generation) as i64);
        let actual = timeline.universe.extent(budget)?.population;
        let most: usize = ash.islands.iter().map(|island| island.cells_at(time).len()).sum();
        budget.spend(ash.islands.len() as u64 * PLACED_CELL_COST)?;
        let is_ash = actual <= most as u64
            && Shape::of(&mut timeline.universe, actual, budget)? == union_at(ash, 0..ash.islands.len(), time, budget)?;
        if is_ash {
            latest = generation;
            population = actual;
        } else {
            earliest = generation + 1;
            leap = leap.saturating_mul(2);
            timeline.keep(budget)?;
        }
    }
    Ok(Stop { generation: latest, population })
}

/// How far back, up to `most`, the islands go without acting on each other.
fn undisturbed_generations(ash: &Ash, rule: &Rule, most: u64, budget: &mut Budget) -> Result<u64, BudgetError> {
    let mut clear_from = 0;
    loop {
        budget.spend(ash.encounters.len() as u64 * ENCOUNTER_COST)?;
        let earlier = ash.encounters.iter().filter(|encounter| *encounter.times.start() < clear_from);
        let latest = earlier.map(|encounter| (clear_from - 1).min(*encounter.times.end())).max();
        let Some(time) = latest.filter(|&time| time >= -i128::from(most)) else { return Ok(most) };

        let under_way = ash.encounters.iter().filter(|encounter| encounter.times.contains(&time));
        let mut near: Vec<usize> = under_way.flat_map(|encounter| encounter.islands).collect();
        near.sort_unstable();
        near.dedup();
        let before = union_at(ash, near.iter().copied(), time as i64, budget)?;
        let after = union_at(ash, near.iter().copied(), time as i64 + 1, budget)?;
        if before.stepped(rule, budget)? != after {
            return Ok((time + 1).unsigned_abs() as u64);
        }
        clear_from = time;
    }
}

fn union_at(
    ash: &Ash,
    islands: impl Iterator<Item = usize>,
    time: i64,
    budget: &mut Budget,
) -> Result<Shape, BudgetError> {
    let union: Shape = islands.flat_map(|index| ash.islands[index].cells_at(time)).collect();
    budget.spend(union.population() * PLACED_CELL_COST)?;
    Ok(union)
}
