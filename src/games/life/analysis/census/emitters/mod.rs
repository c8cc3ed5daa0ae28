//! Guns, puffers and rakes.
//!
//! Late in the run, the pattern is cut into [`pieces`]. Those that are no simple object are grouped, and each group is
//! run alone with what lies round it, in a [`trial`]. If it comes again with some objects to spare, and the real run
//! is seen in a [`watch`] to have both, it is an emitter. Otherwise it is tried again with a wider margin.

mod pieces;
mod trial;
mod watch;

use self::pieces::Pieces;
use self::watch::Watch;
use super::ash::{self, AshVerdict};
use super::tally::{self, Tally};
use super::timeline::Timeline;
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::analysis::apgcode::ObjectKind;
use crate::games::life::analysis::shape::Shape;
use crate::games::life::area::Point;
use crate::games::life::universe::RunError;

/// A larger pattern is looked at earlier in its run.
const MOST_CELLS: u64 = 40_000;

/// Short periods are tried at every margin before longer ones are.
const LONGEST_PERIODS: [u64; 3] = [320, 2500, 20_000];
const MARGINS: [i64; 5] = [8, 24, 72, 216, 1100];

/// The search may have this share of the work that is left, up to a limit.
const WORK_SHARE: u64 = 3;
const MOST_WORK: u64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitter {
    pub period: u64,
    pub displacement: Point,
    /// What it leaves in one period.
    pub emits: Vec<Tally>,
}

impl Emitter {
    pub fn emits_only_ships(&self) -> bool {
        self.emits.iter().all(|tally| tally.kind == ObjectKind::Spaceship)
    }
}

/// Returns those that can be found with a share of the budget, for a run that has reached generation `end`.
pub fn find(timeline: &mut Timeline, end: u64, budget: &mut Budget) -> Result<Vec<Emitter>, BudgetError> {
    let mut emitters = Vec::new();
    let share = MOST_WORK.min(budget.work_left() / WORK_SHARE);
    if budget.within(share, |budget| look(timeline, end, &mut emitters, budget)) == Err(BudgetError::Interrupted.into())
    {
        return Err(BudgetError::Interrupted);
    }
    emitters.sort_by_key(|emitter| (emitter.period, emitter.displacement));
    Ok(emitters)
}

fn look(timeline: &mut Timeline, end: u64, emitters: &mut Vec<Emitter>, budget: &mut Budget) -> Result<(), RunError> {
    let rule = timeline.universe.rule;
    let Some((seen_at, pattern)) = late_pattern(timeline, end, budget)? else { return Ok(()) };
    let mut pieces = Pieces::of(&pattern, &rule, budget)?;
    for longest in LONGEST_PERIODS {
        for margin in MARGINS {
            for group in pieces.groups(margin, budget)? {
                let part = pieces.part_round(&group, margin, budget)?;
                let Some(recurrence) = trial::run(&part, rule, longest.min(end / 2), budget)? else { continue };
                let AshVerdict::Settled(ash) = ash::examine_usual(&recurrence.spare, &rule, budget)? else { continue };
                let watch = Watch { part: &part.cells, recurrence: &recurrence, ash: &ash, seen_at };
                if ash.islands.is_empty() || !watch.is_borne_out(timeline, end, budget)? {
                    continue;
                }
                let mut emits = tally::of_ash(&ash, &rule, budget)?;
                let mut period = recurrence.period;
                if emits.iter().all(|tally| tally.count % 2 == 0) && watch.nearly_recurs_halfway(timeline, budget)? {
                    emits.iter_mut().for_each(|tally| tally.count /= 2);
                    period /= 2;
                }
                emitters.push(Emitter { period, displacement: recurrence.displacement, emits });
                pieces.set_aside(&group);
            }
        }
        if longest >= end / 2 {
            break;
        }
    }
    Ok(())
}

fn late_pattern(timeline: &mut Timeline, end: u64, budget: &mut Budget) -> Result<Option<(u64, Shape)>, RunError> {
    let mut generation = end;
    loop {
        timeline.go_to(generation, budget)?;
        let population = timeline.universe.extent(budget)?.population;
        if population <= MOST_CELLS {
            return Ok(Some((generation, Shape::of(&mut timeline.universe, population, budget)?)));
        }
        if generation == 0 {
            return Ok(None);
        }
        generation = timeline.last_stop(generation / 3 * 2);
    }
}
