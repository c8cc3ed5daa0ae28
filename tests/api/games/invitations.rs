//! An invitation lets strangers play one board.

use std::io::{Read, Write};

use serde_json::{Value, json};

use super::{column, tiny_board, win};
use crate::harness::{Database, Reply, Server, command};
use crate::{assert_has, owned};

fn call(server: &Server, bearer: &str, method: &str, path: &str, body: Value) -> Reply {
    server.send(method, path, &[("authorization", &format!("Bearer {bearer}"))], body.to_string())
}

/// Two replicas with a key, and the token of an invitation to board 1.
fn invited(database: &Database, max_games: u64) -> ([Server; 2], String) {
    let replicas = [(); 2].map(|()| Server::spawn(command(&database.url).env("PARLOR_API_KEYS", "key")));
    call(&replicas[0], "key", "POST", "/boards", owned(json!({"layout": ["*...", "....", "...*"]}))).ok();
    let invitation = call(&replicas[0], "key", "POST", "/boards/1/invitation", json!({"max_games": max_games})).json();
    (replicas, invitation["token"].as_str().unwrap().to_owned())
}

#[test]
fn an_invitation_starts_just_as_many_games_as_it_may_however_they_race() {
    let database = Database::fresh();
    let (replicas, token) = invited(&database, 7);
    let statuses: Vec<u16> = std::thread::scope(|scope| {
        let join = |guest: usize| call(&replicas[guest % 2], &token, "POST", "/boards/1/games", json!({})).status;
        let guests: Vec<_> = (0..20).map(|guest| scope.spawn(move || join(guest))).collect();
        guests.into_iter().map(|guest| guest.join().unwrap()).collect()
    });
    let count = |status| statuses.iter().filter(|&&given| given == status).count();
    assert_eq!([count(201), count(409)], [7, 13]);

    let invite = |body| call(&replicas[0], "key", "POST", "/boards/1/invitation", body).json();
    assert_eq!(invite(json!({})), json!({"token": token, "games_left": 0}));
    assert_eq!(invite(json!({"max_games": 2})), json!({"token": token, "games_left": 2}));
    call(&replicas[0], "key", "POST", "/boards/1/games", json!({})).ok();
    assert_eq!(invite(json!({}))["games_left"], 2);
    assert_eq!(call(&replicas[1], &token, "GET", "/boards/1/leaderboard", json!({})).json()["played"], 8);
}

#[test]
fn a_withdrawn_invitation_is_void_and_its_games_go_on() {
    let database = Database::fresh();
    let ([server, _], token) = invited(&database, 5);
    let game = call(&server, &token, "POST", "/boards/1/games", json!({"player": "Sam"})).json();
    let shown = call(&server, &token, "GET", "/boards/1/leaderboard", json!({})).ok().text();
    assert!(["ada@example.com", "layout", "token", "seed"].iter().all(|secret| !shown.contains(secret)), "{shown}");

    for _ in 0..2 {
        assert_eq!(call(&server, "key", "DELETE", "/boards/1/invitation", json!({})).status, 204);
    }
    call(&server, &token, "POST", "/boards/1/games", json!({})).problem(401, "unauthorized");
    call(&server, game["token"].as_str().unwrap(), "GET", "/games/1/leaderboard", json!({})).ok();
    let renewed = call(&server, "key", "POST", "/boards/1/invitation", json!({})).json();
    assert!(renewed["token"] != token && renewed["games_left"] == 1000);
    call(&server, "key", "POST", "/boards/2/invitation", json!({})).problem(404, "not_found");
}

#[test]
fn a_guest_can_neither_outlast_the_invitation_with_a_slow_body_nor_send_a_large_one() {
    let database = Database::fresh();
    let ([server, _], token) = invited(&database, 5);
    call(&server, &token, "POST", "/boards/1/games", json!({"player": "x".repeat(20_000)}))
        .problem(413, "body_too_large");

    let headers = format!("Host: parlor\r\nConnection: close\r\nAuthorization: Bearer {token}\r\nContent-Length: 2");
    let mut guest = server.begin(format!("POST /boards/1/games HTTP/1.1\r\n{headers}\r\n\r\n{{"));
    call(&server, "key", "DELETE", "/boards/1/invitation", json!({})).ok();
    call(&server, "key", "POST", "/boards/1/invitation", json!({})).ok();
    _ = guest.write_all(b"}");
    let mut status = [0; 12];
    guest.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 401");
}

#[test]
fn nobody_is_handed_the_game_of_a_name_that_is_taken() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    server.post("/boards/1/invitation", &json!({"max_games": 2})).ok();
    let join = |key: &str, player: &str| {
        server.send("POST", "/boards/1/games", &[("idempotency-key", key)], json!({"player": player}).to_string())
    };
    server.send("POST", "/games", &[("idempotency-key", "site")], r#"{"board_id": 1, "player": "ada"}"#).ok();
    join("site", "ada").problem(409, "conflict");

    let sam = join("drawn", "Sam").ok();
    join("another", "Sam").mentions("name").problem(409, "conflict");
    server.post("/boards/1/games", &json!({"player": "Sam"})).problem(409, "conflict");
    server.post("/games", &json!({"board_id": 1, "player": "Sam"})).problem(409, "conflict");
    assert_ne!(join("drawn", "Kim").json()["id"], 2);
    join("third", "Lee").mentions("no games left").problem(409, "conflict");
    let repeat = join("drawn", "Sam");
    assert!(repeat.status == 201 && repeat.bytes == sam.bytes);
    assert_eq!(
        server.send("POST", "/games", &[("idempotency-key", "drawn")], r#"{"board_id": 1}"#).json()["player"],
        json!(null)
    );

    assert_has(&win(&server, sam.json()["id"].as_u64().unwrap()), json!({"ranked": true}));
    assert_eq!(column(&server.get("/boards/1/leaderboard").json(), "player"), json!(["Sam"]));
    assert_eq!(server.get("/games/statistics?player=Sam").json(), json!({"items": []}));
}
