//! A stored game, as the rest of the program sees it.

use chrono::{DateTime, Utc};

use crate::engines::mines::minefield::{Cell, Size};
use crate::engines::mines::play::{Action, GameStatus, Move};
use crate::engines::mines::progress::Progress;
use crate::engines::mines::spec::Guessing;
use crate::engines::seed::Seed;
use crate::store::boards::{Idempotency, PackedMines};

/// What is fixed when a game starts.
#[derive(Clone)]
pub struct GameSetup {
    /// It is `None` for a game with mines of its own.
    pub board_id: Option<i64>,
    pub size: Size,
    pub mines: u32,
    /// The board's start, which was opened for the player.
    pub start: Option<Cell>,
    /// The board's, or else how mines of its own are laid.
    pub guessing: Guessing,
    pub seed: Option<Seed>,
    pub allow_hints: bool,
    pub move_limit: u32,
    /// It was started on the route for invitations, where anyone may type any name.
    pub is_invited: bool,
}

/// All that is known of a game but its token and its cells.
#[derive(Clone)]
pub struct GameInfo {
    pub id: i64,
    /// It goes up with every change.
    pub revision: i64,
    pub setup: GameSetup,
    pub player: Option<String>,
    pub hints: i64,
    /// A `PATCH` has taken it off the leaderboard.
    pub is_struck_off: bool,
    /// It ended after its board was closed.
    pub is_late: bool,
    pub created_at: DateTime<Utc>,
    pub progress: Progress,
    /// It is `None` until the mines are laid.
    pub three_bv: Option<u32>,
    pub board_closed_at: Option<DateTime<Utc>>,
}

impl GameInfo {
    /// Mines of its own are laid at the first click.
    pub fn has_mines(&self) -> bool {
        self.setup.board_id.is_some() || self.progress.started_at.is_some()
    }

    /// Whether its time counts in leaderboards and best times, or still can.
    pub fn is_ranked(&self) -> bool {
        let is_late = if self.progress.has_ended() { self.is_late } else { self.board_closed_at.is_some() };
        let is_unaided = self.hints == 0 && self.setup.seed.is_none();
        self.player.is_some() && is_unaided && !is_late && !self.is_struck_off && self.progress.can_be_ranked()
    }

    pub fn is_won(&self) -> bool {
        self.progress.status == GameStatus::Won
    }

    pub fn moved_on(&self, progress: Progress) -> Self {
        Self { progress, is_late: progress.has_ended() && self.board_closed_at.is_some(), ..self.clone() }
    }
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

/// A game that has no id yet.
#[derive(Clone)]
pub struct NewGame {
    pub setup: GameSetup,
    pub player: Option<String>,
    pub token: String,
    pub created_at: DateTime<Utc>,
    pub progress: Progress,
    pub surface: Vec<u8>,
    pub idempotency: Option<Idempotency>,
    /// Whether it is one of the games that the board's invitation may start.
    pub uses_invitation: bool,
}

impl NewGame {
    /// It lacks what is read from the game's board.
    pub fn stored_as(self, id: i64) -> GameInfo {
        let Self { setup, player, created_at, progress, .. } = self;
        GameInfo {
            id,
            revision: 0,
            setup,
            player,
            hints: 0,
            is_struck_off: false,
            is_late: false,
            created_at,
            progress,
            three_bv: None,
            board_closed_at: None,
        }
    }
}

/// A game that has moved on since it was read, by moves or by resigning.
pub struct GameChange {
    /// The game as it now is, with the `revision` at which it was read.
    pub game: GameInfo,
    pub moves: PackedMoves,
    /// It is `None` if no cell has changed.
    pub surface: Option<Vec<u8>>,
    /// The game's own mines, if these moves have laid them.
    pub laid_mines: Option<PackedMines>,
}

/// Which games a list shows, or a deletion removes.
#[derive(Clone, Default)]
pub struct GameFilter {
    pub board_id: Option<i64>,
    pub player: Option<String>,
    pub status: Option<GameStatus>,
    pub created_before: Option<DateTime<Utc>>,
}

/// The moves that one request added.
pub struct MoveBatch {
    pub milliseconds: i64,
    pub moves: PackedMoves,
}

/// Five bytes a move: its action's index in [`ACTIONS`], and then the column and the row, each 16 bits big-endian.
#[derive(Default)]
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
