//! Boards in SQLite or PostgreSQL. SeaORM's entities and errors stay inside this module.

mod connect;
mod row;

use std::time::Duration;

use chrono::{DateTime, SubsecRound, Utc};
use sea_orm::sea_query::OnConflict;
use sea_orm::{
    ColumnTrait, DatabaseConnection, DbErr, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
    TransactionTrait,
};
use tokio::runtime::Handle;

use self::connect::Pools;
pub use self::row::PackedMines;
use self::row::{BoardRow, Column, Entity, SummaryRow};
use crate::games::mines::field::{Cell, Size};
use crate::games::mines::stats::Stats;

/// A database that takes longer is taken to be down.
const DEADLINE: Duration = Duration::from_secs(4);

#[derive(Debug)]
pub enum StoreError {
    Unavailable(String),
    /// A row is not what this release would have written.
    Corrupt(String),
}

impl From<DbErr> for StoreError {
    fn from(error: DbErr) -> Self {
        match error {
            DbErr::Type(_) | DbErr::TryIntoErr { .. } => Self::Corrupt(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}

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

#[derive(Clone)]
pub struct Summary {
    pub id: i64,
    pub created_at: DateTime<Utc>,
    pub owner: Owner,
    pub facts: Facts,
}

pub struct Board {
    pub summary: Summary,
    pub mines: PackedMines,
    pub request_hash: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct Idempotency {
    pub key: String,
    pub request_hash: Vec<u8>,
}

pub struct Store {
    pools: Pools,
    runtime: Handle,
}

impl Store {
    /// Connects and migrates. The error is one line, and never shows a password.
    pub async fn open(url: &str, connections: u32) -> Result<Self, String> {
        Ok(Self { pools: connect::open(url, connections).await?, runtime: Handle::current() })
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
            Err(failure) => Err(StoreError::Corrupt(failure.to_string())),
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

    pub async fn board(&self, id: i64) -> Result<Option<Board>, StoreError> {
        self.one(Entity::find_by_id(id)).await
    }

    pub async fn board_with_key(&self, key: &str) -> Result<Option<Board>, StoreError> {
        self.one(Entity::find().filter(Column::IdempotencyKey.eq(key))).await
    }

    async fn one(&self, select: Select<Entity>) -> Result<Option<Board>, StoreError> {
        let select = select.into_partial_model::<BoardRow>();
        let found = self.run(&self.pools.reader, async move |db| select.one(&db).await).await?;
        Ok(found.map(Board::from))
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
