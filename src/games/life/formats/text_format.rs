//! The text formats that are written.

use strum::{IntoStaticStr, VariantArray};

use super::dense::Signs;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum TextFormat {
    Display,
    Snapshot,
    Compact,
    Plaintext,
    Rle,
    Life106,
    Macrocell,
}

impl TextFormat {
    /// The signs of a format that shows every cell, live or dead.
    pub(super) fn signs(self) -> Option<Signs> {
        match self {
            Self::Display => Some(Signs::DISPLAY),
            Self::Snapshot => Some(Signs::SNAPSHOT),
            Self::Compact => Some(Signs::COMPACT),
            Self::Plaintext => Some(Signs::PLAINTEXT),
            Self::Rle | Self::Life106 | Self::Macrocell => None,
        }
    }

    /// For a format that shows every cell, how many bytes each takes.
    pub fn bytes_per_cell(self) -> Option<u64> {
        self.signs().map(|signs| signs.bytes_per_cell())
    }
}
