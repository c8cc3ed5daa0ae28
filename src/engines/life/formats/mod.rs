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
mod numbered;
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
    #[error("cannot hold more than two states")]
    NoStates,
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
    let rule = &universe.rule.clone();
    let bounds = universe.bounds();
    if !format.holds(rule.states()) {
        return Err(WriteError::NoStates);
    }
    if format == TextFormat::Plaintext && !rule.is_life() {
        out.text(&format!("!Rule: {rule}")).end_line();
    }
    match (format, format.symbols()) {
        (_, Some(symbols)) => dense::write(&universe.cells(budget)?, area, symbols, out, budget)?,
        (TextFormat::Life106, _) => life106::write(universe.cells(budget)?, rule, bounds, out, budget)?,
        (TextFormat::Macrocell, _) => match universe.state_tree(budget)? {
            Some(tree) => macrocell::write_with_states(tree, rule, out, budget)?,
            None => {
                macrocell::write(universe.plane().ok_or(WriteError::MacrocellNeedsPlane)?.tree(), rule, out, budget)?
            }
        },
        _ => rle::write(&universe.any_cells(budget)?, area, rule, bounds, out, budget)?,
    }
    Ok(())
}
