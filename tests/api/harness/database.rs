use std::path::Path;

use sea_orm::{ConnectionTrait, DatabaseConnection, Statement};
use tempfile::TempDir;

const POSTGRES_VARIABLE: &str = "PARLOR_TEST_POSTGRES_URL";

/// An empty database: PostgreSQL when `PARLOR_TEST_POSTGRES_URL` names a server, else SQLite.
pub struct Database {
    pub url: String,
    _folder: Option<TempDir>,
    /// The server's URL, and the name of the database made on it.
    postgres: Option<(String, String)>,
}

impl Database {
    pub fn fresh() -> Self {
        if std::env::var_os(POSTGRES_VARIABLE).is_some() { Self::postgres("") } else { Self::sqlite() }
    }

    pub fn sqlite() -> Self {
        let folder = TempDir::new().unwrap();
        Self { url: format!("sqlite://{}/parlor.db", folder.path().display()), _folder: Some(folder), postgres: None }
    }

    /// `options` are those of `CREATE DATABASE`.
    pub fn postgres(options: &str) -> Self {
        let server = std::env::var(POSTGRES_VARIABLE).expect("this test needs a PostgreSQL server");
        let name = format!("parlor_test_{:x}", rand::random::<u64>());
        connected(&server, async |db| {
            db.execute_unprepared(&format!("CREATE DATABASE {name} {options}")).await.unwrap()
        });
        let mut url = url::Url::parse(&server).unwrap();
        url.set_path(&name);
        Self { url: url.into(), _folder: None, postgres: Some((server, name)) }
    }

    pub fn sqlite_file(&self) -> &Path {
        Path::new(self.url.strip_prefix("sqlite://").unwrap())
    }

    pub fn is_postgres(&self) -> bool {
        self.postgres.is_some()
    }

    pub fn connected<T>(&self, work: impl AsyncFnOnce(&DatabaseConnection) -> T) -> T {
        connected(&if self.is_postgres() { self.url.clone() } else { format!("{}?mode=rwc", self.url) }, work)
    }

    pub fn execute(&self, sql: &str) {
        self.connected(async |db| db.execute_unprepared(sql).await.unwrap());
    }

    /// Loads the dump of a release, and gives the boards that it holds.
    pub fn restore(&self, release: &str) -> Vec<serde_json::Value> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/api/dumps").join(release);
        let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
        self.execute(&read(if self.is_postgres() { "postgres.sql" } else { "sqlite.sql" }));
        serde_json::from_str(&read("boards.json")).unwrap()
    }

    /// Adds copies of a row, for which `n` counts from 1. `changed` gives some columns new values, and `kept` lists the rest.
    pub fn multiply(&self, table: &str, row: &str, copies: u32, kept: &str, changed: &[(&str, &str)]) {
        let (names, values): (Vec<&str>, Vec<&str>) = changed.iter().copied().unzip();
        let [names, values] = [names, values].map(|list| list.join(", "));
        self.execute(&format!(
            "WITH RECURSIVE numbers(n) AS (SELECT CAST(1 AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n < {copies})
             INSERT INTO {table} ({kept}, {names}) SELECT {kept}, {values} FROM {table}, numbers WHERE {row}"
        ));
    }

    /// The first column of the first row.
    pub fn value<T: sea_orm::TryGetable>(&self, sql: &str) -> T {
        self.connected(async |db| {
            let row = db.query_one_raw(Statement::from_string(db.get_database_backend(), sql)).await;
            row.unwrap().unwrap().try_get_by_index(0).unwrap()
        })
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some((server, name)) = &self.postgres {
            connected(server, async |db| {
                _ = db.execute_unprepared(&format!("DROP DATABASE {name} WITH (FORCE)")).await
            });
        }
    }
}

fn connected<T>(url: &str, work: impl AsyncFnOnce(&DatabaseConnection) -> T) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        let db = sea_orm::Database::connect(url).await.unwrap();
        let outcome = work(&db).await;
        db.close().await.unwrap();
        outcome
    })
}
