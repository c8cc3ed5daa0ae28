//! Brings a database's schema up to date, with SeaORM's migrator.

use parlor_migration::{Migrator, MigratorTrait};
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, SqliteTransactionMode,
    TransactionOptions, TransactionTrait,
};
use sea_orm_migration::SchemaManager;

use super::error::{SetupError, outage_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Schema {
    /// No migration of Parlor's is recorded.
    Missing,
    Outdated,
    Current,
}

/// Only reads, so any role that may use the tables can ask.
pub async fn schema_of(db: &DatabaseConnection) -> Result<Schema, SetupError> {
    let reading = db.begin().await?;
    let mut recorded = Vec::new();
    if SchemaManager::new(&reading).has_table(Migrator::migration_table_name().to_string()).await? {
        recorded = Migrator::get_migration_models(&reading).await?;
    }
    reading.commit().await?;

    let known = Migrator::migrations();
    if let Some(unknown) = recorded.iter().find(|row| known.iter().all(|migration| migration.name() != row.version)) {
        return Err(SetupError::LaterRelease(unknown.version.clone()));
    }
    Ok(match recorded.len() {
        0 => Schema::Missing,
        count if count < known.len() => Schema::Outdated,
        _ => Schema::Current,
    })
}

pub async fn bring_up_to_date(db: &DatabaseConnection) -> Result<(), SetupError> {
    if schema_of(db).await? == Schema::Current {
        return Ok(());
    }
    let transaction = begin_exclusive(db).await?;
    apply_pending(&transaction).await?;
    Ok(transaction.commit().await?)
}

pub async fn apply_pending(transaction: &DatabaseTransaction) -> Result<(), SetupError> {
    Migrator::up(transaction, None).await.map_err(|error| match outage_of(&error) {
        Some(_) => error.into(),
        None => SetupError::Migration(error),
    })
}

/// A transaction with no time limit. Replicas that ask for one together take turns.
pub async fn begin_exclusive(db: &DatabaseConnection) -> Result<DatabaseTransaction, DbErr> {
    const LOCK: i64 = i64::from_be_bytes(*b"\0\0parlor");
    let options =
        TransactionOptions { sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate), ..Default::default() };
    let transaction = db.begin_with_options(options).await?;
    if db.get_database_backend() == DbBackend::Postgres {
        // At a stricter level, the transaction would not see what was done while it waited.
        let settings = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0";
        transaction.execute_unprepared(&format!("{settings}; SELECT pg_advisory_xact_lock({LOCK})")).await?;
    }
    Ok(transaction)
}
