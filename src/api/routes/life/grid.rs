//! A grid in an answer, in any format.

use std::fmt;

use strum::VariantArray;

use crate::api::choice::{Choice, ValueSet};
use crate::api::json::{JsonValue, JsonWriter};
use crate::api::problem::{Code, Problem};
use crate::api::schema::{self, AnySchema, Schemas};
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::area::{Area, DenseLimit};
use crate::games::life::cells::{Cells, Strip};
use crate::games::life::formats::{self, TextFormat, WriteError};
use crate::games::life::universe::{Extent, Universe};
use crate::games::output::Output;

pub const MACROCELL_NEEDS_PLANE: &str = "cannot be macrocell, which is only for the plane; ask for rle";

/// A row's brackets or quotes, and its comma.
const ROW_BYTES: u64 = 3;
const ROW_COST: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridFormat {
    Matrix,
    Rows,
    Text(TextFormat),
}

impl Choice for GridFormat {
    const SCHEMA_NAME: &str = "GridFormat";
    const DESCRIPTION: &str =
        "`matrix` and `rows` are JSON arrays, and the others text. `macrocell` is for the plane only.";
    const VALUES: ValueSet = ValueSet::MayGrow;

    fn all() -> Vec<Self> {
        [Self::Matrix, Self::Rows].into_iter().chain(TextFormat::VARIANTS.iter().copied().map(Self::Text)).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Matrix => "matrix",
            Self::Rows => "rows",
            Self::Text(format) => format.into(),
        }
    }
}

impl fmt::Display for GridFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl GridFormat {
    /// For a format that shows every cell, about how many bytes a grid of this size takes.
    pub fn dense_bytes(self, area: Area) -> Option<u64> {
        let bytes_per_cell = match self {
            Self::Matrix => 2,
            Self::Rows => 1,
            Self::Text(format) => format.bytes_per_cell()?,
        };
        Some(area.cells().saturating_mul(bytes_per_cell).saturating_add(ROW_BYTES * area.height))
    }

    /// Refuses, before any work, `count` grids of a torus or box that cannot fit one answer.
    pub fn estimate(self, universe: &Universe, count: u64, budget: &Budget) -> Result<(), BudgetError> {
        let grid_bytes = universe.bounds().and_then(|bounds| self.dense_bytes(bounds.area())).unwrap_or(0);
        let bytes = grid_bytes.saturating_mul(count);
        if bytes > budget.free_response_bytes() {
            return Err(BudgetError::ResponseSize);
        }
        budget.estimate(bytes)
    }

    pub fn suits(self, universe: &Universe) -> bool {
        self != Self::Text(TextFormat::Macrocell) || universe.bounds().is_none()
    }
}

/// A grid that is already JSON.
pub struct Grid(JsonWriter);

impl JsonValue for Grid {
    fn schema(schemas: &mut Schemas) -> AnySchema {
        let description = "A matrix of 0 and 1 (or false and true), an array of rows, or the text of a picture or \
            pattern file. The format is recognised from the content.";
        // An empty array would otherwise fit two of the options.
        let rows = schema::array_of(schema::text()).min_items(Some(1));
        let matrix = schema::array_of(schema::array_of(schema::int32()));
        schemas.named("Grid", |_| {
            schema::described(schema::one_of([schema::text().into(), matrix.into(), rows.into()]), description)
        })
    }

    fn write(self, json: &mut JsonWriter) {
        json.append(self.0);
    }
}

impl Grid {
    pub fn of(
        universe: &mut Universe,
        format: GridFormat,
        limit: DenseLimit,
        budget: &mut Budget,
    ) -> Result<(Self, Extent), Problem> {
        let mut json = JsonWriter::default();
        let extent = universe.extent(budget)?;
        within_limits(universe, extent, format, limit, budget, |universe, area, budget| {
            if let GridFormat::Text(format) = format {
                json.string_with(|out| formats::write(universe, area, format, out, budget))?;
            } else {
                json.reserve(format.dense_bytes(area).unwrap_or_default(), budget)?;
                let cells = universe.cells(budget)?;
                json.array(|json| write_rows(&cells, area, format, json, budget))?;
            }
            Ok(json.reserve(0, budget)?)
        })?;
        Ok((Self(json), extent))
    }
}

/// A grid as a bare file. A `frame`, which holds every live cell, is written in place of their bounding box.
pub fn text_file(
    universe: &mut Universe,
    frame: Option<Area>,
    format: TextFormat,
    limit: DenseLimit,
    budget: &mut Budget,
) -> Result<Output, Problem> {
    let mut out = Output::default();
    let mut extent = universe.extent(budget)?;
    extent.area = frame.unwrap_or(extent.area);
    within_limits(universe, extent, GridFormat::Text(format), limit, budget, |universe, area, budget| {
        formats::write(universe, area, format, &mut out, budget)
    })?;
    Ok(out)
}

fn write_rows(
    cells: &Cells,
    area: Area,
    format: GridFormat,
    json: &mut JsonWriter,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let width = area.width as usize;
    let row_bytes = format.dense_bytes(Area::sized(area.width, 1)).unwrap_or_default();
    for strips in cells.rows(area) {
        budget.spend(ROW_COST + row_bytes)?;
        let live = strips.iter().flat_map(|strip| strip.columns()).map(|x| (x - area.left) as usize);
        if format == GridFormat::Matrix {
            json.bits(width, live);
            continue;
        }
        json.string_with(|out| {
            let start = out.bytes.len();
            out.bytes.resize(start + width, b'.');
            live.for_each(|x| out.bytes[start + x] = b'#');
        });
    }
    Ok(())
}

/// Runs `write`, and words a grid that is too large for its format as that.
fn within_limits(
    universe: &mut Universe,
    extent: Extent,
    format: GridFormat,
    limit: DenseLimit,
    budget: &mut Budget,
    write: impl FnOnce(&mut Universe, Area, &mut Budget) -> Result<(), WriteError>,
) -> Result<(), Problem> {
    if format.dense_bytes(extent.area).is_some() && !limit.allows(extent.area) {
        return Err(too_large(universe, extent, format, budget));
    }
    // Where earlier frames have filled the answer, this grid is not to blame for its size.
    let had_room = budget.free_response_bytes() > budget.allowance().response_bytes / 100 * 99;
    match write(universe, extent.area, budget) {
        Ok(()) => Ok(()),
        Err(WriteError::Budget(BudgetError::Memory | BudgetError::ResponseSize)) if had_room => {
            Err(too_large(universe, extent, format, budget))
        }
        Err(WriteError::Budget(error)) => Err(error.into()),
        Err(WriteError::MacrocellNeedsPlane) => Err(Problem::internal("a format was not checked against the model")),
    }
}

fn too_large(universe: &Universe, extent: Extent, format: GridFormat, budget: &Budget) -> Problem {
    let Extent { area: Area { width, height, .. }, population } = extent;
    // At worst each live cell takes a strip of its own, and as much again in the text.
    let room = budget.allowance().list_bytes().min(budget.allowance().response_bytes);
    let rle_holds_it = population.saturating_mul(Strip::BYTES) <= room;
    let remedy = match format {
        _ if universe.bounds().is_some() => "ask for format rle, or use a smaller grid",
        GridFormat::Text(TextFormat::Macrocell) => "lower generations, or send a smaller pattern",
        GridFormat::Text(TextFormat::Rle) => "ask for format macrocell",
        _ if rle_holds_it => "ask for format rle or macrocell",
        _ => "ask for format macrocell",
    };
    let detail =
        format!("the grid is {width}x{height} with {population} live cells, too large for this format; {remedy}");
    Problem::new(Code::WorkLimitExceeded, detail)
}
