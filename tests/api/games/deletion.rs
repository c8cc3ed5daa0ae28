//! Deleting boards and games: at once and as a whole, with their rows following in steps.

use serde_json::json;

use super::{WIN, column, moves, play, resign, start, tiny_board};
use crate::harness::{Database, Server, eventually};

const GAME_COLUMNS: &str = "board_id, token, width, height, mines, no_guess, status, flags, moves_played, hints, created_at, milliseconds, surface";

fn rows(database: &Database) -> i64 {
    let tables = ["boards", "board_mines", "games", "game_moves", "game_mines", "game_stats", "records"];
    database.value(&format!("SELECT {}", tables.map(|table| format!("(SELECT count(*) FROM {table})")).join(" + ")))
}

#[test]
fn a_much_played_board_is_gone_at_once_and_its_rows_follow_even_after_a_kill() {
    let database = Database::fresh();
    let server = Server::on(&database);
    tiny_board(&server, json!({}));
    start(&server, json!({"board_id": 1, "player": "ada"}));
    play(&server, 1, &[("flag", 0, 0)]);
    database.multiply("games", "id = 1", 12_000, GAME_COLUMNS, &[("player", "'player ' || n")]);
    database.multiply("game_moves", "game_id = 1", 30_000, "game_id, milliseconds, moves", &[("first_move", "n")]);
    database.execute("UPDATE games SET moves_played = 30001 WHERE id = 1");

    assert_eq!(server.send("DELETE", "/boards/1", &[], "").status, 204);
    assert_eq!(database.value::<i64>("SELECT count(*) FROM boards WHERE email <> '' OR name <> ''"), 0);
    for path in ["/boards/1", "/boards/1/leaderboard", "/games/1", "/games/12001", "/games/12001/leaderboard"] {
        server.get(path).problem(404, "not_found");
    }
    for path in ["/boards", "/games", "/games?player=player%2012000"] {
        assert_eq!(server.get(path).json()["items"], json!([]));
    }
    server.post("/games", &json!({"board_id": 1})).problem(404, "not_found");

    drop(server);
    let _restarted = Server::on(&database);
    eventually("every row is gone", || rows(&database) == 0);
}

#[test]
fn a_board_can_be_deleted_while_its_games_are_being_won() {
    let database = Database::fresh();
    let replicas = [Server::on(&database), Server::on(&database)];
    for board in 1..=6 {
        tiny_board(&replicas[0], json!({"start": [3, 0]}));
        let games: Vec<u64> = (0..12).map(|_| start(&replicas[0], json!({"board_id": board}))).collect();
        std::thread::scope(|scope| {
            for (index, game) in games.into_iter().enumerate() {
                let replica = &replicas[index % 2];
                scope.spawn(move || {
                    let status = replica.post(&format!("/games/{game}/moves"), &moves(&WIN[1..])).status;
                    assert!([200, 404].contains(&status), "{status}");
                });
                if index == 6 {
                    scope.spawn(move || {
                        assert_eq!(replica.send("DELETE", &format!("/boards/{board}"), &[], "").status, 204)
                    });
                }
            }
        });
    }
    eventually("every row is gone", || rows(&database) == 0);
}

#[test]
fn games_are_deleted_by_any_filters_and_their_boards_counts_follow() {
    let database = Database::fresh();
    let server = Server::on(&database);
    tiny_board(&server, json!({}));
    for player in ["ada", "bob", "eve"] {
        start(&server, json!({"board_id": 1, "player": player}));
        start(&server, json!({"preset": "beginner", "player": player}));
    }
    play(&server, 1, &WIN);
    resign(&server, 3).ok();
    let delete = |query: &str| server.send("DELETE", &format!("/games{query}"), &[], "");
    for (query, blamed) in [
        ("", "player"),
        ("?player=", "player"),
        ("?status=over", "status"),
        ("?before=2027-01-01", "before"),
        ("?before=9999-12-31T23:59:59-01:00", "before"),
    ] {
        delete(query).blames(&[blamed]);
    }
    let last_start = server.get("/games/6").json()["created_at"].as_str().unwrap().replace('Z', "+00:00");
    for (query, deleted, left) in [
        ("?player=ada%20".to_owned(), 0, json!([6, 5, 4, 3, 2, 1])),
        ("?player=ada".to_owned(), 2, json!([6, 5, 4, 3])),
        (format!("?status=playing&before={last_start}"), 2, json!([6, 3])),
        ("?board_id=1&status=won".to_owned(), 0, json!([6, 3])),
    ] {
        assert_eq!(delete(&query).json(), json!({"deleted": deleted}), "{query}");
        assert_eq!(column(&server.get("/games").json(), "id"), left);
    }
    crate::assert_has(&server.get("/boards/1/leaderboard").json(), json!({"played": 1, "won": 0}));
    assert_eq!(server.post("/games", &json!({"board_id": 1, "player": "ada"})).status, 201);

    // These take several steps, and their ids are far apart.
    database.multiply("games", "id = 6", 1300, GAME_COLUMNS, &[("id", "100 + 200 * n")]);
    assert_eq!(delete("?status=playing").json(), json!({"deleted": 1302}));
    eventually("their rows are gone", || database.value::<i64>("SELECT count(*) FROM games") == 1);
}

#[test]
fn a_precondition_stops_a_change_to_a_game() {
    let server = Server::start();
    start(&server, json!({"preset": "beginner"}));
    for header in [("if-none-match", "*"), ("if-match", "\"any\"")] {
        for (method, path) in [("DELETE", "/games/1"), ("PATCH", "/games/1"), ("DELETE", "/games?status=playing")] {
            server.send(method, path, &[header], r#"{"ranked": false}"#).problem(412, "precondition_failed");
        }
        server.send("DELETE", "/games/2", &[header], "").problem(404, "not_found");
    }
    assert_eq!(server.send("DELETE", "/games/1", &[("if-match", "*")], "").status, 204);
    server.send("DELETE", "/games/1", &[], "").problem(404, "not_found");
}
