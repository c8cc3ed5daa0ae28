//! Difficulty, asked for and reported.

use serde_json::json;

use crate::harness::Server;
use crate::{assert_has, owned};

const GRADES: [&str; 4] = ["easy", "medium", "hard", "evil"];

#[test]
fn each_preset_comes_at_each_grade_and_its_design_is_graded_alike() {
    let server = Server::start();
    for preset in ["beginner", "intermediate", "expert"] {
        for (index, grade) in GRADES.into_iter().enumerate() {
            let board =
                server.post("/boards", &owned(json!({"preset": preset, "difficulty": grade, "seed": 1}))).json();
            assert_has(&board, json!({"difficulty": grade, "no_guess": true}));
            assert_eq!(server.get("/boards/recent").json()["items"][0]["difficulty"], grade);

            let check =
                |asked| server.post("/boards/preview", &json!({"layout": board["layout"], "difficulty": asked}));
            check(grade).ok();
            let refusal = check(GRADES[(index + 1) % GRADES.len()]);
            refusal.mentions(&format!("is {grade}")).problem(422, "no_guess_unreachable");
        }
    }
}

#[test]
fn only_a_board_that_needs_no_guess_has_a_grade() {
    let server = Server::start();
    let preview = |request| server.post("/boards/preview", &request);
    assert_has(&preview(json!({"preset": "expert"})).json(), json!({"difficulty": null}));
    assert!(preview(json!({"preset": "expert", "no_guess": true})).json()["difficulty"].is_string());
    preview(json!({"preset": "expert", "difficulty": "easy", "no_guess": false})).blames(&["/no_guess"]);
    preview(json!({"width": 9, "height": 9, "mines": 1, "difficulty": "evil"})).problem(422, "no_guess_unreachable");
}

#[test]
fn a_design_that_needs_a_guess_shows_where_play_sticks() {
    let design = json!({"layout": ["..", "..", "*."], "start": [0, 0], "no_guess": true});
    let problem = Server::start().post("/boards/preview", &design).problem(422, "no_guess_unreachable");
    assert_eq!(problem["position"], json!(["00", "11", "??"]));
}

#[test]
fn the_grade_is_part_of_what_a_key_stands_for() {
    let server = Server::start();
    let create = |board| server.send("POST", "/boards", &[("idempotency-key", "key")], owned(board).to_string());
    create(json!({"preset": "beginner", "difficulty": "easy"})).ok();
    create(json!({"preset": "beginner", "difficulty": "easy", "no_guess": true})).ok();
    create(json!({"preset": "beginner", "difficulty": "hard"})).problem(422, "idempotency_mismatch");
    create(json!({"preset": "beginner", "no_guess": true})).problem(422, "idempotency_mismatch");
}

#[test]
fn boards_of_one_seed_and_different_grades_are_unrelated() {
    let server = Server::start();
    let mines_of = |options: &str| {
        let path = format!("/boards/preview?preset=expert&seed=2027-01-01&{options}");
        server.post(&path, &json!({})).json()["mine_positions"].as_array().unwrap().clone()
    };
    let options = ["start=15,8", "no_guess=true", "no_guess=true&start=14,8", "difficulty=easy", "difficulty=medium"];
    let boards = options.map(mines_of);
    for (index, board) in boards.iter().enumerate() {
        for other in &boards[..index] {
            // By chance they share about 21 of their 99 mines.
            assert!(board.iter().filter(|mine| other.contains(mine)).count() < 40);
        }
    }
}
