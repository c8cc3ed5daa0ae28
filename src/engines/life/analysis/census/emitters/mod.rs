//! Guns, puffers and rakes.
//!
//! Late in the run, the pattern is cut into [`pieces`]. Those that are no simple object are grouped, and each group is
//! run alone with what lies round it, in a [`trial`]. If it comes again with some objects to spare, and the real run
//! is seen in a [`watch`] to have both, it is an emitter. Otherwise it is tried again with a wider margin.

mod pieces;
mod trial;
mod watch;

use self::pieces::{Part, Pieces};
use self::trial::Recurrence;
use self::watch::Watch;
use super::ash::{self, AshVerdict};
use super::tally::{self, Tally};
use super::timeline::Timeline;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::analysis::apgcode::ObjectKind;
use crate::engines::life::analysis::shape::Shape;
use crate::engines::life::area::Point;
use crate::engines::life::universe::RunError;

/// A larger pattern is looked at earlier in its run.
const MOST_CELLS: u64 = 40_000;

/// A gun is taken apart only if its cells, times its period, are at most so many.
const MOST_SEPARATED_CELLS: u64 = 500_000;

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
    let rule = timeline.rule;
    let Some((seen_at, pattern)) = late_pattern(timeline, end, budget)? else { return Ok(()) };
    let mut pieces = Pieces::of(&pattern, &rule, budget)?;
    let mut run = RealRun { timeline, seen_at, end };
    for longest in LONGEST_PERIODS {
        for margin in MARGINS {
            for group in pieces.groups(margin, budget)? {
                let part = pieces.part_round(&group, margin, budget)?;
                if let Some(found) = run.emitters_in(&part, longest.min(end / 2), &pieces, budget)? {
                    emitters.extend(found);
                    pieces.explain(&group);
                }
            }
        }
        if longest >= end / 2 {
            break;
        }
    }
    Ok(())
}

struct RealRun<'a> {
    timeline: &'a mut Timeline,
    /// The generation that the parts are cut from.
    seen_at: u64,
    end: u64,
}

impl RealRun<'_> {
    /// The emitters of a part that are not known yet. It is `None` if the part as a whole is no emitter.
    fn emitters_in(
        &mut self,
        part: &Part,
        longest: u64,
        pieces: &Pieces,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Emitter>>, RunError> {
        let Some((whole, period)) = self.emitter_of(part, longest, budget)? else { return Ok(None) };
        // Guns and oscillators that only stand near each other recur together, at a common multiple.
        let may_separate = whole.displacement == [0, 0] && part.cells.len() as u64 * period <= MOST_SEPARATED_CELLS;
        let rule = self.timeline.rule;
        let parts = if may_separate { part.separated(period, &rule, budget)? } else { Vec::new() };
        if parts.len() < 2 && !pieces.is_any_explained(part) {
            return Ok(Some(vec![whole]));
        }
        let mut emitters = Vec::new();
        for part in parts.iter().filter(|part| !pieces.is_any_explained(part)) {
            emitters.extend(self.emitter_of(part, period, budget)?.map(|(emitter, _)| emitter));
        }
        Ok(Some(emitters))
    }

    /// The part as an emitter, and the period after which every cell of it is back.
    fn emitter_of(
        &mut self,
        part: &Part,
        longest: u64,
        budget: &mut Budget,
    ) -> Result<Option<(Emitter, u64)>, RunError> {
        let rule = self.timeline.rule;
        let Some(first) = trial::run(part, rule, 1..=longest, budget)? else { return Ok(None) };
        if let Some(emitter) = self.emitter_if_borne_out(part, &first, budget)? {
            return Ok(Some((emitter, first.period)));
        }
        // What it seemed to leave may be a boat that a gun takes back in its next period.
        let twice = 2 * first.period;
        if first.displacement != [0, 0] || first.spare.population() == 0 {
            return Ok(None);
        }
        let Some(second) = trial::run(part, rule, twice..=twice, budget)? else { return Ok(None) };
        Ok(self.emitter_if_borne_out(part, &second, budget)?.map(|emitter| (emitter, twice)))
    }

    fn emitter_if_borne_out(
        &mut self,
        part: &Part,
        recurrence: &Recurrence,
        budget: &mut Budget,
    ) -> Result<Option<Emitter>, RunError> {
        let rule = self.timeline.rule;
        let AshVerdict::Settled(ash) = ash::examine_usual(&recurrence.spare, &rule, budget)? else { return Ok(None) };
        let watch = Watch { part: &part.cells, recurrence, ash: &ash, seen_at: self.seen_at };
        if ash.islands.is_empty() || !watch.is_borne_out(self.timeline, self.end, budget)? {
            return Ok(None);
        }
        let mut emits = tally::of_ash(&ash, &rule, budget)?;
        let mut period = recurrence.period;
        if emits.iter().all(|tally| tally.count % 2 == 0) && watch.nearly_recurs_halfway(self.timeline, budget)? {
            emits.iter_mut().for_each(|tally| tally.count /= 2);
            period /= 2;
        }
        Ok(Some(Emitter { period, displacement: recurrence.displacement, emits }))
    }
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
