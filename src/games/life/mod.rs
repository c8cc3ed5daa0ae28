//! The Game of Life, and the other birth/survival rules.
//!
//! [`formats`] reads a file into a [`Pattern`], [`setup`] places that in a [`Universe`], and one
//! of two engines runs it: [`bounded`] on a torus or box, [`plane`] elsewhere.

pub mod analysis;
mod bounded;
pub mod cells;
pub mod formats;
mod kernel;
pub mod pattern;
mod plane;
pub mod random;
#[cfg(test)]
mod reference;
pub mod rule;
pub mod setup;
pub mod universe;

#[cfg(doc)]
use {pattern::Pattern, universe::Universe};
