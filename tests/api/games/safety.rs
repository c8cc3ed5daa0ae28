//! An acknowledged move is never lost, repeated or reordered.

use std::sync::Mutex;

use serde_json::{Value, json};

use super::{moves, play, tiny_board};
use crate::harness::{Database, Server, command, eventually};
use crate::{owned, with};

/// A board of 100x100 with a mine at its last cell, where flags can go anywhere.
fn wide_board(server: &Server) {
    server.post("/boards", &owned(json!({"width": 100, "height": 100, "mine_positions": [[99, 99]]}))).ok();
}

/// Ends the game, and returns the cells of its moves before the last.
fn recorded_cells(server: &Server, game: u64) -> Vec<Value> {
    play(server, game, &[("open", 99, 99)]);
    let review = server.get(&format!("/games/{game}/review")).json();
    let (_, earlier) = review["moves"].as_array().unwrap().split_last().unwrap();
    earlier.iter().map(|played| played["cell"].clone()).collect()
}

#[test]
fn moves_that_are_retried_through_kills_are_each_played_once_and_in_order() {
    const GAMES: u64 = 4;
    let database = Database::fresh();
    let first = Server::on(&database);
    wide_board(&first);
    (0..GAMES).for_each(|_| drop(first.post("/games", &json!({"board_id": 1})).ok()));
    drop(first);

    let acknowledged = [(); GAMES as usize].map(|()| Mutex::new(0));
    let next_move =
        |count: u64| with(moves(&[("flag", count % 90, count / 90 % 90)]), json!({"after": count})).to_string();
    for round in 1..=4 {
        let server = Server::on(&database);
        std::thread::scope(|scope| {
            for (game, count) in (1..).zip(&acknowledged) {
                let server = &server;
                scope.spawn(move || {
                    let current = || *count.lock().unwrap();
                    while let Ok(reply) =
                        server.try_send("POST", &format!("/games/{game}/moves"), &[], next_move(current()).as_bytes())
                    {
                        assert_eq!(reply.json()["moves_played"], current() + 1);
                        *count.lock().unwrap() += 1;
                    }
                });
            }
            eventually("moves are made", || acknowledged.iter().all(|count| *count.lock().unwrap() >= 15 * round));
            server.signal("KILL");
        });
    }
    let server = Server::on(&database);
    for (game, count) in (1..).zip(acknowledged.map(|count| count.into_inner().unwrap())) {
        server.send("POST", &format!("/games/{game}/moves"), &[], next_move(count)).ok();
        let expected: Vec<Value> = (0..=count).map(|index| json!([index % 90, index / 90 % 90])).collect();
        assert_eq!(recorded_cells(&server, game), expected);
    }
}

#[test]
fn two_replicas_that_race_on_one_game_put_each_move_where_its_response_says() {
    let database = Database::fresh();
    let replicas = [Server::on(&database), Server::on(&database)];
    wide_board(&replicas[0]);
    let started = std::thread::scope(|scope| {
        let start = |caller: usize| replicas[caller % 2].post("/games", &json!({"board_id": 1, "player": "ada"})).ok();
        [0, 1, 2, 3, 4, 5].map(|caller| scope.spawn(move || start(caller))).map(|caller| caller.join().unwrap())
    });
    assert_eq!(started.iter().filter(|reply| reply.status == 201).count(), 1);
    assert!(started.iter().all(|reply| reply.bytes == started[0].bytes));
    let game = replicas[0].get("/games").json()["items"][0]["id"].as_u64().unwrap();

    let placed = Mutex::new(vec![Value::Null; 6 * 15]);
    std::thread::scope(|scope| {
        for y in 0..6 {
            let (replica, placed) = (&replicas[y as usize % 2], &placed);
            scope.spawn(move || {
                for x in 0..15 {
                    let count = play(replica, game, &[("flag", x, y)])["moves_played"].as_u64().unwrap();
                    placed.lock().unwrap()[count as usize - 1] = json!([x, y]);
                }
            });
        }
    });
    assert_eq!(recorded_cells(&replicas[1], game), placed.into_inner().unwrap());
    assert_eq!(replicas[0].get("/boards/1/leaderboard").json()["played"], 1);
}

#[test]
fn a_copy_has_every_game_with_its_token_its_times_and_its_moves() {
    let databases = [Database::sqlite(), Database::fresh(), Database::sqlite()];
    let original = Server::on(&databases[0]);
    tiny_board(&original, json!({}));
    let start = |server: &Server| server.post("/games", &json!({"board_id": 1, "player": "ada"})).json();
    start(&original);
    super::win(&original, 1);
    (0..2).for_each(|_| drop(original.post("/games", &json!({"preset": "expert"})).ok()));
    play(&original, 2, &[("open", 5, 5)]);
    original.send("DELETE", "/games/3", &[], "").ok();
    let invite = |server: &Server| server.post("/boards/1/invitation", &json!({})).json();
    invite(&original);

    for pair in databases.windows(2) {
        let output = command(&pair[0].url).args(["copy", "--to", &pair[1].url]).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("Games copied: 2"), "{output:?}");
    }
    for copy in databases[1..].iter().map(Server::on) {
        for path in ["/games", "/games/2", "/games/1/review", "/boards/1/leaderboard"] {
            assert_eq!(copy.get(path).json(), original.get(path).json(), "{path}");
        }
        assert_eq!(start(&copy), start(&original));
        assert_eq!(invite(&copy), invite(&original));
        assert!(copy.post("/games", &json!({"preset": "expert"})).json()["id"].as_u64() > Some(3));
    }
}
