//! How hard the steps are that a board needs.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};
use utoipa::ToSchema;

/// How many clues a step weighs together: `easy` 1, `medium` 2, `hard` 3, and `evil` 4 or more. A clue is an open number,
/// or the count of mines. A board has the grade of the hardest step that cannot be avoided.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    Deserialize,
    Serialize,
    ToSchema,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[cfg_attr(test, derive(strum::VariantArray))]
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
