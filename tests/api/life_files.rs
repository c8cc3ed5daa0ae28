//! Life's files, as people really have them.

mod blanks;
mod other_programs;

use serde_json::json;

use crate::harness::{Server, gzip};
use crate::{GLIDER, assert_has};

/// The glider in each format that is read, and the format in which it is answered.
const FILES: [(&str, &str); 13] = [
    (" . # .\n . . #\n # # #\n", "display"),
    ("0,1,0\n0,0,1\n1,1,1", "display"),
    ("\n\t_X_\n\n\t__x\n\tXxX\u{a0}\n", "display"),
    ("- @ - \n- - @ \n@ @ @ \n", "snapshot"),
    ("0.0,1.0,0.0\n0.000e+00,0.000e+00,1.000e+00\n1.,1.,1.\n", "display"),
    ("-@-\n--@\n@@@\n", "compact"),
    ("!Name: a $5 glider!\n\n.O\n..O\nOOO\n\n", "plaintext"),
    ("#N A glider!\n#C x = 9\nx = 3, y = 3, rule = b3/s23\nbo$2b\no$3o!\nwords, 2 $\n", "rle"),
    ("x=1,y=1\nb o $ 2\nbo$3o", "rle"),
    ("#C no header\nbo$2bo$3o\n!", "rle"),
    ("#Life 1.05\n#D two blocks\n#N\n#P 1 0\n*\n#P\n.\n..*\n***\n", "rle"),
    ("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", "life106"),
    ("[M2] (golly 3.3)\n#R B3/S23\n#G 7\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n", "macrocell"),
];

#[test]
fn every_format_is_recognised_however_it_was_saved() {
    let server = Server::start();
    for (file, format) in FILES {
        let marked = format!("\u{feff}{}", file.replace('\n', "\r\n"));
        let savings = [
            file.into(),
            file.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            gzip(marked.as_bytes()),
        ];
        for saved in savings {
            let response = server.post_file("/life/step?generations=0&model=plane&format=rows", saved).json();
            assert_has(&response, json!({"grid": [".#.", "..#", "###"], "origin": [0, 0]}));
        }
        assert_eq!(server.post("/life/step", &json!({"grid": marked})).json()["format"], format, "{file}");
    }
    server.post_file("/life/step", [b"#O Andr\xe9\n", GLIDER.as_bytes()].concat()).ok();
}

#[test]
fn every_format_is_written_to_the_letter() {
    let server = Server::start();
    for (format, file) in [
        ("display", " # . .\n . . #\n"),
        ("snapshot", "@ - - \n- - @ \n"),
        ("compact", "@--\n--@\n"),
        ("plaintext", "O..\n..O\n"),
        ("rle", "#CXRLE Pos=-1,5\nx = 3, y = 2, rule = B3/S23\no$2bo!\n"),
        ("life106", "#Life 1.06\n-1 5\n1 6\n"),
    ] {
        let reply = server.post("/life/export", &json!({"live_cells": [[-1, 5], [1, 6]], "format": format}));
        assert_eq!((reply.text(), reply.header("content-type")), (file.into(), "text/plain; charset=utf-8"));
    }
    let bounded = server.post("/life/export", &json!({"grid": ["...", ".#."], "model": "box"}));
    assert_eq!(bounded.text(), "x = 3, y = 2, rule = B3/S23:P3,2\n$bo!\n");
    server.post_file("/life/export?format=matrix", GLIDER).blames(&["format"]);
}

#[test]
fn a_fault_names_its_line_and_column() {
    let server = Server::start();
    for (file, place) in [
        ("##\r\n\r\n#é\r\n", "line 3, column 2"),
        ("#.\n#\n", "line 2"),
        ("#.\n.!\n..\n", "line 2, column 2"),
        ("!c\n.O\n.Q\n", "line 3, column 2"),
        ("x = 3, y = 3\nbo$\n2bq!", "line 3, column 3"),
        ("x = 3, y = 3\nbo$0o!", "line 2, column 4"),
        ("x = 3, y = 3\nbo$12", "line 2, column 4"),
        ("x = -3, y = 3\no!", "line 1, column 5"),
        ("x = 1, y = 1, rule = B9/S\no!", "line 1, column 22"),
        ("#CXRLE Pos=1,z\nx = 1, y = 1\no!", "line 1, column 14"),
        ("#Life 1.06\n0 0\n1 2 3\n", "line 3, column 5"),
        ("#Life 1.06\n0 1000000000000001\n", "line 2, column 3"),
        ("#Life 1.05\n#P 0 0\n.*o\n", "line 3, column 3"),
        ("[M2]\n*$\n5 0 1 0 0\n", "line 3, column 5"),
        ("[M2]\n........*$\n", "line 2, column 9"),
    ] {
        server.post_file("/life/step", file).blames(&["/grid"]).mentions(place);
    }
    server.post_file("/life/step", b"\x89PNG\r\n\x1a\n\0\0").problem(400, "malformed_body");
}

#[test]
fn a_file_whose_line_breaks_were_stripped_is_never_misread() {
    let server = Server::start();
    let as_curl_sends =
        |file: &str| server.send("POST", "/life/step", &[("content-type", "application/x-www-form-urlencoded")], file);
    for (file, _) in FILES.iter().filter(|(file, _)| !file.starts_with("x=1")).chain([&(GLIDER, "")]) {
        as_curl_sends(&file.replace('\n', "")).blames(&["/grid"]).mentions("--data-binary");
    }
    assert_eq!(as_curl_sends("bo$2bo$3o!").json()["population"], 5);
    assert_eq!(server.post_file("/life/step", ".#..").json()["width"], 4);
}

#[test]
fn a_first_line_alone_is_an_empty_grid_but_comments_alone_are_refused() {
    let server = Server::start();
    for file in ["#Life 1.06", "#Life 1.05\n", "[M2] (golly 3.3)\n#R B3/S23\n", "x = 0, y = 0\n!"] {
        assert_has(&server.post_file("/life/step", file).json(), json!({"population": 0, "width": 0, "height": 0}));
    }
    for file in ["#C nothing here\n#N at all\n", "!Name: nothing\n"] {
        server.post_file("/life/step", file).blames(&["/grid"]).mentions("nothing but comments");
    }
}

#[test]
fn an_unsupported_rule_is_named_unless_the_request_overrides_it() {
    let server = Server::start();
    for (rule, runs) in [("Codd", ".A$2C!"), ("B3/S23:T0,8", "o!"), ("Varlife", "o!"), ("B2o/S2m34H", "o!")] {
        let reply = server.post_file("/life/step", format!("x = 2, y = 2, rule = {rule}\n{runs}"));
        reply.mentions(rule.rsplit(':').next().unwrap()).problem(422, "unsupported_rule");
    }
    server.post_file("/life/step?rule=Life", "x = 1, y = 1, rule = B2o/S2m34H\no!").ok();
}

#[test]
fn a_rule_is_found_wherever_a_file_states_it() {
    let server = Server::start();
    for (file, rule) in [
        ("#rB36/S23\nx = 3, y = 1\n3o!", "B36/S23"),
        ("#R B36S23:T8,8\nx = 3, y = 1\n3o!", "B36/S23"),
        ("#Random life\n#C a\u{2028}b\nx = 3, y = 1, h = 4, v = 5\n3o!", "B3/S23"),
        ("x = 3, y = 1, rule = B36/S23:T8,8, gen = 4\n3o!", "B36/S23"),
        ("x = 3, y = 1,\nrule = 23/36\n3o!", "B36/S23"),
        ("x = 3, y = 1, rule = 23/36 3o!", "B36/S23"),
        ("#Life 1.05\n#R 23/36\n***", "B36/S23"),
        ("#Life 1.05\n#R 23/36\n#N\n***", "B3/S23"),
    ] {
        assert_has(&server.post_file("/life/step", file).json(), json!({"rule": rule, "population": 3}));
    }
    server.post_file("/life/step", "#R B02/S/C3\nx = 1, y = 1\no!").problem(422, "unsupported_rule");
    server.post_file("/life/step", "x = 1, y = 1, rules = B2/S\no!").blames(&["/grid"]);
}

#[test]
fn data_binary_is_advised_only_where_line_breaks_may_have_been_stripped() {
    let server = Server::start();
    for file in ["#C a comment\n#C and no more\n", "#Life 1.07\n0 0\n", "x = 3, y = 3bo!\n", "[M2] #R B3/S23\n*$\n"] {
        let joined = file.replace('\n', "");
        server.post_file("/life/step", &joined).blames(&["/grid"]).mentions("--data-binary");
        let intact = [
            server.post_file("/life/step", file),
            server.post_file("/life/step", gzip(joined.as_bytes())),
            server.post("/life/step", &json!({"grid": joined})),
        ];
        for reply in intact {
            assert!(!reply.blames(&["/grid"]).text().contains("curl"), "{}", reply.text());
        }
    }
}

#[test]
fn a_rule_that_is_too_long_is_refused_and_never_cut() {
    let server = Server::start();
    let padded = |spaces: usize| format!("B3/S23{}:T8,8", " ".repeat(spaces));
    assert_eq!(server.post_file("/life/step", format!("x = 1, y = 1, rule = {}\no!", padded(150))).json()["width"], 8);
    for spaces in [1100, 2000] {
        let rule = padded(spaces);
        for file in [format!("x = 1, y = 1, rule = {rule}\no!"), format!("#R {rule}\no!"), format!("[M2]\n#R {rule}\n")]
        {
            server.post_file("/life/step", file).blames(&["/grid"]).mentions("at most 1100 bytes");
        }
    }
    server.post("/life/step", &json!({"grid": "o!", "rule": padded(2000)})).blames(&["/rule"]);
}

#[test]
fn every_pattern_file_carries_its_rule() {
    let server = Server::start();
    for format in ["plaintext", "life106", "rle", "macrocell"] {
        for pattern in [GLIDER, "x = 0, y = 0\n!"] {
            let file = server.post_file(&format!("/life/export?rule=HighLife&format={format}"), pattern).ok().bytes;
            assert_eq!(server.post_file("/life/step", file).json()["rule"], "B36/S23", "{format}");
        }
    }
    assert_eq!(server.post_file("/life/export?rule=HighLife&format=plaintext", "3o!").text(), "!Rule: B36/S23\nOOO\n");
    assert_eq!(server.post_file("/life/step", "!Name: a\n! rule = 23/36\nOOO\n").json()["rule"], "B36/S23");
}

#[test]
fn an_rle_file_that_lacks_both_its_end_and_some_rows_was_cut_short() {
    let server = Server::start();
    let step = |runs: &str| server.post_file("/life/step?generations=0", format!("x = 5, y = 4\n{runs}"));
    for runs in ["", "bo2bo$o", "bo2bo$o$\n", "bo2bo$o$o3bo$"] {
        step(runs).blames(&["/grid"]).mentions("cut short");
    }
    for (runs, population) in [("bo2bo$o$o3bo$4o", 9), ("bo2bo$o!", 3), ("bo2bo4$", 2)] {
        assert_eq!(step(runs).json()["population"], population);
    }
}

#[test]
fn neither_letter_case_nor_the_way_of_sending_changes_a_pictures_model() {
    let server = Server::start();
    for (row, model) in [(".O.", "plane"), (".o.", "plane"), (".X.", "torus"), (".x.", "torus")] {
        for grid in [json!([row, row, row]), [row; 3].join("\n").into()] {
            assert_eq!(server.post("/life/step", &json!({"grid": grid})).json()["model"], model, "{grid}");
        }
    }
}

#[test]
fn a_response_is_exported_as_it_stands_unless_the_query_runs_it_on() {
    let server = Server::start();
    let run =
        |generations: u32| server.post_file(&format!("/life/step?generations={generations}"), "b2o$2o$bo!").json();
    let response = run(100);
    let sent_back = crate::with(response.clone(), json!({"every": 5}));
    assert_eq!(response["grid"], server.post("/life/export", &sent_back).ok().text());
    assert_eq!(run(103)["grid"], server.post("/life/export?generations=3", &response).ok().text());
}

#[test]
fn a_header_tells_what_a_pattern_says_for_itself() {
    let server = Server::start();
    for (file, named) in
        [("X = 1, Y = 1, Rule = B36/S23:T9,9\no!", "model,rule"), ("x = 1, y = 1, rule = Life\no!", "rule")]
    {
        assert_eq!(server.post_file("/life/step?rule=B2/S", file).ok().header("x-pattern-names"), named);
    }
}

#[test]
fn far_apart_rows_are_refused_within_the_memory_of_one_request() {
    // A quarter of the default limits, which allow 288 MiB in all, and of the rows that fit one body.
    let server = Server::with(&[("PARLOR_MAX_ENGINE_BYTES", "50331648"), ("PARLOR_MAX_ANSWER_BYTES", "37748736")]);
    server.post_file("/life/step", GLIDER).ok();
    let idle = server.peak_mebibytes();
    let rows = "o99999999$".repeat(825_000) + "!";
    server.post_file("/life/step?format=macrocell", rows).problem(422, "work_limit_exceeded");
    let taken = server.peak_mebibytes() - idle;
    assert!(taken < 80.0, "{taken} MiB");
}
