//! Why a text is not a pattern.

use crate::games::budget::BudgetError;
use crate::games::life::rule::RuleError;
use crate::games::text::{Excerpt, TextPosition};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    Syntax(TextPosition, SyntaxError),
    /// The file could not be read, and its rule explains why: it has more states.
    Rule(TextPosition, RuleError),
    /// A cell of state 6, with which a History or Super rule is no longer the rule beneath.
    BoundaryCell(TextPosition),
    Budget(BudgetError),
}

impl From<BudgetError> for ReadError {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

/// The signs that were allowed where another stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    Picture,
    Rle,
    RleWithStates,
    Dblife,
    Apgcode,
    Life105,
    MacrocellLeaf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SyntaxError {
    StraySign(char, Alphabet),
    OnlyComments,
    UnknownLifeVersion,

    CrowdedField,
    NotABit(Excerpt),
    MissingBracket,
    AfterMatrix(Excerpt),

    UnfinishedGap,
    /// Carries the population that was found.
    WrongPopulation(u64),

    NotAnMcellLine,
    BadBoard,
    BadWrap,

    MissingCoordinate,
    BadCoordinate(Excerpt),
    AfterCoordinates(Excerpt),

    BadPositionComment,
    /// Carries the header's key, `x` or `y`, as does the next.
    MissingSide(&'static str),
    BadSide(&'static str),
    MisspeltRuleKey(Excerpt),
    HeaderRunsOn(Excerpt),
    /// The runs end with no `!`, above the last row that the header promises.
    CutShort {
        rows: u64,
        promised_rows: u64,
    },
    ZeroCount,
    DanglingCount,
    RunBeyondPlane,

    FirstLineRunsOn,
    CellOutsideLeaf,
    TooFewQuarters,
    TooManyQuarters,
    BadNodeNumber(Excerpt),
    BadLevel {
        most: u8,
    },
    BadState(usize),
    WrongLevel {
        node: usize,
        found: u8,
        wanted: u8,
    },
    UndefinedNode(usize),
    SquareBeyondPlane,
}

impl SyntaxError {
    /// Whether a good file would have this fault if its line breaks were removed.
    pub fn may_come_of_joined_lines(&self) -> bool {
        matches!(self, Self::OnlyComments | Self::UnknownLifeVersion | Self::HeaderRunsOn(_) | Self::FirstLineRunsOn)
    }
}
