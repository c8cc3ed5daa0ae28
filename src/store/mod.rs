//! Boards in SQLite or PostgreSQL. SeaORM's entities and errors stay inside this module.

mod connect;
mod error;
mod row;

use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, SubsecRound, Utc};
use futures_util::future::OptionFuture;
use sea_orm::sea_query::OnConflict;
use sea_orm::{
    ColumnTrait, DatabaseConnection, DbErr, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
    TransactionTrait,
};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use self::connect::Pools;
pub use self::error::StoreError;
pub use self::row::PackedMines;
use self::row::{Column, Entity, KeyedRow, SummaryRow};
use crate::games::mines::minefield::{Cell, Size};
use crate::games::mines::stats::Stats;

/// A database that takes longer is taken to be down.
const DEADLINE: Duration = Duration::from_secs(4);

const LARGE_BYTES: u64 = 64 << 10;

#[derive(Clone)]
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
    pub stats: Stats,
}

impl Facts {
    pub fn packed_bytes(&self) -> u64 {
        4 * u64::from(self.mines)
    }
}

#[derive(Clone)]
pub struct Summary {
    pub id: i64,
    pub created_at: DateTime<Utc>,
    pub owner: Owner,
    pub facts: Facts,
}

#[derive(Clone)]
pub struct Idempotency {
    pub key: String,
    pub request_hash: Vec<u8>,
}

pub struct Store {
    pools: Pools,
    runtime: Handle,
    large_loads: Arc<Semaphore>,
}

impl Store {
    /// Connects and migrates. The error is one line, and never shows a password.
    pub async fn open(url: &str, connections: u32) -> Result<Self, String> {
        let pools = connect::open(url, connections).await?;
        Ok(Self { pools, runtime: Handle::current(), large_loads: Arc::new(Semaphore::new(2)) })
    }

    /// Queries run as tasks of the runtime that opened the store. So a caller who disconnects
    /// never cuts one short, and no connection belongs to one HTTP worker.
    async fn run<T: Send + 'static, F: Future<Output = Result<T, DbErr>> + Send + 'static>(
        &self,
        pool: &DatabaseConnection,
        query: impl FnOnce(DatabaseConnection) -> F,
    ) -> Result<T, StoreError> {
        let query = query(pool.clone());
        match self.runtime.spawn(async { tokio::time::timeout(DEADLINE, query).await }).await {
            Ok(Ok(answer)) => Ok(answer?),
            Ok(Err(_)) => Err(StoreError::Unavailable("the database did not answer in time".into())),
            Err(failure) => Err(StoreError::Internal(failure.to_string())),
        }
    }

    /// Returns once the board is durably committed, or with `None` if its key is taken.
    pub async fn insert(
        &self,
        owner: Owner,
        facts: Facts,
        mines: PackedMines,
        idempotency: Option<Idempotency>,
    ) -> Result<Option<Summary>, StoreError> {
        // PostgreSQL keeps no more than microseconds.
        let mut summary = Summary { id: 0, created_at: Utc::now().trunc_subsecs(6), owner, facts };
        let insert = Entity::insert(row::new(&summary, mines, idempotency))
            .on_conflict(OnConflict::column(Column::IdempotencyKey).do_nothing().to_owned());
        // Without a transaction, SQLite gives the id before it knows whether the commit succeeds.
        let inserted = self.run(&self.pools.writer, async move |db| {
            let transaction = db.begin().await?;
            let id = match insert.exec(&transaction).await {
                Err(DbErr::RecordNotInserted) => None,
                inserted => Some(inserted?.last_insert_id),
            };
            transaction.commit().await.map(|()| id)
        });
        Ok(inserted.await?.map(|id| {
            summary.id = id;
            summary
        }))
    }

    /// Large lists load two at a time, so that they never take every connection.
    pub async fn mines(&self, board: &Summary) -> Result<Option<PackedMines>, StoreError> {
        let select = Entity::find_by_id(board.id).select_only().column(Column::MinePositions).into_tuple();
        let turns = (board.facts.packed_bytes() > LARGE_BYTES).then(|| self.large_loads.clone());
        let found = self.run(&self.pools.reader, async move |db| {
            let _turn = OptionFuture::from(turns.map(Semaphore::acquire_owned)).await;
            select.one(&db).await
        });
        Ok(found.await?.map(PackedMines))
    }

    /// The board that has this idempotency key, and the hash of the request that made it.
    pub async fn made_with_key(&self, key: &str) -> Result<Option<(Summary, Vec<u8>)>, StoreError> {
        let select = Entity::find().filter(Column::IdempotencyKey.eq(key)).into_partial_model::<KeyedRow>();
        let found = self.run(&self.pools.reader, async move |db| select.one(&db).await).await?;
        Ok(found.map(|row| (row.summary.into(), row.request_hash)))
    }

    pub async fn summary(&self, id: i64) -> Result<Option<Summary>, StoreError> {
        Ok(self.summaries(Entity::find_by_id(id)).await?.pop())
    }

    /// Highest id first. The lists of mines are never loaded.
    pub async fn newest(
        &self,
        limit: u64,
        below: Option<i64>,
        email: Option<&str>,
    ) -> Result<Vec<Summary>, StoreError> {
        let select = Entity::find()
            .apply_if(below, |select, id| select.filter(Column::Id.lt(id)))
            .apply_if(email, |select, email| select.filter(Column::EmailKey.eq(row::email_key(email))));
        self.summaries(select.order_by_desc(Column::Id).limit(limit)).await
    }

    async fn summaries(&self, select: Select<Entity>) -> Result<Vec<Summary>, StoreError> {
        let select = select.into_partial_model::<SummaryRow>();
        let rows = self.run(&self.pools.reader, async move |db| select.all(&db).await).await?;
        Ok(rows.into_iter().map(Summary::from).collect())
    }

    /// Says whether there was such a board.
    pub async fn delete(&self, id: i64) -> Result<bool, StoreError> {
        let delete = Entity::delete_by_id(id);
        Ok(self.run(&self.pools.writer, async move |db| delete.exec(&db).await).await?.rows_affected > 0)
    }

    pub fn pool_use(&self) -> connect::PoolUse {
        self.pools.in_use()
    }

    pub async fn close(&self) {
        _ = tokio::time::timeout(DEADLINE, self.pools.close()).await;
    }
}
