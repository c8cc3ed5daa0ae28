//! The names of the formats in which a grid is returned.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::engines::life::formats::TextFormat;

/// `matrix` and `rows` are JSON arrays, and the others are text. `macrocell` is for the plane only. Only `matrix`,
/// `rle` and `macrocell` hold more than two states.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum GridFormat {
    Matrix,
    Rows,
    Display,
    Snapshot,
    Compact,
    Plaintext,
    Rle,
    Life106,
    Macrocell,
}

impl GridFormat {
    /// Itself if it holds so many states, and else the nearest that does: a matrix for a drawing, and RLE for a file.
    pub fn for_states(self, states: usize) -> Self {
        match self {
            _ if states == 2 => self,
            Self::Matrix | Self::Rows | Self::Display | Self::Snapshot | Self::Compact => Self::Matrix,
            Self::Plaintext | Self::Life106 | Self::Rle => Self::Rle,
            Self::Macrocell => Self::Macrocell,
        }
    }

    pub fn text(self) -> Option<TextFormat> {
        match self {
            Self::Matrix | Self::Rows => None,
            Self::Display => Some(TextFormat::Display),
            Self::Snapshot => Some(TextFormat::Snapshot),
            Self::Compact => Some(TextFormat::Compact),
            Self::Plaintext => Some(TextFormat::Plaintext),
            Self::Rle => Some(TextFormat::Rle),
            Self::Life106 => Some(TextFormat::Life106),
            Self::Macrocell => Some(TextFormat::Macrocell),
        }
    }
}

impl From<TextFormat> for GridFormat {
    fn from(format: TextFormat) -> Self {
        match format {
            TextFormat::Display => Self::Display,
            TextFormat::Snapshot => Self::Snapshot,
            TextFormat::Compact => Self::Compact,
            TextFormat::Plaintext => Self::Plaintext,
            TextFormat::Rle => Self::Rle,
            TextFormat::Life106 => Self::Life106,
            TextFormat::Macrocell => Self::Macrocell,
        }
    }
}

/// `macrocell` is for the plane only. Of the texts, only it and `rle` hold more than two states. In a response that is
/// sent back, `matrix` and `rows` stand for the default.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    Display,
    Snapshot,
    Compact,
    Plaintext,
    Rle,
    Life106,
    Macrocell,
    Png,
    Svg,
    Gif,
}

impl FileFormat {
    pub fn text(self) -> Option<TextFormat> {
        match self {
            Self::Display => Some(TextFormat::Display),
            Self::Snapshot => Some(TextFormat::Snapshot),
            Self::Compact => Some(TextFormat::Compact),
            Self::Plaintext => Some(TextFormat::Plaintext),
            Self::Rle => Some(TextFormat::Rle),
            Self::Life106 => Some(TextFormat::Life106),
            Self::Macrocell => Some(TextFormat::Macrocell),
            Self::Png | Self::Svg | Self::Gif => None,
        }
    }
}
