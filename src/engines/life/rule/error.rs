//! Why a text is not a rule that can be run.

use thiserror::Error;

use super::hensel;
use super::neighbours::Neighbourhood;
use super::{MOST_RANGE, MOST_STATES};
use crate::engines::text::Excerpt;

const HOW_TO_SEND_A_TABLE: &str = "send its .rule file as rule_table, or after the pattern in the same text";

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum RuleError {
    #[error("\"{0}\" is not a rule; write one like B3/S23, with counts from 0 to 8")]
    NotARule(Excerpt),
    #[error("\"{0}\" is not a rule; the nearest name is \"{1}\"")]
    MisspeltName(Excerpt, &'static str),
    #[error("\"{0}\" is not a grid; write one like :T30,20 or :P30,20")]
    NotAGrid(Excerpt),
    #[error("a rule must be at most {most_bytes} bytes long")]
    TooLong { most_bytes: usize },
    #[error("\"{0}\" has a count over {most}, which is all the neighbours that a cell has there", most = .1.highest_count())]
    CountTooHigh(Excerpt, Neighbourhood),
    #[error("\"{rule}\" has {count}{letter}, but {count} takes {}", letters_of(*count))]
    NoSuchLetter { rule: Excerpt, count: usize, letter: char },
    #[error(
        "\"{rule}\" must have 86, 22 or 6 characters of base64 after MAP{}",
        if *has_spaces { "; in a query string, write + as %2B" } else { "" }
    )]
    BadMap { rule: Excerpt, has_spaces: bool },
    #[error("\"{0}\" must have from 2 to {MOST_STATES} states")]
    StatesOutOfRange(Excerpt),
    #[error("\"{0}\" has B0, which Parlor does not run in Generations rules")]
    GenerationsWithB0(Excerpt),
    #[error("\"{0}\" {1}")]
    LargerThanLife(Excerpt, LargerError),
    #[error("\"{rule}\" is not the name of the rule table that was sent, which is \"{table}\"")]
    NotTheTable { rule: Excerpt, table: Excerpt },
    #[error("\"{0}\" is {1}, which Parlor does not run")]
    OtherFamily(Excerpt, Family),
    #[error("\"{0}\" is {1}; Parlor runs the torus, the box and the plane")]
    OtherTopology(Excerpt, Topology),
    #[error("\"{0}\" is no rule that Parlor knows; if it is a rule table, {HOW_TO_SEND_A_TABLE}")]
    UnknownName(Excerpt),
}

impl RuleError {
    /// Whether the rule is a real one that cannot be run, and so no mistake.
    pub fn is_unsupported(&self) -> bool {
        matches!(
            self,
            Self::OtherFamily(..)
                | Self::OtherTopology(..)
                | Self::UnknownName(_)
                | Self::GenerationsWithB0(_)
                | Self::LargerThanLife(_, LargerError::OtherNeighbourhood(_))
        )
    }
}

fn letters_of(count: usize) -> String {
    let letters: String = hensel::letters(count).iter().map(|letter| letter.character).collect();
    if letters.is_empty() { "no letters".into() } else { format!("only the letters {letters}") }
}

/// What is wrong with a Larger than Life rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum LargerError {
    #[error("is not a rule; write one like R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45")]
    Notation,
    #[error("must have a range from 1 to {MOST_RANGE}")]
    Range,
    #[error("must have the lower count first in each span")]
    Backwards,
    #[error("has a count over {0}, which is all that a cell can have there")]
    CountTooHigh(u32),
    #[error("has the {0} neighbourhood; Parlor runs NM, NN and NC")]
    OtherNeighbourhood(&'static str),
}

/// The kinds of rule that Golly has and Parlor does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Family {
    #[error("a rule for a triangular grid")]
    Triangular,
    #[error("a non-totalistic hexagonal rule that is not written as a MAP")]
    HexagonalWithLetters,
    #[error("one of Wolfram's one-dimensional rules")]
    OneDimensional,
}

/// The grids that Golly has and Parlor does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Topology {
    #[error("a shifted torus")]
    ShiftedTorus,
    #[error("a Klein bottle")]
    KleinBottle,
    #[error("a cross-surface")]
    CrossSurface,
    #[error("a sphere")]
    Sphere,
    #[error("a grid with an endless side")]
    EndlessSide,
}
