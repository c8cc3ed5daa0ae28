//! A pattern, or a rectangle of it, as a text file.

use crate::api::problem::{Code, Problem};
use crate::api::routes::life::grid::{self, GridFormat};
use crate::games::budget::Budget;
use crate::games::life::area::{Area, DenseLimit};
use crate::games::life::formats::TextFormat;
use crate::games::life::universe::Universe;
use crate::games::output::Output;

/// Runs the universe on to its file. One that is known to be too large is refused before the run.
pub fn after(
    universe: &mut Universe,
    generations: u64,
    format: TextFormat,
    viewport: Option<Area>,
    limit: DenseLimit,
    budget: &mut Budget,
) -> Result<Output, Problem> {
    let Some(area) = viewport else {
        GridFormat::Text(format).estimate(universe, 1, budget)?;
        universe.advance(generations, budget)?;
        return grid::text_file(universe, None, format, limit, budget);
    };
    if format.bytes_per_cell().is_some() && !limit.allows(area) {
        return Err(too_large(area, limit));
    }
    universe.advance(generations, budget)?;
    grid::text_file(&mut universe.part(area, budget)?, viewport, format, limit, budget)
}

fn too_large(Area { left, top, width, height }: Area, limit: DenseLimit) -> Problem {
    let side = limit.cells.isqrt().min(limit.side);
    let detail = format!(
        "{width}x{height} cells are too many for this format; lower viewport to {left},{top},{},{}, or ask for format rle",
        width.min(side),
        height.min(side),
    );
    Problem::new(Code::WorkLimitExceeded, detail)
}
