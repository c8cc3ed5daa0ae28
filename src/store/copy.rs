//! Copies every board to another database.

use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, EntityTrait,
    IntoActiveModel, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, Statement, TransactionTrait,
};
use thiserror::Error;

use super::board::PackedMines;
use super::connect::{self, OpenError};
use super::error::SetupError;
use super::migrate::{self, Schema};
use super::pools::{Pools, Purpose};
use super::row::{Column, Entity};
use super::sqlite;

/// A batch ends at whichever of these it reaches first, so memory does not follow the database's size.
const BATCH_BOARDS: u64 = 500;
const BATCH_BYTES: u64 = 8 << 20;

#[derive(Debug, Error)]
pub enum CopyError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("nothing was copied: {0}")]
    Failed(#[from] SetupError),
}

/// Returns the number of boards. `show` is told how many have been copied, and of how many.
pub async fn copy(from: &str, to: &str, show: impl Fn(u64, u64)) -> Result<u64, CopyError> {
    if sqlite::is_in_memory(to) {
        return Err(SetupError::TargetInMemory.into());
    }
    let source = connect::open(from, 1, Purpose::CopyFrom).await?;
    let schema = migrate::schema_of(&source.reader).await.map_err(|cause| OpenError::new(from, cause))?;
    if schema == Schema::Missing {
        return Err(OpenError::new(from, SetupError::NotParlors).into());
    }
    let target = connect::open(to, 1, Purpose::Store).await?;
    let copied = copy_all(&source, schema, &target, show).await;
    source.close().await;
    target.close().await;
    Ok(copied?)
}

/// One transaction reads one moment of the source, and one writes all of it or nothing.
async fn copy_all(source: &Pools, schema: Schema, target: &Pools, show: impl Fn(u64, u64)) -> Result<u64, SetupError> {
    migrate::schema_of(&target.writer).await?;
    let writing = migrate::begin_exclusive(&target.writer).await?;
    migrate::apply_pending(&writing).await?;
    on_postgres(&writing, "LOCK TABLE boards IN EXCLUSIVE MODE").await?;
    if Entity::find().count(&writing).await? > 0 {
        return Err(SetupError::TargetInUse);
    }
    let reading = source.reader.begin().await?;
    on_postgres(&reading, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL statement_timeout = 0").await?;
    // The transaction is rolled back, so the source stays as its own release left it.
    if schema == Schema::Outdated {
        migrate::apply_pending(&reading).await?;
    }

    let total = Entity::find().count(&reading).await?;
    // Asked first, so that a role which may not read the sequences hears of it at once.
    let spent = last_spent_id(&reading).await?.max(last_spent_id(&writing).await?);
    let mut copied = 0;
    let mut last_id = 0;
    while let Some(batch_end) = end_of_batch(&reading, last_id).await? {
        let batch = Entity::find().filter(Column::Id.between(last_id + 1, batch_end)).all(&reading).await?;
        copied += batch.len() as u64;
        let rows = batch.into_iter().map(|board| board.into_active_model().reset_all());
        Entity::insert_many(rows).exec_without_returning(&writing).await?;
        last_id = batch_end;
        show(copied, total);
    }
    spend_ids_up_to(&writing, spent.max(last_id)).await?;
    reading.rollback().await?;
    writing.commit().await?;
    Ok(copied)
}

async fn on_postgres(db: &DatabaseTransaction, sql: &str) -> Result<(), DbErr> {
    if db.get_database_backend() == DbBackend::Postgres {
        db.execute_unprepared(sql).await?;
    }
    Ok(())
}

/// The id of the last board of the next batch, if any boards are left.
async fn end_of_batch(db: &DatabaseTransaction, after: i64) -> Result<Option<i64>, DbErr> {
    let next = Entity::find().filter(Column::Id.gt(after)).order_by_asc(Column::Id).limit(BATCH_BOARDS);
    let sizes: Vec<(i64, i32)> = next.select_only().columns([Column::Id, Column::Mines]).into_tuple().all(db).await?;
    let mut bytes = 0;
    let mut end = None;
    for (id, mines) in sizes {
        end = Some(id);
        bytes += PackedMines::bytes_for(mines.cast_unsigned());
        if bytes >= BATCH_BYTES {
            break;
        }
    }
    Ok(end)
}

/// The highest id that was ever given out, to a deleted board too.
async fn last_spent_id(db: &DatabaseTransaction) -> Result<i64, DbErr> {
    let backend = db.get_database_backend();
    let query = match backend {
        DbBackend::Postgres => "SELECT pg_sequence_last_value(pg_get_serial_sequence('boards', 'id')::regclass)",
        _ => "SELECT seq FROM sqlite_sequence WHERE name = 'boards'",
    };
    let Some(row) = db.query_one_raw(Statement::from_string(backend, query)).await? else { return Ok(0) };
    Ok(row.try_get_by_index::<Option<i64>>(0)?.unwrap_or(0))
}

async fn spend_ids_up_to(db: &DatabaseTransaction, id: i64) -> Result<(), DbErr> {
    if id == 0 {
        return Ok(());
    }
    let sql = match db.get_database_backend() {
        DbBackend::Postgres => format!("SELECT setval(pg_get_serial_sequence('boards', 'id'), {id})"),
        _ => format!(
            "DELETE FROM sqlite_sequence WHERE name = 'boards'; INSERT INTO sqlite_sequence VALUES ('boards', {id})"
        ),
    };
    db.execute_unprepared(&sql).await?;
    Ok(())
}
