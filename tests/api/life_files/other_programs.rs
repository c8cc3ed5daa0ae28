//! The files of other programs, and files as they are copied from a post.

use serde_json::{Value, json};

use crate::harness::Server;
use crate::{GLIDER, assert_has};

#[track_caller]
fn read(server: &Server, file: &str) -> Value {
    server.post_file("/life/step?generations=0&format=rows", file).json()
}

#[test]
fn a_glider_is_read_from_each_and_answered_as_rle() {
    let server = Server::start();
    for file in [
        "x = 3, y = 3\nbx$2by$oxy2!",
        "! a ship\n1k1h@!\n.O\n2.O\n3O\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D costs $5!\n#L .A$..B$\n#L AaCA\n",
        "x = 4, y = 3, rule = LifeHistory\nBAD$2BC$E2AB!",
        "x = 3, y = 3, rule = B3/S23Super\n.pA$XpBW$2p\nAo!",
        "xq4_456",
        &format!("```rle\n{GLIDER}```\n"),
        &format!("\n  ~~~\n{GLIDER}  ~~~"),
        &format!("[code]{GLIDER}[/CODE]"),
        "```bo$2bo$3o!```",
        "`xq4_456`",
    ] {
        for saved in [file.into(), format!("\u{feff}{}", file.replace('\n', "\r\n"))] {
            let expected = json!({"grid": [".#.", "..#", "###"], "model": "plane", "origin": [0, 0], "rule": "B3/S23"});
            assert_has(&read(&server, &saved), expected);
        }
        assert_eq!(server.post_file("/life/step", file).json()["format"], "rle", "{file}");
    }
    assert_eq!(read(&server, "``` \n #\n#\n ```")["grid"], json!([".#", "#."]));
    assert_eq!(read(&server, "!\n@!\nO\n\n12.O")["grid"], json!(["#............", ".............", "............#"]));
}

#[test]
fn an_apgcode_has_strips_and_gaps() {
    let server = Server::start();
    let cells = |code: &str| server.post_file("/life/export?format=life106", code).ok().text();
    assert_eq!(cells("xp2_1w1x1y01yz1zzg\n"), "#Life 1.06\n0 0\n3 0\n7 0\n12 0\n52 0\n0 14\n");
    assert_eq!(cells("xs0_0"), "#Life 1.06\n");
    let pulsar = server.post_file("/life/analyze", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401").json();
    assert_has(&pulsar, json!({"kind": "oscillator", "period": 3, "settles_at": 0}));
}

#[test]
fn an_mcell_board_is_a_box_or_a_torus_with_the_cells_in_its_middle() {
    let server = Server::start();
    let boxed = read(&server, "#MCell 4.00\n#RULE 23/36\n#BOARD 5x4\n#WRAP 0\n#L 2A\n");
    assert_has(&boxed, json!({"grid": [".....", ".....", "..##.", "....."], "model": "box", "rule": "B36/S23"}));
    let torus = read(&server, "#MCell 4.00\n#BOARD 4x3\n#WRAP 1\n#L 2A\n");
    assert_has(&torus, json!({"grid": ["....", ".##.", "...."], "model": "torus", "rule": "B3/S23"}));
    for (game, rule, named) in [("Generations", "/02/3", "Generations"), ("Vote for Life", "56789", "Vote for Life")] {
        let file = format!("#MCell 4.00\n#GAME {game}\n#RULE {rule}\n#L AB\n");
        server.post_file("/life/step", file).mentions(named).problem(422, "unsupported_rule");
    }
}

#[test]
fn odd_states_are_live_and_a_boundary_cell_is_unsupported() {
    let server = Server::start();
    let macrocell = |states: &str| format!("[M2]\n#R LifeHistory\n1 {states}\n2 0 0 0 1\n");
    assert_eq!(read(&server, &macrocell("1 2 4 5"))["grid"], json!(["#.", ".#"]));
    assert_eq!(server.post_file("/life/step?generations=0&rule=LifeHistory", "B2C$.E!").json()["population"], 3);
    for (file, place) in
        [(&*macrocell("1 6 0 0"), "line 3, column 5"), ("x = 3, y = 1, rule = LifeSuper\n2AF!", "line 2, column 3")]
    {
        server.post_file("/life/step", file).mentions("state 6").mentions(place).problem(422, "unsupported_rule");
    }
}

#[test]
fn a_bounded_file_whose_header_cannot_be_centred_starts_at_the_top_left() {
    let server = Server::start();
    for (header, grid) in [
        ("x = 0, y = 0", ["##..", "....", "...."]),
        ("x = 2, y = 0", ["##..", "....", "...."]),
        ("x = 5, y = 1", ["##..", "....", "...."]),
        ("x = 2, y = 1", ["....", ".##.", "...."]),
        ("#CXRLE Pos=0,1\nx = 0, y = 0", ["....", "....", "..##"]),
    ] {
        assert_eq!(read(&server, &format!("{header}, rule = B3/S23:P4,3\n2o!"))["grid"], json!(grid), "{header}");
    }
    let sized = server.post_file("/life/step?generations=0&format=rows&width=4&height=3", "x = 0, y = 0\n2o!");
    assert_eq!(sized.json()["grid"], json!(["....", ".##.", "...."]));
}

#[test]
fn a_fault_names_its_place_in_the_text_as_it_was_sent() {
    let server = Server::start();
    for (file, place) in [
        ("```\nx = 3, y = 3\nbo$q!\n```", "line 3, column 4"),
        ("x = 3, y = 3\nAB!", "line 2, column 2"),
        ("x = 3, y = 3, rule = LifeHistory\nAp!", "line 2, column 2"),
        ("!\n2h@!\n.O3\nO", "line 3, column 3"),
        ("!\n2h@!\n.Q", "line 3, column 2"),
        ("xq4_15y", "line 1, column 7"),
        ("xq4_15A", "line 1, column 7"),
        ("xs4_3", "xs2"),
        ("#MCell 4.20\n#BOARD 40\n#L A", "line 2, column 8"),
        ("#MCell 4.20\n#WRAP yes\n#L A", "line 2, column 7"),
        ("#MCell 4.20\n#L A$\n3A", "line 3, column 1"),
        ("#MCell 4.20#RULE 23/3#L 3A", "--data-binary"),
    ] {
        server.post_file("/life/step", file).blames(&["/grid"]).mentions(place);
    }
}

#[test]
fn a_file_that_states_a_rule_with_b0_runs_only_if_the_request_gives_a_rule() {
    let server = Server::start();
    for file in [
        "x = 3, y = 3, rule = B0123478/S01234678:T8,8\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B013/S23:P8,8\nbo$2bo$3o!",
        "x = 3, y = 3, rule = AntiLife\nbo$2bo$3o!",
        "#Life 1.06\n#R B0/S\n0 0\n",
        "[M2]\n#R B0/S\n*$\n4 0 0 0 1\n",
        "#MCell 4.20\n#RULE 23/03\n#L A\n",
        "!Rule: B0/S\n.O\n",
    ] {
        let path = "/life/step?width=8&height=8";
        server.post_file(path, file).mentions("give the rule in the request").problem(422, "unsupported_rule");
        assert_eq!(server.post_file(&format!("{path}&rule=B0/S"), file).json()["rule"], "B0/S", "{file}");
    }
}

#[test]
fn a_response_under_b0_continues_its_run() {
    let server = Server::start();
    for format in ["rle", "plaintext", "life106"] {
        let path = |generations: u8| format!("/life/step?rule=B013/S23:P8,8&format={format}&generations={generations}");
        let halfway = server.post_file(&path(2), GLIDER).json();
        let whole_run = server.post_file(&path(4), GLIDER).json();
        assert_eq!(server.post("/life/step", &halfway).json()["grid"], whole_run["grid"], "{format}");
    }
}
