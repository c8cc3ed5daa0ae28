//! Why a database cannot be opened, and why a query failed.

use std::io;

use sea_orm::sqlx::sqlite::SqliteError;
use sea_orm::{DbErr, RuntimeErr, SqlErr, sqlx};
use thiserror::Error;

/// Why a database cannot be opened, migrated or copied. No message shows a password.
#[derive(Debug, Error)]
pub enum SetupError {
    #[error("a database's URL must start with sqlite:// or postgres://")]
    UnknownScheme,
    #[error("its URL is not valid: {0}")]
    InvalidUrl(#[from] url::ParseError),
    #[error("{0} in its URL is not a parameter; TLS is set by sslmode and sslrootcert")]
    MisspeltParameter(String),
    #[error("{setting} is not supported; {remedy}")]
    Unsupported { setting: &'static str, remedy: &'static str },
    #[error("several hosts are not supported; name one, which leads to the primary, such as a proxy's")]
    SeveralHosts,
    #[error("sslmode must be one of disable, allow, prefer, require, verify-ca and verify-full")]
    UnknownSslMode,
    #[error("{setting} needs {need}")]
    Incomplete { setting: &'static str, need: &'static str },
    #[error("{remedy} ({cause})")]
    Certificate { remedy: &'static str, cause: sqlx::Error },
    #[error("it did not answer")]
    Timeout,
    #[error(
        "its encoding is {0}, not UTF-8; create a database with ENCODING 'UTF8', and move any boards there with parlor copy"
    )]
    Encoding(String),

    #[error("the URL names no file; write one like sqlite://parlor.db")]
    NoFile,
    #[error("its file cannot be created: {0}")]
    File(#[from] io::Error),

    #[error("a later release of Parlor has migrated it to {0}; run that release, or restore a backup")]
    LaterRelease(String),
    #[error("it needs a migration, which failed; run parlor migrate as its owner, and grant this role its tables: {0}")]
    Migration(DbErr),

    #[error("it has no table of boards; is DATABASE_URL right?")]
    NotParlors,
    #[error("an earlier release made it; back it up, run parlor migrate on it, and copy it then")]
    Outdated,
    #[error("the other database is in memory, and would be gone when the copy ends")]
    TargetInMemory,
    #[error("the other database already has boards or games")]
    TargetInUse,

    #[error("{prefix}{0}", prefix = prefix(outage_of(.0)))]
    Database(#[from] DbErr),
    #[error("{prefix}{0}", prefix = prefix(driver_outage(.0)))]
    Driver(#[from] sqlx::Error),
}

/// The database's own words for these two are hard to recognise.
fn prefix(outage: Option<Outage>) -> &'static str {
    match outage {
        Some(Outage::DiskFull) => "its disk is full, or failing: ",
        Some(Outage::ReadOnly) => "it is read-only: ",
        Some(Outage::Unreachable | Outage::Locked) | None => "",
    }
}

/// Why a query failed. The message is for the log, not for callers.
#[derive(Clone, Debug, Error)]
pub enum StoreError {
    /// Trying again may help.
    #[error("{1}")]
    Unavailable(Outage, String),
    /// Nothing was written. Reading again shows what has happened.
    #[error("a row that the write depends on has been changed or deleted since it was read")]
    Stale,
    /// A value that must be unique is taken.
    #[error("{0}")]
    Duplicate(String),
    /// A statement was refused, or a row is not what this release would have written.
    #[error("{0}")]
    Internal(String),
}

/// Why the database is not available, in words for callers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Outage {
    #[error("the database is not available; try again shortly")]
    Unreachable,
    #[error("the database has no space to write in: its disk is full, or failing")]
    DiskFull,
    #[error("the database is read-only for now; try again shortly")]
    ReadOnly,
    /// Another transaction has a lock that this one needs, so this one was undone.
    #[error("the database is busy; try again shortly")]
    Locked,
}

impl From<DbErr> for StoreError {
    fn from(error: DbErr) -> Self {
        match (outage_of(&error), error.sql_err()) {
            (Some(outage), _) => Self::Unavailable(outage, error.to_string()),
            (_, Some(SqlErr::UniqueConstraintViolation(_))) => Self::Duplicate(error.to_string()),
            (_, Some(SqlErr::ForeignKeyConstraintViolation(_))) => Self::Stale,
            _ if matches!(error, DbErr::RecordNotUpdated) => Self::Stale,
            _ => Self::Internal(error.to_string()),
        }
    }
}

/// Gives `None` for a write that was stale.
pub(super) fn unless_stale<T>(outcome: Result<T, StoreError>) -> Result<Option<T>, StoreError> {
    match outcome {
        Err(StoreError::Stale) => Ok(None),
        outcome => outcome.map(Some),
    }
}

pub(super) fn outage_of(error: &DbErr) -> Option<Outage> {
    match error {
        DbErr::Conn(RuntimeErr::SqlxError(cause)) => driver_outage(cause).or(Some(Outage::Unreachable)),
        DbErr::ConnectionAcquire(_) | DbErr::Conn(_) => Some(Outage::Unreachable),
        DbErr::Exec(RuntimeErr::SqlxError(cause)) | DbErr::Query(RuntimeErr::SqlxError(cause)) => driver_outage(cause),
        _ => None,
    }
}

pub(super) fn driver_outage(error: &sqlx::Error) -> Option<Outage> {
    match error {
        sqlx::Error::Database(refusal) if refusal.try_downcast_ref::<SqliteError>().is_some() => {
            sqlite_outage(refusal.code()?.parse().ok()?)
        }
        sqlx::Error::Database(refusal) => postgres_outage(&refusal.code()?),
        sqlx::Error::ColumnDecode { .. } | sqlx::Error::ColumnNotFound(_) | sqlx::Error::Decode(_) => None,
        _ => Some(Outage::Unreachable),
    }
}

fn sqlite_outage(extended_code: u32) -> Option<Outage> {
    const READONLY: u32 = 8;
    const FULL: u32 = 13;
    // What a quota gives, and a full disk while the write-ahead log's index grows.
    const IOERR_WRITE: u32 = 778;
    const IOERR_SHMSIZE: u32 = 4874;
    // PERM, BUSY, LOCKED, NOMEM, INTERRUPT, IOERR, CANTOPEN and PROTOCOL.
    const PASSING: [u32; 8] = [3, 5, 6, 7, 9, 10, 14, 15];

    let primary_code = extended_code & 0xff;
    match (primary_code, extended_code) {
        (FULL, _) | (_, IOERR_WRITE | IOERR_SHMSIZE) => Some(Outage::DiskFull),
        (READONLY, _) => Some(Outage::ReadOnly),
        _ => PASSING.contains(&primary_code).then_some(Outage::Unreachable),
    }
}

fn postgres_outage(sqlstate: &str) -> Option<Outage> {
    const DISK_FULL: &str = "53100";
    const READ_ONLY: &str = "25006";
    const LOCK_NOT_AVAILABLE: &str = "55P03";
    const ROLLBACK_CLASS: &str = "40";
    // Connection, idle for too long, authorization, no such database, resources,
    // shutdown or cancellation, and system errors.
    const PASSING_STARTS: [&str; 7] = ["08", "25P03", "28", "3D", "53", "57", "58"];

    match sqlstate {
        DISK_FULL => Some(Outage::DiskFull),
        READ_ONLY => Some(Outage::ReadOnly),
        _ if sqlstate == LOCK_NOT_AVAILABLE || sqlstate.starts_with(ROLLBACK_CLASS) => Some(Outage::Locked),
        _ => PASSING_STARTS.iter().any(|start| sqlstate.starts_with(start)).then_some(Outage::Unreachable),
    }
}
