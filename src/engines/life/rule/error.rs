//! Why a text is not a rule that can be run.

use thiserror::Error;

use super::hensel;
use super::neighbours::Neighbourhood;
use crate::engines::text::Excerpt;

const WHAT_RUNS: &str = "Parlor runs two-state rules on the 3x3 neighbourhood";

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
    #[error("\"{0}\" is {1}; {WHAT_RUNS}")]
    OtherFamily(Excerpt, Family),
    #[error("\"{0}\" is {1}; Parlor runs the torus, the box and the plane")]
    OtherTopology(Excerpt, Topology),
    #[error("\"{0}\" is no rule that Parlor knows, and may be a rule table; {WHAT_RUNS}")]
    UnknownName(Excerpt),
}

impl RuleError {
    /// Whether the rule is a real one that cannot be run, and so no mistake.
    pub fn is_unsupported(&self) -> bool {
        matches!(self, Self::OtherFamily(..) | Self::OtherTopology(..) | Self::UnknownName(_))
    }
}

fn letters_of(count: usize) -> String {
    let letters: String = hensel::letters(count).iter().map(|letter| letter.character).collect();
    if letters.is_empty() { "no letters".into() } else { format!("only the letters {letters}") }
}

/// The kinds of rule that Golly has and Parlor does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Family {
    #[error("a rule for a triangular grid")]
    Triangular,
    #[error("a Larger than Life rule")]
    LargerThanLife,
    #[error("a Generations rule")]
    Generations,
    #[error("a non-totalistic hexagonal rule, which is read only as a MAP")]
    HexagonalWithLetters,
    #[error("one of Wolfram's one-dimensional rules")]
    OneDimensional,
    #[error("a rule table, or a name that Parlor does not know")]
    Table,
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
