//! What the routes of one stored game share: loading it, and rebuilding it in a job.

use actix_web::HttpRequest;
use chrono::{DateTime, Utc};

use super::game::{self, pay_for_response};
use crate::api::error::{ApiError, Code};
use crate::api::extract::Jobs;
use crate::api::preconditions;
use crate::engines::budget::{Budget, Reservation};
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::Minefield;
use crate::engines::mines::play::{Game, GameStatus, Move};
use crate::jobs::PoolShare;
use crate::store::{GameInfo, GameSetup, MoveBatch, PackedMines, Store, StoredGame};

/// A move that a request added alone has a row to itself.
const MOST_BYTES_PER_MOVE: u64 = 48;

pub const ADVICE: &str = "play on a smaller board";

/// A game with its mines, ready to be moved into a job.
pub struct LoadedGame {
    pub stored: StoredGame,
    _memory: PoolShare,
}

pub async fn load(store: &Store, jobs: &Jobs, id: i64) -> Result<LoadedGame, ApiError> {
    let mut stored = store.games.find(id).await?.ok_or(Code::NotFound)?;
    let memory = jobs.make_room(PackedMines::bytes_for(stored.info.setup.mines) + stored.surface.len() as u64)?;
    if stored.mines.is_none() && stored.info.has_mines() {
        let mines = match stored.info.setup.board_id {
            Some(board_id) => store.boards.mines(board_id).await?,
            None => store.games.mines(id).await?,
        };
        stored.mines = Some(mines.ok_or(Code::NotFound)?);
    }
    Ok(LoadedGame { stored, _memory: memory })
}

/// A game has no entity tag, so only `If-Match: *` matches it, and only `If-None-Match: *`.
pub async fn check_preconditions(store: &Store, http: &HttpRequest, id: i64) -> Result<(), ApiError> {
    let Err(failure) = preconditions::check(http, None) else { return Ok(()) };
    store.games.token(id).await?.ok_or(Code::NotFound)?;
    Err(failure)
}

impl LoadedGame {
    pub fn info(&self) -> &GameInfo {
        &self.stored.info
    }

    /// A game whose mines are not laid yet has a layout with none.
    pub fn layout(&self, budget: &mut Budget) -> Result<Layout, ApiError> {
        let GameSetup { size, mines, .. } = self.info().setup;
        let _memory = budget.reserve(2 * PackedMines::bytes_for(mines))?;
        budget.spend(PackedMines::bytes_for(mines))?;
        let field = match &self.stored.mines {
            Some(packed) => packed.unpack(size, mines)?,
            None => Minefield::empty(size),
        };
        Ok(Layout::of(&field, budget)?)
    }

    pub fn resume<'a>(&self, layout: &'a Layout, budget: &mut Budget) -> Result<Game<'a>, ApiError> {
        let mut game = Game::resume(layout, &self.stored.surface, budget)?;
        if self.info().progress.status == GameStatus::Lost {
            game.resign();
        }
        Ok(game)
    }

    /// The game as it stands, with its response paid for.
    pub fn shown(&self, budget: &mut Budget) -> Result<(game::Game, Reservation), ApiError> {
        let info = self.info();
        let memory = pay_for_response(info.setup.size, info.progress.flags as usize, budget)?;
        let layout = self.layout(budget)?;
        Ok((game::Game::new(info, &self.resume(&layout, budget)?), memory))
    }

    /// A request that is played after the board was closed counts as having come after that.
    pub fn time_of(&self, arrival: DateTime<Utc>) -> DateTime<Utc> {
        self.info().board_closed_at.map_or(arrival, |closed_at| arrival.max(closed_at))
    }
}

/// All the moves of a game.
pub struct History {
    batches: Vec<MoveBatch>,
    _memory: PoolShare,
}

impl History {
    pub async fn load(store: &Store, jobs: &Jobs, game: &GameInfo) -> Result<Self, ApiError> {
        let memory = jobs.make_room(MOST_BYTES_PER_MOVE * u64::from(game.progress.moves_played))?;
        Ok(Self { batches: store.games.all_moves(game).await?.ok_or(Code::NotFound)?, _memory: memory })
    }

    /// Each move, with the milliseconds at which it arrived.
    pub fn timed_moves(&self) -> impl Iterator<Item = (Move, i64)> {
        self.batches.iter().flat_map(|batch| batch.moves.unpack().map(|played| (played, batch.milliseconds)))
    }

    pub fn moves(&self, budget: &mut Budget) -> Result<(Vec<Move>, Reservation), ApiError> {
        let count: usize = self.batches.iter().map(|batch| batch.moves.unpack().len()).sum();
        let bytes = (count * size_of::<Move>()) as u64;
        let memory = budget.reserve(bytes)?;
        budget.spend(bytes)?;
        let mut moves = Vec::with_capacity(count);
        moves.extend(self.timed_moves().map(|(played, _)| played));
        Ok((moves, memory))
    }
}
