//! Tells a database that is away from one that is not as Parlor expects.

use sea_orm::sqlx::error::DatabaseError;
use sea_orm::sqlx::sqlite::SqliteError;
use sea_orm::{DbErr, RuntimeErr, sqlx};

/// Each carries its cause, for the log.
#[derive(Debug)]
pub enum StoreError {
    /// Trying again may help.
    Unavailable(String),
    /// It will not: a statement was refused, or a row is not what this release would have written.
    Internal(String),
}

/// SQLite's primary result codes: PERM, BUSY, LOCKED, NOMEM, READONLY, INTERRUPT, IOERR, FULL,
/// CANTOPEN and PROTOCOL.
const PASSING_SQLITE_CODES: [u32; 10] = [3, 5, 6, 7, 8, 9, 10, 13, 14, 15];

/// Starts of PostgreSQL's SQLSTATEs: connection, read-only, authorization, no such database,
/// rollback, resources, lock not available, shutdown or cancellation, and system errors.
const PASSING_SQLSTATES: [&str; 9] = ["08", "25006", "28", "3D", "40", "53", "55P03", "57", "58"];

impl From<DbErr> for StoreError {
    fn from(error: DbErr) -> Self {
        let may_pass = match &error {
            DbErr::ConnectionAcquire(_) | DbErr::Conn(_) => true,
            DbErr::Exec(RuntimeErr::SqlxError(cause)) | DbErr::Query(RuntimeErr::SqlxError(cause)) => may_pass(cause),
            _ => false,
        };
        if may_pass { Self::Unavailable(error.to_string()) } else { Self::Internal(error.to_string()) }
    }
}

fn may_pass(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Database(refusal) => refusal_may_pass(refusal.as_ref()),
        sqlx::Error::ColumnDecode { .. } | sqlx::Error::ColumnNotFound(_) | sqlx::Error::Decode(_) => false,
        _ => true,
    }
}

fn refusal_may_pass(refusal: &dyn DatabaseError) -> bool {
    let code = refusal.code().unwrap_or_default();
    if refusal.try_downcast_ref::<SqliteError>().is_some() {
        // The low byte of an extended code is its primary code.
        return code.parse::<u32>().is_ok_and(|extended| PASSING_SQLITE_CODES.contains(&(extended & 0xff)));
    }
    PASSING_SQLSTATES.iter().any(|start| code.starts_with(start))
}
