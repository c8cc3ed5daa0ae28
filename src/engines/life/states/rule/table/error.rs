//! Why a text is not a rule table.

use thiserror::Error;

use crate::engines::budget::BudgetError;
use crate::engines::life::rule::MOST_STATES;
use crate::engines::text::Excerpt;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum TableError {
    #[error("line {line}: {mistake}")]
    Mistake { line: usize, mistake: TableMistake },
    #[error("a rule table must be at most {most_bytes} bytes long")]
    TooLong { most_bytes: usize },
    #[error(
        "the rule table takes too long to compile; use fewer variables that stand twice in a transition, \
        or send it as a @TREE"
    )]
    TooIntricate,
    #[error(transparent)]
    Budget(BudgetError),
}

impl TableError {
    /// Whether the table is a real one that cannot be run, and so no mistake.
    pub fn is_unsupported(&self) -> bool {
        matches!(self, Self::Mistake { mistake: TableMistake::EmulatedNeighbourhood(_), .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum TableMistake {
    #[error("a rule table starts with @RULE and its name")]
    NoName,
    #[error("a rule's name has at most {most_bytes} bytes, and none of : = $ ! or a comma at its end")]
    BadName { most_bytes: usize },
    #[error("the rule has no @TABLE and no @TREE")]
    NoTransitions,
    #[error("{0} must be given first")]
    MissingSetting(&'static str),
    #[error("{0} cannot change once it has been used")]
    LateSetting(Excerpt),
    #[error("the number of states must be from 2 to {MOST_STATES}")]
    BadStates,
    #[error("\"{0}\" is not a state of this rule, whose states are 0 to {1}")]
    BadState(Excerpt, usize),

    #[error("\"{0}\" is not vonNeumann, Moore, hexagonal or oneDimensional")]
    BadNeighbourhood(Excerpt),
    #[error("the {0} neighbourhood runs only by emulation; send the rule that Golly's RuleTableToTree makes of it")]
    EmulatedNeighbourhood(Excerpt),
    #[error("\"{0}\" is not a symmetry of this neighbourhood, which has {1}")]
    BadSymmetry(Excerpt, String),
    #[error("write a variable like var a={{0,1,2}}")]
    BadVariable,
    #[error("\"{0}\" is neither a state nor a variable that has been defined")]
    UnknownVariable(Excerpt),
    #[error("a transition has {wanted} entries in this neighbourhood, not {found}")]
    WrongEntries { found: usize, wanted: usize },
    #[error("the new state \"{0}\" could be several; it must be a state, or a variable that is among the inputs")]
    UnboundOutput(Excerpt),

    #[error("num_neighbors must be 4 or 8")]
    BadNeighbours,
    #[error("\"{0}\" is not num_states, num_neighbors or num_nodes")]
    UnknownSetting(Excerpt),
    #[error("\"{0}\" is not a whole number")]
    NotANumber(Excerpt),
    #[error("a node is a depth from 1 to {deepest}, and {states} more numbers")]
    BadNode { deepest: usize, states: usize },
    #[error("node {0} is not an earlier node of depth {1}")]
    BadChild(usize, usize),
    #[error("num_nodes is {stated}, but the tree has {found}")]
    WrongNodeCount { stated: usize, found: usize },
    #[error("the last node must be the root, of depth {0}")]
    NoRoot(usize),
}

impl TableMistake {
    /// `part` is a slice of the file.
    pub(super) fn at(self, part: &str) -> Fault<'_> {
        Fault::Mistake(part, self)
    }
}

/// An error whose line has not been counted yet.
pub(super) enum Fault<'a> {
    Mistake(&'a str, TableMistake),
    Budget(BudgetError),
}

impl From<BudgetError> for Fault<'_> {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}
