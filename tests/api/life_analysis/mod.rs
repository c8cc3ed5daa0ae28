//! Saying what a pattern is.

mod census;

use serde_json::json;

use crate::harness::Server;
use crate::{GLIDER, GUN, assert_has};

#[test]
fn each_kind_is_told_with_its_least_period() {
    let server = Server::start();
    for (query, file, kind, period, displacement, settles_at, population) in [
        ("", "2o$2o!", "still_life", 1, [0, 0], 0, 4),
        ("", "10o!", "oscillator", 15, [0, 0], 2, 18),
        ("", "bo2bo$o$o3bo$4o!", "spaceship", 4, [-2, 0], 0, 9),
        ("", "#.\n..\n", "extinct", 1, [0, 0], 1, 0),
        ("width=10&height=7", GLIDER, "oscillator", 280, [0, 0], 0, 5),
        ("model=box&rule=B0/S", "..\n..\n", "oscillator", 2, [0, 0], 0, 0),
    ] {
        let expected = json!({"kind": kind, "period": period, "displacement": displacement, "settles_at": settles_at, "population": population});
        assert_has(&server.post_file(&format!("/life/analyze?{query}"), file).json(), expected);
    }
}

#[test]
fn what_does_not_recur_in_time_is_unsettled() {
    let server = Server::start();
    let unsettled = json!({"kind": "unsettled", "period": null, "displacement": null, "settles_at": null, "population": 36 + 5 * 100});
    assert_has(&server.post_file("/life/analyze?max_generations=3000", GUN).json(), unsettled);
    let kind =
        |most: u32| server.post_file(&format!("/life/analyze?max_generations={most}"), "10o!").json()["kind"].take();
    assert_eq!([kind(16), kind(17)], ["unsettled", "oscillator"]);
    server
        .post("/life/analyze", &json!({"grid": GUN, "generations": 5}))
        .blames(&["/generations"])
        .mentions("max_generations");
}

#[test]
fn an_object_on_the_plane_has_figures_of_its_cycle() {
    let server = Server::start();
    let cycle =
        |query: &str, file: &str| server.post_file(&format!("/life/analyze?{query}"), file).json()["cycle"].take();
    let figures = |[least, most]: [u64; 2], [width, height]: [u64; 2], heat: f64, volatility: Option<f64>| json!({"min_population": least, "max_population": most, "width": width, "height": height, "heat": heat, "volatility": volatility});
    let pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    assert_eq!(cycle("", pulsar), figures([48, 72], [15, 15], 128.0 / 3.0, Some(64.0 / 88.0)));
    assert_eq!(cycle("", GLIDER), figures([5, 5], [3, 3], 4.0, None));
    // Three cells become a block, and only the block counts.
    assert_eq!(cycle("", "2o$o!"), figures([4, 4], [2, 2], 0.0, Some(0.0)));
    assert_eq!(cycle("rule=B2/S34H", "2o!")["max_population"], 2);
    for (query, file) in [("", "o!"), ("", "b2o$2o$bo!"), ("width=8&height=8", GLIDER)] {
        assert_eq!(cycle(query, file), json!(null), "{query} {file}");
    }
}
