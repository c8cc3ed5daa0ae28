//! How statements reach the database: with a deadline, and in as few round trips as is safe.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, SubsecRound, Utc};
use sea_orm::sea_query::{Expr, ExprTrait, PostgresQueryBuilder, SelectStatement};
use sea_orm::sqlx::{AssertSqlSafe, Executor};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, EntityTrait, FromQueryResult, QueryFilter,
    QueryOrder, QueryResult, RuntimeErr, Select, SqliteTransactionMode, StatementBuilder, TransactionOptions,
    TransactionTrait, Value,
};
use tokio::runtime::Handle;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use super::error::{Outage, StoreError, outage_of};
use super::pools::Pools;
use super::postgres;
use super::sqlite::Upkeep;

/// A database that takes longer is taken to be down.
pub const LONGEST_WAIT: Duration = Duration::from_secs(4);

/// So that large reads never take every connection.
const LARGE_READS_AT_ONCE: usize = 2;

/// Work that has met a lock waits here and not in the database, where it would hold a connection. So many try at once.
const RETRIES_AT_ONCE: usize = 2;
const PAUSE_BEFORE_RETRY: Duration = Duration::from_millis(20);

/// A retry needs this long to meet the lock again, and to say so.
const SHORTEST_RETRY: Duration = Duration::from_millis(300);

/// PostgreSQL keeps no more than microseconds.
pub fn now() -> DateTime<Utc> {
    Utc::now().trunc_subsecs(6)
}

pub struct Database {
    pub pools: Pools,
    pub upkeep: Option<Upkeep>,
    runtime: Handle,
    large_reads: Semaphore,
    retries: Semaphore,
}

impl Database {
    pub fn new(pools: Pools, upkeep: Option<Upkeep>) -> Self {
        let [large_reads, retries] = [LARGE_READS_AT_ONCE, RETRIES_AT_ONCE].map(Semaphore::new);
        Self { pools, upkeep, runtime: Handle::current(), large_reads, retries }
    }

    fn is_postgres(&self) -> bool {
        self.pools.reader.get_database_backend() == DbBackend::Postgres
    }

    /// Runs `work`, and runs it again for as long as it meets a lock and there is time.
    pub async fn run<T, F>(self: &Arc<Self>, work: impl Fn(Arc<Self>) -> F) -> Result<T, StoreError>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, DbErr>> + Send + 'static,
    {
        self.run_until(Instant::now() + LONGEST_WAIT, work).await
    }

    pub async fn run_until<T, F>(
        self: &Arc<Self>,
        deadline: Instant,
        work: impl Fn(Arc<Self>) -> F,
    ) -> Result<T, StoreError>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, DbErr>> + Send + 'static,
    {
        let last_start = deadline - SHORTEST_RETRY;
        let mut outcome = self.spawn(deadline, work(self.clone())).await;
        while matches!(outcome, Err(StoreError::Unavailable(Outage::Locked, _))) && Instant::now() < last_start {
            tokio::time::sleep(PAUSE_BEFORE_RETRY).await;
            let Ok(_turn) = timeout_at(last_start, self.retries.acquire()).await else { break };
            outcome = self.spawn(deadline, work(self.clone())).await;
        }
        outcome
    }

    /// Runs `work` as a task of the runtime that opened the database. So a caller who disconnects never cuts a
    /// statement short, and no connection belongs to one HTTP worker.
    async fn spawn<T: Send + 'static>(
        self: &Arc<Self>,
        deadline: Instant,
        work: impl Future<Output = Result<T, DbErr>> + Send + 'static,
    ) -> Result<T, StoreError> {
        let database = self.clone();
        let task = self.runtime.spawn(async move { database.until(deadline, work).await });
        task.await.map_err(|failure| StoreError::Internal(failure.to_string()))?
    }

    pub async fn until<T>(
        &self,
        mut deadline: Instant,
        work: impl Future<Output = Result<T, DbErr>>,
    ) -> Result<T, StoreError> {
        let mut work = pin!(work);
        let outcome = loop {
            if let Ok(outcome) = timeout_at(deadline, &mut work).await {
                break outcome.map_err(StoreError::from);
            }
            // The time that a rebuild of SQLite's file takes is no sign of an outage.
            if let Some(upkeep) = &self.upkeep {
                deadline = upkeep.end_of_last_rebuild().await + LONGEST_WAIT;
            }
            if deadline <= Instant::now() {
                break Err(StoreError::Unavailable(Outage::Unreachable, "the database did not answer in time".into()));
            }
        };
        // This is before `work` is dropped, which gives its connection back to the pool.
        if matches!(outcome, Err(StoreError::Unavailable(outage, _)) if outage != Outage::Locked) {
            self.pools.suspicion.raise();
        }
        outcome
    }

    /// A connection may have died while it was idle. The second try gets one that has been checked.
    async fn twice_if_cut_off<T, F>(&self, harmless_work: impl Fn() -> F) -> Result<T, DbErr>
    where
        F: Future<Output = Result<T, DbErr>>,
    {
        match harmless_work().await {
            Err(error) if self.is_postgres() && outage_of(&error) == Some(Outage::Unreachable) => {
                self.pools.suspicion.raise();
                harmless_work().await
            }
            outcome => outcome,
        }
    }

    /// Every write is in a transaction. Without one, SQLite would return a new id before it knows that the commit succeeds.
    pub async fn begin_writing(&self) -> Result<DatabaseTransaction, DbErr> {
        if let Some(upkeep) = &self.upkeep {
            upkeep.make_way().await;
        }
        // SQLite would refuse to let a transaction write, if another process had written since it began to read.
        let immediate = || TransactionOptions {
            sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate),
            ..Default::default()
        };
        let transaction = self.twice_if_cut_off(|| self.pools.writer.begin_with_options(immediate())).await?;
        if self.is_postgres() {
            transaction.execute_unprepared(postgres::TRANSACTION_SETTINGS).await?;
        }
        Ok(transaction)
    }

    /// Commits one statement, and returns how many rows it changed.
    pub async fn write(
        self: &Arc<Self>,
        statement: impl StatementBuilder + Clone + Send + 'static,
    ) -> Result<u64, StoreError> {
        let write = |database: Arc<Self>| {
            let statement = statement.clone();
            async move {
                let transaction = database.begin_writing().await?;
                let outcome = transaction.execute(&statement).await?;
                transaction.commit().await?;
                Ok(outcome.rows_affected())
            }
        };
        self.run(write).await
    }

    pub async fn read<Row: FromQueryResult + Send + 'static>(
        self: &Arc<Self>,
        select: SelectStatement,
    ) -> Result<Vec<Row>, StoreError> {
        parse(&self.rows(select).await?).map_err(StoreError::from)
    }

    /// For a statement with one column, of ids or of a count.
    pub async fn read_numbers(self: &Arc<Self>, select: SelectStatement) -> Result<Vec<i64>, StoreError> {
        let rows = self.rows(select).await?;
        Ok(rows.iter().map(|row| row.try_get_by_index(0)).collect::<Result<_, _>>()?)
    }

    async fn rows(self: &Arc<Self>, select: SelectStatement) -> Result<Vec<QueryResult>, StoreError> {
        let select = Arc::new(select);
        let fetch = |database: Arc<Self>| {
            let select = select.clone();
            async move { database.fetch_rows(&select).await }
        };
        self.run(fetch).await
    }

    pub async fn read_large<Row: FromQueryResult + Send + 'static>(
        self: &Arc<Self>,
        select: SelectStatement,
    ) -> Result<Vec<Row>, StoreError> {
        let fetch = |database: Arc<Self>| {
            let select = select.clone();
            async move {
                let _turn = database.large_reads.acquire().await;
                parse(&database.fetch_with_parameters(&select).await?)
            }
        };
        self.run(fetch).await
    }

    /// For a chore's look at the tables, which should not make an idle SQLite open another connection.
    pub async fn has_rows_quietly(&self, select: &SelectStatement) -> Result<bool, DbErr> {
        let rows =
            if self.is_postgres() { self.fetch_rows(select).await } else { self.pools.writer.query_all(select).await };
        Ok(!rows?.is_empty())
    }

    pub async fn fetch<Row: FromQueryResult>(&self, select: &SelectStatement) -> Result<Vec<Row>, DbErr> {
        parse(&self.fetch_rows(select).await?)
    }

    /// On PostgreSQL, a statement that holds nothing but numbers is sent as text, in one round trip.
    /// A caller's text is always sent as a parameter, which takes several.
    async fn fetch_rows(&self, select: &SelectStatement) -> Result<Vec<QueryResult>, DbErr> {
        let is_number = |value: &Value| matches!(value, Value::Int(_) | Value::BigInt(_) | Value::BigUnsigned(_));
        if !self.is_postgres() || !select.build(PostgresQueryBuilder).1.iter().all(is_number) {
            return self.fetch_with_parameters(select).await;
        }
        let sql = format!("{}; {}", postgres::READ_SETTINGS, select.to_string(PostgresQueryBuilder));
        let send = || async {
            let rows = self.pools.reader.get_postgres_connection_pool().fetch_all(AssertSqlSafe(sql.as_str())).await;
            rows.map_err(|error| DbErr::Query(RuntimeErr::SqlxError(error.into())))
        };
        let rows = self.twice_if_cut_off(send).await?;
        Ok(rows.into_iter().map(QueryResult::from).collect())
    }

    /// Outside a transaction, a pooler could send a statement and its parameters to different sessions.
    async fn fetch_with_parameters(&self, select: &SelectStatement) -> Result<Vec<QueryResult>, DbErr> {
        if !self.is_postgres() {
            return self.pools.reader.query_all(select).await;
        }
        let transaction = self.begin_writing().await?;
        let rows = transaction.query_all(select).await?;
        transaction.commit().await?;
        Ok(rows)
    }

    /// Orders by falling id the rows whose `key` has this value, for an index on the key and the id.
    pub fn newest_with<E: EntityTrait>(
        &self,
        key: E::Column,
        value: impl Into<Value>,
        id: E::Column,
        below: i64,
    ) -> Select<E> {
        let value = value.into();
        if !self.is_postgres() {
            return E::find().filter(key.eq(value)).filter(id.lt(below)).order_by_desc(id);
        }
        // Asked for an equal value, PostgreSQL may walk all rows by id to find an old one. As a range in the order of
        // the index, the query suits that index and no other. SQLite would walk such a range from its start.
        let columns = Expr::tuple([Expr::col(key.as_column_ref()), Expr::col(id.as_column_ref())]);
        let is_before = columns.lt(Expr::tuple([Expr::value(value.clone()), Expr::value(below)]));
        E::find().filter(key.gte(value)).filter(is_before).order_by_desc(key).order_by_desc(id)
    }
}

pub fn parse<Row: FromQueryResult>(rows: &[QueryResult]) -> Result<Vec<Row>, DbErr> {
    rows.iter().map(|row| Row::from_query_result(row, "")).collect()
}
