//! Brings a database's schema up to date.
//!
//! What is pending is read from the `boards` table itself. So a database that is up to date is only
//! read, by any role that may use that table, and other programs' rows in `seaql_migrations` do no harm.

use parlor_migration::{Migrator, MigratorTrait};
use sea_orm::sea_query::{OnConflict, Query};
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DatabaseTransaction, DbBackend, DbErr, SqliteTransactionMode, Statement,
    TransactionOptions, TransactionTrait,
};
use sea_orm_migration::SchemaManager;

use super::error::Failure;
use super::pools::Purpose;

/// For each migration in order, a column that it adds.
const ADDED_COLUMNS: [&str; 2] = ["mine_positions", "revision"];

pub async fn bring_up_to_date(db: &DatabaseConnection, purpose: Purpose) -> Result<(), Failure> {
    let reading = db.begin().await?;
    let applied = applied(&reading).await?;
    reading.commit().await?;
    if applied == ADDED_COLUMNS.len() {
        return Ok(());
    }
    if applied == 0 && purpose == Purpose::CopyFrom {
        return Err("it has no table of boards; is DATABASE_URL right?".into());
    }
    let transaction = begin_alone(db).await?;
    apply_pending(&transaction).await.map_err(|error| match super::error::outage_of(&error) {
        Some(_) => Failure::from(error),
        None => format!("it needs a migration, which failed; run parlor migrate as its owner: {error}").into(),
    })?;
    Ok(transaction.commit().await?)
}

/// A transaction with no time limit. Replicas that ask for one together take turns.
pub async fn begin_alone(db: &DatabaseConnection) -> Result<DatabaseTransaction, DbErr> {
    const LOCK: i64 = i64::from_be_bytes(*b"\0\0parlor");
    let options =
        TransactionOptions { sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate), ..Default::default() };
    let transaction = db.begin_with_options(options).await?;
    if db.get_database_backend() == DbBackend::Postgres {
        // At a stricter level, the transaction would not see what was done while it waited.
        let settings = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL statement_timeout = 0";
        transaction.execute_unprepared(&format!("{settings}; SELECT pg_advisory_xact_lock({LOCK})")).await?;
    }
    Ok(transaction)
}

/// How many migrations have been applied.
async fn applied(db: &DatabaseTransaction) -> Result<usize, DbErr> {
    let backend = db.get_database_backend();
    let query = match backend {
        DbBackend::Postgres => "SELECT attname::text FROM pg_attribute WHERE attrelid = to_regclass('boards')",
        _ => "SELECT name FROM pragma_table_info('boards')",
    };
    let rows = db.query_all_raw(Statement::from_string(backend, query)).await?;
    let columns = rows.iter().map(|row| row.try_get_by_index(0)).collect::<Result<Vec<String>, _>>()?;
    Ok(ADDED_COLUMNS.iter().take_while(|added| columns.iter().any(|column| column == *added)).count())
}

async fn apply_pending(db: &DatabaseTransaction) -> Result<(), DbErr> {
    for (index, migration) in Migrator::migrations().iter().enumerate().skip(applied(db).await?) {
        migration.up(&SchemaManager::new(db)).await?;
        // The first release starts only if `seaql_migrations` has its own migration and no other.
        if index == 0 {
            record(db, migration.name()).await?;
        }
    }
    Ok(())
}

async fn record(db: &DatabaseTransaction, name: &str) -> Result<(), DbErr> {
    Migrator::install(db).await?;
    let mut insert = Query::insert();
    insert.into_table(Migrator::migration_table_name()).columns(["version", "applied_at"]);
    insert
        .values([name.into(), chrono::Utc::now().timestamp().into()])
        .map_err(|error| DbErr::Custom(error.to_string()))?;
    // The row is still there if the table was dropped by hand.
    insert.on_conflict(OnConflict::column("version").do_nothing().to_owned());
    db.execute(&insert).await?;
    Ok(())
}
