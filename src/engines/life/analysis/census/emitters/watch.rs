//! Checks that the real run does what a part did when it ran alone.

use super::trial::Recurrence;
use crate::engines::budget::Budget;
use crate::engines::life::analysis::census::ash::Ash;
use crate::engines::life::analysis::census::timeline::Timeline;
use crate::engines::life::analysis::shape::{Shape, plus};
use crate::engines::life::area::Point;
use crate::engines::life::universe::RunError;

/// What is emitted must last this long. A glider goes less than the widest margin in that time.
const WATCHED_GENERATIONS: u64 = 4096;
const LEAST_WATCHED_PERIODS: u64 = 3;

/// A gun may stop a stream with a still life that keeps every other glider as a boat, which has at most so many cells
/// while it comes and goes.
const MOST_TOGGLED_CELLS: usize = 12;

pub struct Watch<'a> {
    pub part: &'a [Point],
    pub recurrence: &'a Recurrence,
    /// What the part had left after one period.
    pub ash: &'a Ash,
    pub seen_at: u64,
}

impl Watch<'_> {
    /// Whether its objects last, and the part is still there when the run reaches generation `end`.
    pub fn is_borne_out(&self, timeline: &mut Timeline, end: u64, budget: &mut Budget) -> Result<bool, RunError> {
        let period = self.recurrence.period;
        let periods = WATCHED_GENERATIONS.div_ceil(period).max(LEAST_WATCHED_PERIODS);
        // What comes and goes is missing in one of two periods in a row.
        for periods in [periods - 1, periods] {
            timeline.go_to(self.seen_at + periods * period, budget)?;
            if !self.has_objects_aged((periods - 1) * period, timeline, budget)? {
                return Ok(false);
            }
        }
        let periods = periods.max((end - self.seen_at).div_ceil(period));
        timeline.go_to(self.seen_at + periods * period, budget)?;
        Ok(missing_cells(&self.part_after(periods), timeline, budget)? == 0)
    }

    /// Whether it is a gun that emits alike in both halves of its period, and differs only by such a boat.
    pub fn nearly_recurs_halfway(&self, timeline: &mut Timeline, budget: &mut Budget) -> Result<bool, RunError> {
        let Recurrence { period, displacement, .. } = *self.recurrence;
        if period % 2 == 1 || displacement != [0, 0] {
            return Ok(false);
        }
        timeline.go_to(self.seen_at + period + period / 2, budget)?;
        Ok(self.has_objects_aged(0, timeline, budget)?
            && missing_cells(&self.part_after(0), timeline, budget)? <= MOST_TOGGLED_CELLS)
    }

    fn part_after(&self, periods: u64) -> Shape {
        let offset = self.recurrence.displacement.map(|cells| cells * periods as i64);
        self.part.iter().map(|&cell| plus(cell, offset)).collect()
    }

    fn has_objects_aged(&self, age: u64, timeline: &mut Timeline, budget: &mut Budget) -> Result<bool, RunError> {
        for island in &self.ash.islands {
            if missing_cells(&island.cells_at(age as i64).collect(), timeline, budget)? > 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn missing_cells(expected: &Shape, timeline: &mut Timeline, budget: &mut Budget) -> Result<usize, RunError> {
    let mut there = timeline.universe.part(expected.bounds(), budget)?;
    let population = there.extent(budget)?.population;
    let there = Shape::of(&mut there, population, budget)?;
    Ok(expected.cells().iter().filter(|&&cell| !there.has(cell)).count())
}
