//! A grid in a response, in any format.

use std::borrow::Cow;

use serde::ser::{Error, Serialize, Serializer};
use utoipa::openapi::schema::{ArrayBuilder, OneOfBuilder};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::formats::GridFormat;
use crate::api::error::{ApiError, Code};
use crate::api::json::Verbatim;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::any_cells::AnyCells;
use crate::engines::life::area::{Area, DenseLimit};
use crate::engines::life::cells::{Cells, Strip};
use crate::engines::life::formats::{self, TextFormat, WriteError};
use crate::engines::life::states::cells::{StateCells, StateStrip};
use crate::engines::life::universe::{Extent, Universe};
use crate::engines::output::Output;

/// A row's brackets or quotes, and its comma.
const ROW_BYTES: u64 = 3;
const ROW_COST: u64 = 40;

/// Writing the number of a state in a matrix.
const STATE_COST: u64 = 2;

/// A matrix and rows are written straight from the live cells.
pub enum WrittenGrid {
    Matrix(Cells, Area),
    StateMatrix(StateCells, Area),
    Rows(Cells, Area),
    Text(Output),
}

impl WrittenGrid {
    pub fn of(
        universe: &mut Universe,
        format: GridFormat,
        limit: DenseLimit,
        budget: &mut Budget,
    ) -> Result<(Self, Extent), ApiError> {
        let extent = universe.extent(budget)?;
        if let Some(format) = format.text() {
            return Ok((Self::Text(write_text(universe, extent, format, limit, budget)?), extent));
        }
        if !limit.allows(extent.area) || dense_bytes(format, extent.area) > Some(budget.allowance().response_bytes) {
            return Err(too_large(universe, extent, format, budget));
        }
        budget.spend(ROW_COST * extent.area.height)?;
        let grid = match universe.any_cells(budget)? {
            AnyCells::States(cells) => {
                budget.spend(STATE_COST * extent.area.cells())?;
                Self::StateMatrix(cells, extent.area)
            }
            AnyCells::TwoState(cells) if format == GridFormat::Matrix => Self::Matrix(cells, extent.area),
            AnyCells::TwoState(cells) => Self::Rows(cells, extent.area),
        };
        Ok((grid, extent))
    }
}

impl Serialize for WrittenGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Matrix(cells, area) => serializer.collect_seq(cells.rows(*area).map(|row| matrix_row(row, *area))),
            Self::StateMatrix(cells, area) => {
                serializer.collect_seq((area.top..area.end()[1]).map(|y| row_of_states(cells, y, *area)))
            }
            Self::Rows(cells, area) => serializer.collect_seq(cells.rows(*area).map(|row| drawn_row(row, *area))),
            Self::Text(text) => serializer.serialize_str(str::from_utf8(&text.bytes).map_err(S::Error::custom)?),
        }
    }
}

fn live_columns(row: &[Strip], area: Area) -> impl Iterator<Item = usize> {
    row.iter().flat_map(|strip| strip.columns()).map(move |x| (x - area.left) as usize)
}

fn matrix_row(row: &[Strip], area: Area) -> Verbatim {
    let width = area.width as usize;
    let mut json = b",0".repeat(width + 1);
    json.truncate(2 * width + 1);
    json[0] = b'[';
    json[2 * width] = b']';
    live_columns(row, area).for_each(|x| json[2 * x + 1] = b'1');
    Verbatim(json)
}

fn row_of_states(cells: &StateCells, y: i64, area: Area) -> Verbatim {
    let mut states = vec![0; area.width as usize];
    cells.draw_row([area.left, y], &mut states);
    let mut json = Vec::with_capacity(2 * states.len() + 1);
    for state in states {
        if state < 10 {
            json.extend([b',', b'0' + state]);
        } else {
            json.push(b',');
            json.extend(itoa::Buffer::new().format(state).as_bytes());
        }
    }
    json.push(b']');
    json[0] = b'[';
    Verbatim(json)
}

fn drawn_row(row: &[Strip], area: Area) -> Verbatim {
    let width = area.width as usize;
    let mut json = vec![b'.'; width + 2];
    json[0] = b'"';
    json[width + 1] = b'"';
    live_columns(row, area).for_each(|x| json[x + 1] = b'#');
    Verbatim(json)
}

impl ToSchema for WrittenGrid {
    fn name() -> Cow<'static, str> {
        "Grid".into()
    }
}

impl PartialSchema for WrittenGrid {
    fn schema() -> RefOr<Schema> {
        let description = "A matrix of states, which are 0 and 1 (or false and true) unless the rule has more; an array \
            of rows; or the text of a picture or pattern file. The format is recognised from the content.";
        let matrix = ArrayBuilder::new().items(ArrayBuilder::new().items(i32::schema()));
        // An empty array would otherwise fit two of the options.
        let rows = ArrayBuilder::new().items(String::schema()).min_items(Some(1));
        OneOfBuilder::new().item(String::schema()).item(matrix).item(rows).description(Some(description)).into()
    }
}

/// For a format that shows every cell, about how many bytes a grid of this size takes.
pub fn dense_bytes(format: GridFormat, area: Area) -> Option<u64> {
    let bytes_per_cell = match format {
        GridFormat::Matrix => 2,
        GridFormat::Rows => 1,
        _ => format.text()?.bytes_per_cell()?,
    };
    Some(area.cells().saturating_mul(bytes_per_cell).saturating_add(ROW_BYTES * area.height))
}

/// Refuses, before any work, `count` grids of a torus or box that cannot fit one response.
pub fn estimate(format: GridFormat, universe: &Universe, count: u64, budget: &Budget) -> Result<(), BudgetError> {
    let grid_bytes = universe.bounds().and_then(|bounds| dense_bytes(format, bounds.area())).unwrap_or(0);
    let bytes = grid_bytes.saturating_mul(count);
    if bytes > budget.free_response_bytes() {
        return Err(BudgetError::ResponseSize);
    }
    budget.estimate(bytes)
}

/// The area of `extent` holds every live cell.
pub fn write_text(
    universe: &mut Universe,
    extent: Extent,
    format: TextFormat,
    limit: DenseLimit,
    budget: &mut Budget,
) -> Result<Output, ApiError> {
    if format.bytes_per_cell().is_some() && !limit.allows(extent.area) {
        return Err(too_large(universe, extent, format.into(), budget));
    }
    // Where earlier frames have filled the response, this grid is not to blame for its size.
    let had_room = budget.free_response_bytes() > budget.allowance().response_bytes / 100 * 99;
    let mut text = Output::default();
    match formats::write(universe, extent.area, format, &mut text, budget) {
        Ok(()) => Ok(text),
        Err(WriteError::Budget(BudgetError::Memory | BudgetError::ResponseSize)) if had_room => {
            Err(too_large(universe, extent, format.into(), budget))
        }
        Err(WriteError::Budget(error)) => Err(error.into()),
        Err(WriteError::MacrocellNeedsPlane | WriteError::NoStates) => {
            Err(ApiError::Internal("a format was not checked against the model and the rule".into()))
        }
    }
}

fn too_large(universe: &Universe, extent: Extent, format: GridFormat, budget: &Budget) -> ApiError {
    let Extent { area: Area { width, height, .. }, population } = extent;
    // At worst each live cell takes a strip of its own, and as much again in the text.
    let room = budget.allowance().list_bytes().min(budget.allowance().response_bytes);
    let strip_bytes = if universe.rule.two_state().is_some() { Strip::BYTES } else { StateStrip::BYTES };
    let rle_holds_it = population.saturating_mul(strip_bytes) <= room;
    let remedy = match format {
        _ if universe.bounds().is_some() => "ask for format rle, or use a smaller grid",
        GridFormat::Macrocell => "lower generations, or send a smaller pattern",
        GridFormat::Rle => "ask for format macrocell",
        _ if rle_holds_it => "ask for format rle or macrocell",
        _ => "ask for format macrocell",
    };
    let detail =
        format!("the grid is {width}x{height} with {population} live cells, too large for this format; {remedy}");
    ApiError::new(Code::WorkLimitExceeded, detail)
}
