//! A stored board, as the rest of the program sees it.

use chrono::{DateTime, Utc};

use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::minefield::{Cell, Minefield, Size};
use crate::engines::mines::stats::Stats;
use crate::store::error::StoreError;

#[derive(Clone, PartialEq, Eq)]
pub struct Owner {
    pub name: String,
    pub email: String,
}

/// All that is known of a board but its mines and its owner.
#[derive(Clone)]
pub struct Facts {
    pub size: Size,
    pub mines: u32,
    pub seed: Option<String>,
    pub start: Option<Cell>,
    pub no_guess: bool,
    pub difficulty: Option<Difficulty>,
    pub stats: Stats,
}

#[derive(Clone)]
pub struct Summary {
    pub id: i64,
    pub created_at: DateTime<Utc>,
    pub closed_at: Option<DateTime<Utc>>,
    /// How often it has been changed, if ever.
    pub revision: Option<i64>,
    pub owner: Owner,
    pub facts: Facts,
}

#[derive(Clone)]
pub struct StoredBoard {
    pub summary: Summary,
    pub games_played: i64,
    pub games_won: i64,
    pub invitation: Option<Invitation>,
    /// A short list is loaded with the board.
    pub mines: Option<PackedMines>,
}

/// A board that has no id yet.
pub struct NewBoard {
    pub created_at: DateTime<Utc>,
    pub owner: Owner,
    pub facts: Facts,
    pub mines: PackedMines,
    pub idempotency: Option<Idempotency>,
}

#[derive(Clone)]
pub struct Invitation {
    pub token: String,
    pub games_left: i64,
}

#[derive(Clone)]
pub struct Idempotency {
    pub key: String,
    pub request_hash: Vec<u8>,
}

/// Four bytes a mine, in reading order: the column and then the row, each 16 bits big-endian.
#[derive(Clone)]
pub struct PackedMines(pub(in crate::store) Vec<u8>);

impl PackedMines {
    pub(in crate::store) const MOST_IN_A_SHORT_LIST: i32 = 4096;

    pub fn bytes_for(mines: u32) -> u64 {
        4 * u64::from(mines)
    }

    pub fn of(field: &Minefield) -> Self {
        Self(field.mines().as_flattened().iter().flat_map(|coordinate| coordinate.to_be_bytes()).collect())
    }

    pub fn unpack(&self, size: Size, count: u32) -> Result<Minefield, StoreError> {
        let (packed, rest) = self.0.as_chunks();
        let mines = packed.iter().map(|&[a, b, c, d]| [u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])]);
        let is_whole = rest.is_empty() && packed.len() == count as usize;
        let field = Minefield::from_sorted(size, mines.collect()).filter(|_| is_whole);
        field.ok_or_else(|| StoreError::Internal("a stored list of mines does not fit its board".into()))
    }
}
