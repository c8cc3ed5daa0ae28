//! What the routes of one stored game share: loading it, and rebuilding it in a job.

use actix_web::http::header::{self, HeaderName};

use crate::api::error::{ApiError, Code};
use crate::api::extract::Jobs;
use crate::engines::budget::Budget;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::Minefield;
use crate::engines::mines::play::{Game, Move};
use crate::jobs::PoolShare;
use crate::store::{GameInfo, MoveBatch, PackedMines, Store, StoredGame};

pub const CACHING: (HeaderName, &str) = (header::CACHE_CONTROL, "no-store");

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
    let memory = jobs.make_room(PackedMines::bytes_for(stored.info.mines) + stored.surface.len() as u64)?;
    if stored.mines.is_none() && stored.info.has_mines() {
        let mines = match stored.info.board_id {
            Some(board_id) => store.boards.mines(board_id).await?,
            None => store.games.mines(id).await?,
        };
        stored.mines = Some(mines.ok_or(Code::NotFound)?);
    }
    Ok(LoadedGame { stored, _memory: memory })
}

impl LoadedGame {
    pub fn info(&self) -> &GameInfo {
        &self.stored.info
    }

    /// A game whose mines are not laid yet has a layout with none.
    pub fn layout(&self, budget: &mut Budget) -> Result<Layout, ApiError> {
        let GameInfo { size, mines, .. } = *self.info();
        let _memory = budget.reserve(2 * PackedMines::bytes_for(mines))?;
        budget.spend(PackedMines::bytes_for(mines))?;
        let field = match &self.stored.mines {
            Some(packed) => packed.unpack(size, mines)?,
            None => Minefield::empty(size),
        };
        Ok(Layout::of(&field, budget)?)
    }

    pub fn resume<'a>(&self, layout: &'a Layout, budget: &mut Budget) -> Result<Game<'a>, ApiError> {
        Ok(Game::resume(layout, &self.stored.surface, budget)?)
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
    pub fn moves(&self) -> impl Iterator<Item = (Move, i64)> {
        self.batches.iter().flat_map(|batch| batch.moves.unpack().map(|played| (played, batch.milliseconds)))
    }
}
