//! Tells a database that is away from one that is not as Parlor expects.

use sea_orm::sqlx::sqlite::SqliteError;
use sea_orm::{DbErr, RuntimeErr, sqlx};

pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Each carries its cause, for the log.
#[derive(Debug)]
pub enum StoreError {
    /// Trying again may help.
    Unavailable(Outage, String),
    /// It will not: a statement was refused, or a row is not what this release would have written.
    Internal(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outage {
    Away,
    DiskFull,
    ReadOnly,
}

impl StoreError {
    pub fn into_cause(self) -> String {
        match self {
            Self::Unavailable(_, cause) | Self::Internal(cause) => cause,
        }
    }
}

impl From<DbErr> for StoreError {
    fn from(error: DbErr) -> Self {
        match outage_of(&error) {
            Some(outage) => Self::Unavailable(outage, error.to_string()),
            None => Self::Internal(error.to_string()),
        }
    }
}

pub(super) fn outage_of(error: &DbErr) -> Option<Outage> {
    match error {
        DbErr::Conn(RuntimeErr::SqlxError(cause)) => driver_outage(cause).or(Some(Outage::Away)),
        DbErr::ConnectionAcquire(_) | DbErr::Conn(_) => Some(Outage::Away),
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
        _ => Some(Outage::Away),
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
        _ => PASSING.contains(&primary_code).then_some(Outage::Away),
    }
}

fn postgres_outage(sqlstate: &str) -> Option<Outage> {
    const DISK_FULL: &str = "53100";
    const READ_ONLY: &str = "25006";
    // Connection, authorization, no such database, rollback, resources, lock not available,
    // shutdown or cancellation, and system errors.
    const PASSING_STARTS: [&str; 8] = ["08", "28", "3D", "40", "53", "55P03", "57", "58"];

    match sqlstate {
        DISK_FULL => Some(Outage::DiskFull),
        READ_ONLY => Some(Outage::ReadOnly),
        _ => PASSING_STARTS.iter().any(|start| sqlstate.starts_with(start)).then_some(Outage::Away),
    }
}
