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

/// Later releases add fields, at any depth.
fn contains(response: &Value, recorded: &Value) -> bool {
    match (response, recorded) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().all(|(name, value)| response.get(name).is_some_and(|given| contains(given, value)))
        }
        (Value::Array(given), Value::Array(items)) => {
            given.len() == items.len() && given.iter().zip(items).all(|(given, item)| contains(given, item))
        }
        _ => response == recorded,
    }
}

/// `recorded` has what the release that made the dump responded, for each of some paths.
#[track_caller]
fn assert_responds_as_recorded(server: &Server, recorded: &str) {
    for (path, recorded) in serde_json::from_str::<Value>(recorded).unwrap().as_object().unwrap() {
        let response = server.get(path).json();
        assert!(contains(&response, recorded), "{path}: {response}");
    }
}

#[test]
fn a_database_of_release_0_4_opens_whole() {
    let database = Database::fresh();
    let (server, _) = restored(&database, "0.4");
    assert_responds_as_recorded(&server, include_str!("dumps/0.4/games.json"));
    let repeat = |path, key, request: Value| {
        server.send("POST", path, &[("idempotency-key", key)], request.to_string()).json()["id"].take()
    };
    assert_eq!(repeat("/games", "kept", json!({"preset": "beginner", "difficulty": "hard", "player": "ada"})), 4);
    assert_eq!(repeat("/boards/4/games", "drawn", json!({"player": "Sam"})), 6);
    assert_eq!(server.post("/boards/4/invitation", &json!({})).json()["games_left"], 2);

    let first_click = json!({"moves": [{"action": "open", "cell": [4, 4]}]});
    let seeded = server.post("/games", &json!({"preset": "beginner", "seed": "bot"})).json()["id"].take();
    let [old, new] =
        [json!(5), seeded].map(|id| server.post(&format!("/games/{id}/moves"), &first_click).json()["position"].take());
    assert_eq!(old, new);
}

#[test]
fn a_database_of_release_0_3_opens_whole() {
    let database = Database::fresh();
    let (server, _) = restored(&database, "0.3");
    assert_responds_as_recorded(&server, include_str!("dumps/0.3/games.json"));
    assert_has(&server.get("/games/1").json(), json!({"ranked": true, "three_bv": 2, "allow_hints": true}));
    assert_eq!(server.get("/games/statistics?player=ada").json()["items"][0]["best_milliseconds"], 20);

    // A game that was begun under 0.3 keeps its limit on moves.
    let many_moves = json!({"moves": vec![json!({"action": "flag", "cell": [0, 0]}); 20_000], "after": 1});
    assert_eq!(server.post("/games/2/moves", &many_moves).json()["moves_played"], 20_001);
    let resigned = server.send("POST", "/games/2/resign", &[], "").json();
    assert_has(&resigned, json!({"no_guess": true, "three_bv": server.get("/games/2/review").json()["three_bv"]}));
    assert_eq!(server.post("/games", &json!({"preset": "beginner"})).json()["id"], 4);
}

#[test]
fn the_wins_of_release_0_3_are_on_the_presets_leaderboards() {
    let database = Database::fresh();
    database.restore("0.3");
    let columns = "token, width, height, mines, no_guess, flags, moves_played, created_at, started_at, surface";
    for (player, hints, milliseconds) in
        [("ada", 0, 900), ("ada", 0, 700), ("bob", 0, 800), ("bob", 1, 5), ("eve", 0, 0)]
    {
        database.execute(&format!(
            "INSERT INTO games (id, {columns}, ended_at, status, player, hints, milliseconds)
             SELECT {milliseconds} + 10, {columns}, started_at, 'won', '{player}', {hints}, {milliseconds} FROM games WHERE id = 2;
             INSERT INTO game_mines SELECT {milliseconds} + 10, mine_positions FROM game_mines WHERE game_id = 2"
        ));
    }
    let server = Server::on(&database);
    let ranked = |query: &str| server.get(&format!("/leaderboard?preset=intermediate{query}")).json()["items"].take();
    server.send("POST", "/games/2/resign", &[], "").ok();
    let three_bv = server.get("/games/2/review").json()["three_bv"].take();
    let expected = json!([{"game_id": 710, "player": "ada", "three_bv": three_bv}, {"game_id": 810, "player": "bob"}]);
    assert!(contains(&ranked("&no_guess=true"), &expected), "{}", ranked("&no_guess=true"));
    assert_eq!(ranked(""), json!([]));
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
