//! On PostgreSQL, one write holds up no other, and writes no more than it must.

use sea_orm::{ConnectionTrait, TransactionTrait};
use serde_json::json;

use crate::board;
use crate::harness::{Database, Reply, Server, eventually};

fn flag(server: &Server, game: u64) -> Reply {
    server.post(&format!("/games/{game}/moves"), &json!({"moves": [{"action": "flag", "cell": [0, 0]}]}))
}

fn sessions(database: &Database, condition: &str) -> i64 {
    database.value(&format!("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND {condition}"))
}

#[test]
fn only_the_games_whose_rows_are_locked_wait() {
    const LOCKED: u64 = 12;
    let database = Database::postgres("");
    let server = &Server::on(&database);
    (0..2 * LOCKED).for_each(|_| drop(server.post("/games", &json!({"preset": "beginner"})).ok()));
    database.connected(async |db| {
        let blocker = db.begin().await.unwrap();
        blocker.execute_unprepared(&format!("SELECT id FROM games WHERE id <= {LOCKED} FOR UPDATE")).await.unwrap();
        std::thread::scope(|scope| {
            for game in 1..=LOCKED {
                scope.spawn(move || flag(server, game).problem(503, "database_unavailable"));
                scope.spawn(move || (0..20).for_each(|_| drop(flag(server, LOCKED + game).ok())));
            }
        });
        blocker.rollback().await.unwrap();
    });
    assert_eq!(flag(server, 1).json()["moves_played"], 1);
}

#[test]
fn a_crowd_that_waits_for_one_board_leaves_the_connections_to_others() {
    let database = Database::postgres("");
    let server = Server::on(&database);
    (0..2).for_each(|_| drop(server.post("/boards", &board()).ok()));
    database.connected(async |db| {
        let blocker = db.begin().await.unwrap();
        blocker.execute_unprepared("UPDATE boards SET name = 'Held' WHERE id = 1").await.unwrap();
        let request = json!({"board_id": 1}).to_string();
        let _crowd: Vec<_> = (0..300).map(|_| server.begin_post("/games", request.len(), &request)).collect();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                for _ in 0..10 {
                    server.post("/games", &json!({"board_id": 2})).ok();
                    // A batch may wait, and so may the one request for that board whose turn it is.
                    assert!(sessions(&database, "wait_event_type = 'Lock'") <= 2);
                }
            });
        });
        blocker.rollback().await.unwrap();
    });
}

#[test]
fn a_replica_that_freezes_in_a_transaction_soon_loses_its_locks() {
    let database = Database::postgres("");
    let [frozen, healthy] = [Server::on(&database), Server::on(&database)];
    healthy.post("/boards", &board()).ok();
    // The first replica's game keeps the board's row locked for long enough to be caught in the act.
    database.execute(
        "CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(2); RETURN NULL; END $$;
         CREATE TRIGGER linger AFTER UPDATE ON boards FOR EACH ROW WHEN (NEW.games_played = 1 AND NEW.name = 'Test')
         EXECUTE FUNCTION linger()",
    );
    let request = json!({"board_id": 1}).to_string();
    let _caller = frozen.begin_post("/games", request.len(), &request);
    eventually("the replica has the lock", || sessions(&database, "wait_event = 'PgSleep'") > 0);
    frozen.signal("STOP");

    eventually("the lock is given up", || {
        healthy.send_json("PATCH", "/boards/1", &json!({"name": "Free"})).status == 200
    });
    healthy.post("/games", &json!({"board_id": 1})).ok();
    frozen.signal("CONT");
    eventually("the thawed replica serves", || frozen.get("/boards/1/leaderboard").status == 200);
    assert_eq!(healthy.get("/boards/1/leaderboard").json()["played"], 1);
}

#[test]
fn a_position_that_has_not_changed_is_not_written() {
    let database = Database::postgres("");
    let server = Server::on(&database);
    server.post("/games", &json!({"width": 400, "height": 400, "mines": 20_000, "seed": "scattered"})).ok();
    // A position with no pattern is too large for its row even when it is compressed.
    let scattered = (0..30_000_u64).map(|index| index * index * 2_654_435_761 % 1_000_003 % 160_000);
    let flags: Vec<_> = scattered.map(|cell| json!({"action": "flag", "cell": [cell % 400, cell / 400]})).collect();
    server.send("POST", "/games/1/moves", &[], json!({"moves": flags}).to_string()).ok();

    let table: String = database.value("SELECT reltoastrelid::regclass::text FROM pg_class WHERE relname = 'games'");
    let stored_as = || database.value::<i64>(&format!("SELECT max(chunk_id::bigint) FROM {table}"));
    let before = stored_as();
    server.post("/games/1/moves", &json!({"moves": [{"action": "chord", "cell": [0, 0]}]})).ok();
    assert_eq!(stored_as(), before);
    server.post("/games/1/moves", &json!({"moves": [{"action": "unflag", "cell": [0, 0]}]})).ok();
    assert_ne!(stored_as(), before);
}
