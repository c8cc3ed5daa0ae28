//! Counting what a pattern leaves.

use serde_json::{Value, json};

use crate::harness::Server;
use crate::{GLIDER, GUN, assert_has};

const PULSAR: &str =
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";

/// Such as "2 block, 1 glider".
fn listed(census: &Value) -> String {
    let objects = census["objects"].as_array().unwrap().iter();
    let name = |object: &Value| object["name"].as_str().or(object["apgcode"].as_str()).unwrap().to_owned();
    objects.map(|object| format!("{} {}", object["count"], name(object))).collect::<Vec<_>>().join(", ")
}

#[test]
fn methuselahs_have_their_known_lifespans_and_objects() {
    let server = Server::start();
    for (file, lifespan, population, objects, gliders) in [
        ("b2o$2o$bo!", 1103, 116, 25, 6),
        ("bo$3bo$2o2b3o!", 5206, 633, 139, 13),
        ("o3b3o$3o2bo$bo!", 17331, 1744, 402, 40),
        ("6bo$2o$bo3b3o!", 130, 0, 0, 0),
        ("x = 0, y = 0\n!", 0, 0, 0, 0),
    ] {
        let census = server.post("/life/census", &json!({"grid": file})).json();
        assert_has(&census, json!({"settled": true, "lifespan": lifespan, "population": population, "growth": null}));
        let count = |code: &str| -> u64 {
            let all = census["objects"].as_array().unwrap().iter();
            let matching = all.filter(|object| object["apgcode"].as_str().unwrap().starts_with(code));
            matching.map(|object| object["count"].as_u64().unwrap()).sum()
        };
        assert_eq!([count(""), count("xq4_153")], [objects, gliders], "{file}");
    }
    let census = server.post_file("/life/census", "b2o$2o$bo!").json();
    assert_eq!(listed(&census), "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf");
    assert_has(&census["objects"][1], json!({"apgcode": "xq4_153", "kind": "spaceship", "period": 4}));
}

#[test]
fn objects_are_one_only_where_they_need_each_other() {
    let server = Server::start();
    for (file, objects) in [
        ("2ob2o$2ob2o!", "2 block"),
        ("3o$bo!", "4 blinker"),
        (PULSAR, "1 pulsar"),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", "1 ship-tie"),
        ("2o$2o2$4o$o2bo!", "1 block on table"),
        ("10o!", "1 pentadecathlon"),
        ("bo2bo$o$o3bo$4o!", "1 lightweight spaceship"),
        ("2o$o$3bo$2b2o!", "1 beacon"),
    ] {
        assert_eq!(listed(&server.post_file("/life/census", file).json()), objects);
    }
    assert_eq!(listed(&server.post_file("/life/census?rule=HighLife", "2o$2o!").json()), "1 block");
}

#[test]
fn a_collision_far_ahead_is_waited_for() {
    let server = Server::start();
    let far = 1_000_000_000_000i64;
    let request = |block_x: i64, most: i64| {
        let glider = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
        let block = [[block_x, far], [block_x + 1, far], [block_x, far + 1], [block_x + 1, far + 1]];
        server
            .post("/life/census", &json!({"live_cells": ([&glider[..], &block].concat()), "max_generations": most}))
            .json()
    };
    assert_has(&request(far, 1000), json!({"settled": false, "population": 9, "generations": 1000, "growth": null}));
    let after = request(far, 8 * far);
    assert!(after["lifespan"].as_i64().unwrap().abs_diff(4 * far) < 1000, "{after}");
    assert_has(&request(far + 20, 1000), json!({"settled": true, "lifespan": 0, "population": 9}));
}

#[test]
fn a_long_period_is_proven_too() {
    let twin_bees = "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!";
    let census = Server::start().post_file("/life/census", twin_bees).json();
    assert_has(&census["objects"][0], json!({"kind": "oscillator", "period": 46, "count": 1}));
}

#[test]
fn a_gun_does_not_settle_and_its_growth_is_told() {
    let server = Server::start();
    let growing = json!({"settled": false, "lifespan": null, "objects": [], "growth": {"period": 30, "cells": 5}});
    let census = server.post_file("/life/census?max_generations=240", GUN).json();
    assert_has(&census, growing.clone());
    assert_has(&census, json!({"generations": 240, "population": 36 + 5 * 8}));
    assert_has(&server.post_file("/life/census?max_generations=239", GUN).json(), json!({"growth": null}));
    let census = server.post_file("/life/census", GUN).json();
    assert_has(&census, growing);
    assert_has(&census, json!({"generations": 100_000}));
}

#[test]
fn only_a_run_of_no_stated_length_ends_sooner() {
    let server = Server::with(&[("PARLOR_MAX_WORK", "20000000")]);
    let census = server.post_file("/life/census", GUN).json();
    assert_has(&census, json!({"settled": false, "growth": {"period": 30, "cells": 5}}));
    let generations = census["generations"].as_u64().unwrap();
    assert!(generations < 100_000);
    let stepped = server.post_file(&format!("/life/step?generations={generations}"), GUN).json();
    assert_eq!(census["population"], stepped["population"]);
    server
        .post_file("/life/census?max_generations=100000", GUN)
        .mentions("max_generations")
        .problem(422, "work_limit_exceeded");
}

#[test]
fn a_grid_with_edges_and_a_lopsided_rule_are_refused() {
    let server = Server::start();
    for query in ["model=torus", "width=8&height=8", "rule=B3/S23:P8,8"] {
        server
            .post_file(&format!("/life/census?{query}"), GLIDER)
            .mentions("model=plane")
            .problem(422, "invalid_request");
    }
    for rule in ["B2/S34H", "MAPAAD//w", "B0/S"] {
        server
            .post("/life/census", &json!({"grid": GLIDER, "rule": rule}))
            .mentions(rule)
            .problem(422, "unsupported_rule");
    }
}

#[test]
fn analysis_gives_the_code_of_the_whole() {
    let server = Server::start();
    for (query, file, apgcode, name) in [
        ("", GLIDER, json!("xq4_153"), json!("glider")),
        ("", PULSAR, json!("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"), json!("pulsar")),
        ("", "o!", json!("xs0_0"), json!(null)),
        ("", "2o39b2o$2o39b2o!", json!("xs8_33yz33"), json!(null)),
        ("", "2o40b2o$2o40b2o!", json!("xs8_33yz033"), json!(null)),
        ("", "2o$2o300$300b2o$300b2o!", json!("ov_s8"), json!(null)),
        ("rule=HighLife", GLIDER, json!("xq4_153"), json!("glider")),
        ("rule=B/S0H", "o!", json!(null), json!(null)),
        ("width=8&height=8", GLIDER, json!(null), json!(null)),
        ("max_generations=100", GUN, json!(null), json!(null)),
    ] {
        let analysis = server.post_file(&format!("/life/analyze?{query}"), file).json();
        assert_has(&analysis, json!({"apgcode": apgcode, "name": name}));
    }
}

#[test]
fn every_named_code_is_the_code_of_what_it_draws_and_is_settled() {
    let server = Server::start();
    for line in include_str!("../../../src/engines/life/analysis/names.txt").lines() {
        let (apgcode, name) = line.split_once(' ').unwrap();
        let analysis = server.post_file("/life/analyze", apgcode).json();
        assert_has(&analysis, json!({"apgcode": apgcode, "name": name, "settles_at": 0}));
        assert_has(&server.post_file("/life/census?max_generations=200", apgcode).json(), json!({"lifespan": 0}));
    }
}
