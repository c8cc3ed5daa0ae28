//! Copies every board and game to another database.

use std::pin::pin;

use futures_util::TryStreamExt;
use sea_orm::{
    ActiveModelTrait, ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, EntityTrait, IntoActiveModel,
    PaginatorTrait, QueryFilter, QuerySelect, Statement, TransactionTrait,
};
use thiserror::Error;

use super::connect::{self, OpenError};
use super::error::SetupError;
use super::migrate::{self, Schema};
use super::pools::{Pools, Purpose};
use super::sqlite;
use super::tables::{board_mines, boards, game_mines, game_moves, game_stats, games, records};

/// A batch ends at whichever of these it reaches first, so memory does not follow the database's size.
const BATCH_ROWS: usize = 500;
const BATCH_BYTES: usize = 8 << 20;

const TABLES_WITH_IDS: [&str; 2] = ["boards", "games"];

pub struct Copied {
    pub boards: u64,
    pub games: u64,
}

#[derive(Debug, Error)]
pub enum CopyError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("nothing was copied: {0}")]
    Failed(#[from] SetupError),
}

/// `show` is told the table that is being copied, and how many of its rows are done.
pub async fn copy(from: &str, to: &str, show: impl Fn(&str, u64)) -> Result<Copied, CopyError> {
    if sqlite::is_in_memory(to) {
        return Err(SetupError::TargetInMemory.into());
    }
    let source = connect::open(from, 1, Purpose::CopyFrom).await?;
    // To migrate the source, even in a transaction that is undone, would lock out the release that is serving it.
    let is_current = match migrate::schema_of(&source.reader).await {
        Ok(Schema::Current) => Ok(()),
        Ok(Schema::Outdated) => Err(SetupError::Outdated),
        Ok(Schema::Missing) => Err(SetupError::NotParlors),
        Err(cause) => Err(cause),
    };
    is_current.map_err(|cause| OpenError::new(from, cause))?;
    let target = connect::open(to, 1, Purpose::Store).await?;
    let copied = copy_all(&source, &target, show).await;
    source.close().await;
    target.close().await;
    Ok(copied?)
}

/// One transaction reads one moment of the source, and one writes all of it or nothing.
async fn copy_all(source: &Pools, target: &Pools, show: impl Fn(&str, u64)) -> Result<Copied, SetupError> {
    migrate::schema_of(&target.writer).await?;
    let writing = migrate::begin_exclusive(&target.writer).await?;
    migrate::apply_pending(&writing).await?;
    on_postgres(&writing, "LOCK TABLE boards, games IN EXCLUSIVE MODE").await?;
    if boards::Entity::find().count(&writing).await? + games::Entity::find().count(&writing).await? > 0 {
        return Err(SetupError::TargetInUse);
    }
    let reading = source.reader.begin().await?;
    on_postgres(
        &reading,
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL statement_timeout = 0",
    )
    .await?;

    // These are asked first, so that a role which may not read the sequences hears of it at once.
    let mut spent_ids = Vec::new();
    for table in TABLES_WITH_IDS {
        spent_ids.push(last_spent_id(&reading, table).await?.max(last_spent_id(&writing, table).await?));
    }
    let copier = Copier { reading: &reading, writing: &writing, show: &show };
    copier.copy_table(boards::Entity, |_| 0).await?;
    copier.copy_table(board_mines::Entity, |row| row.mine_positions.len()).await?;
    copier.copy_table(games::Entity, |row| row.surface.len()).await?;
    copier.copy_table(game_mines::Entity, |row| row.mine_positions.len()).await?;
    copier.copy_table(game_moves::Entity, |row| row.moves.len()).await?;
    copier.copy_table(game_stats::Entity, |_| 0).await?;
    copier.copy_table(records::Entity, |_| 0).await?;
    for (table, spent) in TABLES_WITH_IDS.into_iter().zip(spent_ids) {
        spend_ids_up_to(&writing, table, spent).await?;
    }
    // Rows that are deleted but not yet swept away are copied too, and the target sweeps them.
    let boards = boards::Entity::find().filter(boards::is_visible()).count(&reading).await?;
    let games = games::visible(games::Entity::find()).select_only().column(games::Column::Id).count(&reading).await?;
    reading.rollback().await?;
    writing.commit().await?;
    Ok(Copied { boards, games })
}

async fn on_postgres(db: &DatabaseTransaction, sql: &str) -> Result<(), DbErr> {
    if db.get_database_backend() == DbBackend::Postgres {
        db.execute_unprepared(sql).await?;
    }
    Ok(())
}

struct Copier<'a> {
    reading: &'a DatabaseTransaction,
    writing: &'a DatabaseTransaction,
    show: &'a dyn Fn(&str, u64),
}

impl Copier<'_> {
    /// `bytes` is the size of a row's large value.
    async fn copy_table<E>(&self, table: E, bytes: fn(&E::Model) -> usize) -> Result<(), DbErr>
    where
        E: EntityTrait<Model: IntoActiveModel<E::ActiveModel>>,
    {
        let mut rows = pin!(E::find().stream(self.reading).await?);
        let mut copied = 0;
        loop {
            let mut batch = Vec::new();
            let mut batch_bytes = 0;
            while batch.len() < BATCH_ROWS
                && batch_bytes < BATCH_BYTES
                && let Some(row) = rows.try_next().await?
            {
                batch_bytes += bytes(&row);
                batch.push(row.into_active_model().reset_all());
            }
            let is_last = batch.len() < BATCH_ROWS && batch_bytes < BATCH_BYTES;
            copied += E::insert_many(batch).exec_without_returning(self.writing).await?;
            (self.show)(table.table_name(), copied);
            if is_last {
                return Ok(());
            }
        }
    }
}

/// The highest id that was ever given out, to a deleted row too.
async fn last_spent_id(db: &DatabaseTransaction, table: &str) -> Result<i64, DbErr> {
    let backend = db.get_database_backend();
    let spent = match backend {
        DbBackend::Postgres => {
            format!("SELECT pg_sequence_last_value(pg_get_serial_sequence('{table}', 'id')::regclass)")
        }
        _ => format!("SELECT seq FROM sqlite_sequence WHERE name = '{table}'"),
    };
    let mut last = 0;
    for query in [spent, format!("SELECT max(id) FROM {table}")] {
        if let Some(row) = db.query_one_raw(Statement::from_string(backend, query)).await? {
            last = last.max(row.try_get_by_index::<Option<i64>>(0)?.unwrap_or(0));
        }
    }
    Ok(last)
}

async fn spend_ids_up_to(db: &DatabaseTransaction, table: &str, id: i64) -> Result<(), DbErr> {
    if id == 0 {
        return Ok(());
    }
    let sql = match db.get_database_backend() {
        DbBackend::Postgres => format!("SELECT setval(pg_get_serial_sequence('{table}', 'id'), {id})"),
        _ => format!(
            "DELETE FROM sqlite_sequence WHERE name = '{table}'; INSERT INTO sqlite_sequence VALUES ('{table}', {id})"
        ),
    };
    db.execute_unprepared(&sql).await?;
    Ok(())
}
