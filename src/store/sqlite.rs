//! Connects to SQLite.

use std::str::FromStr;

use sea_orm::DatabaseConnection;
use sea_orm::sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sea_orm::sqlx::{ConnectOptions, Executor, Sqlite, SqlitePool};

use super::error::{Outage, SetupError, driver_outage};
use super::pools::{Pools, Purpose, WAIT, pool_of};

pub fn is_in_memory(url: &str) -> bool {
    url.starts_with("sqlite:") && [":memory:", "mode=memory", "vfs=memdb"].iter().any(|part| url.contains(part))
}

pub async fn open(url: &str, connections: u32, purpose: Purpose) -> Result<Pools, SetupError> {
    let mut options = SqliteConnectOptions::from_str(url)?
        .synchronous(SqliteSynchronous::Full)
        .pragma("secure_delete", "on")
        .busy_timeout(WAIT)
        .disable_statement_logging();
    // SQLite would give each connection a temporary database of its own.
    if options.get_filename().as_os_str().is_empty() && !is_in_memory(url) {
        return Err(SetupError::NoFile);
    }
    if purpose == Purpose::Store {
        options = options.create_if_missing(true).journal_mode(SqliteJournalMode::Wal);
    }
    // Never closed, since a database in memory lives only as long as its connection.
    let writer = pool_of::<Sqlite>(1).idle_timeout(None).max_lifetime(None).test_before_acquire(false);
    let writer = writer.connect_with(options.clone()).await?;
    if purpose == Purpose::Store {
        check_writable(&writer).await?;
    }
    let writer = DatabaseConnection::from(writer);
    if is_in_memory(url) {
        return Ok(Pools { reader: writer.clone(), writer });
    }
    let reader = pool_of::<Sqlite>(connections).test_before_acquire(false).connect_lazy_with(options);
    Ok(Pools { reader: reader.into(), writer })
}

/// SQLite opens a file that it may not write as read-only, in silence. So a write is tried and undone.
async fn check_writable(pool: &SqlitePool) -> Result<(), SetupError> {
    let mut transaction = pool.begin().await?;
    let written = transaction.execute("PRAGMA user_version = 0").await;
    transaction.rollback().await?;
    match written {
        Err(error) if driver_outage(&error) == Some(Outage::ReadOnly) => Err(error.into()),
        _ => Ok(()),
    }
}
