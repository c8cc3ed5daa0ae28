//! The three games, as pure functions: no web, no database, no clock and no entropy.
//!
//! A game that cannot be played as asked returns a typed error, which the API points to a field.

mod bits;
pub mod budget;
pub mod cost;
pub mod grid;
pub mod life;
pub mod mines;
pub mod output;
pub mod seed;
pub mod shells;
pub mod spelling;
pub mod text;
