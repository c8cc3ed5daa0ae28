//! The rules beyond birth and survival by count.

use serde_json::json;

use crate::assert_has;
use crate::harness::Server;

#[test]
fn each_kind_of_rule_acts_alike_on_every_model() {
    let server = Server::start();
    for (rule, canonical, start, next) in [
        ("b1/sh", "B1/SH", ["...", ".#.", "..."], ["##.", "#.#", ".##"]),
        ("B1/S0V", "B1/S0V", ["...", ".#.", "..."], [".#.", "###", ".#."]),
        ("B1-e_S", "B1c/S", ["...", ".#.", "..."], ["#.#", "...", "#.#"]),
        // Each cell takes the state of its neighbour to the north.
        ("MAPAAD//w==", "MAPAAD//w", ["#.#", ".#.", "..."], ["...", "#.#", ".#."]),
        ("Gnarl", "B1/S1", ["...", ".#.", "..."], ["###", "#.#", "###"]),
    ] {
        let on_the_plane = |grid, generations: u8| {
            let request = json!({"grid": grid, "rule": rule, "model": "plane", "generations": generations});
            server.post("/life/step", &request).json()
        };
        for model in ["torus", "box"] {
            let request = json!({"grid": start, "rule": rule, "model": model});
            assert_has(&server.post("/life/step", &request).json(), json!({"grid": next, "rule": canonical}));
        }
        assert_eq!(on_the_plane(start, 1)["grid"], on_the_plane(next, 0)["grid"], "{rule}");
    }
}

#[test]
fn a_refusal_says_what_the_rule_is_or_what_is_wrong_with_it() {
    let server = Server::start();
    for (rule, code, words) in [
        ("B1k/S23", "invalid_request", "only the letters ce"),
        ("B5/S1V", "invalid_request", "over 4"),
        ("MAPAAD w", "invalid_request", "%2B"),
        ("12/2-a/300", "invalid_request", "2 to 256 states"),
        ("R5,C0,M1,S34..58", "invalid_request", "write one like R5"),
        ("B2o/S2m34H", "unsupported_rule", "hexagonal"),
        ("W30", "unsupported_rule", "Wolfram"),
        ("Codd", "unsupported_rule", "rule table"),
    ] {
        server.post("/life/step", &json!({"grid": ["#"], "rule": rule})).mentions(words).problem(422, code);
    }
}

#[test]
fn a_name_with_more_after_it_or_a_letter_wrong_does_not_run() {
    let server = Server::start();
    let step = |rule: &str| server.post_file(&format!("/life/step?rule={rule}"), "3o!");
    for rule in ["Conway--", "Life++", "Life%2B%2B", "Life_", "-Life", "HighLife+"] {
        step(rule).blames(&["rule"]);
    }
    for (rule, name) in [("lifee", "Life"), ("HihgLife", "HighLife"), ("seds", "Seeds"), ("lifeeHistory", "Life")] {
        step(rule).blames(&["rule"]).mentions(&format!(r#"is \"{name}\""#));
    }
    for rule in ["Day+%26+Night", "day-and-night", "Day_and_Night"] {
        assert_eq!(step(rule).json()["rule"], "B3678/S34678");
    }
}
