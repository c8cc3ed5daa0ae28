//! A game in a response.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::json;
use crate::api::response;
use crate::api::schemas::{Pair, Timestamp};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::minefield::{Cell, Size};
use crate::engines::mines::play::{self, GameStatus, Reveal};
use crate::engines::mines::spec::Guessing;
use crate::store::GameInfo;

/// A stored game, as its player may see it.
#[derive(Serialize, ToSchema)]
pub struct Game {
    #[serde(flatten)]
    pub summary: GameSummary,
    #[serde(flatten)]
    pub cells: GameCells,
}

/// A stored game, without its cells.
#[derive(Serialize, ToSchema)]
pub struct GameSummary {
    /// It is never used for another game.
    id: i64,
    /// It is null for a game with mines of its own.
    #[schema(required)]
    board_id: Option<i64>,
    #[schema(required)]
    player: Option<String>,
    status: GameStatus,
    width: u16,
    height: u16,
    mines: u32,
    /// How many cells show `F`.
    flags: u32,
    /// The moves up to the end of the game, idle ones too.
    moves_played: u32,
    /// How many hints were taken.
    hints: i64,
    #[schema(value_type = String, format = DateTime)]
    created_at: Timestamp,
    /// When a cell was first open.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    started_at: Option<Timestamp>,
    #[schema(required, value_type = Option<String>, format = DateTime)]
    ended_at: Option<Timestamp>,
    /// From `started_at` to `ended_at`. It is null until the game has ended.
    #[schema(required)]
    milliseconds: Option<i64>,
    /// The stored board's, or as it was asked for.
    no_guess: bool,
    /// The stored board's, or as it was asked for.
    #[schema(required)]
    difficulty: Option<Difficulty>,
    allow_hints: bool,
    /// Whether the game's time counts in leaderboards and best times, or still can. Such a game has a `player`, no hint
    /// and no `seed`, is not lost, was not won in 0 ms or after its board was closed, and has not been taken off.
    ranked: bool,
    /// The fewest left clicks that clear the board. It is null until the game has ended with its mines laid.
    #[schema(required)]
    three_bv: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub struct GameCells {
    /// `position[y][x]` is a digit for an open cell, `?` for a covered one and `F` for a flag. Once the game is won,
    /// every mine is an `F`. Once it is lost, an opened mine is an `X`. Any other unflagged mine is then a `*`, if the
    /// mines are the game's own or its board is closed.
    position: Vec<String>,
    /// The flags on safe cells, by row and then column, in a lost game that shows its mines. Otherwise it is empty.
    #[schema(value_type = Vec<Pair>)]
    wrong_flags: Vec<Cell>,
}

/// Others may still compete on a stored board that is open, so losing on it shows nothing more.
pub fn reveal(info: &GameInfo) -> Reveal {
    let shows_all = if info.setup.board_id.is_some() { info.board_closed_at.is_some() } else { info.has_mines() };
    if shows_all { Reveal::AllMines } else { Reveal::OpenedMines }
}

/// Pays for the largest response that a game with up to so many flags can have. What it pays thus tells nothing of
/// the mines, and nothing can refuse the response later.
pub fn pay_for_response(size: Size, most_flags: usize, budget: &mut Budget) -> Result<Reservation, BudgetError> {
    const SUMMARY_BYTES: u64 = 1500;
    response::pay_for(SUMMARY_BYTES + json::rows_bytes(size) + json::cells_bytes(most_flags.min(size.cells())), budget)
}

impl Game {
    pub fn new(info: &GameInfo, game: &play::Game) -> Self {
        Self { summary: info.clone().into(), cells: GameCells::new(game, reveal(info)) }
    }
}

impl GameCells {
    pub fn new(game: &play::Game, reveal: Reveal) -> Self {
        Self { position: game.rows(reveal).map(json::ascii).collect(), wrong_flags: game.wrong_flags(reveal).collect() }
    }
}

impl From<GameInfo> for GameSummary {
    fn from(game: GameInfo) -> Self {
        let ranked = game.is_ranked();
        let GameInfo { id, setup, player, hints, created_at, progress, three_bv, .. } = game;
        Self {
            id,
            board_id: setup.board_id,
            player,
            status: progress.status,
            width: setup.size.width,
            height: setup.size.height,
            mines: setup.mines,
            flags: progress.flags,
            moves_played: progress.moves_played,
            hints,
            created_at: Timestamp(created_at),
            started_at: progress.started_at.map(Timestamp),
            ended_at: progress.ended_at.map(Timestamp),
            milliseconds: progress.has_ended().then_some(progress.milliseconds),
            no_guess: setup.guessing != Guessing::Allowed,
            difficulty: setup.guessing.difficulty(),
            allow_hints: setup.allow_hints,
            ranked,
            three_bv: three_bv.filter(|_| progress.has_ended()),
        }
    }
}
