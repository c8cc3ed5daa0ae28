//! Stored games.
//!
//! Every transaction takes its locks in one order: games, then boards, then players' records.

mod counts;
mod leaderboards;
mod model;
mod moderation;
mod queries;
mod records;
mod statistics;
mod writes;

use std::sync::Arc;

pub use self::leaderboards::{Place, RankedWin, Ranking};
pub use self::model::{GameChange, GameFilter, GameInfo, GameSetup, MoveBatch, NewGame, PackedMoves, StoredGame};
pub use self::moderation::Ruling;
use self::queries::{FindGame, FindToken};
pub use self::statistics::Statistics;
use super::batch::Batcher;
use super::database::Database;
use super::sweeper::Sweeper;

pub struct Games {
    database: Arc<Database>,
    sweeper: Sweeper,
    lookups: Batcher<FindGame>,
    tokens: Batcher<FindToken>,
    inserts: Batcher<NewGame>,
    changes: Batcher<GameChange>,
}

impl Games {
    pub(super) fn new(database: &Arc<Database>, sweeper: &Sweeper) -> Self {
        Self {
            database: database.clone(),
            sweeper: sweeper.clone(),
            lookups: Batcher::start(database),
            tokens: Batcher::start(database),
            inserts: Batcher::start(database),
            changes: Batcher::start(database),
        }
    }
}
