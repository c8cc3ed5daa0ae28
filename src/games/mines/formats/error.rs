//! Why a text is not a board, or not a position.

use crate::games::budget::BudgetError;
use crate::games::mines::minefield::{Cell, Size};
use crate::games::text::{Excerpt, TextPosition};

/// The forms beside the plain drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Tatham,
    Emoji,
    Frame,
    SizeLine,
    MbfHex,
    Counts,
    Letters,
    Bits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardError {
    SizeOutOfRange,
    At(TextPosition, TextFault),
    Ambiguous(Form, Form),
    Mbf(MbfError),
    Budget(BudgetError),
}

impl From<BudgetError> for BoardError {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextFault {
    NotACell(Excerpt),
    Ragged {
        length: usize,
        first_length: usize,
    },
    WrongCount {
        shown: u8,
        count: u8,
    },
    /// The first line disagrees with the rows under it, which have this size and these mines.
    WrongSizeLine {
        size: Size,
        mines: Option<usize>,
    },
    FrameNotClosed,
    NotAGameId,
    GameIdLength {
        digits: usize,
    },
    StartOffBoard,
    NotACellOfAPosition(Excerpt),
    /// A `.` would be an open zero, in a position that writes those as `0`.
    DotBesideZero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MbfError {
    Length { found: usize, expected: usize },
    NoCells,
    MineOffBoard(Cell),
    RepeatedMine(Cell),
}
