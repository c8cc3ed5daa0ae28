//! Running Life: models, rules, placement, history and random grids.

mod population;
mod rules;

use serde_json::{Value, json};

use crate::harness::Server;
use crate::{GLIDER, GUN, assert_has, with};

fn glider() -> Value {
    json!({"grid": [".#.", "..#", "###"]})
}

#[test]
fn each_model_treats_the_edge_in_its_own_way() {
    let server = Server::start();
    let step = |model| {
        server
            .post_loosely("/life/step", &json!({"grid": [[1, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]], "model": model}))
            .json()
    };
    let on_a_torus = json!({
        "grid": [[0, 1, 0, 0], [0, 1, 0, 0], [0, 1, 0, 0]], "format": "matrix", "model": "torus", "rule": "B3/S23",
        "states": 2, "generations": 1, "width": 4, "height": 3, "population": 3,
    });
    assert_eq!(step(None), on_a_torus);
    assert_has(&step(Some("BOX")), json!({"grid": [[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0]], "population": 2}));
    assert_has(&step(Some("plane")), json!({"grid": [[1], [1], [1]], "origin": [1, -1], "width": 1, "height": 3}));
}

#[test]
fn long_runs_skip_ahead_exactly() {
    let server = Server::start();
    let far = server.post_file("/life/step?generations=1000000000000", GLIDER).json();
    assert_has(&far, json!({"origin": [250_000_000_000u64, 250_000_000_000u64], "population": 5}));
    let lap = server
        .post("/life/step", &with(glider(), json!({"width": 5, "height": 5, "generations": 1_000_000_000_000u64})))
        .json();
    assert_eq!(lap["grid"], json!([".....", "..#..", "...#.", ".###.", "....."]));
    // The gun has 36 cells, and adds a glider of 5 every 30 generations.
    let gun = server.post_file("/life/step?generations=3000000000&format=macrocell", GUN).json();
    assert_eq!(gun["population"], 36 + 5 * 100_000_000);
    server.post_file("/life/step?generations=9007199254740991", GLIDER).problem(422, "work_limit_exceeded");
}

#[test]
fn every_response_continues_the_run() {
    let server = Server::start();
    let formats = ["matrix", "rows", "display", "snapshot", "compact", "plaintext", "rle", "life106", "macrocell"];
    for (model, formats) in [("torus", &formats[..8]), ("box", &formats[..8]), ("plane", &formats)] {
        for (format, density) in formats.iter().flat_map(|format| [(format, 0.0), (format, 0.4)]) {
            let soup = json!({"width": 9, "height": 6, "density": density, "seed": 1});
            let start = with(
                server.post("/life/random", &soup).json(),
                json!({"model": model, "rule": "B36/S23", "format": format}),
            );
            let halfway = server.post("/life/step?generations=7&history=true", &start).json();
            let expected = server.post("/life/step?generations=14", &start).json();
            assert_eq!(with(server.post("/life/step", &halfway).json(), json!({"generations": 14})), expected);
            server.post("/life/analyze?max_generations=9", &halfway).ok();
            server.post("/life/export", &halfway).ok();
            if *format == "rle" {
                assert_eq!(
                    server.post_file("/life/step?generations=7", halfway["grid"].as_str().unwrap()).json()["grid"],
                    expected["grid"]
                );
            }
        }
    }
}

#[test]
fn the_query_overrides_the_body_and_the_body_the_file() {
    let server = Server::start();
    let file = json!({"grid": "x = 3, y = 1, rule = B36/S23:P8,6\n3o!"});
    let step = |query: &str, more| server.post(&format!("/life/step?{query}"), &with(file.clone(), more));
    assert_has(&step("", json!({})).json(), json!({"rule": "B36/S23", "model": "box", "width": 8}));
    assert_has(&step("", json!({"rule": "B2/S"})).json(), json!({"rule": "B2/S", "model": "box", "width": 8}));
    assert_has(
        &step("rule=Life:T5", json!({"rule": "B2/S"})).json(),
        json!({"rule": "B3/S23", "model": "torus", "width": 5}),
    );
    assert_has(&step("model=torus", json!({})).json(), json!({"model": "torus", "width": 8}));
    assert_has(&step("model=plane", json!({})).json(), json!({"model": "plane", "width": 1}));
    step("model=box", json!({"rule": "Life:T5"})).blames(&["model"]);
    step("rule=Life:T5", json!({"width": 5, "height": 6})).blames(&["/height"]);
}

#[test]
fn a_pattern_is_placed_as_in_golly() {
    let server = Server::start();
    let placed = |request: Value| {
        server.post("/life/step?generations=0&format=rows&width=6&height=3", &request).json()["grid"].take()
    };
    assert_eq!(placed(json!({"grid": ["#.#"]})), json!(["......", "..#.#.", "......"]));
    assert_eq!(placed(json!({"grid": "x = 6, y = 3\no!"})), json!(["#.....", "......", "......"]));
    assert_eq!(placed(json!({"grid": "#Life 1.06\n-3 -1\n0 0"})), json!(["#.....", "...#..", "......"]));
    assert_eq!(placed(json!({"grid": ["....#...."]})), json!(["......", "...#..", "......"]));
    assert_eq!(placed(json!({"live_cells": [[5, 2], [5, 2]]})), json!(["......", "......", ".....#"]));
    let loose = server.post("/life/step?generations=0", &json!({"live_cells": [[-4, 7], [-2, 7]]})).json();
    assert_has(&loose, json!({"model": "plane", "origin": [-4, 7], "grid": [[1, 0, 1]]}));
}

#[test]
fn history_has_the_first_each_nth_and_the_last() {
    let request = json!({"grid": ["###"], "model": "plane", "generations": 5, "history": true, "every": 3});
    let upright =
        |generation| json!({"generation": generation, "grid": ["#", "#", "#"], "origin": [1, -1], "population": 3});
    let flat = json!({"generation": 0, "grid": ["###"], "origin": [0, 0], "population": 3});
    assert_eq!(Server::start().post("/life/step", &request).json()["frames"], json!([flat, upright(3), upright(5)]));
}

#[test]
fn each_fault_is_pointed_to() {
    let server = Server::start();
    for (change, field) in [
        (json!({"grid": null}), "/grid"),
        (json!({"grid": []}), "/grid"),
        (json!({"grid": [[]]}), "/grid"),
        (json!({"grid": 5}), "/grid"),
        (json!({"grid": ["#.", "#"]}), "/grid/1"),
        (json!({"grid": ["#", [1]]}), "/grid/1"),
        (json!({"grid": ["#.\n.#"]}), "/grid/0"),
        (json!({"grid": [[0, 2]]}), "/grid/0/1"),
        (json!({"live_cells": []}), "/live_cells"),
        (json!({"grid": null, "live_cells": [[0, 0], [0, 3]], "width": 3, "height": 3}), "/live_cells/1/1"),
        (json!({"grid": null, "live_cells": [], "model": "box"}), "/width"),
        (json!({"width": 5}), "/height"),
        (json!({"width": 2, "height": 5}), "/grid"),
        (json!({"width": 0, "height": 5}), "/width"),
        (json!({"model": "plane", "width": 3, "height": 4}), "/height"),
        (json!({"origin": [1, 1]}), "/origin"),
        (json!({"model": "plane", "origin": [1_000_000_000_000_000u64, 0]}), "/origin"),
        (json!({"every": 2}), "/every"),
        (json!({"format": "macrocell"}), "/format"),
        (json!({"format": "png"}), "/format"),
        (json!({"rule": "B9/S"}), "/rule"),
    ] {
        server.post("/life/step", &with(glider(), change)).blames(&[field]);
    }
    for rule in ["B0/S", "B02/S/C3", "Life:K4*,4"] {
        server
            .post("/life/step", &with(glider(), json!({"rule": rule, "model": "plane"})))
            .problem(422, "unsupported_rule");
    }
}

#[test]
fn a_seed_gives_the_same_grid_in_every_release() {
    let server = Server::start();
    let request = json!({"width": 70, "height": 2, "density": 0.4, "seed": "soup", "format": "rows"});
    assert_eq!(
        server.post("/life/random", &request).json()["grid"],
        json!([
            "..##.#..#.##..##.#..###..###..#..#..#.####.#.#...#.#.....#..#......#..",
            "...#.#....#..#...#..#..#.#.#......##.#######..#..#......#....##..##.##",
        ])
    );
    let drawn = server.send("POST", "/life/random", &[], "").json();
    assert_has(&drawn, json!({"width": 5, "height": 5, "format": "matrix", "model": "torus"}));
    assert_eq!(server.post("/life/random", &json!({"seed": drawn["seed"]})).json(), drawn);
    server.post("/life/random?density=1.5", &json!({"width": 0})).blames(&["density", "/width"]);
}
