//! The ways a pattern is written down: a file for each format, and here the choice among them.

mod dense;
mod life105;
mod life106;
mod macrocell;
pub mod picture;
mod recognise;
mod rle;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::dense::write_dense;
pub use self::recognise::read;
use super::cells::{Area, DenseLimit, MAX_COORDINATE, Point};
use super::universe::{Engine, Extent, Universe};
use crate::games::budget::{Budget, BudgetError, Purpose};
use crate::games::output::Output;
use crate::games::refusal::{Refusal, quoted};
use crate::games::text::SourceText;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Matrix,
    Rows,
    Display,
    Snapshot,
    Compact,
    Plaintext,
    Rle,
    Life106,
    Macrocell,
}

impl Format {
    /// Whether a file of this format means what it means in Golly, and so lies on the plane.
    pub fn is_pattern_file(self) -> bool {
        matches!(self, Self::Plaintext | Self::Rle | Self::Life106 | Self::Macrocell)
    }

    /// The others are JSON arrays.
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Matrix | Self::Rows)
    }

    /// About the fewest bytes that a grid of this size takes.
    pub fn least_bytes(self, area: Area) -> u64 {
        dense::Signs::of(self).map_or(0, |signs| signs.bytes(area))
    }
}

pub fn write(
    universe: &mut Universe,
    format: Format,
    limit: DenseLimit,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<Extent, Refusal> {
    let extent = universe.extent(budget)?;
    let (rule, bounds, area) = (universe.rule, universe.bounds(), extent.area);
    // Where earlier frames have filled the answer, this grid is not to blame for its size.
    let had_room = (out.bytes.len() as u64) < budget.limit(Purpose::Answer) / 100;
    let written = match (format, &universe.engine) {
        (Format::Macrocell, Engine::Plane(plane)) => {
            return Ok(macrocell::write(plane.square(), rule, out, budget).map(|()| extent)?);
        }
        (Format::Macrocell, _) => return Err(macrocell_needs_the_plane()),
        (Format::Rle, _) => {
            universe.cells(budget).and_then(|cells| rle::write(&cells, area, rule, bounds, out, budget))
        }
        (Format::Life106, _) => universe.cells(budget).and_then(|cells| life106::write(cells, bounds, out, budget)),
        _ if !limit.allows(area) => return Err(too_large(extent, format, bounds.is_some(), budget)),
        _ => universe.cells(budget).and_then(|cells| write_dense(&cells, area, format, out, budget)),
    };
    match written {
        Ok(()) => Ok(extent),
        Err(BudgetError::Memory) => Err(too_large(extent, format, bounds.is_some(), budget)),
        Err(BudgetError::AnswerSize) if had_room => Err(too_large(extent, format, bounds.is_some(), budget)),
        Err(stop) => Err(stop.into()),
    }
}

pub fn macrocell_needs_the_plane() -> Refusal {
    Refusal::invalid("format", "cannot be macrocell, which is only for the plane; ask for rle")
}

fn too_large(Extent { area, population }: Extent, format: Format, is_bounded: bool, budget: &Budget) -> Refusal {
    // At worst each live cell takes a strip of its own, and a long count in the text.
    let rle_holds_it = population.saturating_mul(24) <= budget.limit(Purpose::Cells).min(budget.limit(Purpose::Answer));
    let remedy = match (is_bounded, format != Format::Rle && rle_holds_it) {
        (true, _) => "ask for format rle, or use a smaller grid",
        (false, true) => "ask for format rle or macrocell",
        (false, false) => "ask for format macrocell",
    };
    let size = format!("{}x{} with {population} live cells", area.width, area.height);
    Refusal::TooMuch(format!("the grid is {size}, too large for this format; {remedy}"))
}

/// Reads two coordinates, with spaces or a comma between them.
fn read_point(source: SourceText, text: &str) -> Result<Point, Refusal> {
    let mut words = text.split(|sign: char| sign.is_whitespace() || sign == ',').filter(|word| !word.is_empty());
    let mut coordinate = || {
        let word = words.next().ok_or_else(|| source.fault(&text[text.len()..], "two coordinates are needed"))?;
        let number = word.parse().ok().filter(|number| (-MAX_COORDINATE..=MAX_COORDINATE).contains(number));
        number.ok_or_else(|| {
            source.fault(word, format!("{} is not a whole number within ±{MAX_COORDINATE}", quoted(word)))
        })
    };
    let point = [coordinate()?, coordinate()?];
    match words.next() {
        Some(extra) => Err(source.fault(extra, format!("{} follows the two coordinates", quoted(extra)))),
        None => Ok(point),
    }
}
