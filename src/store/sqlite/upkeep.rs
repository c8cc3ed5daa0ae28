//! Keeps what was deleted out of SQLite's files.
//!
//! `secure_delete` overwrites a deleted row. But when SQLite moves rows between pages it leaves copies in the pages'
//! unused space, and only `VACUUM` removes those. Triggers count the erased names in the table `erasures`, so that the
//! need for one outlasts a kill. It runs while nothing is being written, and gives way to a write that comes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use sea_orm::DbBackend;
use sea_orm::sqlx::{self, AssertSqlSafe, Executor, SqlitePool};
use tokio::sync::RwLock;
use tokio::time::Instant;

use crate::store::pools::{Pools, WAIT};

const INTERVAL: Duration = Duration::from_secs(1);

/// Writes stand still while a checkpoint waits for readers, so it soon gives up until the next time.
const CHECKPOINT_WAIT: Duration = Duration::from_millis(100);

/// The end of a `VACUUM` cannot give way, and takes longer for a larger file. So that waits for a longer quiet.
const QUIET_TIME: Duration = Duration::from_secs(2);
const BYTES_PER_QUIET_TIME: f64 = 100e6;

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(60);

/// SQLite's instructions between two looks at whether a write is waiting.
const INSTRUCTIONS_PER_LOOK: i32 = 1000;

#[derive(Clone)]
pub struct Upkeep {
    writer: SqlitePool,
    /// A write has begun, or waits to, since this was last cleared.
    is_busy: Arc<AtomicBool>,
    /// When the last rebuild ended. A rebuild holds the lock.
    rebuilt_at: Arc<RwLock<Instant>>,
}

impl Upkeep {
    /// Returns `None` unless the database is an SQLite file.
    pub fn start_for(url: &str, pools: &Pools) -> Option<Self> {
        if pools.writer.get_database_backend() != DbBackend::Sqlite || super::is_in_memory(url) {
            return None;
        }
        let upkeep = Self {
            writer: pools.writer.get_sqlite_connection_pool().clone(),
            is_busy: Arc::default(),
            rebuilt_at: Arc::new(RwLock::new(Instant::now())),
        };
        tokio::spawn(upkeep.clone().run());
        Some(upkeep)
    }

    /// Call it before each write. It interrupts a rebuild, and waits for one that can no longer be interrupted.
    pub async fn make_way(&self) {
        self.is_busy.store(true, Relaxed);
        self.end_of_last_rebuild().await;
    }

    /// It waits for a rebuild that is going on.
    pub async fn end_of_last_rebuild(&self) -> Instant {
        *self.rebuilt_at.read().await
    }

    async fn run(self) {
        let mut quiet_since = Instant::now();
        let mut last_version = None;
        while !self.writer.is_closed() {
            tokio::time::sleep(INTERVAL).await;
            self.checkpoint().await;
            let Ok((version, bytes)) = self.version_and_size().await else { continue };
            let has_another_written = last_version.replace(version).is_some_and(|last| last != version);
            if self.is_busy.swap(false, Relaxed) || has_another_written {
                quiet_since = Instant::now();
            }
            let wanted = QUIET_TIME.mul_f64((bytes as f64 / BYTES_PER_QUIET_TIME).max(1.0));
            if quiet_since.elapsed() >= wanted
                && let Err(error) = self.scrub(None).await
                && !self.is_busy.load(Relaxed)
            {
                tracing::warn!("deleted names may still be in the SQLite file, since VACUUM failed: {error}");
                quiet_since = Instant::now() + PAUSE_AFTER_FAILURE;
            }
        }
    }

    /// The version changes whenever another process commits.
    async fn version_and_size(&self) -> Result<(i64, i64), sqlx::Error> {
        let query =
            "SELECT data_version, page_count * page_size FROM pragma_data_version, pragma_page_count, pragma_page_size";
        sqlx::query_as(query).fetch_one(&self.writer).await
    }

    /// For the end of the process. What is not done by `deadline` is done after the next start.
    pub async fn finish(&self, deadline: Instant) {
        self.is_busy.store(false, Relaxed);
        _ = self.scrub(Some(deadline)).await;
    }

    /// Rebuilds the file, if any name or email has been erased since the last time.
    async fn scrub(&self, deadline: Option<Instant>) -> Result<(), sqlx::Error> {
        let pending: i64 = sqlx::query_scalar("SELECT pending FROM erasures").fetch_one(&self.writer).await?;
        if pending == 0 {
            return Ok(());
        }
        let mut rebuilt_at = self.rebuilt_at.write().await;
        let outcome = self.rebuild(pending, deadline).await;
        self.checkpoint().await;
        *rebuilt_at = Instant::now();
        outcome
    }

    async fn rebuild(&self, pending: i64, deadline: Option<Instant>) -> Result<(), sqlx::Error> {
        let mut connection = self.writer.acquire().await?;
        let is_busy = self.is_busy.clone();
        let may_go_on = move || !is_busy.load(Relaxed) && deadline.is_none_or(|deadline| Instant::now() < deadline);
        connection.lock_handle().await?.set_progress_handler(INSTRUCTIONS_PER_LOOK, may_go_on);
        let rebuilt = connection.execute("VACUUM").await;
        connection.lock_handle().await?.remove_progress_handler();
        rebuilt?;
        // If another process has erased more meanwhile, the count stays for the next time.
        connection.execute(sqlx::query("UPDATE erasures SET pending = 0 WHERE pending = ?").bind(pending)).await?;
        Ok(())
    }

    /// Moves the write-ahead log into the main file and empties it. So what was deleted does not linger
    /// in the log, and the main file alone is a whole backup whenever Parlor is idle.
    async fn checkpoint(&self) {
        let [brief, usual] = [CHECKPOINT_WAIT, WAIT].map(|wait| wait.as_millis());
        let sql =
            format!("PRAGMA busy_timeout = {brief}; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = {usual}");
        if self.writer.execute(AssertSqlSafe(sql)).await.is_err() {
            // The statements after the one that failed have not run.
            _ = self.writer.execute(AssertSqlSafe(format!("PRAGMA busy_timeout = {usual}"))).await;
        }
    }
}
