//! A token opens one game, an invitation one board, and neither opens anything else.

use std::io::{Read, Write};

use serde_json::{Value, json};

use super::{WIN, moves};
use crate::harness::document::operations;
use crate::harness::{Reply, Server, eventually};
use crate::owned;

fn send(server: &Server, bearer: &str, method: &str, path: &str, body: &Value) -> Reply {
    server.send(method, path, &[("authorization", &format!("Bearer {bearer}"))], body.to_string())
}

fn token(reply: Reply) -> String {
    reply.json()["token"].as_str().unwrap().to_owned()
}

#[test]
fn each_kind_of_token_opens_just_the_operations_whose_security_names_it() {
    let server = Server::with(&[("PARLOR_API_KEYS", "key")]);
    let with_key = |path: &str, body: Value| send(&server, "key", "POST", path, &body);
    let mut tokens = Vec::new();
    for id in [1, 2] {
        with_key("/boards", owned(json!({"preset": "beginner"}))).ok();
        let game = token(with_key("/games", json!({"board_id": id})));
        tokens.push([
            ("game_token", game),
            ("invitation", token(with_key(&format!("/boards/{id}/invitation"), json!({})))),
        ]);
    }

    let mut opened = Vec::new();
    for (scheme, token) in &tokens[0] {
        for (method, template, operation) in operations().filter(|(.., operation)| operation.get("security").is_some())
        {
            let status = |id| send(&server, token, &method, &template.replace("{id}", id), &json!({})).status;
            assert_eq!([status("2"), status("99"), status("99999999999999999999")], [401; 3], "{method} {template}");
            let opens = status("1") != 401;
            assert_eq!(opens, operation["security"].to_string().contains(scheme), "{scheme}: {method} {template}");
            opened.extend(opens.then(|| format!("{scheme}: {method} {template}")));
        }
    }
    opened.sort();
    let expected = [
        "game_token: GET /games/{id}",
        "game_token: GET /games/{id}/leaderboard",
        "game_token: GET /games/{id}/picture",
        "game_token: GET /games/{id}/review",
        "game_token: POST /games/{id}/hint",
        "game_token: POST /games/{id}/moves",
        "game_token: POST /games/{id}/resign",
        "invitation: GET /boards/{id}/leaderboard",
        "invitation: POST /boards/{id}/games",
    ];
    assert_eq!(opened, expected);
}

#[test]
fn a_token_is_in_no_other_response_and_in_no_log() {
    let server = Server::with(&[("PARLOR_API_KEYS", "key"), ("RUST_LOG", "debug")]);
    let send = |bearer: &str, method: &str, path: &str, body: &Value| send(&server, bearer, method, path, body);
    send("key", "POST", "/boards", &owned(json!({"layout": ["*...", "....", "...*"]}))).ok();
    let start = |player| send("key", "POST", "/games", &json!({"board_id": 1, "player": player}));
    let [token, other] = ["ada", "bob"].map(|player| token(start(player)));
    assert!(token.len() >= 22 && token != other);

    let won = send(&token, "POST", "/games/1/moves", &moves(&WIN)).ok();
    let again = start("ada");
    assert_eq!(again.status, 200);
    crate::assert_has(&again.json(), json!({"id": 1, "status": "won", "token": token}));
    assert!(!won.text().contains(&token) && !send("key", "GET", "/games/1", &json!({})).text().contains(&token));
    eventually("the last request is logged", || server.log().contains(won.header("x-request-id")));
    assert!(!server.log().contains(&token));
}

#[test]
fn a_player_who_holds_their_games_turn_does_not_hold_up_the_key() {
    let server = Server::with(&[("PARLOR_API_KEYS", "key")]);
    let token = token(send(&server, "key", "POST", "/games", &json!({"preset": "beginner"})));
    let body = moves(&[]).to_string();
    let headers = format!("Host: parlor\r\nAuthorization: Bearer {token}\r\nContent-Length: {}", body.len());
    let mut player = server.begin(format!("POST /games/1/moves HTTP/1.1\r\n{headers}\r\n\r\n"));
    for _ in 0..5 {
        send(&server, "key", "GET", "/games/1", &json!({})).ok();
    }
    // If the key had waited, the body would have timed out by now.
    player.write_all(body.as_bytes()).unwrap();
    let mut status = [0; 12];
    player.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
}
