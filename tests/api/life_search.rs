//! Named soups, the search, and emitters.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::assert_has;
use crate::harness::Server;

const GOSPER_GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

#[test]
fn a_soup_is_the_bits_of_its_names_sha_256() {
    let server = Server::start();
    // The SHA-256 of "abc" starts ba78 16bf and ends 15ad.
    let soup = server.post("/life/step", &json!({"soup": "abc", "generations": 0, "format": "rows"})).json();
    assert_has(&soup, json!({"model": "plane", "origin": [0, 0], "width": 16, "height": 16}));
    let rows = [0, 1, 15].map(|row| soup["grid"][row].as_str().unwrap());
    assert_eq!(rows, ["#.###.#..####...", "...#.##.#.######", "...#.#.##.#.##.#"]);
    assert_eq!(server.send("POST", "/life/step?soup=abc&generations=0&format=rows", &[], "").json(), soup);
    assert_has(&server.post("/life/step", &json!({"soup": "abc", "model": "torus"})).json(), json!({"width": 16}));
    server.post("/life/census", &json!({"soup": "abc", "grid": ["#"]})).blames(&["/soup"]);
}

#[test]
fn a_search_is_the_sum_of_the_censuses() {
    let server = Server::start();
    for (rule, symmetry) in [("B3/S23", "C1"), ("B3/S2-i34q", "C1"), ("B3/S23", "D4_+2"), ("B36/S23", "D8_1")] {
        let mut lives = Vec::new();
        let mut expected: BTreeMap<String, (Value, Vec<u64>)> = BTreeMap::new();
        for number in 5..45 {
            let soup = json!({"soup": format!("k_test{number}"), "rule": rule, "symmetry": symmetry});
            let census = server.post("/life/census", &soup).json();
            lives.push(json!({"soup": number, "lifespan": census["lifespan"], "population": census["population"]}));
            for object in census["objects"].as_array().unwrap() {
                let first = (crate::with(object.clone(), json!({"count": 0})), Vec::new());
                let (sum, soups) = expected.entry(object["apgcode"].as_str().unwrap().into()).or_insert(first);
                sum["count"] = json!(sum["count"].as_u64().unwrap() + object["count"].as_u64().unwrap());
                soups.push(number);
            }
        }
        let with_samples =
            |(sum, soups): (Value, Vec<u64>)| crate::with(sum, json!({"samples": soups[..soups.len().min(3)]}));
        let mut objects: Vec<Value> = expected.into_values().map(with_samples).collect();
        objects.sort_by_key(|object| std::cmp::Reverse(object["count"].as_u64()));
        lives.sort_by_key(|life| std::cmp::Reverse(life["lifespan"].as_u64()));
        let request = json!({"seed": "k_test", "first": 5, "soups": 40, "rule": rule, "symmetry": symmetry});
        assert_eq!(
            server.post("/life/search", &request).json(),
            crate::with(request, json!({"unsettled": [], "longest_lived": lives[..3], "objects": objects}))
        );
    }
}

#[test]
fn a_symmetric_soup_lies_round_the_origin_on_every_route() {
    let server = Server::start();
    let soup =
        |query: &str| server.send("POST", &format!("/life/step?soup=abc&generations=0&format=rows&{query}"), &[], "");
    let mirrored = soup("symmetry=D4_%2B2").json();
    assert_has(&mirrored, json!({"model": "plane", "origin": [-16, -15], "width": 32, "height": 31}));
    assert_eq!(mirrored["grid"][16], "######.#.##.#......#.##.#.######");
    assert_eq!(soup("symmetry=d4_+2").json(), mirrored);
    assert_has(&soup("symmetry=D4_+2&model=torus").json(), json!({"grid": mirrored["grid"]}));
    assert_has(&soup("symmetry=D4_+2&origin=5,6").json(), json!({"grid": mirrored["grid"], "origin": [5, 6]}));
    assert_eq!(soup("symmetry=C1").json(), soup("").json());

    let request = json!({"soup": "abc", "symmetry": "D4_+2"});
    assert!(server.post("/life/export", &request).ok().text().starts_with("#CXRLE Pos=-16,-15"));
    assert_eq!(server.post("/life/population", &request).json()["frames"][0]["population"], mirrored["population"]);
    let analysis = server.post("/life/analyze?max_generations=1", &request).json();
    assert_eq!(analysis["population"], server.post("/life/step", &request).json()["population"]);

    server
        .post_loosely("/life/step", &json!({"soup": "abc", "symmetry": "D8_2"}))
        .blames(&["/symmetry"])
        .mentions("D8_4");
    server.post("/life/step", &json!({"grid": ["#"], "symmetry": "C1"})).blames(&["/symmetry"]);
    server
        .post_loosely("/life/search", &json!({"symmetry": "é".repeat(500), "soups": 0}))
        .blames(&["/soups", "/symmetry"]);
}

#[test]
fn a_replicator_is_listed_and_the_search_goes_on() {
    let server = Server::start();
    let search = |first: u64, soups: u64| {
        server.post("/life/search", &json!({"rule": "HighLife", "seed": "hl", "first": first, "soups": soups})).json()
    };
    let around = search(390, 10);
    assert_eq!(around["unsettled"], json!([395]));
    assert_has(&around["objects"][0], json!({"apgcode": "xs4_33", "name": "block"}));
    assert_has(&search(395, 1), json!({"unsettled": [395], "objects": [], "longest_lived": []}));
}

#[test]
fn a_search_that_is_too_long_says_how_many_soups_fit() {
    let server = Server::with(&[("PARLOR_MAX_WORK", "30000000")]);
    let search = |soups: &Value| server.post("/life/search", &json!({"seed": "k_test", "first": 70, "soups": soups}));
    let refusal = search(&json!(1_000_000_000));
    let soups_that_fit = &refusal.problem(422, "work_limit_exceeded")["soups_that_fit"];
    refusal.mentions(&format!("lower soups to {soups_that_fit},"));
    assert!(soups_that_fit.as_u64() > Some(100), "{soups_that_fit}");
    assert_eq!(&search(soups_that_fit).json()["soups"], soups_that_fit);

    let server = Server::with(&[("PARLOR_MAX_WORK", "5000000")]);
    let refusal = server.post("/life/search", &json!({"rule": "Seeds", "seed": "k_test"}));
    assert_eq!(refusal.mentions("first soup").problem(422, "work_limit_exceeded").get("soups_that_fit"), None);
}

#[test]
fn a_search_refuses_what_it_cannot_do() {
    let server = Server::start();
    let search = |request: Value| server.post("/life/search", &request);
    search(json!({"soups": 0, "rule": "B3/S23:T9,9"})).blames(&["/soups", "/rule"]);
    search(json!({"first": 9_007_199_254_740_991u64, "soups": 2})).blames(&["/first"]);
    search(json!({"rule": "B2/S34H"})).problem(422, "unsupported_rule");
    search(json!({"rule": "B03/S23"})).problem(422, "unsupported_rule");
}

fn emitters(server: &Server, grid: &str, generations: u64) -> Value {
    server.post("/life/census", &json!({"grid": grid, "max_generations": generations})).json()["emitters"].take()
}

#[test]
fn guns_rakes_and_puffers_are_named_with_their_own_periods() {
    let server = Server::start();
    let glider = json!([{"apgcode": "xq4_153", "name": "glider", "count": 1}]);
    let gun = |period: u64| json!({"kind": "gun", "period": period, "displacement": [0, 0], "emits": glider});
    assert_eq!(emitters(&server, GOSPER_GUN, 1000), json!([gun(30)]));
    let two_guns = format!("{}100${GOSPER_GUN}", GOSPER_GUN.trim_end_matches('!'));
    assert_eq!(emitters(&server, &two_guns, 1000), json!([gun(30), gun(30)]));

    // A snake keeps every other glider of the second barrel as a boat, so the population's period is 240.
    let simkin_gun = "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo5$24bob2o$24b2obo!";
    for generations in (2000..2240).step_by(40) {
        assert_eq!(emitters(&server, simkin_gun, generations), json!([gun(120)]), "{generations}");
    }

    let ten_cells_that_grow = "6bo$4bob2o$4bobo$4bo$2bo$obo!";
    let puffers = emitters(&server, ten_cells_that_grow, 4000);
    assert_has(&puffers[0], json!({"kind": "puffer", "period": 288}));
    assert_eq!(puffers[0]["emits"], json!([{"apgcode": "xs4_33", "name": "block", "count": 8}]));
    assert!(puffers[0]["displacement"].as_array().unwrap().iter().all(|cells| cells.as_i64().unwrap().abs() == 24));
}

#[test]
fn what_settles_or_is_merely_busy_has_no_emitters() {
    let server = Server::start();
    for generations in [300, 5000] {
        assert_eq!(emitters(&server, "b2o$2o$bo!", generations), json!([]));
    }
}

#[test]
fn what_only_stands_near_a_gun_is_no_part_of_it() {
    let server = Server::start();
    let figure_eight = "5b3o$5b3o$5b3o$8b3o$8b3o$8b3o8$";
    let simkin_gun =
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo16$";
    for (neighbour, periods) in [(figure_eight, vec![30]), (simkin_gun, vec![30, 120])] {
        for generations in [1000, 2000, 2010] {
            let found = emitters(&server, &format!("{neighbour}{GOSPER_GUN}"), generations);
            let found: Vec<&Value> = found.as_array().unwrap().iter().map(|emitter| &emitter["period"]).collect();
            assert_eq!(json!(found), json!(periods), "{generations}");
        }
    }
}
