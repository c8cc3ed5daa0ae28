//! The text formats that are written.

use super::dense::Symbols;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::VariantArray))]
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
    /// The symbols of a format that shows every cell, live or dead.
    pub(super) fn symbols(self) -> Option<Symbols> {
        match self {
            Self::Display => Some(Symbols::DISPLAY),
            Self::Snapshot => Some(Symbols::SNAPSHOT),
            Self::Compact => Some(Symbols::COMPACT),
            Self::Plaintext => Some(Symbols::PLAINTEXT),
            Self::Rle | Self::Life106 | Self::Macrocell => None,
        }
    }

    /// Whether it can be written under a rule of so many states.
    pub fn holds(self, states: usize) -> bool {
        states == 2 || matches!(self, Self::Rle | Self::Macrocell)
    }

    /// For a format that shows every cell, how many bytes each takes.
    pub fn bytes_per_cell(self) -> Option<u64> {
        self.symbols().map(|symbols| symbols.bytes_per_cell())
    }
}
