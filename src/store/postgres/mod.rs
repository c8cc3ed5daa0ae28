//! Connects to PostgreSQL, directly or through a pooler such as PgBouncer.
//!
//! A pooler may give each transaction another session. So Parlor sets nothing for a session, keeps no
//! prepared statements, and runs every statement in a transaction with that transaction's own settings.

mod tls;
mod url;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use sea_orm::DatabaseConnection;
use sea_orm::sqlx::pool::PoolConnectionMetadata;
use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};
use sea_orm::sqlx::{self, ConnectOptions, Connection, Executor, PgConnection, PgPool, Postgres, Row};

pub use self::tls::SYSTEM_AUTHORITIES;
use self::url::PostgresUrl;
use super::error::SetupError;
use super::pools::{Pools, Purpose, WAIT, pool_of};
use super::suspicion::Suspicion;

/// The isolation level is stated since a stricter default would make requests that race fail. The server gives up on a
/// statement soon after Parlor has. It gives up on a lock at once, since a whole batch waits with it, and Parlor tries
/// again. And it ends the transaction of a replica that has frozen, before those that need its locks run out of time.
pub const TRANSACTION_SETTINGS: &str = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; \
    SET LOCAL statement_timeout = '5s'; SET LOCAL lock_timeout = '100ms'; \
    SET LOCAL idle_in_transaction_session_timeout = '3s'";

/// Statements that are sent as one text are one transaction. Their rows come as text too.
pub const READ_SETTINGS: &str = "SET LOCAL statement_timeout = '5s'; SET LOCAL bytea_output = hex";

/// While the database is read-only, each connection is tried anew this often.
const READ_ONLY_LIFETIME: Duration = Duration::from_secs(1);

/// A renewed certificate is used for new connections within this time.
const CERTIFICATE_LIFETIME: Duration = Duration::from_secs(1);

/// What to do about a certificate that rustls refuses, by the words of its refusal, which comes only as text.
const CERTIFICATE_ADVICE: [(&str, &str); 4] = [
    ("UnknownIssuer", "its certificate is from no authority that is trusted; name its authority in sslrootcert"),
    ("UnsupportedCertVersion", "its certificate is of X.509 version 1; issue it again with a subjectAltName"),
    ("CaUsedAsEndEntity", "its certificate is an authority's; issue it again with basicConstraints=CA:FALSE"),
    ("not valid for name", "its certificate needs the host's name as a subjectAltName"),
];

pub async fn open(url: &str, connections: u32, purpose: Purpose) -> Result<Pools, SetupError> {
    let options = tls::secured_options(&PostgresUrl::parse(url)?)?;
    let mut options = options.extra_float_digits(None).statement_cache_capacity(0).disable_statement_logging();
    // A pool retries in silence and then reports only a timeout; one connection gives the cause.
    let mut first = connect(&options).await;
    // `allow` tries TLS once the server has refused a plain connection, which the driver does not do.
    if matches!((&first, options.get_ssl_mode()), (Err(SetupError::Driver(_)), PgSslMode::Allow)) {
        options = options.ssl_mode(PgSslMode::Prefer);
        first = connect(&options).await;
    }
    let mut first = first?;
    if purpose != Purpose::CopyFrom {
        check_encoding(&mut first, purpose).await?;
    }
    first.close().await?;

    let suspicion = Arc::<Suspicion>::default();
    let [on_acquire, on_release] = [suspicion.clone(), suspicion.clone()];
    let pool = pool_of::<Postgres>(connections)
        .test_before_acquire(false)
        .before_acquire(move |connection, history| Box::pin(is_worth_keeping(connection, history, on_acquire.clone())))
        .after_release(move |connection, _| Box::pin(still_responds(connection, on_release.is_raised())));
    let pool = pool.connect_lazy_with(options);
    tokio::spawn(reload_certificates(pool.clone()));
    let pool = DatabaseConnection::from(pool);
    Ok(Pools { reader: pool.clone(), writer: pool, suspicion })
}

async fn connect(options: &PgConnectOptions) -> Result<PgConnection, SetupError> {
    let connected = tokio::time::timeout(2 * WAIT, options.connect()).await.map_err(|_| SetupError::Timeout)?;
    connected.map_err(|cause| match CERTIFICATE_ADVICE.iter().find(|(words, _)| cause.to_string().contains(words)) {
        Some(&(_, remedy)) => SetupError::Certificate { remedy, cause },
        None => cause.into(),
    })
}

/// The driver reads the certificates' files once, and again only after a TLS option has been set.
async fn reload_certificates(pool: PgPool) {
    while !pool.is_closed() {
        tokio::time::sleep(CERTIFICATE_LIFETIME).await;
        let options = pool.connect_options();
        pool.set_connect_options(PgConnectOptions::clone(&options).ssl_mode(options.get_ssl_mode()));
    }
}

async fn check_encoding(connection: &mut PgConnection, purpose: Purpose) -> Result<(), SetupError> {
    let query = "SELECT current_setting('server_encoding'), to_regclass('boards') IS NOT NULL";
    let row = connection.fetch_one(query).await?;
    let encoding: String = row.try_get(0)?;
    let is_in_use: bool = row.try_get(1)?;
    match encoding.as_str() {
        "UTF8" => Ok(()),
        _ if is_in_use && purpose == Purpose::Migrate => Ok(()),
        // It converts nothing, so the boards that are already in it are whole.
        "SQL_ASCII" if is_in_use => {
            tracing::warn!("the database works, but {}", SetupError::Encoding(encoding));
            Ok(())
        }
        _ => Err(SetupError::Encoding(encoding)),
    }
}

/// A session that began during a failover stays read-only, or stays with the old primary.
async fn is_worth_keeping(
    connection: &mut PgConnection,
    history: PoolConnectionMetadata,
    suspicion: Arc<Suspicion>,
) -> Result<bool, sqlx::Error> {
    if !suspicion.is_raised() && !suspicion.take_sample() {
        return Ok(true);
    }
    let is_read_only = connection.fetch_one("SHOW transaction_read_only").await?.try_get::<&str, _>(0)? == "on";
    if is_read_only {
        suspicion.raise();
    }
    if !is_read_only || history.age < READ_ONLY_LIFETIME {
        return Ok(true);
    }
    // A pooler would give the session to the next connection, unless it is left in a transaction.
    connection.execute("BEGIN").await?;
    Ok(false)
}

/// A connection that hung in a query would otherwise keep its place in the pool for ever.
async fn still_responds(connection: &mut PgConnection, may_have_hung: bool) -> Result<bool, sqlx::Error> {
    if may_have_hung {
        tokio::time::timeout(WAIT, connection.ping()).await.map_err(io::Error::from)??;
    }
    Ok(true)
}
