//! Why a text is not a pattern.

use thiserror::Error;

use super::picture::PICTURE;
use crate::engines::budget::BudgetError;
use crate::engines::grid::GridError;
use crate::engines::life::area::{MAX_COORDINATE, PLANE_SIDE};
use crate::engines::life::rule::RuleError;
use crate::engines::text::{Excerpt, TextPosition};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum ReadError {
    #[error("{0}: {1}")]
    Syntax(TextPosition, SyntaxError),
    /// The file could not be read, and its rule explains why: it has more states.
    #[error("{0}: {1}")]
    Rule(TextPosition, RuleError),
    /// With such a cell, a History or Super rule is no longer the rule beneath.
    #[error(
        "{0}: this is a boundary cell (state 6); Parlor runs History and Super rules with them only if their rule table is sent"
    )]
    BoundaryCell(TextPosition),
    /// Golly saves such a rule's cells as they differ from a background, which may be live.
    #[error(
        "{0}: this rule has B0, and Golly's files of such a rule may show the cells inverted; \
         to run the cells as they are written, give the rule in the request too"
    )]
    StatesB0(TextPosition),
    #[error(transparent)]
    Grid(#[from] GridError),
}

impl From<BudgetError> for ReadError {
    fn from(error: BudgetError) -> Self {
        Self::Grid(error.into())
    }
}

/// The characters that were allowed where another stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Alphabet {
    #[error("a character of RLE, which has counts, b, o, $ and !")]
    Rle,
    #[error("a character of RLE with states, which has counts, ., A to X, $ and !")]
    RleWithStates,
    #[error("a character of dblife, which has counts, . and O")]
    Dblife,
    #[error("a character of an apgcode, which has 0 to 9 and a to z")]
    Apgcode,
    #[error("a cell of Life 1.05, which is . or *")]
    Life105,
    #[error("a character of an 8x8 square, which has ., * and $")]
    MacrocellLeaf,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum SyntaxError {
    #[error("\"{0}\" is not {1}")]
    StraySign(Excerpt, Alphabet),
    #[error("the file has nothing but comments; in a row of cells, {}", PICTURE.expected)]
    OnlyComments,
    #[error("the first line must be #Life 1.05 or #Life 1.06")]
    UnknownLifeVersion,

    #[error("in an apgcode y needs a character after it")]
    UnfinishedGap,
    #[error("this apgcode has {0} live cells, so it must start with xs{0}")]
    WrongPopulation(u64),

    #[error("a line of MCell starts with a word like #L or #D, and a space")]
    NotAnMcellLine,
    #[error("write the board's size like 60x40")]
    BadBoard,
    #[error("#WRAP must be 0 or 1")]
    BadWrap,

    #[error("two coordinates are needed")]
    MissingCoordinate,
    #[error("\"{0}\" is not a whole number within ±{MAX_COORDINATE}")]
    BadCoordinate(Excerpt),
    #[error("\"{0}\" follows the two coordinates")]
    AfterCoordinates(Excerpt),

    #[error("write Pos=x,y")]
    BadPositionComment,
    #[error("the header needs \"{0} =\" here")]
    MissingSide(&'static str),
    #[error("{0} must be a whole number from 0 to {PLANE_SIDE}")]
    BadSide(&'static str),
    #[error("\"{0}\" is not \"rule\"")]
    MisspeltRuleKey(Excerpt),
    #[error("the header runs on into \"{0}\"")]
    HeaderRunsOn(Excerpt),
    #[error("the file is cut short: it ends with no ! after {rows} of the {promised_rows} rows that its header gives")]
    CutShort { rows: u64, promised_rows: u64 },
    #[error("a count must be at least 1")]
    ZeroCount,
    #[error("this count has no character after it to repeat")]
    DanglingCount,
    #[error("this run reaches beyond ±{MAX_COORDINATE}")]
    RunBeyondPlane,

    #[error("the first line runs on into the pattern")]
    FirstLineRunsOn,
    #[error("this cell lies outside its 8x8 square")]
    CellOutsideLeaf,
    #[error("a node is a level and four quarters")]
    TooFewQuarters,
    #[error("a node has only four quarters")]
    TooManyQuarters,
    #[error("\"{0}\" is not a node's number")]
    BadNodeNumber(Excerpt),
    #[error("a node's level must be from 1 to {most}")]
    BadLevel { most: u8 },
    #[error("state {0} is neither dead nor live")]
    BadState(usize),
    #[error("the rule has no state {state}, only 0 to {last}")]
    StateNotInRule { state: usize, last: usize },
    #[error("node {node} has level {found}, not {wanted}")]
    WrongLevel { node: usize, found: u8, wanted: u8 },
    #[error("node {0} has not been defined yet")]
    UndefinedNode(usize),
    #[error("this square has live cells beyond ±{MAX_COORDINATE}")]
    SquareBeyondPlane,
}

impl SyntaxError {
    /// Whether a good file would have this error if its line breaks were removed.
    pub fn may_come_of_joined_lines(&self) -> bool {
        matches!(self, Self::OnlyComments | Self::UnknownLifeVersion | Self::HeaderRunsOn(_) | Self::FirstLineRunsOn)
    }
}
