//! Opens either kind of database, and brings its schema up to date.

use std::io;
use std::str::FromStr;
use std::time::Duration;

use parlor_migration::{Migrator, MigratorTrait};
use sea_orm::sqlx::pool::PoolOptions;
use sea_orm::sqlx::postgres::PgConnectOptions;
use sea_orm::sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sea_orm::sqlx::{ConnectOptions, Connection, Database, Executor, Pool, Postgres, Sqlite};
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DbBackend, SqliteTransactionMode, TransactionOptions, TransactionTrait,
};

const WAIT: Duration = Duration::from_secs(3);

type Failure = Box<dyn std::error::Error + Send + Sync>;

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
        let [reader, writer] = [&self.reader, &self.writer].map(|pool| of(pool.get_sqlite_connection_pool()));
        PoolUse { open: reader.open + writer.open, idle: reader.idle + writer.idle }
    }

    pub async fn close(&self) {
        _ = self.reader.close_by_ref().await;
        _ = self.writer.close_by_ref().await;
    }
}

pub async fn open(url: &str, connections: u32) -> Result<Pools, String> {
    let opened = async {
        let pools = match url.split_once(':') {
            Some(("sqlite", _)) => sqlite(url, connections).await?,
            Some(("postgres" | "postgresql", _)) => postgres(url, connections).await?,
            _ => return Err("DATABASE_URL must start with sqlite:// or postgres://".into()),
        };
        migrate(&pools.writer).await.map(|()| pools)
    };
    opened.await.map_err(|cause| format!("cannot open the database{}: {cause}", location(url)).replace('\n', " "))
}

/// The part of a URL that cannot be a secret, even if the password was not escaped.
fn location(url: &str) -> String {
    let (before_query, query) = url.split_once('?').unwrap_or((url, ""));
    let place = match before_query.rsplit_once('@') {
        _ if query.contains('@') => None,
        Some((_, host)) => Some(host),
        None => before_query.strip_prefix("sqlite://"),
    };
    place.map(|place| format!(" at {place}")).unwrap_or_default()
}

fn pool_of<D: Database>(connections: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(connections).acquire_timeout(WAIT)
}

async fn sqlite(url: &str, connections: u32) -> Result<Pools, Failure> {
    let options = SqliteConnectOptions::from_str(url)?
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        .pragma("secure_delete", "on")
        .busy_timeout(WAIT)
        .disable_statement_logging();
    // Never closed, since a database in memory lives only as long as its connection.
    let writer = pool_of::<Sqlite>(1).idle_timeout(None).max_lifetime(None).test_before_acquire(false);
    let writer = DatabaseConnection::from(writer.connect_with(options.clone()).await?);
    if url.contains(":memory:") || url.contains("mode=memory") {
        return Ok(Pools { reader: writer.clone(), writer });
    }
    Ok(Pools {
        reader: pool_of::<Sqlite>(connections).test_before_acquire(false).connect_lazy_with(options).into(),
        writer,
    })
}

async fn postgres(url: &str, connections: u32) -> Result<Pools, Failure> {
    let options = PgConnectOptions::from_str(url)?.disable_statement_logging();
    // A pool retries in silence and then reports only a timeout; one connection gives the cause.
    let first = tokio::time::timeout(2 * WAIT, options.connect()).await;
    first.map_err(|_| "it did not answer")??.close().await?;
    let pool = pool_of::<Postgres>(connections)
        // So that the server gives up on a query soon after Parlor has.
        .after_connect(|connection, _| {
            Box::pin(async { connection.execute("SET statement_timeout = '5s'").await.map(drop) })
        })
        // A connection that hung in a query would otherwise keep its place in the pool for ever.
        .after_release(|connection, _| {
            Box::pin(async {
                tokio::time::timeout(WAIT, connection.ping()).await.map_err(io::Error::from)?.map(|()| true)
            })
        });
    let pool = DatabaseConnection::from(pool.connect_lazy_with(options));
    Ok(Pools { reader: pool.clone(), writer: pool })
}

/// Holds a lock throughout, so that replicas which start together migrate in turn.
async fn migrate(db: &DatabaseConnection) -> Result<(), Failure> {
    const LOCK: i64 = i64::from_be_bytes(*b"\0\0parlor");
    let options =
        TransactionOptions { sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate), ..Default::default() };
    let transaction = db.begin_with_options(options).await?;
    if db.get_database_backend() == DbBackend::Postgres {
        transaction
            .execute_unprepared(&format!("SET LOCAL statement_timeout = 0; SELECT pg_advisory_xact_lock({LOCK})"))
            .await?;
    }
    Migrator::up(&transaction, None).await?;
    Ok(transaction.commit().await?)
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
