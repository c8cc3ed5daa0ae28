//! The three games, as pure functions: no web, no database, no clock and no entropy.

mod bits;
pub mod budget;
pub mod life;
pub mod mines;
pub mod output;
pub mod refusal;
pub mod seed;
pub mod shells;
pub mod text;

/// The largest integer that every JSON reader holds exactly.
pub const MAX_INTEGER: u64 = (1 << 53) - 1;
