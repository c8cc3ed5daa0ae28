//! A player who has only a token can neither cheat nor crowd others out.

use std::io::Read;

use serde_json::{Value, json};

use super::{WIN, column, hint, moves, play, start, tiny_board};
use crate::harness::{Database, Server, command};
use crate::{assert_has, beginner, owned, with};

/// Two boards that differ only in whether [0, 0] is a mine or opens nearly everything, and a game on each.
fn twin_games(server: &Server) {
    for (id, mine) in [(1, [0, 0]), (2, [29, 29])] {
        server.post("/boards", &owned(json!({"width": 30, "height": 30, "mine_positions": [mine, [28, 28]]}))).ok();
        start(server, json!({"board_id": id}));
    }
}

fn probe(idle_moves: usize) -> Vec<(&'static str, u64, u64)> {
    [("open", 0, 0)].into_iter().chain(std::iter::repeat_n(("unflag", 5, 5), idle_moves)).collect()
}

#[test]
fn a_request_that_could_pass_the_limit_on_moves_is_refused_whatever_it_would_open() {
    let server = Server::start();
    twin_games(&server);
    for game in [1, 2] {
        play(&server, game, &[("unflag", 5, 5); 8000]);
        server.post(&format!("/games/{game}/moves"), &moves(&probe(2000))).blames(&["/moves"]).mentions("10000");
        assert_has(&server.get(&format!("/games/{game}")).json(), json!({"moves_played": 8000, "started_at": null}));
    }
    let last = with(moves(&[("unflag", 5, 5); 2000]), json!({"after": 8000}));
    for _ in 0..2 {
        assert_eq!(server.post("/games/1/moves", &last).json()["moves_played"], 10_000);
    }
}

#[test]
fn no_limit_on_work_or_on_responses_tells_a_mine_from_a_safe_cell() {
    let database = Database::fresh();
    twin_games(&Server::on(&database));
    let flags = (0..400).map(|index| ("flag", 5 + index % 20, 5 + index / 20));
    let request = moves(&flags.chain(probe(100)).collect::<Vec<_>>());
    for (setting, first, step) in [("PARLOR_MAX_WORK", 380_000, 6000), ("PARLOR_MAX_ANSWER_BYTES", 1500, 1000)] {
        let mut refusals = 0;
        for limit in (first..).step_by(step) {
            let server = Server::spawn(command(&database.url).env(setting, limit.to_string()));
            let statuses = [1, 2].map(|game| server.post(&format!("/games/{game}/moves"), &request).status);
            assert_eq!(statuses[0], statuses[1], "{setting}={limit}");
            if statuses[0] == 200 {
                break;
            }
            refusals += 1;
        }
        assert!(refusals > 0, "{setting}");
        database.execute("DELETE FROM game_moves; UPDATE games SET moves_played = 0, status = 'playing', ended_at = NULL, surface = ''");
    }
}

#[test]
fn a_win_in_no_time_is_not_ranked() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    start(&server, json!({"board_id": 1, "player": "ada"}));
    assert_has(&play(&server, 1, &WIN), json!({"status": "won", "milliseconds": 0, "ranked": false}));
    server.post("/boards", &owned(json!({"layout": ["*.."], "start": [2, 0]}))).ok();
    let cleared = server.post("/games", &json!({"board_id": 2, "player": "ada"})).json();
    assert_has(&cleared, json!({"status": "won", "ranked": false, "three_bv": 1}));
    for board in [1, 2] {
        assert_has(&server.get(&format!("/boards/{board}/leaderboard")).json(), json!({"items": [], "won": 1}));
    }
}

#[test]
fn one_game_holds_one_place_in_the_queues() {
    let server = Server::with(&[("PARLOR_HEAVY_THREADS", "1"), ("PARLOR_HEAVY_QUEUE", "1")]);
    for game in [1, 2] {
        start(&server, json!({"preset": "expert"}));
        play(&server, game, &[("flag", 5, 5); 1500]);
    }
    let replay =
        |game| format!("GET /games/{game}/picture?format=gif HTTP/1.1\r\nHost: parlor\r\nConnection: close\r\n\r\n");
    let crowd: Vec<_> = (0..12).map(|_| server.begin(replay(1))).collect();
    for _ in 0..3 {
        server.get("/games/2/picture?format=gif").ok();
    }
    let mut status = [0; 12];
    crowd.into_iter().next().unwrap().read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 200");
}

#[test]
fn a_review_is_never_refused_for_its_guesses() {
    let server = Server::with(&[("PARLOR_MAX_WORK", "6000000")]);
    let board = server.post("/boards", &owned(json!({"width": 40, "height": 40, "mines": 320, "seed": "wide"}))).json();
    start(&server, json!({"board_id": 1}));
    let scattered = (0..1600).map(|index| index * 7 % 1600).map(|cell| ("open", cell % 40, cell / 40));
    let safe = scattered.filter(|&(_, x, y)| !board["mine_positions"].as_array().unwrap().contains(&json!([x, y])));
    assert_eq!(play(&server, 1, &safe.collect::<Vec<_>>())["status"], "won");
    let review = server.get("/games/1/review").json();
    assert_has(&review, json!({"guesses": null, "solved_three_bv": board["stats"]["three_bv"]}));
}

#[test]
fn options_that_no_first_click_could_meet_are_refused_at_the_start() {
    let server = Server::with(&[("PARLOR_MAX_WORK", "30000000")]);
    for options in [
        json!({"width": 30, "height": 16, "mines": 300, "difficulty": "evil"}),
        json!({"width": 2, "height": 100, "mines": 60, "no_guess": true}),
    ] {
        server.post("/games", &options).problem(422, "no_guess_unreachable");
    }
    assert_eq!(start(&server, json!({"width": 12, "height": 12, "mines": 20, "no_guess": true})), 1);
}

#[test]
fn a_name_is_never_trimmed_into_anothers_nor_invisible_nor_turned_round() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    start(&server, json!({"board_id": 1, "player": "ada"}));
    let unreadable = ["\u{200b}", "\u{3164}", "\u{2800} \u{fe0f}", "\u{e0041}", "ada\u{202e}", "\u{2067}ada"];
    for player in unreadable.into_iter().chain(["ada ", "ada\u{a0}", "\u{3000}ada", ""]) {
        server.post("/games", &json!({"board_id": 1, "player": player})).blames(&["/player"]);
        server.post("/boards/1/games", &json!({"player": player})).blames(&["/player"]);
        server.send_json("PATCH", "/games/1", &json!({"player": player})).blames(&["/player"]);
    }
    for name in unreadable {
        server.post("/boards", &with(beginner(), json!({"name": name}))).blames(&["/name"]);
    }
    for player in ["علی\u{200c}رضا", "👩\u{200d}🚀", "Ada Lovelace"] {
        assert_eq!(server.post("/games", &json!({"board_id": 1, "player": player})).json()["player"], player);
    }
}

#[test]
fn a_hint_that_races_the_winning_move_is_in_its_response_or_is_not_given() {
    let database = Database::fresh();
    let [one, other] = [Server::on(&database), Server::on(&database)];
    tiny_board(&one, json!({"start": [3, 0]}));
    for round in 0..30 {
        let game = start(&one, json!({"board_id": 1, "player": format!("player {round}")}));
        let (won, is_hinted) = std::thread::scope(|scope| {
            let hinting = scope.spawn(|| hint(&other, game).status == 200);
            (play(&one, game, &WIN[1..]), hinting.join().unwrap())
        });
        assert_eq!(won["hints"], u64::from(is_hinted));
        assert_eq!(won, one.get(&format!("/games/{game}")).json());
    }
    let ranked: Vec<Value> = column(&one.get("/games?limit=100").json(), "ranked").as_array().unwrap().clone();
    let listed = one.get("/boards/1/leaderboard?limit=100").json()["items"].as_array().unwrap().len();
    assert_eq!(listed, ranked.iter().filter(|&ranked| ranked == true).count());
}
