//! Lists of boards.

use serde_json::{Value, json};

use crate::harness::Server;
use crate::{assert_has, beginner, with};

fn ids(page: &Value) -> Vec<i64> {
    page["items"].as_array().unwrap().iter().map(|board| board["id"].as_i64().unwrap()).collect()
}

#[test]
fn recent_has_the_summaries_of_the_ten_newest() {
    let server = Server::start();
    assert_eq!(server.get("/boards/recent").json(), json!({"items": []}));
    let boards: Vec<Value> = (0..12).map(|_| server.post("/boards", &beginner()).json()).collect();
    let recent = server.get("/boards/recent").json();
    assert_eq!(ids(&recent), [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
    assert_eq!(recent["items"][0].as_object().unwrap().len() + 3, boards[11].as_object().unwrap().len());
    assert_has(&boards[11], recent["items"][0].clone());
    let renamed = server.send_json("PATCH", "/boards/1", &json!({"name": "Other"})).json();
    for summary in [&recent["items"][0], &server.get("/boards").json()["items"][0], &renamed] {
        assert!(["seed", "layout", "mine_positions"].iter().all(|secret| summary.get(secret).is_none()), "{summary}");
    }
}

#[test]
fn paging_shows_each_board_once_while_others_come_and_go() {
    let server = Server::start();
    (0..7).for_each(|_| _ = server.post("/boards", &beginner()).ok());
    let first = server.get("/boards?limit=3").json();
    server.post("/boards", &beginner()).ok();
    for gone in ["/boards/5", "/boards/3"] {
        server.send("DELETE", gone, &[], "").ok();
    }
    let second = server.get(&format!("/boards?limit=3&cursor={}", first["next_cursor"].as_str().unwrap())).json();
    assert_eq!([ids(&first), ids(&second)], [[7, 6, 5], [4, 2, 1]]);
    assert_eq!(second["next_cursor"], Value::Null);
    server.get("/boards?limit=101&cursor=5").blames(&["limit", "cursor"]);
}

#[test]
fn the_email_filter_ignores_case_in_any_script_and_is_only_text() {
    let server = Server::start();
    for email in ["Ada+Games@Example.com", "ΟΔΟΣ@example.com", "straße@example.com", "a_a@example.com"] {
        server.post("/boards", &with(beginner(), json!({"email": email}))).ok();
    }
    let found = |email: &str| {
        let email: String = url::form_urlencoded::byte_serialize(email.as_bytes()).collect();
        ids(&server.get(&format!("/boards?email={email}")).json())
    };
    assert_eq!(
        ["ada+games@EXAMPLE.com", "οδος@example.com", "οδοσ@example.com", "STRAẞE@example.com"].map(found),
        [[1], [2], [2], [3]]
    );
    assert_eq!(ids(&server.get("/boards?email=ada+games@example.com").json()), [1]);
    assert!(found("%@example.com").is_empty() && found("' OR 1=1 --").is_empty());
    server.get("/boards?email=a%00").blames(&["email"]);
}
