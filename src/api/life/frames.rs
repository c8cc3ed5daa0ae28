//! The frames of a history.

use serde::Serialize;
use utoipa::ToSchema;

use super::formats::GridFormat;
use super::grid::{self, WrittenGrid};
use crate::api::error::{ApiError, Code};
use crate::api::schemas::Pair;
use crate::config::Limits;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::Point;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::universe::{Extent, Universe};

/// Making a frame's buffers, whatever its size.
const FRAME_COST: u64 = 400;

#[derive(Serialize, ToSchema)]
pub struct Frame {
    generation: u64,
    grid: WrittenGrid,
    /// On the plane only: where the grid's top left is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Pair>, nullable = false)]
    origin: Option<Point>,
    population: u64,
}

pub fn origin(universe: &Universe, extent: Extent) -> Option<Point> {
    universe.bounds().is_none().then(|| extent.area.origin())
}

pub fn check_count(schedule: Schedule, limits: &Limits) -> Result<(), ApiError> {
    let frames = schedule.frames();
    let most = limits.frames;
    if frames <= most {
        return Ok(());
    }
    let remedy = match most.saturating_sub(1) {
        0 => "lower generations".into(),
        strides => format!("lower generations, or raise every to {}", schedule.generations.div_ceil(strides)),
    };
    Err(ApiError::new(Code::WorkLimitExceeded, format!("{frames} frames are over the limit of {most}; {remedy}")))
}

/// Runs the universe to the end of the schedule.
pub fn record(
    universe: &mut Universe,
    schedule: Schedule,
    format: GridFormat,
    limits: &Limits,
    budget: &mut Budget,
) -> Result<(Vec<Frame>, Reservation), ApiError> {
    check_count(schedule, limits)?;
    // The last grid is in the response twice.
    grid::estimate(format, universe, schedule.frames() + 1, budget)?;
    let memory = budget.reserve(schedule.frames() * size_of::<Frame>() as u64)?;
    let mut frames = Vec::with_capacity(schedule.frames() as usize);
    let mut dense_bytes = 0;
    schedule.play(universe, budget, |generation, universe, budget| -> Result<(), ApiError> {
        budget.spend(FRAME_COST)?;
        let (grid, extent) = WrittenGrid::of(universe, format, limits.dense(), budget)?;
        dense_bytes += grid::dense_bytes(format, extent.area).unwrap_or(0);
        if dense_bytes > budget.allowance().response_bytes {
            return Err(BudgetError::ResponseSize.into());
        }
        frames.push(Frame { generation, grid, origin: origin(universe, extent), population: extent.population });
        Ok(())
    })?;
    Ok((frames, memory))
}
