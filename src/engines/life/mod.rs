//! The Game of Life, and the other two-state rules.
//!
//! [`formats`] reads a file into a [`pattern::Pattern`]. [`setup`] decides the rule and the model,
//! and [`placement`] puts the pattern in a [`universe::Universe`]. One of two engines runs that:
//! `bounded` on a torus or box, and `plane` elsewhere.

pub mod analysis;
pub mod area;
mod bounded;
pub mod cells;
pub mod edges;
pub mod formats;
mod kernel;
pub mod named_soup;
pub mod pattern;
pub mod placement;
mod plane;
pub mod random;
#[cfg(test)]
mod reference;
pub mod rule;
pub mod schedule;
pub mod setup;
pub mod universe;
