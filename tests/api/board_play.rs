//! Playing a stored board.

use serde_json::{Value, json};

use crate::harness::{Reply, Server};
use crate::{assert_has, owned};

fn with_board(board: Value) -> Server {
    let server = Server::start();
    server.post("/boards", &owned(board)).ok();
    server
}

fn play(server: &Server, moves: &[(&str, i32, i32)]) -> Reply {
    let moves: Vec<Value> = moves.iter().map(|(action, x, y)| json!({"action": action, "cell": [x, y]})).collect();
    server.post("/boards/1/play", &json!({"moves": moves}))
}

#[test]
fn a_game_is_played_won_and_lost() {
    let server = with_board(json!({"layout": ["*...", "....", "...*"]}));
    assert_eq!(
        play(&server, &[("open", 3, 0), ("flag", 0, 0)]).json(),
        json!({"status": "playing", "width": 4, "height": 3, "mines": 2, "flags": 1, "moves_played": 2,
            "position": ["F100", "?111", "????"], "wrong_flags": []})
    );
    assert_has(
        &play(&server, &[("open", 3, 0), ("unflag", 0, 0), ("open", 0, 2), ("open", 0, 0)]).json(),
        json!({"status": "won", "flags": 2, "moves_played": 3, "position": ["F100", "1111", "001F"]}),
    );
    assert_has(
        &play(&server, &[("open", 3, 0), ("flag", 0, 1), ("chord", 1, 0), ("flag", 3, 2)]).json(),
        json!({"status": "lost", "flags": 1, "moves_played": 3, "position": ["X100", "F111", "???*"]}),
    );
}

#[test]
fn a_board_with_a_start_begins_with_it_open_and_anyone_may_play() {
    let server = with_board(json!({"layout": ["*...", "....", "...*"], "start": [3, 0]}));
    let game = server.send("POST", "/boards/1/play", &[("origin", "https://elsewhere.example")], "").json();
    assert_has(&game, json!({"moves_played": 0, "position": ["?100", "?111", "????"]}));
}

#[test]
fn a_bad_move_is_pointed_to_even_after_the_end() {
    let server = with_board(json!({"layout": ["*."]}));
    play(&server, &[("open", 0, 0), ("open", 2, 0), ("dig", 0, -1)]).blames(&[
        "/moves/1/cell/0",
        "/moves/2/action",
        "/moves/2/cell/1",
    ]);
    server.post("/boards/1/play", &json!({"moves": [{}]})).blames(&["/moves/0/action", "/moves/0/cell"]);
    server.post("/boards/2/play", &json!({})).problem(404, "not_found");
}

#[test]
fn a_million_moves_are_played_on_the_largest_board() {
    let server = with_board(json!({"width": 1000, "height": 1000, "mine_positions": [[0, 0], [2, 0]]}));
    let send = |count: usize| {
        let moves = vec![r#"{"action":"open","cell":[9,9]}"#; count].join(",");
        server.send("POST", "/boards/1/play", &[], format!(r#"{{"moves":[{moves}]}}"#))
    };
    assert_has(&send(1_000_000).json(), json!({"status": "playing", "moves_played": 1_000_000}));
    send(1_000_001).blames(&["/moves"]);
}

#[test]
fn following_the_hints_clears_a_board_that_needs_no_guess() {
    let server = with_board(json!({"preset": "beginner", "difficulty": "evil", "seed": 3}));
    let mut moves = Vec::new();
    loop {
        let mut game = server.post("/boards/1/play", &json!({"moves": moves})).json();
        if game["status"] != "playing" {
            return assert_eq!(game["status"], "won");
        }
        game["hint"] = true.into();
        let hint = &server.post("/boards/solve", &game).json()["hint"];
        assert_eq!(hint["certain"], true);
        moves.push(json!({"action": "open", "cell": hint["cell"]}));
    }
}
