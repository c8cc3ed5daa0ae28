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
mod tables;

use std::sync::Arc;

use self::boards::Boards;
pub use self::boards::{Facts, Idempotency, Owner, PackedMines, StoredBoard, Summary};
use self::connect::OpenError;
pub use self::copy::copy;
use self::database::Database;
pub use self::error::StoreError;
use self::games::Games;
pub use self::games::{GameInfo, MoveBatch, NewMoves, PackedMoves, Progress, StoredGame, now};
use self::pools::{PoolUse, Purpose};
pub use self::postgres::SYSTEM_AUTHORITIES;

pub struct Store {
    pub boards: Boards,
    pub games: Games,
    database: Arc<Database>,
}

impl Store {
    /// Connects, and migrates if anything is pending.
    pub async fn open(url: &str, connections: u32) -> Result<Self, OpenError> {
        let pools = connect::open(url, connections, Purpose::Store).await?;
        migrate::bring_up_to_date(&pools.writer).await.map_err(|cause| OpenError::new(url, cause))?;
        let database = Arc::new(Database::new(pools));
        Ok(Self { boards: Boards::new(&database), games: Games::new(&database), database })
    }

    pub fn pool_use(&self) -> PoolUse {
        self.database.pools.in_use()
    }

    pub async fn close(&self) {
        _ = tokio::time::timeout(database::LONGEST_WAIT, self.database.pools.close()).await;
    }
}
