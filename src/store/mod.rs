//! Boards and games in SQLite or PostgreSQL. SeaORM's entities and errors stay inside this module.

mod batch;
mod boards;
mod connect;
mod copy;
mod database;
mod error;
mod games;
mod migrate;
mod pools;
mod postgres;
mod sqlite;
mod suspicion;
mod sweeper;
mod tables;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use self::boards::Boards;
pub use self::boards::{Facts, Idempotency, Invitation, Owner, PackedMines, StoredBoard, Summary};
use self::connect::OpenError;
pub use self::copy::copy;
use self::database::Database;
pub use self::database::now;
pub use self::error::StoreError;
use self::games::Games;
pub use self::games::{
    GameChange, GameFilter, GameInfo, GameSetup, MoveBatch, NewGame, PackedMoves, Place, RankedWin, Ranking, Ruling,
    Statistics, StoredGame,
};
use self::pools::{PoolUse, Pools, Purpose};
pub use self::postgres::SYSTEM_AUTHORITIES;
use self::sweeper::Sweeper;

/// At its end, Parlor spends up to this long on erasing what was deleted. The rest waits for the next start.
const LAST_CHORES: Duration = Duration::from_secs(4);

pub struct Store {
    pub boards: Boards,
    pub games: Games,
    database: Arc<Database>,
    sweeper: Sweeper,
}

impl Store {
    /// Connects, and migrates if anything is pending.
    pub async fn open(url: &str, connections: u32) -> Result<Self, OpenError> {
        let pools = open_and_migrate(url, connections, Purpose::Store).await?;
        let upkeep = sqlite::Upkeep::start_for(url, &pools);
        let database = Arc::new(Database::new(pools, upkeep));
        let sweeper = Sweeper::start(&database);
        Ok(Self { boards: Boards::new(&database, &sweeper), games: Games::new(&database, &sweeper), database, sweeper })
    }

    pub fn pool_use(&self) -> PoolUse {
        self.database.pools.in_use()
    }

    pub async fn close(&self) {
        if let Some(upkeep) = &self.database.upkeep {
            let deadline = Instant::now() + LAST_CHORES;
            _ = tokio::time::timeout(LAST_CHORES / 2, self.sweeper.sweep()).await;
            upkeep.finish(deadline).await;
        }
        _ = tokio::time::timeout(database::LONGEST_WAIT, self.database.pools.close()).await;
    }
}

/// Brings the schema up to date, and does nothing else.
pub async fn migrate(url: &str) -> Result<(), OpenError> {
    open_and_migrate(url, 1, Purpose::Migrate).await?.close().await;
    Ok(())
}

async fn open_and_migrate(url: &str, connections: u32, purpose: Purpose) -> Result<Pools, OpenError> {
    let pools = connect::open(url, connections, purpose).await?;
    migrate::bring_up_to_date(&pools.writer).await.map_err(|cause| OpenError::new(url, cause))?;
    Ok(pools)
}
