//! `Idempotency-Key`.

use serde_json::{Value, json};

use crate::harness::{Database, Reply, Server};
use crate::{beginner, owned, with};

fn create(server: &Server, key: &str, board: &Value) -> Reply {
    server.send("POST", "/boards", &[("idempotency-key", key)], board.to_string())
}

#[test]
fn a_repeat_with_the_same_meaning_answers_with_the_same_board() {
    let server = Server::start();
    let first = create(&server, "a", &beginner()).ok();
    let respelt =
        json!({"mines": 10.0, "height": 9, "width": 9, "email": "ada@example.com", "name": " Test ", "seed": null});
    let again = create(&server, "a", &respelt);
    assert_eq!((again.status, again.header("location"), again.text()), (201, "/boards/1", first.text()));
    for change in [json!({"name": "Other"}), json!({"seed": 1}), json!({"start": [0, 0]}), json!({"no_guess": true})] {
        create(&server, "a", &with(beginner(), change)).problem(422, "idempotency_mismatch");
    }
}

#[test]
fn a_key_lives_and_dies_with_its_board() {
    let server = Server::start();
    create(&server, "a", &with(beginner(), json!({"width": 0}))).blames(&["/width"]);
    create(&server, "a", &beginner()).ok();
    server.send("DELETE", "/boards/1", &[], "").ok();
    assert_eq!(create(&server, "a", &with(beginner(), json!({"name": "Other"}))).json()["id"], 2);
    create(&server, &"k".repeat(255), &beginner()).ok();
    create(&server, &"k".repeat(256), &beginner()).blames(&["Idempotency-Key"]);
}

#[test]
fn retries_that_race_on_two_replicas_make_one_board() {
    let database = Database::fresh();
    let replicas = [Server::on(&database), Server::on(&database)];
    for key in ["a", "b", "c", "d"] {
        let answers: Vec<String> = std::thread::scope(|scope| {
            let retries = replicas
                .iter()
                .cycle()
                .take(12)
                .map(|replica| scope.spawn(|| create(replica, key, &beginner()).ok().text()));
            retries.collect::<Vec<_>>().into_iter().map(|retry| retry.join().unwrap()).collect()
        });
        assert!(answers.iter().all(|response| *response == answers[0]));
    }
    assert_eq!(database.value::<i64>("SELECT count(*) FROM boards"), 4);
}

/// The hashes were made by the first release. Boards stored with a key depend on them.
#[test]
fn the_stored_hash_of_a_request_is_the_same_in_every_release() {
    let database = Database::fresh();
    let server = Server::on(&database);
    for (board, hash) in [
        (
            json!({"layout": ["*..", ".*."], "start": [2, 0]}),
            "bfbfddcbfe68f420bd2f3b0b2cd99c1ec7e6734d560682cded582e4dca407bf9",
        ),
        (
            json!({"width": 300, "height": 2, "mine_positions": [[299, 1], [0, 0]]}),
            "10d2c51955a847d0adf27380ddd5ef641aa4a6dde6bf55ec2bbd5a18e02a76be",
        ),
        (
            json!({"preset": "expert", "seed": "é", "no_guess": true}),
            "81263f39941571970881b9967e2ed9a882e769f9aa11a62dc3d75a05e99620b2",
        ),
    ] {
        create(&server, hash, &owned(board)).ok();
        let stored: Vec<u8> =
            database.value(&format!("SELECT request_hash FROM boards WHERE idempotency_key = '{hash}'"));
        assert_eq!(stored.iter().map(|byte| format!("{byte:02x}")).collect::<String>(), hash);
    }
}

#[test]
fn a_key_is_the_same_in_quotes_or_not_also_where_it_was_stored_with_them() {
    let database = Database::fresh();
    let server = Server::on(&database);
    let ids = |keys: [&str; 2]| keys.map(|key| create(&server, key, &beginner()).json()["id"].take());
    assert_eq!(ids([r#""k""#, "k"]), [1, 1]);
    assert_eq!(ids([r#"a"b"#, r#""a\"b""#]), [2, 2]);
    database.execute(r#"UPDATE boards SET idempotency_key = '"old"' WHERE id = 1"#);
    assert_eq!(ids([r#""old""#, "old"]), [1, 1]);
    create(&server, &format!("\"{}\"", "k".repeat(255)), &beginner()).ok();
    create(&server, "\"\"", &beginner()).blames(&["Idempotency-Key"]);
}
