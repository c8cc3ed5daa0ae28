//! Why a position has no solution.

use thiserror::Error;

use crate::engines::budget::BudgetError;
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::phrases;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum SolveError {
    #[error("no layout of mines fits the {} at {}", if .0.len() == 1 { "number" } else { "numbers" }, phrases::cells(.0))]
    Clash(Vec<Cell>),
    /// The numbers fit layouts, but none with the total. Not every count between these two need fit.
    #[error(
        "no layout fits that count of mines; the position holds from {least} to {most}, or some of the counts between"
    )]
    WrongTotal { least: usize, most: usize },
    /// The solver gave up. That says nothing of whether anything follows.
    #[error("this position is too tangled to solve exactly")]
    TooTangled,
    #[error(transparent)]
    Budget(#[from] BudgetError),
}
