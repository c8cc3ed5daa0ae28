//! Why a file is not a board.

use thiserror::Error;

use crate::engines::budget::BudgetError;
use crate::engines::grid::GridError;
use crate::engines::mines::minefield::{Cell, MAX_SIDE};
use crate::engines::text::TextPosition;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum BoardError {
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("{0}: {1}")]
    GameId(TextPosition, GameIdError),
    #[error("this looks like MBF, but {0}")]
    Mbf(#[from] MbfError),
    #[error(
        "this is neither a drawing nor MBF, the only binary format that is read; send text, such as a sheet saved as CSV"
    )]
    UnknownBinary,
}

impl From<BudgetError> for BoardError {
    fn from(error: BudgetError) -> Self {
        Self::Grid(error.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum GameIdError {
    #[error("a game id is WxH:, perhaps x,y, for the first click, u or m, and hex digits; a random seed is not read")]
    Malformed,
    #[error("the sides of a board must be from 1 to {MAX_SIDE}")]
    SizeOutOfRange,
    #[error("a game id of this size has {0} hex digits")]
    Length(usize),
    #[error("the first click is off the board")]
    StartOffBoard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum MbfError {
    #[error("has {found} bytes where its header calls for {expected}")]
    Length { found: usize, expected: usize },
    #[error("its width or height is 0")]
    NoCells,
    #[error("its mine at {0:?} is off the board")]
    MineOffBoard(Cell),
    #[error("it has the mine at {0:?} twice")]
    RepeatedMine(Cell),
}
