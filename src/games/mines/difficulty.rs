//! How hard the steps are that a board needs.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// Of a step: how many clues it weighs together. A clue is an open number, or the count of mines.
/// Of a board: the hardest step that cannot be avoided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    /// One clue.
    Easy,
    /// Two.
    Medium,
    /// Three.
    Hard,
    /// Four or more.
    Evil,
}
