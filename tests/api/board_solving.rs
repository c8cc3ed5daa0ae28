//! Solving a position.

use serde_json::{Value, json};

use crate::assert_has;
use crate::harness::{Reply, Server};

fn solve(server: &Server, request: Value) -> Reply {
    server.post("/boards/solve", &request)
}

#[test]
fn without_the_total_only_the_numbers_are_weighed() {
    let server = Server::start();
    assert_eq!(
        solve(&server, json!({"position": ["?????", "?????", "11211"]})).json(),
        json!({"safe_cells": [[0, 1], [2, 1], [4, 1]], "mine_cells": [[1, 1], [3, 1]], "probabilities": null})
    );
    assert_has(&solve(&server, json!({"position": ["1F", "??"], "hint": true})).json(), json!({"hint": null}));
}

#[test]
fn probabilities_count_the_layouts_of_the_whole_board() {
    let response = solve(&Server::start(), json!({"position": ["?1?1???"], "mines": 2})).json();
    // Either [2, 0] and one of the last two cells, or [0, 0] and [4, 0].
    let thirds = [1.0, 0.0, 2.0, 0.0, 1.0, 1.0, 1.0];
    for (found, expected) in response["probabilities"][0].as_array().unwrap().iter().zip(thirds) {
        assert!((found.as_f64().unwrap() - expected / 3.0).abs() < 1e-12, "{response}");
    }
}

#[test]
fn a_hint_says_why_in_plain_words() {
    let server = Server::start();
    let texts = |request: Value| -> Vec<String> {
        let response = solve(&server, crate::with(request, json!({"hint": true}))).json();
        response["hint"]["steps"].as_array().unwrap().iter().map(|step| step["text"].as_str().unwrap().into()).collect()
    };
    assert_eq!(
        texts(json!({"position": ["1?1?"]})),
        [
            "The 1 at [0, 0] needs 1 mine and touches just 1 covered cell, so [1, 0] is a mine.",
            "The 1 at [2, 0] already touches 1 known mine, so [3, 0] is safe."
        ]
    );
    assert_eq!(
        texts(json!({"position": ["11?", "???"]})),
        ["The 1 at [0, 0] needs 1 mine and the 1 at [1, 0] needs 1 mine. Every mine for the 1 at [0, 0] also counts \
          for the 1 at [1, 0], which can take no more. So [2, 0] and [2, 1] are safe."]
    );
    assert!(texts(json!({"position": ["1??", "???"], "mines": 1}))[0].contains("also counts for the board"));
}

#[test]
fn a_guess_is_no_certain_mine_and_is_the_same_each_time() {
    let server = Server::start();
    let request = json!({"position": ["3????", "?????", "?????"], "mines": 6, "hint": true});
    let response = solve(&server, request.clone()).json();
    assert_has(&response["hint"], json!({"certain": false, "steps": []}));
    assert!(!response["mine_cells"].as_array().unwrap().contains(&response["hint"]["cell"]));
    assert_eq!(solve(&server, request).json(), response);
    assert_has(&solve(&server, json!({"position": ["1?"], "mines": 1, "hint": true})).json(), json!({"hint": null}));
}

#[test]
fn a_file_gives_its_size_and_mines_and_a_dot_has_one_meaning() {
    let server = Server::start();
    let expected = json!({"safe_cells": [[2, 0]], "mine_cells": [[2, 1]]});
    for file in ["3x3x1\n01H\n01H\n011\n", ".1#\n.1#\n.11", "01.\r\n01F\r\n011", "0 1 ?\n0 1 ?\n0 1 1"] {
        assert_has(&server.post_file("/boards/solve?mines=1", file).json(), expected.clone());
    }
    server.post_file("/boards/solve?mines=2", "3x3x1\n01H\n01H\n011").blames(&["mines"]);
    server.post_file("/boards/solve", "01H\n.1H\n011").blames(&["/position"]).mentions("line 2, column 1");
}

#[test]
fn a_position_that_nothing_fits_names_the_numbers_or_the_count() {
    let server = Server::start();
    solve(&server, json!({"position": ["1?2?0???"]})).blames(&["/position"]).mentions("[2, 0] and [4, 0]");
    solve(&server, json!({"position": ["1??", "???"], "mines": 6})).blames(&["/mines"]).mentions("1 to 3");
    solve(&server, json!({"position": ["1?", "?%"]})).blames(&["/position/1"]);
    solve(&server, json!({"position": ["1?"], "width": 3})).blames(&["/width"]);
    solve(&server, json!({})).blames(&["/position"]);
}

#[test]
fn counts_beyond_any_float_give_probabilities_that_sum_to_the_total() {
    let mut rows = vec!["?".repeat(400); 400];
    rows[7].replace_range(5..8, "1?3");
    let response = solve(&Server::start(), json!({"position": rows, "mines": 30_000, "hint": true})).json();
    let rows = response["probabilities"].as_array().unwrap();
    let sum: f64 = rows.iter().flat_map(|row| row.as_array().unwrap()).map(|cell| cell.as_f64().unwrap()).sum();
    assert!((sum - 30_000.0).abs() < 1e-5, "{sum}");
    assert_has(&response, json!({"safe_cells": [], "mine_cells": []}));
}
