//! The ways a pattern is written as text: a file for each format, and here the choice among them.

mod apgcode;
mod dblife;
mod dense;
pub mod error;
mod file;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod pen;
mod picture;
mod recognise;
mod rle;
mod states;
#[cfg(test)]
mod tests;
mod text_format;
mod titles;

use thiserror::Error;

pub use self::recognise::read;
pub use self::text_format::TextFormat;
use super::area::Area;
use super::universe::Universe;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::output::Output;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum WriteError {
    #[error("cannot be macrocell, which is only for the plane; ask for rle")]
    MacrocellNeedsPlane,
    #[error(transparent)]
    Budget(#[from] BudgetError),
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
        let rule = universe.rule;
        let plane = universe.plane().ok_or(WriteError::MacrocellNeedsPlane)?;
        return Ok(macrocell::write(plane.tree(), rule, out, budget)?);
    }
    let cells = universe.cells(budget)?;
    if format == TextFormat::Plaintext && !universe.rule.is_life() {
        out.text(&format!("!Rule: {}", universe.rule)).end_line();
    }
    match format.symbols() {
        Some(symbols) => dense::write(&cells, area, symbols, out, budget)?,
        None if format == TextFormat::Life106 => life106::write(cells, universe.rule, universe.bounds(), out, budget)?,
        None => rle::write(&cells, area, universe.rule, universe.bounds(), out, budget)?,
    }
    Ok(())
}
