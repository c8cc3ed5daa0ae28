//! Generations, Larger than Life and rule tables.

use std::io::Cursor;

use serde_json::{Value, json};

use crate::harness::Server;
use crate::{GLIDER, assert_has, with};

/// A spaceship of Brian's Brain, which moves up a cell in each generation.
const SHIP: &str = "x = 2, y = 2, rule = /2/3\n2A$2B!\n";

/// Every cell takes the state of the one to its west.
const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n@COLORS\n0 0 0 0\n1 255 0 0\n2 0 0 255\n";

#[test]
fn each_family_runs_and_comes_back_in_its_spelling() {
    let server = Server::start();
    for (request, expected) in [
        (
            json!({"grid": [[1, 1], [2, 2]], "rule": "Brian's Brain", "model": "plane", "generations": 1_000_000_000_000u64}),
            json!({"grid": [[1, 1], [2, 2]], "rule": "/2/3", "states": 3, "population": 4, "origin": [0, -1_000_000_000_000i64]}),
        ),
        (
            json!({"grid": [[1, 254, 255]], "rule": "B/S/C256", "model": "box"}),
            json!({"grid": [[2, 255, 0]], "rule": "//256", "states": 256, "population": 2}),
        ),
        (
            json!({"grid": ["#"], "rule": "R2,C2,S,B1,NN", "model": "plane"}),
            json!({"grid": ["..#..", ".###.", "##.##", ".###.", "..#.."], "rule": "R2,C2,S,B1,NN", "states": 2}),
        ),
        // A cell is born if the first cell of a hexagonal table is live, which in Generations is its NW.
        (
            json!({"grid": [[1]], "rule": "MAPAAAAAAAAAACAAAAAAAAAAA/3", "model": "plane"}),
            json!({"grid": [[2, 0], [0, 1]], "rule": "MAPAAAAAAAAAACAAAAAAAAAAA/3"}),
        ),
        (
            json!({"grid": [[2, 1, 3, 3]], "rule": "wireworld", "model": "box"}),
            json!({"grid": [[3, 2, 1, 3]], "rule": "WireWorld", "states": 4}),
        ),
        (
            json!({"grid": ["###"], "rule": "23/3/2", "model": "box"}),
            json!({"grid": [".#."], "rule": "B3/S23", "states": 2}),
        ),
    ] {
        let response = server.post("/life/step", &request).json();
        assert_has(&response, expected);
        assert_eq!(response.get("rule_table"), None);
    }
}

#[test]
fn a_table_is_sent_beside_its_pattern_or_after_it() {
    let server = Server::start();
    let expected = json!({"grid": [[2, 1]], "origin": [5, 0], "rule": "Drift", "states": 3, "rule_table": DRIFT});
    let path = "/life/step?generations=5&format=matrix&model=plane";
    assert_has(&server.post(path, &json!({"grid": [[2, 1]], "rule_table": DRIFT})).json(), expected.clone());
    for pattern in ["x = 2, y = 1, rule = Drift\nBA!\n", "x = 2, y = 1, rule = drift\nBA!", "BA!\n", "2,1\n"] {
        assert_has(&server.post_file(path, format!("{pattern}{DRIFT}")).json(), expected.clone());
    }
    let on_torus =
        json!({"grid": "BA!", "rule": "Drift:T3,1", "rule_table": DRIFT, "format": "matrix", "generations": 2});
    assert_has(&server.post("/life/step", &on_torus).json(), json!({"grid": [[1, 0, 2]], "model": "torus"}));
}

#[test]
fn what_is_written_under_a_table_is_read_back() {
    let server = Server::start();
    for format in ["matrix", "rle", "macrocell"] {
        let request = json!({"grid": [[2, 0, 1]], "rule_table": DRIFT, "model": "plane", "format": format});
        let first = server.post("/life/step", &request).json();
        assert!(!first["grid"].to_string().contains("@RULE"));
        assert_has(
            &server.post("/life/step?format=matrix", &first).json(),
            json!({"grid": [[2, 0, 1]], "origin": [2, 0]}),
        );
        assert_eq!(server.post("/life/analyze", &first).json()["displacement"], json!([1, 0]));
        assert_eq!(server.post("/life/population", &first).json()["frames"][1]["origin"], json!([2, 0]));
        let file = server.post("/life/export?format=rle", &first).ok().text();
        assert_eq!(file, format!("#CXRLE Pos=1,0\nx = 3, y = 1, rule = Drift\nB.A!\n{DRIFT}"));
        assert_eq!(server.post_file("/life/step?format=matrix", file).json()["origin"], json!([2, 0]));
    }
}

#[test]
fn every_state_survives_every_format_that_holds_it() {
    let server = Server::start();
    let grid: Vec<Vec<u32>> = (0..3).map(|y| (0..256).map(|x| (x / (y + 1) + 1) % 256).collect()).collect();
    let request = json!({"grid": grid, "rule": "/2/256", "model": "plane", "origin": [-77, 3], "generations": 0});
    for format in ["rle", "macrocell"] {
        let file = server.post(&format!("/life/export?format={format}"), &request).ok().text();
        assert!(file.lines().all(|line| line.len() <= 70));
        let read = server.post_file("/life/step?generations=0&format=matrix", file).json();
        assert_has(&read, json!({"grid": grid, "origin": [-77, 3], "rule": "/2/256"}));
    }
    let letters = server.post("/life/export", &json!({"grid": [[0, 1, 24, 25, 25, 255]], "rule": "/2/256"}));
    letters.ok().mentions("\n.AX2pAyO!\n");
}

#[test]
fn states_are_read_as_people_and_programs_write_them() {
    let server = Server::start();
    for (file, rule, expected) in [
        ("x = 4, y = 1, rule = /2/30\nobBp\nA!", "", json!([[1, 0, 2, 25]])),
        ("#MCell 4.00\n#GAME Generations\n#RULE /2/30\n#L A.aAbA\n", "", json!([[1, 0, 25, 1]])),
        ("#MCell 4.20\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L CAB\n", "", json!([[3, 1, 2]])),
        ("[M2]\n#R WireWorld\n1 3 0 1 2\n", "", json!([[3, 0], [1, 2]])),
        ("[M2]\n*.*$\n4 1 0 0 0\n", "&rule=WireWorld", json!([[1, 0, 1]])),
        ("x = 2, y = 1, rule = Elsewhere\nCA!", "&rule=WireWorld", json!([[3, 1]])),
        ("x = 2, y = 1, rule = /2/3\n2A!", "&rule=B3/S23", json!([[1, 1]])),
        ("0,1,2,3\n3,3,,3\n", "&rule=WireWorld", json!([[0, 1, 2, 3], [3, 3, 0, 3]])),
        ("0,1,2,3\n2,2,1,1\n", "&rule=/2/3", json!([[2, 2, 1, 1]])),
        ("Rule: WireWorld\n213\n..3\n", "", json!([[2, 1, 3], [0, 0, 3]])),
        ("\"1,0\",\"12,0\",13\n", "&rule=/2/200", json!([[1, 12, 13]])),
        ("[[ 10. 147.]\n [ 11.   2.]]", "&rule=/2/200", json!([[10, 147], [11, 2]])),
        ("\"12\";\"1,0\"\n1.99e+02;0\n", "&rule=/2/200", json!([[12, 1], [199, 0]])),
    ] {
        let response = server.post_file(&format!("/life/step?generations=0&format=matrix{rule}"), file).json();
        assert_eq!(response["grid"], expected, "{file}");
    }
}

#[test]
fn a_format_without_states_is_read_as_state_1_and_not_written() {
    let server = Server::start();
    for (pattern, format) in [
        (json!({"grid": ["##"]}), "matrix"),
        (json!({"grid": "@ @ \n"}), "matrix"),
        (json!({"live_cells": [[0, 0], [1, 0]]}), "matrix"),
        (json!({"grid": "OO\n"}), "rle"),
        (json!({"grid": "#Life 1.06\n0 0\n1 0\n"}), "rle"),
    ] {
        let request = with(pattern, json!({"rule": "/2/3", "model": "plane"}));
        assert_has(&server.post("/life/step", &request).json(), json!({"format": format, "population": 6}));
    }
    for path in
        ["step?format=rows", "step?format=life106", "export?format=plaintext", "export?format=compact&viewport=0,0,2,2"]
    {
        server.post_file(&format!("/life/{path}"), SHIP).blames(&["format"]).mentions("3 states");
    }
}

#[test]
fn a_mistake_names_its_field_and_its_line() {
    let server = Server::start();
    let broken = DRIFT.replace("a,b,c,b", "a,b,d,b");
    for (request, field, words) in [
        (json!({"grid": [[0, 3]], "rule": "/2/3"}), "/grid/0/1", "0 to 2"),
        (json!({"grid": [[0, 30]], "rule": "/2/30"}), "/grid/0/1", "0 to 29"),
        (json!({"grid": "x = 1, y = 1, rule = /2/3\nC!"}), "/grid", "line 2, column 1: the rule has no state 3"),
        (json!({"grid": "[M2]\n#R /2/3\n1 0 0 3 0"}), "/grid", "no state 3"),
        (json!({"grid": SHIP, "rule": "B3/S23"}), "/grid", "no state 2"),
        (json!({"grid": "A!", "rule_table": broken}), "/rule_table", "line 9"),
        (json!({"grid": format!("A!\n{broken}")}), "/grid", "line 10"),
        (json!({"grid": DRIFT}), "/grid", "before the line @RULE"),
        (json!({"grid": "A!", "rule_table": " ".repeat(5 << 20)}), "/rule_table", "at most 4194304 bytes"),
        (json!({"grid": "A!", "rule_table": DRIFT, "rule": "WireWorld"}), "/rule", "Drift"),
        (json!({"grid": GLIDER, "rule_table": DRIFT}), "/grid", "Drift"),
        (json!({"grid": "o!", "rule": "Bosco's Rule", "width": 11, "height": 10}), "/height", "over 10"),
        (json!({"grid": "o!", "rule": "Bosco's Rule:T10"}), "/rule", "over 10"),
    ] {
        server.post_loosely("/life/step", &request).blames(&[field]).mentions(words);
    }
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    let server = Server::start();
    let filling = DRIFT.replace("a,b,c,b", "0,0,0,1");
    for (route, request, words) in [
        ("step", json!({"grid": "x = 1, y = 1, rule = Langtons-Loops\nB!"}), "rule_table"),
        ("step", json!({"grid": "o!", "rule": "Langtons-Loops"}), "rule_table"),
        ("step", json!({"grid": "o!", "rule": "345/02/4"}), "B0"),
        ("step", json!({"grid": "o!", "rule": "R2,C2,S3,B3,NX"}), "saltire"),
        ("step", json!({"grid": "o!", "rule": "R2,C2,S3,B0-3"}), "fill the plane"),
        ("step", json!({"grid": "o!", "rule_table": filling}), "fill the plane"),
        ("step", json!({"grid": "o!", "rule_table": DRIFT.replace("oneDimensional", "Margolus")}), "Margolus"),
        ("census", json!({"grid": SHIP}), "two-state"),
        ("search", json!({"rule": "Star Wars"}), "two-state"),
    ] {
        server.post(&format!("/life/{route}"), &request).mentions(words).problem(422, "unsupported_rule");
    }
    assert_eq!(
        server.post("/life/step", &json!({"grid": [[0, 0]], "rule_table": filling})).json()["grid"],
        json!([[1, 1]])
    );
}

#[test]
fn a_table_that_would_take_too_long_to_compile_is_refused() {
    let all: Vec<String> = (0..200).map(|state| state.to_string()).collect();
    let variables: String = "abcd".chars().map(|name| format!("var {name}={{{}}}\n", all.join(","))).collect();
    let table = format!(
        "@RULE T\n@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:permute\n{variables}0,a,a,b,b,c,c,d,d,a"
    );
    let reply = Server::start().post("/life/step", &json!({"grid": "o!", "rule_table": table}));
    reply.mentions("too long to compile").problem(422, "work_limit_exceeded");
}

#[test]
fn a_history_rule_has_all_its_states_once_its_table_is_sent() {
    let file = format!("x = 2, y = 1, rule = LifeHistory\nBA!\n{}", DRIFT.replace("Drift", "LifeHistory"));
    assert_eq!(Server::start().post_file("/life/step?format=matrix", file).json()["grid"], json!([[2, 1]]));
}

#[test]
fn analysis_compares_states() {
    let server = Server::start();
    let ship = json!({"kind": "spaceship", "period": 1, "displacement": [0, -1], "apgcode": null, "name": null});
    assert_has(&server.post_file("/life/analyze", SHIP).json(), ship);
    // A ring of wire has the same live cells for ever.
    let ring = json!({"grid": [[0, 2, 1, 0], [3, 0, 0, 3], [0, 3, 3, 0]], "rule": "WireWorld"});
    for model in ["plane", "box"] {
        let analysis = server.post(&format!("/life/analyze?model={model}"), &ring).json();
        assert_has(&analysis, json!({"kind": "oscillator", "period": 6, "settles_at": 0, "population": 6}));
    }
    // Three cells change in each generation: the next wire, the head and the tail.
    assert_has(&server.post("/life/analyze", &ring).json()["cycle"], json!({"heat": 3.0, "volatility": 0.0}));
    let fading = json!({"grid": [[1]], "rule": "//100"});
    assert_has(&server.post("/life/analyze", &fading).json(), json!({"kind": "extinct", "settles_at": 99}));
}

#[test]
fn histories_and_viewports_have_states() {
    let server = Server::start();
    let history =
        server.post_file("/life/step?history=true&generations=2&format=matrix&width=2&height=6&model=box", SHIP).json();
    assert_eq!(history["frames"][1]["grid"], json!([[0, 0], [1, 1], [2, 2], [0, 0], [0, 0], [0, 0]]));
    let part = server.post_file("/life/export?generations=7&viewport=1,-8,2,3", SHIP).ok().text();
    assert_eq!(part, "#CXRLE Pos=1,-8\nx = 2, y = 3, rule = /2/3\n$A$B!\n");
}

fn colours_in_png(bytes: &[u8]) -> Vec<String> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.as_chunks().0.iter().map(|[red, green, blue]| format!("{red:02x}{green:02x}{blue:02x}")).collect()
}

#[test]
fn pictures_show_each_state_in_its_colour_of_the_palette() {
    let server = Server::start();
    for states in [3, 16, 17, 256] {
        let row: Vec<usize> = (0..states).collect();
        let request = json!({"grid": [row], "rule": format!("/2/{states}"), "generations": 0});
        let export = |format: &str| server.post(&format!("/life/export?cell_size=2&format={format}"), &request).ok();
        let png = export("png");
        let palette: Vec<&str> = png.header("x-palette").split(',').collect();
        assert_eq!(server.post("/life/step", &request).ok().header("x-palette"), png.header("x-palette"));
        let line: Vec<usize> = row.iter().flat_map(|&state| [state; 2]).collect();
        assert_eq!(colours_in_png(&png.bytes), line.repeat(2).iter().map(|&state| palette[state]).collect::<Vec<_>>());

        let gif = export("gif");
        let mut decoder = gif::DecodeOptions::new().read_info(&gif.bytes[..]).unwrap();
        assert!(
            decoder
                .read_next_frame()
                .unwrap()
                .unwrap()
                .buffer
                .iter()
                .map(|&state| usize::from(state))
                .eq(line.repeat(2))
        );
        export("svg").mentions(&format!("<path fill=\"#{}\" d=\"M2 0h1v1h-1z\"/>", palette[2]));
    }
    assert_eq!(server.post_file("/life/step", GLIDER).ok().header("x-palette"), "ffffff,141414");
}

#[test]
fn a_zoomed_out_pixel_has_its_least_state_in_the_tables_colour() {
    let server = Server::start();
    let grid: Value = json!([[2, 0, 2, 2, 0, 0], [0, 1, 0, 2, 0, 0]]);
    for model in ["torus", "plane"] {
        let request = json!({"grid": grid, "rule_table": DRIFT, "model": model});
        let reply = server.post("/life/export?format=png&cells_per_pixel=2&viewport=0,0,6,2", &request).ok();
        assert_eq!(reply.header("x-palette"), "000000,ff0000,0000ff");
        assert_eq!(colours_in_png(&reply.bytes), ["ff0000", "0000ff", "000000"]);
    }
}

#[test]
fn other_origins_may_read_the_palette() {
    let server = Server::with(&[("PARLOR_CORS_ORIGINS", "https://example.com")]);
    let reply = server.send("POST", "/life/step", &[("origin", "https://example.com")], SHIP).ok();
    assert!(reply.header("access-control-expose-headers").contains("x-palette"));
}
