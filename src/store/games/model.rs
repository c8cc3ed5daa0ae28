//! A stored game, as the rest of the program sees it.

use chrono::{DateTime, SubsecRound, Utc};

use crate::engines::mines::minefield::{Cell, Size};
use crate::engines::mines::play::{Action, GameStatus, Move};
use crate::engines::mines::spec::Guessing;
use crate::store::boards::PackedMines;

/// PostgreSQL keeps no more than microseconds.
pub fn now() -> DateTime<Utc> {
    Utc::now().trunc_subsecs(6)
}

/// All that is known of a game but its token and its cells.
#[derive(Clone)]
pub struct GameInfo {
    pub id: i64,
    /// It is `None` for a game with mines of its own.
    pub board_id: Option<i64>,
    pub player: Option<String>,
    pub size: Size,
    pub mines: u32,
    /// The board's start, which was opened for the player.
    pub start: Option<Cell>,
    /// How mines of its own are laid.
    pub guessing: Guessing,
    pub hints: i64,
    pub created_at: DateTime<Utc>,
    pub progress: Progress,
}

impl GameInfo {
    /// Mines of its own are laid at the first click.
    pub fn has_mines(&self) -> bool {
        self.board_id.is_some() || self.progress.started_at.is_some()
    }
}

/// What moves change.
#[derive(Clone, Copy)]
pub struct Progress {
    pub status: GameStatus,
    pub flags: u32,
    pub moves_played: u32,
    pub started_at: Option<DateTime<Utc>>,
    pub ended_at: Option<DateTime<Utc>>,
    /// From `started_at` to the last move.
    pub milliseconds: i64,
}

#[derive(Clone)]
pub struct StoredGame {
    pub info: GameInfo,
    pub token: String,
    /// Which cells are open or flagged. It follows from the moves, and is kept so that a move need not replay them.
    pub surface: Vec<u8>,
    /// A short list is loaded with the game.
    pub mines: Option<PackedMines>,
}

/// Moves that are to be added to a game, with the game as it is after them.
pub struct NewMoves {
    pub game_id: i64,
    pub board_id: Option<i64>,
    /// How many moves the game had when it was read.
    pub first_move: u32,
    pub moves: PackedMoves,
    pub progress: Progress,
    pub surface: Vec<u8>,
    /// The game's own mines, if these moves have laid them.
    pub laid_mines: Option<PackedMines>,
}

/// The moves that one request added.
pub struct MoveBatch {
    pub milliseconds: i64,
    pub moves: PackedMoves,
}

/// Five bytes a move: its action's index in [`ACTIONS`], and then the column and the row, each 16 bits big-endian.
pub struct PackedMoves(pub(super) Vec<u8>);

const ACTIONS: [Action; 4] = [Action::Open, Action::Flag, Action::Unflag, Action::Chord];

impl PackedMoves {
    pub fn of(moves: &[Move]) -> Self {
        let pack = |&Move { action, cell }: &Move| {
            let [[a, b], [c, d]] = cell.map(u16::to_be_bytes);
            [ACTIONS.iter().position(|&other| other == action).unwrap_or_default() as u8, a, b, c, d]
        };
        Self(moves.iter().flat_map(pack).collect())
    }

    pub fn unpack(&self) -> impl ExactSizeIterator<Item = Move> {
        self.0.as_chunks().0.iter().map(|&[action, a, b, c, d]| Move {
            action: ACTIONS[usize::from(action) % ACTIONS.len()],
            cell: [u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])],
        })
    }
}
