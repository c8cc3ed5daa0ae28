//! `parlor migrate` and `parlor copy`.

use sea_orm::{ConnectionTrait, TransactionTrait};
use serde_json::json;

use crate::harness::{Database, Server, command, last_words};
use crate::{beginner, owned};

#[track_caller]
fn run(database: &Database, arguments: &[&str]) -> String {
    let output = command(&database.url).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn migrating_again_changes_nothing_and_rows_of_other_programs_do_no_harm() {
    let database = Database::fresh();
    database.execute(
        "CREATE TABLE seaql_migrations (version varchar PRIMARY KEY, applied_at bigint NOT NULL);
         INSERT INTO seaql_migrations VALUES ('m20240101_of_another_program', 1)",
    );
    run(&database, &["migrate"]);
    assert_eq!(database.value::<i64>("SELECT count(*) FROM boards"), 0);
    run(&database, &["migrate"]);
    Server::on(&database).post("/boards", &beginner()).ok();
}

#[test]
fn a_database_of_a_later_release_is_refused() {
    let database = Database::fresh();
    run(&database, &["migrate"]);
    database.execute("INSERT INTO seaql_migrations VALUES ('m9999_teleports', 1)");
    for arguments in [&[][..], &["migrate"], &["copy", "--to", &Database::sqlite().url]] {
        let words = last_words(command(&database.url).args(arguments));
        assert!(words.contains("later release") && words.contains("m9999_teleports"), "{words}");
    }
}

#[test]
fn a_copy_never_migrates_its_source_nor_a_target_that_it_refuses() {
    let [source, taken] = [Database::fresh(), Database::fresh()].map(|database| {
        database.restore("0.1");
        database
    });
    let migrations = |database: &Database| database.value::<i64>("SELECT count(*) FROM seaql_migrations");
    let refusal = |to: &str| last_words(command(&source.url).args(["copy", "--to", to]));
    assert!(refusal(&Database::fresh().url).contains("parlor migrate"));
    assert_eq!(migrations(&source), 1);

    run(&source, &["migrate"]);
    assert!(refusal(&taken.url).contains("already has boards"));
    assert!(refusal("sqlite::memory:").contains("in memory"));
    assert!(run(&source, &["copy", "--to", &Database::fresh().url]).contains("copied: 3"));
    assert_eq!(migrations(&taken), 1);
}

#[test]
fn a_copy_goes_on_while_its_source_is_being_written() {
    let source = Database::fresh();
    Server::on(&source).post("/boards", &beginner()).ok();
    source.connected(async |db| {
        let writer = db.begin().await.unwrap();
        writer.execute_unprepared("UPDATE boards SET name = 'Not yet'").await.unwrap();
        assert!(run(&source, &["copy", "--to", &Database::sqlite().url]).contains("copied: 1"));
        writer.rollback().await.unwrap();
    });
}

#[test]
fn a_copy_has_every_board_with_its_key_and_uses_no_spent_id() {
    let databases = [Database::sqlite(), Database::fresh(), Database::sqlite()];
    let create =
        |server: &Server| server.send("POST", "/boards", &[("idempotency-key", "kept")], beginner().to_string());
    let original = Server::on(&databases[0]);
    create(&original).ok();
    for _ in 0..3 {
        original.post("/boards", &owned(json!({"width": 1000, "height": 800, "mines": 700_000}))).ok();
    }
    for name in ["Zoë 盤", "Gone"] {
        original
            .post("/boards", &json!({"name": name, "email": "Zoë@example.com", "preset": "expert", "no_guess": true}))
            .ok();
    }
    original.send("DELETE", "/boards/6", &[], "").ok();

    for pair in databases.windows(2) {
        assert!(run(&pair[0], &["copy", "--to", &pair[1].url]).contains("copied: 5"));
    }
    for database in &databases[1..] {
        let copy = Server::on(database);
        for path in ["/boards", "/boards/1", "/boards/4", "/boards/5", "/boards?email=ZO%C3%8B@example.com"] {
            let [theirs, ours] = [&copy, &original].map(|server| server.get(path).ok());
            assert!(theirs.bytes == ours.bytes && theirs.header("etag") == ours.header("etag"), "{path}");
        }
        assert_eq!(create(&copy).json()["id"], 1);
        assert_eq!(copy.post("/boards", &beginner()).json()["id"], 7);
    }
}

#[test]
fn a_copy_is_all_or_nothing() {
    let [source, target] = [Database::fresh(), Database::sqlite()];
    let server = Server::on(&source);
    server.post("/boards", &beginner()).ok();
    for _ in 0..3 {
        server.post("/boards", &owned(json!({"width": 1000, "height": 1000, "mines": 999_999}))).ok();
    }
    server.post("/boards", &beginner()).ok();
    let copy = |from: &str, to: &str| last_words(command(from).args(["copy", "--to", to]));

    run(&target, &["migrate"]);
    target
        .execute("CREATE TRIGGER refuse BEFORE INSERT ON boards WHEN NEW.id = 5 BEGIN SELECT RAISE(ABORT, 'no'); END");
    assert!(copy(&source.url, &target.url).contains("nothing was copied"));
    assert_eq!(target.value::<i64>("SELECT count(*) FROM boards"), 0);

    assert!(copy(&target.url, &source.url).contains("already has boards"));
    assert!(copy(&Database::sqlite().url, &target.url).contains("cannot open the database"));
    let of_another_program = Database::fresh();
    of_another_program.execute("CREATE TABLE other (id bigint)");
    assert!(copy(&of_another_program.url, &target.url).contains("no table of boards"));
}
