//! Connects to SQLite, and keeps its files private.

mod upkeep;

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use sea_orm::DatabaseConnection;
use sea_orm::sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sea_orm::sqlx::{ConnectOptions, Executor, Sqlite, SqlitePool};

pub use self::upkeep::Upkeep;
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
    if purpose != Purpose::CopyFrom {
        options = options.create_if_missing(true).journal_mode(SqliteJournalMode::Wal);
    }
    // A copy never writes its source, and streams rows of megabytes.
    if purpose == Purpose::CopyFrom {
        options = options.read_only(true).row_buffer_size(2);
    }
    if purpose != Purpose::CopyFrom && !is_in_memory(url) {
        make_private(options.get_filename())?;
    }
    // Never closed, since a database in memory lives only as long as its connection.
    let writer = pool_of::<Sqlite>(1).idle_timeout(None).max_lifetime(None).test_before_acquire(false);
    let writer = writer.connect_with(options.clone()).await?;
    if purpose != Purpose::CopyFrom {
        check_writable(&writer).await?;
    }
    let writer = DatabaseConnection::from(writer);
    if is_in_memory(url) {
        return Ok(Pools { reader: writer.clone(), writer, suspicion: Arc::default() });
    }
    let reader = pool_of::<Sqlite>(connections).test_before_acquire(false).connect_lazy_with(options);
    Ok(Pools { reader: reader.into(), writer, suspicion: Arc::default() })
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

/// Creates the file for its owner alone, and closes existing files that every user could read.
/// SQLite gives the files that it makes beside the database the same permissions.
#[cfg(unix)]
fn make_private(database: &Path) -> io::Result<()> {
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
    const OWNER_ONLY: u32 = 0o600;
    const OWNERS_BITS: u32 = 0o700;
    const OTHERS_BITS: u32 = 0o007;

    // `file:` starts a URI, which only SQLite can resolve. Its plain form is a path.
    let database = database.to_str().and_then(|name| name.strip_prefix("file:")).map_or(database, Path::new);
    match OpenOptions::new().write(true).create_new(true).mode(OWNER_ONLY).open(database) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
        _ => {}
    }
    for ending in ["", "-wal", "-shm"] {
        let mut file = database.as_os_str().to_owned();
        file.push(ending);
        let Ok(metadata) = fs::metadata(&file) else { continue };
        let mode = metadata.permissions().mode();
        if metadata.is_file()
            && mode & OTHERS_BITS != 0
            && let Err(error) = fs::set_permissions(&file, PermissionsExt::from_mode(mode & OWNERS_BITS))
        {
            tracing::warn!("every user can read {}, and only its owner can change that: {error}", file.display());
        }
    }
    Ok(())
}

#[cfg(not(unix))]
fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}
