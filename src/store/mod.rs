//! Boards in SQLite or PostgreSQL. SeaORM's entities and errors stay inside this module.

mod board;
mod connect;
mod copy;
mod error;
mod migrate;
mod pools;
mod postgres;
mod row;
mod sqlite;

use std::sync::Arc;
use std::time::Duration;

use chrono::{SubsecRound, Utc};
use futures_util::future::BoxFuture;
use sea_orm::sea_query::{Expr, ExprTrait, OnConflict};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseConnection, DatabaseExecutor, DbBackend, DbErr, EntityTrait, QueryFilter,
    QueryOrder, QuerySelect, Select, TransactionTrait,
};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;

pub use self::board::{Facts, Idempotency, Owner, PackedMines, Summary};
use self::connect::OpenError;
pub use self::copy::copy;
pub use self::error::{Outage, StoreError};
use self::pools::{PoolUse, Pools, Purpose};
pub use self::postgres::SYSTEM_AUTHORITIES;
use self::row::{Column, Entity, KeyedRow, SummaryRow};

/// A database that takes longer is taken to be down.
const DEADLINE: Duration = Duration::from_secs(4);

const LARGE_BYTES: u64 = 64 << 10;
const LARGE_LOADS_AT_ONCE: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    /// Only a few run at a time, so that they never take every connection.
    LargeRead,
    Write,
}

trait StoreQuery<T>: for<'a> FnOnce(&'a DatabaseExecutor<'a>) -> BoxFuture<'a, Result<T, DbErr>> + Send + 'static {}
impl<T, F> StoreQuery<T> for F where
    F: for<'a> FnOnce(&'a DatabaseExecutor<'a>) -> BoxFuture<'a, Result<T, DbErr>> + Send + 'static
{
}

/// Only a read of SQLite does without a transaction. For a write, SQLite would give the new id
/// before it knows whether the commit succeeds.
async fn execute<T>(pool: &DatabaseConnection, access: Access, query: impl StoreQuery<T>) -> Result<T, DbErr> {
    let is_postgres = pool.get_database_backend() == DbBackend::Postgres;
    if !is_postgres && access != Access::Write {
        return query(&pool.into()).await;
    }
    let transaction = pool.begin().await?;
    if is_postgres {
        transaction.execute_unprepared(postgres::TRANSACTION_SETTINGS).await?;
    }
    let outcome = query(&(&transaction).into()).await?;
    transaction.commit().await?;
    Ok(outcome)
}

pub struct Store {
    pools: Pools,
    runtime: Handle,
    large_loads: Arc<Semaphore>,
}

impl Store {
    /// Connects, and migrates if anything is pending.
    pub async fn open(url: &str, connections: u32) -> Result<Self, OpenError> {
        let pools = connect::open(url, connections, Purpose::Store).await?;
        migrate::bring_up_to_date(&pools.writer).await.map_err(|cause| OpenError::new(url, cause))?;
        Ok(Self { pools, runtime: Handle::current(), large_loads: Arc::new(Semaphore::new(LARGE_LOADS_AT_ONCE)) })
    }

    /// Queries run as tasks of the runtime that opened the store. So a caller who disconnects
    /// never cuts one short, and no connection belongs to one HTTP worker.
    async fn run<T: Send + 'static>(&self, access: Access, query: impl StoreQuery<T>) -> Result<T, StoreError> {
        let pool = if access == Access::Write { self.pools.writer.clone() } else { self.pools.reader.clone() };
        let large_loads = (access == Access::LargeRead).then(|| self.large_loads.clone());
        let task = async move {
            let _turn = match &large_loads {
                Some(turns) => turns.acquire().await.ok(),
                None => None,
            };
            execute(&pool, access, query).await
        };
        match self.runtime.spawn(async { tokio::time::timeout(DEADLINE, task).await }).await {
            Ok(Ok(outcome)) => Ok(outcome?),
            Ok(Err(_)) => {
                Err(StoreError::Unavailable(Outage::Unreachable, "the database did not answer in time".into()))
            }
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
        let mut summary = Summary { id: 0, created_at: Utc::now().trunc_subsecs(6), revision: None, owner, facts };
        let insert = Entity::insert(row::new(&summary, mines, idempotency))
            .on_conflict(OnConflict::column(Column::IdempotencyKey).do_nothing().to_owned());
        let inserted = self.run(Access::Write, |db| {
            Box::pin(async move {
                match insert.exec(db).await {
                    Err(DbErr::RecordNotInserted) => Ok(None),
                    inserted => Ok(Some(inserted?.last_insert_id)),
                }
            })
        });
        let Some(id) = inserted.await? else { return Ok(None) };
        summary.id = id;
        Ok(Some(summary))
    }

    pub async fn mines(&self, board: &Summary) -> Result<Option<PackedMines>, StoreError> {
        let select = Entity::find_by_id(board.id).select_only().column(Column::MinePositions).into_tuple();
        let access = if board.facts.packed_bytes() > LARGE_BYTES { Access::LargeRead } else { Access::Read };
        Ok(self.run(access, |db| Box::pin(select.one(db))).await?.map(PackedMines))
    }

    /// The boards that have these idempotency keys, oldest first, each with the hash of the request that made it.
    pub async fn made_with_keys(&self, keys: [String; 2]) -> Result<Vec<(Summary, Vec<u8>)>, StoreError> {
        let select = Entity::find().filter(Column::IdempotencyKey.is_in(keys)).order_by_asc(Column::Id);
        let select = select.into_partial_model::<KeyedRow>();
        let found = self.run(Access::Read, |db| Box::pin(select.all(db))).await?;
        Ok(found.into_iter().map(|row| (row.summary.into(), row.request_hash)).collect())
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
        let below = below.unwrap_or(i64::MAX);
        let select = match email {
            None => Entity::find().filter(Column::Id.lt(below)),
            // Asked for an equal email, PostgreSQL may walk all boards by id to find an old one. As
            // a range in the order of `boards_by_email`, the query suits that index and no other.
            Some(email) => {
                let key = row::email_key(email);
                let columns = Expr::tuple([Expr::col(Column::EmailKey), Expr::col(Column::Id)]);
                let is_before = columns.lt(Expr::tuple([Expr::value(&key), Expr::value(below)]));
                Entity::find().filter(Column::EmailKey.gte(key)).filter(is_before).order_by_desc(Column::EmailKey)
            }
        };
        self.summaries(select.order_by_desc(Column::Id).limit(limit)).await
    }

    async fn summaries(&self, select: Select<Entity>) -> Result<Vec<Summary>, StoreError> {
        let select = select.into_partial_model::<SummaryRow>();
        let rows = self.run(Access::Read, |db| Box::pin(select.all(db))).await?;
        Ok(rows.into_iter().map(Summary::from).collect())
    }

    /// Gives `None` if the board has been changed or deleted since it was read.
    pub async fn change_owner(&self, board: &Summary, owner: Owner) -> Result<Option<Summary>, StoreError> {
        let changed = Summary { owner, revision: Some(board.revision.unwrap_or(0) + 1), ..board.clone() };
        let update = Entity::update_many().set(row::changed_owner(&changed)).filter(row::is_unchanged(board));
        let outcome = self.run(Access::Write, |db| Box::pin(update.exec(db))).await?;
        Ok((outcome.rows_affected > 0).then_some(changed))
    }

    /// Says whether there was such a board.
    pub async fn delete(&self, id: i64) -> Result<bool, StoreError> {
        self.delete_where(Column::Id.eq(id)).await
    }

    /// Says whether the board was still as it was read.
    pub async fn delete_if_unchanged(&self, board: &Summary) -> Result<bool, StoreError> {
        self.delete_where(row::is_unchanged(board)).await
    }

    async fn delete_where(&self, condition: Expr) -> Result<bool, StoreError> {
        let delete = Entity::delete_many().filter(condition);
        Ok(self.run(Access::Write, |db| Box::pin(delete.exec(db))).await?.rows_affected > 0)
    }

    pub fn pool_use(&self) -> PoolUse {
        self.pools.in_use()
    }

    pub async fn close(&self) {
        _ = tokio::time::timeout(DEADLINE, self.pools.close()).await;
    }
}
