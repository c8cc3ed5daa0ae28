//! The connections to one database.

use std::sync::Arc;
use std::time::Duration;

use sea_orm::sqlx::pool::PoolOptions;
use sea_orm::sqlx::{Database, Pool};
use sea_orm::{DatabaseConnection, DbBackend};

use super::suspicion::Suspicion;

/// How long to wait for a connection, and for a lock.
pub const WAIT: Duration = Duration::from_secs(3);

/// Why a database is opened.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The database is created if need be, and must be fit to store boards in.
    Store,
    /// The same, but one that is in use may have any encoding. It must be migrated before it can be copied to a better one.
    Migrate,
    /// It must exist, and may be one that Parlor would not store in.
    CopyFrom,
}

/// SQLite has one writer at a time, so writes queue for one connection instead of retrying
/// against each other. On PostgreSQL the two are the same pool.
pub struct Pools {
    pub reader: DatabaseConnection,
    pub writer: DatabaseConnection,
    pub suspicion: Arc<Suspicion>,
}

pub struct PoolUse {
    pub open: u32,
    pub idle: usize,
}

impl Pools {
    pub fn in_use(&self) -> PoolUse {
        fn of<D: Database>(pool: &Pool<D>) -> PoolUse {
            PoolUse { open: pool.size(), idle: pool.num_idle() }
        }
        if self.reader.get_database_backend() == DbBackend::Postgres {
            return of(self.reader.get_postgres_connection_pool());
        }
        let reader = of(self.reader.get_sqlite_connection_pool());
        let writer = of(self.writer.get_sqlite_connection_pool());
        PoolUse { open: reader.open + writer.open, idle: reader.idle + writer.idle }
    }

    pub async fn close(&self) {
        _ = self.reader.close_by_ref().await;
        _ = self.writer.close_by_ref().await;
    }
}

pub fn pool_of<D: Database>(connections: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(connections).acquire_timeout(WAIT)
}
