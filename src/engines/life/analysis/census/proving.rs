//! Runs a pattern, and chooses when to try for a proof that it has settled.
//!
//! A try costs far more than a stride does, so it is made only where it is likely to succeed.
//! These choices decide how soon a proof is found, and never what it says.

use super::ash::{self, Ash, AshVerdict, FIRST_WINDOW, USUAL_WINDOW, WATCHED_CELL_BYTES, WATCHED_CELL_COST};
use super::timeline::Timeline;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::analysis::shape::Shape;
use crate::engines::life::universe::RunError;

/// A multiple of all the common periods, so common ash has one population at every stop.
const FIRST_STRIDE: u64 = 120;

/// Strides double, but stay within this share of the run so far.
const STRIDES_PER_RUN: u64 = 8;

const WINDOW_GROWTH: u64 = USUAL_WINDOW / FIRST_WINDOW;

/// Rare periods are looked for from this generation on, at ever longer intervals, and at the end.
const FIRST_THOROUGH_TRY: u64 = 30_000;
const THOROUGH_TRY_SPACING: u64 = 4;

/// With fewer stops to compare with, an oscillator's swing may look like growth.
const STOPS_TO_JUDGE_GROWTH: usize = 16;

/// One long window may take this share of the work and of the memory that are left.
const WINDOW_WORK_SHARE: u64 = 16;
const WINDOW_MEMORY_SHARE: u64 = 2;

#[derive(Clone, Copy)]
pub struct RunLength {
    pub most: u64,
    /// Whether running out of work or memory only shortens the run.
    pub may_end_sooner: bool,
}

impl RunLength {
    pub(super) fn is_only_shortened_by(self, error: BudgetError) -> bool {
        self.may_end_sooner && matches!(error, BudgetError::Work | BudgetError::Memory)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Stop {
    pub generation: u64,
    pub population: u64,
}

/// Leaves the timeline where the pattern was proven to be ash, or else at the end of the run.
/// `reached` is the last stop made, even after an error.
pub fn run(
    timeline: &mut Timeline,
    length: RunLength,
    reached: &mut Stop,
    budget: &mut Budget,
) -> Result<Option<Ash>, RunError> {
    // The other half is for the lifespan or the growth.
    let work_to_leave = if length.may_end_sooner { budget.work_left() / 2 } else { 0 };
    let mut stops: Vec<Stop> = Vec::new();
    let mut stride = FIRST_STRIDE;
    let mut next_thorough_try = FIRST_THOROUGH_TRY;
    loop {
        let generation = timeline.generation;
        let stop = Stop { generation, population: timeline.universe.extent(budget)?.population };
        *reached = stop;
        let is_last = generation == length.most || budget.work_left() < work_to_leave;
        let is_thorough = is_last || generation >= next_thorough_try;
        if is_thorough {
            next_thorough_try = generation.saturating_mul(THOROUGH_TRY_SPACING);
        }
        let is_steady = stops.last().is_some_and(|before| before.population == stop.population);
        let is_hopeful = is_steady || !is_growing(&stops, &stop);
        let is_cheap = stop.population.saturating_mul(FIRST_WINDOW) <= cells_worth_watching(budget);
        if is_steady || (is_thorough && (is_hopeful || is_cheap)) {
            let longest = if is_thorough && is_hopeful { USUAL_WINDOW.max(generation / 2) } else { USUAL_WINDOW };
            match try_to_prove(timeline, stop.population, longest, budget) {
                // What is too large to take apart is not proven, and its growth can still be told.
                Ok(None) | Err(RunError::Budget(BudgetError::Memory)) => {}
                outcome => return outcome,
            }
        }
        if is_last {
            return Ok(None);
        }
        stops.push(stop);
        if 2 * stride * STRIDES_PER_RUN <= generation {
            stride *= 2;
        }
        timeline.go_to(length.most.min(generation + stride), budget)?;
    }
}

/// Whether it is half as large again as at any stop in the first half of the run.
fn is_growing(stops: &[Stop], now: &Stop) -> bool {
    if stops.len() < STOPS_TO_JUDGE_GROWTH {
        return false;
    }
    let first_half = stops.iter().take_while(|stop| stop.generation <= now.generation / 2);
    first_half.map(|stop| stop.population).max().is_some_and(|most| now.population > most + most / 2)
}

fn cells_worth_watching(budget: &Budget) -> u64 {
    budget.work_left() / WINDOW_WORK_SHARE / WATCHED_CELL_COST
}

fn try_to_prove(
    timeline: &mut Timeline,
    population: u64,
    longest_window: u64,
    budget: &mut Budget,
) -> Result<Option<Ash>, RunError> {
    let cells_in_memory = budget.free_bytes() / WATCHED_CELL_BYTES;
    if population.saturating_mul(FIRST_WINDOW + 1) > cells_in_memory {
        return Ok(None);
    }
    let affordable_cells = cells_worth_watching(budget).min(cells_in_memory / WINDOW_MEMORY_SHARE);
    let longest_window = longest_window.min(affordable_cells / population.max(1));

    let mut window = FIRST_WINDOW;
    loop {
        let wants_a_lead = window > USUAL_WINDOW || (window > FIRST_WINDOW && timeline.goes_back_freely());
        let lead = if wants_a_lead { timeline.generation.min(window / 2) } else { 0 };
        let earlier = shape_before(timeline, lead, budget)?;
        match ash::examine(&earlier, &timeline.rule, lead, window, budget)? {
            AshVerdict::Settled(ash) => return Ok(Some(ash)),
            AshVerdict::NotSeenToRecur if window < longest_window => {
                window = longest_window.min(window * WINDOW_GROWTH)
            }
            AshVerdict::NotSeenToRecur | AshVerdict::MayMeet => return Ok(None),
        }
    }
}

fn shape_before(timeline: &mut Timeline, generations: u64, budget: &mut Budget) -> Result<Shape, RunError> {
    let now = timeline.generation;
    timeline.go_to(now - generations, budget)?;
    let population = timeline.universe.extent(budget)?.population;
    let shape = Shape::of(&mut timeline.universe, population, budget)?;
    timeline.go_to(now, budget)?;
    Ok(shape)
}
