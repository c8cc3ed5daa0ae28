//! Why a text is not a drawn grid.

use thiserror::Error;

use crate::engines::budget::BudgetError;
use crate::engines::text::{Excerpt, TextPosition};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum GridError {
    /// Never empty.
    #[error("{}", .0[0])]
    Mistakes(Vec<Mistake>),
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{position}: {kind}")]
pub struct Mistake {
    pub position: TextPosition,
    /// Which row it is in, and which cell of that row, counted from 0 with any margin.
    pub indices: Vec<usize>,
    pub kind: MistakeKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum MistakeKind {
    #[error("\"{found}\" is not a cell; {expected}")]
    NotACell { found: Excerpt, expected: &'static str },
    #[error("{0}; words may stand only above the rows of a text, which holds one grid")]
    WordsAmongRows(Box<Self>),
    #[error("this looks like a list of coordinates, so {0}; as a grid, {1}")]
    Coordinates(&'static str, Box<Self>),
    #[error("this line has both words and a row of cells; move the words to a line of their own above the grid")]
    RowInTitle,
    #[error("this line may be cells, or a comment or a frame; remove it, or write all live cells as *")]
    MayBeComment,
    #[error("this line is a size, which may stand only above the rows of a text; send one grid at a time")]
    SizeAmongRows,
    #[error("the rule has no state {0}, only 0 to {1}")]
    NoSuchState(u8, usize),
    #[error("this row has {length} cells, but the first row has {first_length}")]
    Ragged { length: usize, first_length: usize },
    #[error(
        "this size does not fit the rows under it, which are {width}x{height}; if it is a row, make it like the others"
    )]
    WrongSize { width: usize, height: usize },
    #[error("the third number of this size must be {count}, which is how many {things} the rows have")]
    WrongTotal { count: usize, things: &'static str },
    #[error("this line has a separator between its cells, but the first row has none")]
    OtherSeparator,
    #[error("the text has no row of cells; send the grid itself, not its name or address: {0}")]
    NoRows(&'static str),
    #[error("the matrix needs a {0} here")]
    MissingBracket(char),
    #[error("\"{0}\" follows the matrix")]
    AfterMatrix(Excerpt),
    #[error("the grid must have 1 to {0} rows of 1 to {0} cells")]
    SizeOutOfRange(u16),
    #[error("this cell shows {shown}, but its count of mines is {count}")]
    WrongCount { shown: u8, count: u8 },
    #[error(
        "\"{0}\" and \"{1}\" are both {2} cells, so one may be meant as the opposite; use one symbol for each state"
    )]
    TwoSymbols(Excerpt, Excerpt, &'static str),
    #[error("a . is an open zero beside ?, H or #, but this position writes zeros as 0")]
    DotBesideZero,
}

impl From<Mistake> for GridError {
    fn from(mistake: Mistake) -> Self {
        Self::Mistakes(vec![mistake])
    }
}

impl MistakeKind {
    pub fn at(self, position: TextPosition) -> Mistake {
        Mistake { position, indices: Vec::new(), kind: self }
    }
}
