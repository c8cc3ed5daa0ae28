//! The three families of rules that have more states or a wider neighbourhood.

pub mod generations;
pub mod larger;
pub mod table;

use std::sync::Arc;

use self::generations::Generations;
use self::larger::LargerThanLife;
use self::table::RuleTable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StateRule {
    Generations(Generations),
    LargerThanLife(Arc<LargerThanLife>),
    Table(Arc<RuleTable>),
}

impl StateRule {
    pub fn states(&self) -> usize {
        match self {
            Self::Generations(rule) => rule.states,
            Self::LargerThanLife(rule) => rule.states,
            Self::Table(table) => table.tree.states(),
        }
    }

    /// How far a cell sees, and so how far a pattern can spread in a generation.
    pub fn range(&self) -> u64 {
        match self {
            Self::LargerThanLife(rule) => rule.range as u64,
            Self::Generations(_) | Self::Table(_) => 1,
        }
    }

    pub fn fills_empty_space(&self) -> bool {
        match self {
            Self::Generations(_) => false,
            Self::LargerThanLife(rule) => rule.birth.iter().any(|counts| counts.contains(&0)),
            Self::Table(table) => table.tree.fills_empty_space(),
        }
    }
}
