//! The frames of a history.

use super::grid::{Grid, GridFormat};
use crate::api::MAX_INTEGER;
use crate::api::input::kinds::Whole;
use crate::api::json::{IfPresent, ListWriter, answer};
use crate::api::problem::{Code, Problem};
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::area::Point;
use crate::games::life::schedule::Schedule;
use crate::games::life::universe::{Extent, Universe};

pub const GENERATIONS: Whole<u64> = Whole(0..=MAX_INTEGER);
pub const EVERY: Whole<u64> = Whole(1..=MAX_INTEGER);

/// Making a frame's buffers, whatever its size.
const FRAME_COST: u64 = 400;

answer! {
    pub struct Frame {
        generation: u64,
        grid: Grid,
        /// On the plane only: where the grid's top left is.
        origin: IfPresent<Point>,
        population: u64,
    }
}

pub fn origin(universe: &Universe, extent: Extent) -> IfPresent<Point> {
    IfPresent(universe.bounds().is_none().then(|| extent.area.origin()))
}

pub fn check_count(schedule: Schedule, limits: &Limits) -> Result<(), Problem> {
    let frames = schedule.frames();
    let most = limits.frames;
    if frames <= most {
        return Ok(());
    }
    let remedy = match most.saturating_sub(1) {
        0 => "lower generations".into(),
        strides => format!("lower generations, or raise every to {}", schedule.generations.div_ceil(strides)),
    };
    let detail = format!("{frames} frames are over the limit of {most}; {remedy}");
    Err(Problem::new(Code::WorkLimitExceeded, detail))
}

/// Runs the universe to the end of the schedule. Each frame is written as it is reached, since the
/// text is smaller than the cells would be.
pub fn record(
    universe: &mut Universe,
    schedule: Schedule,
    format: GridFormat,
    limits: &Limits,
    budget: &mut Budget,
) -> Result<ListWriter<Frame>, Problem> {
    check_count(schedule, limits)?;
    // The last grid is in the answer twice.
    format.estimate(universe, schedule.frames() + 1, budget)?;
    let mut frames = ListWriter::default();
    schedule.play(universe, budget, |generation, universe, budget| -> Result<(), Problem> {
        budget.spend(FRAME_COST)?;
        let (grid, extent) = Grid::of(universe, format, limits.dense(), budget)?;
        let frame = Frame { generation, grid, origin: origin(universe, extent), population: extent.population };
        Ok(frames.push(frame, budget)?)
    })?;
    Ok(frames)
}
