//! Changing a board's name and email.

use serde_json::{Value, json};

use crate::harness::{Reply, Server};
use crate::{assert_has, beginner};

fn change_if(server: &Server, tag: &str, change: &Value) -> Reply {
    server.send("PATCH", "/boards/1", &[("if-match", tag)], change.to_string())
}

#[test]
fn a_change_shows_everywhere_and_gives_a_new_tag() {
    let server = Server::start();
    let create = || server.send("POST", "/boards", &[("idempotency-key", "key")], beginner().to_string());
    let first_tag = create().header("etag").to_owned();

    let unchanged = server.send_json("PATCH", "/boards/1", &json!({"name": " Test "})).ok();
    assert_eq!(unchanged.header("etag"), first_tag);

    let changed = server.send_json("PATCH", "/boards/1", &json!({"email": "Zoë@example.com"})).ok();
    assert_ne!(changed.header("etag"), first_tag);
    let read = server.send("GET", "/boards/1", &[("if-none-match", &first_tag)], "");
    assert_eq!(read.header("etag"), changed.header("etag"));
    let summary = changed.json();
    assert_has(&summary, json!({"name": "Test", "email": "Zoë@example.com"}));
    assert_has(&read.json(), summary.clone());
    assert_has(&create().json(), summary.clone());
    assert_eq!(server.get("/boards?email=zo%C3%AB@example.com").json()["items"], json!([summary]));
    assert_eq!(server.get("/boards?email=ada@example.com").json()["items"], json!([]));
}

#[test]
fn only_the_name_and_the_email_can_change() {
    let server = Server::start();
    server.post("/boards", &beginner()).ok();
    let change = |body| server.send_json("PATCH", "/boards/1", &body);
    change(json!({})).blames(&["/name"]);
    change(json!({"mines": 3})).blames(&["/mines"]);
    change(json!({"name": " ", "email": "nobody"})).blames(&["/name", "/email"]);
    server.send_json("PATCH", "/boards/2", &json!({"name": "Other"})).problem(404, "not_found");
}

#[test]
fn of_changes_that_match_one_tag_just_one_succeeds() {
    let server = &Server::start();
    let tag = &server.post("/boards", &beginner()).header("etag").to_owned();
    let mut statuses = std::thread::scope(|scope| {
        let names = ["a", "b", "c", "d", "e", "f"];
        let changes = names.map(|name| scope.spawn(move || change_if(server, tag, &json!({"name": name})).status));
        changes.map(|change| change.join().unwrap())
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 412, 412, 412, 412, 412]);

    server.send("DELETE", "/boards/1", &[("if-match", tag)], "").problem(412, "precondition_failed");
    let newest = change_if(server, "*", &json!({"name": "Last"})).ok();
    server.send("DELETE", "/boards/1", &[("if-match", newest.header("etag"))], "").ok();
}

#[test]
fn a_matching_if_none_match_stops_a_change_and_a_deletion() {
    let server = Server::start();
    let tag = server.post("/boards", &beginner()).header("etag").to_owned();
    let send = |method, tags: &str| server.send(method, "/boards/1", &[("if-none-match", tags)], r#"{"name": "New"}"#);
    for method in ["PATCH", "DELETE"] {
        for tags in ["*", &tag, tag.trim_start_matches("W/")] {
            send(method, tags).problem(412, "precondition_failed");
        }
    }
    assert_eq!(server.get("/boards/1").json()["name"], "Test");
    send("PATCH", "\"other\"").ok();
    send("DELETE", &tag).ok();
}

#[test]
fn a_304_varies_as_its_200_does() {
    let server = Server::start();
    for side in [9, 200] {
        let created = server.post("/boards", &crate::owned(json!({"width": side, "height": side, "mines": 9}))).ok();
        let read = |tag| server.send("GET", created.header("location"), &[("if-none-match", tag)], "");
        let [whole, unchanged] = ["\"other\"", created.header("etag")].map(read);
        assert_eq!((unchanged.status, unchanged.header("vary")), (304, whole.header("vary")));
    }
}
