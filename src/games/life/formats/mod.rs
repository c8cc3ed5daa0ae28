//! The ways a pattern is written as text: a file for each format, and here the choice among them.

mod apgcode;
mod brackets;
mod dblife;
mod dense;
pub mod error;
mod fence;
mod file;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod pen;
pub mod picture;
mod recognise;
mod rle;
mod states;
#[cfg(test)]
mod tests;

use strum::{IntoStaticStr, VariantArray};

use self::dense::Signs;
pub use self::recognise::{PatternFile, read};
use super::area::Area;
use super::universe::{Engine, Universe};
use crate::games::budget::{Budget, BudgetError};
use crate::games::output::Output;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum TextFormat {
    Display,
    Snapshot,
    Compact,
    Plaintext,
    Rle,
    Life106,
    Macrocell,
}

impl TextFormat {
    /// The signs of a format that shows every cell, live or dead.
    fn signs(self) -> Option<Signs> {
        match self {
            Self::Display => Some(Signs::DISPLAY),
            Self::Snapshot => Some(Signs::SNAPSHOT),
            Self::Compact => Some(Signs::COMPACT),
            Self::Plaintext => Some(Signs::PLAINTEXT),
            Self::Rle | Self::Life106 | Self::Macrocell => None,
        }
    }

    /// For a format that shows every cell, how many bytes each takes.
    pub fn bytes_per_cell(self) -> Option<u64> {
        self.signs().map(|signs| signs.bytes_per_cell())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    MacrocellNeedsPlane,
    Budget(BudgetError),
}

impl From<BudgetError> for WriteError {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

/// `area` is the universe's extent.
pub fn write(
    universe: &mut Universe,
    area: Area,
    format: TextFormat,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), WriteError> {
    if format == TextFormat::Macrocell {
        let Engine::Plane(plane) = &universe.engine else { return Err(WriteError::MacrocellNeedsPlane) };
        return Ok(macrocell::write(plane.tree(), universe.rule, out, budget)?);
    }
    let cells = universe.cells(budget)?;
    if format == TextFormat::Plaintext && !universe.rule.is_life() {
        out.text(&format!("!Rule: {}", universe.rule)).end_line();
    }
    match format.signs() {
        Some(signs) => dense::write(&cells, area, signs, out, budget)?,
        None if format == TextFormat::Life106 => life106::write(cells, universe.rule, universe.bounds(), out, budget)?,
        None => rle::write(&cells, area, universe.rule, universe.bounds(), out, budget)?,
    }
    Ok(())
}
