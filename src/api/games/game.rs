//! A game in a response.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::json::{self, Stream};
use crate::api::schemas::{Pair, Timestamp};
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::play::{self, GameStatus, Reveal};
use crate::store::{GameInfo, Progress};

/// A stored game, as its player may see it.
#[derive(Serialize, ToSchema)]
pub struct Game<'a> {
    #[serde(flatten)]
    summary: GameSummary,
    #[serde(flatten)]
    cells: GameCells<'a>,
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
}

#[derive(Serialize, ToSchema)]
pub struct GameCells<'a> {
    /// `position[y][x]` is a digit for an open cell, `?` for a covered one and `F` for a flag. Once the game is won,
    /// every mine is an `F`. Once it is lost, an opened mine is an `X`, and in a game with mines of its own any other
    /// unflagged mine is a `*`.
    #[schema(value_type = Vec<String>)]
    position: Stream<'a, String>,
    /// The flags on safe cells, by row and then column, in a lost game with mines of its own. Otherwise it is empty.
    #[schema(value_type = Vec<Pair>)]
    wrong_flags: Stream<'a, Cell>,
}

/// Others may still play a stored board, so losing on it shows nothing more.
pub fn reveal(info: &GameInfo) -> Reveal {
    if info.board_id.is_some() { Reveal::OpenedMines } else { Reveal::AllMines }
}

impl<'a> Game<'a> {
    pub fn new(info: &GameInfo, game: &'a play::Game) -> Self {
        Self { summary: info.clone().into(), cells: GameCells::new(info, game) }
    }
}

impl<'a> GameCells<'a> {
    pub fn new(info: &GameInfo, game: &'a play::Game) -> Self {
        let reveal = reveal(info);
        Self {
            position: Stream::new(game.rows(reveal).map(json::ascii)),
            wrong_flags: Stream::new(game.wrong_flags(reveal)),
        }
    }
}

impl From<GameInfo> for GameSummary {
    fn from(GameInfo { id, board_id, player, size, mines, hints, created_at, progress, .. }: GameInfo) -> Self {
        let Progress { status, flags, moves_played, started_at, ended_at, milliseconds } = progress;
        Self {
            id,
            board_id,
            player,
            status,
            width: size.width,
            height: size.height,
            mines,
            flags,
            moves_played,
            hints,
            created_at: Timestamp(created_at),
            started_at: started_at.map(Timestamp),
            ended_at: ended_at.map(Timestamp),
            milliseconds: ended_at.map(|_| milliseconds),
        }
    }
}
