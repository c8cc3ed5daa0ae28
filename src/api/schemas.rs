//! Values that many routes have, and shapes that exist only to be described in the OpenAPI document.

#![expect(dead_code, reason = "a shape for the document is never made")]

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Serialize, Serializer};
use utoipa::ToSchema;

/// The largest integer that every JSON reader holds exactly.
pub const MAX_INTEGER: u64 = (1 << 53) - 1;

/// Two whole numbers. A cell is `[x, y]`: column, then row, from 0 at the top left.
#[derive(ToSchema)]
#[schema(min_items = 2, max_items = 2)]
pub struct Pair(Vec<i64>);

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Binary(Vec<u8>);

/// Equally long rows, as an array or as one text, or a matrix. `*` is a mine. Safe are `.`, `-`, a blank field, and a
/// digit, which must be the right count. Spaces are safe cells, unless there is a `.`, `-` or `0`; then they only
/// separate. Also read are a matrix with -1, 9 or 1 for a mine, other letters, a frame, emoji, MBF in hex, and a game id
/// of Simon Tatham's Mines. A text may have titles, a size and a header above its rows.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = Drawing)]
pub enum DrawnBoard {
    Rows(Vec<DrawingRow>),
    Text(String),
}

/// Equally long rows, as an array or as one text, or a matrix. A digit is open. `?`, `H`, `#`, `X`, `-` and `_` are
/// covered, and so are the flags `F`, `M` and `*`, and -1, 10 and 11 in a matrix. `.` is covered, unless there is a `?`,
/// `H` or `#`; then it is an open zero. In a text, a first line such as `30x16x99` gives the size and `mines`.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum PositionRows {
    Rows(Vec<DrawingRow>),
    Text(String),
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
pub enum DrawingRow {
    Text(String),
    Numbers(Vec<i32>),
}

/// A time always has six decimals, so that it reads back exactly as it was first returned.
#[derive(ToSchema)]
#[schema(value_type = String, format = DateTime, description = "In UTC.")]
pub struct Timestamp(pub DateTime<Utc>);

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_rfc3339_opts(SecondsFormat::Micros, true))
    }
}
