//! The shell game.

use serde_json::json;

use crate::harness::Server;
use crate::with;

#[test]
fn the_ball_follows_its_cup_however_large_the_positions() {
    let server = Server::start();
    let far = (1u64 << 53) - 1;
    let game = json!({"start": 3, "swaps": [[3, 1], [0, 2], [far, 1]]});
    assert_eq!(server.post("/shells/find", &game).json(), json!({"position": far}));
}

#[test]
fn blocked_swaps_do_not_happen_and_show_in_the_trace() {
    let game = json!({
        "start": 0, "swaps": [[0, 1], [2, 1], [1, 2]], "trace": true,
        "constraints": [{"cup": 0, "move_limit": 1, "space_refusal": [2]}, {"cup": 2, "space_refusal": [1, 3]}],
    });
    let swapped = json!({"ball": 1, "cup_positions": [1, 0, 2, 3]});
    let expected = json!({
        "position": 1,
        "blocked": [{"swap": 1, "cup": 2, "reason": "space_refusal"}, {"swap": 2, "cup": 0, "reason": "move_limit"}],
        "trace": [{"ball": 0, "cup_positions": [0, 1, 2, 3]}, swapped, swapped, swapped],
    });
    assert_eq!(Server::start().post("/shells/find", &game).json(), expected);
}

#[test]
fn each_fault_is_pointed_to() {
    let server = Server::with(&[("PARLOR_MAX_SWAPS", "3")]);
    for (change, field) in [
        (json!({"start": -1}), "/start"),
        (json!({"start": 1u64 << 53}), "/start"),
        (json!({"swaps": null}), "/swaps"),
        (json!({"swaps": [[0, 1], [1, 1]]}), "/swaps/1"),
        (json!({"swaps": [[0, 1], [1]]}), "/swaps/1"),
        (json!({"swaps": [[0, "1"]]}), "/swaps/0/1"),
        (json!({"swaps": [[0, 1], [0, 1], [0, 1], [0, 1]]}), "/swaps"),
        (json!({"cups": 1}), "/cups"),
        (json!({"cups": 2, "swaps": [[2, 1]]}), "/swaps/0/0"),
        (json!({"cups": 2, "constraints": [{"cup": 0, "space_refusal": [1, 2]}]}), "/constraints/0/space_refusal/1"),
        (json!({"constraints": [{"cup": 0}, {"cup": 0}]}), "/constraints/1/cup"),
        (json!({"constraints": [{"cup": 0, "limit": 1}]}), "/constraints/0/limit"),
        (json!({"constraints": [[0, 1]]}), "/constraints/0"),
    ] {
        server.post("/shells/find", &with(json!({"start": 0, "swaps": []}), change)).blames(&[field]);
    }
}

#[test]
fn a_seed_gives_the_same_game_in_every_release() {
    let server = Server::start();
    let game = server.post("/shells/random", &json!({"swaps": 4, "seed": "fair"})).json();
    assert_eq!(game, json!({"start": 2, "cups": 3, "swaps": [[2, 1], [1, 2], [2, 1], [2, 1]], "seed": "fair"}));
    let game = server.post("/shells/random", &json!({"cups": 1_000_000, "swaps": 2, "seed": 7})).json();
    assert_eq!(
        game,
        json!({"start": 87324, "cups": 1000000, "swaps": [[358114, 379713], [670951, 395358]], "seed": "7"})
    );
}

#[test]
fn a_random_game_is_a_request_to_find_the_ball() {
    let server = Server::start();
    let game = server.send("POST", "/shells/random", &[], "").json();
    assert_eq!((&game["cups"], game["swaps"].as_array().unwrap().len()), (&json!(3), 10));
    assert_eq!(server.post("/shells/random", &json!({"seed": game["seed"]})).json(), game);
    assert!(server.post("/shells/find", &game).json()["position"].as_u64().unwrap() < 3);
    server.post("/shells/random", &json!({"cups": 1, "swaps": 1_000_001})).blames(&["/cups", "/swaps"]);
}

#[test]
fn every_swap_is_about_as_likely_as_another() {
    let game = Server::start().post("/shells/random", &json!({"swaps": 6000, "seed": 1})).json();
    for swap in [[0, 1], [0, 2], [1, 0], [1, 2], [2, 0], [2, 1]] {
        let count = game["swaps"].as_array().unwrap().iter().filter(|&drawn| *drawn == json!(swap)).count();
        assert!((900..1100).contains(&count), "{swap:?} came {count} times");
    }
}
