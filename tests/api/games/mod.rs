//! Stored games: starting, moving, hints, reviews and lists.

mod deletion;
mod invitations;
mod options;
mod pictures;
mod ranks;
mod safety;
mod tokens;
mod trust;

use serde_json::{Value, json};

use crate::harness::{Reply, Server};
use crate::{assert_has, owned, with};

/// Stores a board whose layout is `*100`, `1111` and `001*`.
fn tiny_board(server: &Server, options: Value) {
    server.post("/boards", &owned(with(json!({"layout": ["*...", "....", "...*"]}), options))).ok();
}

fn moves(list: &[(&str, u64, u64)]) -> Value {
    json!({"moves": list.iter().map(|(action, x, y)| json!({"action": action, "cell": [x, y]})).collect::<Vec<_>>()})
}

#[track_caller]
fn play(server: &Server, game: u64, list: &[(&str, u64, u64)]) -> Value {
    server.post(&format!("/games/{game}/moves"), &moves(list)).json()
}

fn hint(server: &Server, game: u64) -> Reply {
    server.send("POST", &format!("/games/{game}/hint"), &[], "")
}

fn resign(server: &Server, game: u64) -> Reply {
    server.send("POST", &format!("/games/{game}/resign"), &[], "")
}

const WIN: [(&str, u64, u64); 2] = [("open", 3, 0), ("open", 0, 2)];

/// Wins a game on the tiny board in more than no time.
fn win(server: &Server, game: u64) -> Value {
    play(server, game, &WIN[..1]);
    std::thread::sleep(std::time::Duration::from_millis(2));
    play(server, game, &WIN[1..])
}

#[track_caller]
fn start(server: &Server, request: Value) -> u64 {
    server.post("/games", &request).json()["id"].as_u64().unwrap()
}

/// One field of each item of a list.
fn column(list: &Value, name: &str) -> Value {
    list["items"].as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

#[test]
fn a_game_on_a_board_is_played_timed_and_reviewed() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    let created = server.post("/games", &json!({"board_id": 1, "player": "ada"}));
    assert_eq!((created.status, created.header("location")), (201, "/games/1"));
    assert_has(
        &created.json(),
        json!({"player": "ada", "status": "playing", "started_at": null, "position": ["????", "????", "????"]}),
    );
    assert_has(&play(&server, 1, &[("flag", 0, 0)]), json!({"started_at": null, "flags": 1}));

    let begun = play(&server, 1, &[("open", 3, 0)]);
    assert_has(
        &begun,
        json!({"position": ["F100", "?111", "????"], "moves_played": 2, "milliseconds": null, "wrong_flags": []}),
    );
    assert_eq!(server.get("/games/1").json(), begun);
    server.get("/games/1/review").problem(409, "conflict");

    std::thread::sleep(std::time::Duration::from_millis(20));
    let won = play(&server, 1, &[("open", 0, 2), ("open", 3, 2)]);
    assert_has(&won, json!({"status": "won", "moves_played": 3, "flags": 2, "started_at": begun["started_at"]}));
    assert_eq!(play(&server, 1, &[("open", 3, 2)]), won);
    hint(&server, 1).problem(409, "conflict");

    let review = server.get("/games/1/review").json();
    let milliseconds = won["milliseconds"].as_f64().unwrap();
    assert!(milliseconds >= 20.0);
    assert_has(&review, json!({"three_bv": 2, "solved_three_bv": 2, "clicks": 3, "efficiency": 2.0 / 3.0}));
    assert!((review["three_bv_per_second"].as_f64().unwrap() - 2000.0 / milliseconds).abs() < 1e-9);
    assert_has(&review["guesses"][0], json!({"move": 1, "cell": [3, 0], "needless": false, "safe_cell": null}));
    assert_eq!(review["opened_by"], json!([[null, 1, 1, 1], [2, 1, 1, 1], [2, 2, 2, null]]));
    assert!((review["guesses"][0]["risk"].as_f64().unwrap() - 1.0 / 6.0).abs() < 1e-12);
    let times: Vec<&Value> = review["moves"].as_array().unwrap().iter().map(|played| &played["milliseconds"]).collect();
    assert_eq!(times, [&json!(0), &json!(0), &won["milliseconds"]]);
}

#[test]
fn losing_on_a_stored_board_shows_only_the_opened_mine() {
    let server = Server::start();
    tiny_board(&server, json!({"start": [3, 0]}));
    let created = server.post("/games", &json!({"board_id": 1})).json();
    assert_has(&created, json!({"started_at": created["created_at"], "position": ["?100", "?111", "????"]}));
    let losing = [("flag", 0, 2), ("open", 0, 0)];
    assert_has(
        &play(&server, 1, &losing),
        json!({"status": "lost", "position": ["X100", "?111", "F???"], "wrong_flags": []}),
    );
    assert_has(
        &server.post("/boards/1/play", &moves(&losing)).json(),
        json!({"position": ["X100", "?111", "F??*"], "wrong_flags": [[0, 2]]}),
    );
    let review = server.get("/games/1/review").json();
    let opened_by = json!([[1, -1, -1, -1], [null, -1, -1, -1], [null, null, null, null]]);
    assert_has(&review, json!({"clicks": 3, "solved_three_bv": 1, "opened_by": opened_by}));
    assert_has(&review["guesses"][0], json!({"cell": [0, 0], "needless": true, "safe_cell": [0, 2]}));
}

#[test]
fn own_mines_are_laid_round_the_first_click_wherever_it_is() {
    let server = Server::start();
    for (game, (x, y)) in (1..).zip([(0, 0), (4, 4), (8, 3)]) {
        server.post("/games", &json!({"width": 9, "height": 9, "mines": 72})).ok();
        assert_has(
            &play(&server, game, &[("flag", x, y), ("open", x, y), ("chord", x, y)]),
            json!({"started_at": null}),
        );
        let begun = play(&server, game, &[("unflag", x, y), ("open", x, y)]);
        assert_eq!(begun["position"][y as usize].as_str().unwrap().as_bytes()[x as usize], b'0');
    }
    assert_has(&server.get("/games/2/review").json(), json!({"guesses": [], "solved_three_bv": 1}));
    assert_eq!(server.get("/boards").json()["items"], json!([]));

    server.post("/games", &json!({"width": 30, "height": 30, "mines": 700})).ok();
    play(&server, 4, &[("flag", 0, 0), ("open", 0, 1)]);
    let lost = play(&server, 4, &(0..30).map(|x| ("open", x, 20)).collect::<Vec<_>>());
    assert_has(&lost, json!({"status": "lost", "wrong_flags": [[0, 0]]}));
    assert_eq!(lost["position"].to_string().matches(['*', 'X']).count(), 700);
}

#[test]
fn hints_are_counted_and_clear_a_game_that_needs_no_guess() {
    let server = Server::start();
    server.post("/games", &json!({"preset": "beginner", "difficulty": "hard"})).ok();
    let mut game = play(&server, 1, &[("open", 0, 0)]);
    let mut hints = 0;
    while game["status"] == "playing" {
        let solved = hint(&server, 1).json();
        assert_eq!(
            solved,
            server.post("/boards/solve", &json!({"position": game["position"], "mines": 10, "hint": true})).json()
        );
        hints += 1;
        game = server
            .post("/games/1/moves", &json!({"moves": [{"action": "open", "cell": solved["hint"]["cell"]}]}))
            .json();
    }
    assert_has(&game, json!({"status": "won", "hints": hints}));
    assert_eq!(server.get("/games/1/review").json()["guesses"], json!([]));
}

#[test]
fn a_repeat_changes_nothing_and_any_other_mismatch_is_a_conflict() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    server.post("/games", &json!({"board_id": 1})).ok();
    let send = |after: u64, list: &[(&str, u64, u64)]| {
        server.post("/games/1/moves", &with(moves(list), json!({"after": after})))
    };
    let first = [("open", 3, 0), ("flag", 0, 0)];
    let played = send(0, &first).json();
    assert_eq!(send(0, &first).json(), played);
    for (after, list) in [(0, &first[..1]), (1, &first[1..]), (0, &WIN[..]), (3, &first[..])] {
        send(after, list).problem(409, "conflict");
    }
    send(2, &[("open", 0, 2), ("open", 4, 0)]).blames(&["/moves/1/cell/0"]);

    let last = [("open", 0, 2), ("flag", 1, 1)];
    let won = send(2, &last).json();
    assert_has(&won, json!({"status": "won", "moves_played": 3}));
    assert_eq!([send(2, &last).json(), send(0, &first).json()], [won.clone(), won]);
}

#[test]
fn what_cannot_start_a_game_is_refused_by_name() {
    let server = Server::start();
    server.post("/games", &json!({"board_id": 1})).problem(404, "not_found");
    server.post("/games", &json!({})).blames(&["/width", "/height", "/mines"]);
    server.post("/games", &json!({"board_id": 1, "preset": "expert", "player": " "})).blames(&["/preset", "/player"]);
    server.post("/games", &json!({"width": 9, "height": 9, "mines": 73})).blames(&["/mines"]).mentions("at most 72");
    server.post("/games", &json!({"preset": "expert", "no_guess": false, "difficulty": "hard"})).blames(&["/no_guess"]);
}

#[test]
fn games_are_listed_by_board_and_player_and_go_with_their_board() {
    let server = Server::start();
    (0..2).for_each(|_| tiny_board(&server, json!({})));
    for (board_id, player) in [(1, "ada"), (2, "ada"), (1, "o'brien\\"), (1, "Ada")] {
        server.post("/games", &json!({"board_id": board_id, "player": player})).ok();
    }
    server.post("/games", &json!({"preset": "beginner", "player": "ada"})).ok();
    let ids = |query: &str| {
        let page = server.get(&format!("/games?{query}")).json();
        assert!(!page.to_string().contains("position") && !page.to_string().contains("token"));
        page["items"].as_array().unwrap().iter().map(|game| game["id"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!([ids("board_id=1"), ids("player=ada")], [[4, 3, 1], [5, 2, 1]]);
    assert_eq!(ids("board_id=1&player=o%27brien%5C"), [3]);
    resign(&server, 2).ok();
    assert_eq!(
        [ids("status=lost"), ids("status=Playing&player=ada"), ids("player=ada%20")],
        [vec![2], vec![5, 1], vec![]]
    );
    let cursor = server.get("/games?board_id=1&limit=2").json()["next_cursor"].take();
    assert_eq!(ids(&format!("board_id=1&cursor={}", cursor.as_str().unwrap())), [1]);

    server.send("DELETE", "/boards/1", &[], "").ok();
    assert_eq!(ids(""), [5, 2]);
}

#[test]
fn a_large_game_keeps_its_mines_and_its_cells() {
    let server = Server::start();
    let large = json!({"width": 1000, "height": 1000, "mines": 150_000});
    server.post("/boards", &owned(with(large.clone(), json!({"start": [9, 9]})))).ok();
    for (game, request) in [(1, json!({"board_id": 1})), (2, large)] {
        server.post("/games", &request).ok();
        play(&server, game, &[("open", 9, 9)]);
        let flagged = play(&server, game, &[("flag", 999, 999)]);
        assert!(flagged["position"][9].as_str().unwrap()[9..].starts_with('0') && flagged["flags"] == 1);
        assert!(server.get(&format!("/games/{game}")).json() == flagged);
    }
}

#[test]
fn a_preview_with_a_name_and_an_email_stores_the_same_board() {
    let server = Server::start();
    for request in [
        json!({"preset": "expert"}),
        json!({"preset": "expert", "no_guess": true}),
        json!({"preset": "beginner", "difficulty": "hard", "start": [0, 0]}),
        json!({"layout": ["*..", "..."], "no_guess": false}),
    ] {
        let preview = server.post("/boards/preview", &request).json();
        assert_has(&server.post("/boards", &owned(preview.clone())).json(), preview.clone());
        server.post("/boards", &owned(with(preview, json!({"seed": "another"})))).blames(&["/seed"]);
    }
}
