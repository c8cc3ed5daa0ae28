//! Boards that callers design.

use serde_json::{Value, json};

use crate::harness::{Reply, Server};
use crate::{assert_has, with};

fn preview(server: &Server, design: Value) -> Reply {
    server.post("/boards/preview", &design)
}

#[test]
fn every_way_of_giving_a_design_means_the_same() {
    let server = Server::start();
    let expected =
        json!({"seed": null, "mines": 2, "mine_positions": [[2, 0], [0, 1]], "layout": ["12*1", "*211", "1100"]});
    for design in [
        json!({"width": 4, "height": 3, "mine_positions": [[0, 1], [2, 0]], "mines": 2}),
        json!({"layout": ["..*.", "*---", "...."]}),
        json!({"layout": ["  * ", "*   ", "    "]}),
        json!({"layout": "  * \r\n*   \r\n    \r\n"}),
        json!({"layout": "\u{feff}\n  . . * .\n\n  * . . .\n  . . .  .\n  "}),
        json!({"layout": ["12*1", "*211", "1100"], "width": 4, "mine_positions": [[0, 1], [2, 0]]}),
    ] {
        assert_has(&preview(&server, design).json(), expected.clone());
    }
}

#[test]
fn a_design_may_have_no_mines_or_nothing_else() {
    let server = Server::start();
    let empty = preview(&server, json!({"width": 2, "height": 1, "mine_positions": [], "no_guess": true})).json();
    assert_has(&empty, json!({"layout": ["00"], "stats": {"three_bv": 1, "openings": 1, "islands": 0}}));
    assert_eq!(preview(&server, json!({"layout": "**"})).json()["stats"]["three_bv"], 0);
}

#[test]
fn a_fault_in_a_design_is_pointed_to() {
    let server = Server::start();
    let listed = |more| with(json!({"width": 2, "height": 2, "mine_positions": [[0, 0]]}), more);
    for (design, field, words) in [
        (json!({"layout": ["*.", ".2"]}), "/layout/1", "line 2, column 2"),
        (json!({"layout": "\n*.\n.?\n"}), "/layout", "line 3, column 2"),
        (json!({"layout": ["*.", "."]}), "/layout/1", "line 2"),
        (json!({"layout": []}), "/layout", "1 to 1000"),
        (json!({"layout": [".".repeat(1001)]}), "/layout", "1 to 1000"),
        (json!({"layout": ["*."], "mine_positions": [[1, 0]]}), "/mine_positions", "contradicts layout"),
        (listed(json!({"mine_positions": [[0, 0], [1, 1], [0, 0]]})), "/mine_positions/2", "repeats"),
        (listed(json!({"mine_positions": [[0, 2]]})), "/mine_positions/0/1", "0 to 1"),
        (listed(json!({"height": null})), "/height", "required"),
        (listed(json!({"mines": 2})), "/mines", "contradicts"),
        (listed(json!({"seed": 1})), "/seed", "random"),
        (listed(json!({"start": [0, 0]})), "/start", "safe"),
    ] {
        preview(&server, design).blames(&[field]).mentions(words);
    }
}

#[test]
fn no_guess_on_a_design_is_a_check_that_uses_the_count_of_mines() {
    let server = Server::start();
    let check = |layout| preview(&server, json!({"layout": layout, "start": [0, 0], "no_guess": true}));
    check(".....\n.....\n...**\n...*.").ok();
    check("...\n...\n...\n***\n.*.\n*..").problem(422, "no_guess_unreachable");
}
