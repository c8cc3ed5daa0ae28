//! Nothing that was stored is lost: to a kill, to replicas, or to a later release.

use std::sync::Mutex;

use parlor_migration::{Migrator, MigratorTrait};
use serde_json::{Value, json};

use crate::harness::{Database, Server, eventually};
use crate::{assert_has, beginner, owned, with};

#[test]
fn every_board_that_got_its_201_survives_sigkill() {
    let database = Database::fresh();
    let created = Mutex::new(Vec::new());
    for round in 1..=4 {
        let server = Server::on(&database);
        let request = owned(json!({"width": 60, "height": 60, "mines": 1500})).to_string();
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| {
                    while let Ok(reply) = server.try_send("POST", "/boards", &[], request.as_bytes()) {
                        created.lock().unwrap().push(reply.ok());
                    }
                });
            }
            eventually("boards are created", || created.lock().unwrap().len() >= 30 * round);
            server.signal("KILL");
        });
    }
    let server = Server::on(&database);
    for reply in created.into_inner().unwrap() {
        assert!(server.get(reply.header("location")).ok().bytes == reply.bytes);
    }
}

#[test]
fn replicas_that_start_together_on_an_empty_database_all_serve() {
    let database = Database::fresh();
    let replicas = std::thread::scope(|scope| {
        [(); 5].map(|()| scope.spawn(|| Server::on(&database))).map(|start| start.join().unwrap())
    });
    for replica in &replicas {
        replica.post("/boards", &beginner()).ok();
    }
    assert_eq!(replicas[0].get("/boards").json()["items"].as_array().unwrap().len(), 5);
}

/// Serves a dump, and checks that it has these boards. Gives them too.
fn restored(database: &Database, release: &str) -> (Server, Vec<Value>) {
    let boards = database.restore(release);
    let server = Server::on(database);
    let recorded = database.value::<i64>("SELECT count(*) FROM seaql_migrations");
    assert_eq!(recorded as usize, Migrator::migrations().len());
    for board in &boards {
        assert_has(&server.get(&format!("/boards/{}", board["id"])).json(), board.clone());
    }
    (server, boards)
}

#[test]
fn a_database_of_release_0_3_opens_whole() {
    let database = Database::fresh();
    let (server, _) = restored(&database, "0.3");
    let responses: Value = serde_json::from_str(include_str!("dumps/0.3/games.json")).unwrap();
    for (path, response) in responses.as_object().unwrap() {
        assert_has(&server.get(path).json(), response.clone());
    }
    let next_move = json!({"moves": [{"action": "flag", "cell": [0, 0]}], "after": 1});
    assert_eq!(server.post("/games/2/moves", &next_move).json()["moves_played"], 2);
    assert_eq!(server.post("/games", &json!({"preset": "beginner"})).json()["id"], 4);
}

#[test]
fn a_database_of_release_0_2_opens_whole() {
    let database = Database::fresh();
    let (server, boards) = restored(&database, "0.2");
    // Release 0.1 stored the first board and its key.
    for (board, key, options) in [
        (&boards[0], "kept", json!({"no_guess": true, "seed": "old"})),
        (&boards[1], "graded", json!({"difficulty": "hard", "seed": "new"})),
    ] {
        let retry = server.send("POST", "/boards", &[("idempotency-key", key)], with(beginner(), options).to_string());
        assert_has(&retry.json(), board.clone());
    }
    assert!(server.get("/boards/2").header("etag").ends_with("-1\""));
    assert_eq!(server.post("/boards", &beginner()).json()["id"], 4);
}

#[test]
fn a_database_of_release_0_1_opens_whole() {
    let database = Database::fresh();
    let (server, boards) = restored(&database, "0.1");
    assert_has(&server.get("/boards/3").json(), json!({"no_guess": true, "difficulty": null}));
    assert_eq!(server.get("/boards?email=ZO%C3%8B@example.com").json()["items"][0]["id"], 2);
    let retry = server.send("POST", "/boards", &[("idempotency-key", "kept")], beginner().to_string());
    assert_has(&retry.json(), boards[0].clone());
    // Board 4 was deleted before the dump.
    assert_eq!(server.post("/boards", &beginner()).json()["id"], 5);
}

#[test]
fn a_damaged_row_is_an_internal_error_whose_cause_is_only_in_the_log() {
    let database = Database::fresh();
    let server = Server::on(&database);
    server.post("/boards", &beginner()).ok();
    database.execute("UPDATE boards SET width = 1");
    let reply = server.get("/boards/1");
    assert!(!reply.problem(500, "internal").to_string().contains("mines"));
    let explains = |line: &str| line.contains(reply.header("x-request-id")) && line.contains("does not fit its board");
    eventually("the cause is logged", || server.log().lines().any(explains));
}
