//! Minesweeper boards: placing mines, reading designs, and proving that no guess is needed.

pub mod drawing;
pub mod export;
pub mod layout;
pub mod minefield;
mod no_guess;
mod placement;
pub mod recipe;
mod solver;
pub mod stats;
