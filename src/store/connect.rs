//! Opens either kind of database.

use std::time::Duration;

use sea_orm::sqlx::pool::PoolOptions;
use sea_orm::sqlx::{self, Database, Pool};
use sea_orm::{DatabaseConnection, DbBackend, DbErr};

use super::error::{Outage, driver_outage, outage_of};
use super::{migrate, postgres, sqlite};

/// For a connection, and for a lock.
pub const WAIT: Duration = Duration::from_secs(3);

pub type Failure = Box<dyn std::error::Error + Send + Sync>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// The database is created if need be, and must be fit to store boards in.
    Store,
    /// It must exist, and may be one that Parlor would not store in.
    CopyFrom,
}

/// SQLite has one writer at a time, so writes queue for one connection instead of retrying
/// against each other. On PostgreSQL the two are the same pool.
pub struct Pools {
    pub reader: DatabaseConnection,
    pub writer: DatabaseConnection,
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

/// Connects, and migrates if anything is pending. The error is one line, and never shows a password.
pub async fn open(url: &str, connections: u32, intent: Intent) -> Result<Pools, String> {
    let opened = async {
        let pools = match url.split_once(':') {
            Some(("sqlite", _)) => sqlite::open(url, connections, intent).await?,
            Some(("postgres" | "postgresql", _)) => postgres::open(url, connections, intent).await?,
            _ => return Err("a database's URL must start with sqlite:// or postgres://".into()),
        };
        migrate::bring_up_to_date(&pools.writer, intent).await?;
        Ok(pools)
    };
    opened.await.map_err(|cause| format!("cannot open the database{}: {}", location(url), explain(&cause)))
}

/// In one line, naming a full disk or a read-only database as that.
pub fn explain(failure: &Failure) -> String {
    let of_the_driver = || driver_outage(failure.downcast_ref::<sqlx::Error>()?);
    let meaning = match failure.downcast_ref::<DbErr>().and_then(outage_of).or_else(of_the_driver) {
        Some(Outage::DiskFull) => "its disk is full, or failing: ",
        Some(Outage::ReadOnly) => "it is read-only: ",
        Some(Outage::Away) | None => "",
    };
    format!("{meaning}{failure}").replace('\n', " ")
}

/// The part of a URL that cannot be a secret, even if the password was not escaped.
fn location(url: &str) -> String {
    let (before_query, query) = url.split_once('?').unwrap_or((url, ""));
    let place = match before_query.rsplit_once('@') {
        _ if query.contains('@') => None,
        Some((_, host)) => Some(host),
        None => before_query.strip_prefix("sqlite://"),
    };
    place.filter(|place| !place.is_empty()).map(|place| format!(" at {place}")).unwrap_or_default()
}

pub fn pool_of<D: Database>(connections: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(connections).acquire_timeout(WAIT)
}

#[cfg(test)]
mod tests {
    use super::location;

    #[test]
    fn no_spelling_of_a_password_is_shown() {
        assert_eq!(location("postgres://ada:se@cr/et@db:5432/parlor?sslmode=require"), " at db:5432/parlor");
        assert_eq!(location("sqlite://data/parlor.db"), " at data/parlor.db");
        for url in ["postgres://ada:se?cret@db/x", "postgres://db/x?password=se@cret", "postgres://ada:secret"] {
            assert_eq!(location(url), "");
        }
    }
}
