//! A token opens one game, and nothing else.

use serde_json::{Value, json};

use super::{WIN, moves};
use crate::harness::document::operations;
use crate::harness::{Reply, Server, eventually};
use crate::owned;

#[test]
fn a_token_opens_its_own_game_and_nothing_else() {
    let server = Server::with(&[("PARLOR_API_KEYS", "key"), ("RUST_LOG", "debug")]);
    let send = |bearer: &str, method: &str, path: &str, body: &Value| -> Reply {
        server.send(method, path, &[("authorization", &format!("Bearer {bearer}"))], body.to_string())
    };
    send("key", "POST", "/boards", &owned(json!({"layout": ["*...", "....", "...*"]}))).ok();
    let start = |player| send("key", "POST", "/games", &json!({"board_id": 1, "player": player}));
    let [token, other] = ["ada", "bob"].map(|player| start(player).json()["token"].as_str().unwrap().to_owned());
    assert!(token.len() >= 22 && token != other);

    let mut opened = Vec::new();
    for (method, template, operation) in operations().filter(|(.., operation)| operation.get("security").is_some()) {
        let status = |id| send(&token, &method, &template.replace("{id}", id), &json!({})).status;
        assert_eq!([status("2"), status("99"), status("99999999999999999999")], [401; 3], "{method} {template}");
        assert_eq!(status("1") != 401, operation["security"].to_string().contains("game_token"));
        opened.extend((status("1") != 401).then_some(template));
    }
    assert_eq!(
        opened,
        ["/games/{id}", "/games/{id}/moves", "/games/{id}/hint", "/games/{id}/review", "/games/{id}/picture"]
    );
    for (method, path, status) in
        [("PUT", "/games/1", 405), ("GET", "/games/1/nothing", 404), ("GET", "/games/2/../1", 404)]
    {
        assert_eq!(send(&token, method, path, &json!({})).status, status);
    }

    let won = send(&token, "POST", "/games/1/moves", &moves(&WIN)).ok();
    let again = start("ada");
    assert_eq!(again.status, 200);
    crate::assert_has(&again.json(), json!({"id": 1, "status": "won", "token": token}));
    assert!(!won.text().contains(&token) && !send("key", "GET", "/games/1", &json!({})).text().contains(&token));
    eventually("the last request is logged", || server.log().contains(won.header("x-request-id")));
    assert!(!server.log().contains(&token));
}
