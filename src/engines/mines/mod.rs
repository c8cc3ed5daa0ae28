//! Minesweeper.
//!
//! Three ideas are kept apart. A [`position`] is what a player sees. The [`solver`] is given a
//! position and nothing else. The generator knows the mines, and uses the solver as a player.

pub mod difficulty;
pub mod formats;
pub mod generate;
pub mod layout;
pub mod minefield;
pub mod own_mines;
pub mod phrases;
pub mod play;
mod player;
pub mod position;
pub mod progress;
pub mod reasons;
#[cfg(test)]
mod reference;
pub mod review;
pub mod solver;
pub mod spec;
pub mod stats;
