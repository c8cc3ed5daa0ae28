//! The Game of Life, and the other rules that Golly has.
//!
//! [`formats`] reads a file into a [`pattern::Pattern`]. [`setup`] decides the rule and the model,
//! and [`placement`] puts the pattern in a [`universe::Universe`]. Under a two-state
//! rule `bounded` runs that on a torus or box, and `plane` elsewhere. [`states`] runs all other rules.

pub mod analysis;
pub mod any_cells;
pub mod any_rule;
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
pub mod states;
pub mod universe;
