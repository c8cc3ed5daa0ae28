//! What a rule is. Its submodules read and write the ways in which people spell one.

pub mod families;
pub mod notation;
pub mod suffix;

use self::families::Family;
use self::suffix::Topology;
use crate::games::text::Excerpt;

/// Bit `n` of each set is on when `n` live neighbours give a live cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub birth: u16,
    pub survival: u16,
}

impl Rule {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbours & 1 == 1
    }

    /// Whether empty space comes alive.
    pub fn has_b0(self) -> bool {
        self.birth & 1 == 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleError {
    NotARule(Excerpt),
    NotAGrid(Excerpt),
    TooLong {
        most_bytes: usize,
    },
    OtherFamily(Excerpt, Family),
    OtherTopology(Excerpt, Topology),
    /// A file names a rule that is not known, which is most likely one of Golly's rule tables.
    UnknownName(Excerpt),
}

impl RuleError {
    /// Whether the rule is a real one that cannot be run, and so no mistake.
    pub fn is_unsupported(&self) -> bool {
        matches!(self, Self::OtherFamily(..) | Self::OtherTopology(..) | Self::UnknownName(_))
    }
}

/// In lower case and without spaces, neither of which matters in a rule.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_ascii_lowercase()
}
