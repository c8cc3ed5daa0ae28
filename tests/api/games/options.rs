//! A game's seed, its hints, its idempotency key, and resigning it.

use serde_json::{Value, json};

use super::{hint, play, resign, start, tiny_board, win};
use crate::harness::{Database, Server};
use crate::{assert_has, owned, with};

#[test]
fn a_seed_lays_the_board_that_a_preview_gives_and_is_never_shown() {
    let server = Server::start();
    for options in [json!({"preset": "expert"}), json!({"width": 12, "height": 9, "mines": 15, "difficulty": "medium"})]
    {
        let options = with(options, json!({"seed": "a secret"}));
        let created = server.post("/games", &with(options.clone(), json!({"player": "bot"}))).json();
        assert!(created["ranked"] == false && !created.to_string().contains("a secret"));
        let game = created["id"].as_u64().unwrap();
        play(&server, game, &[("open", 3, 4)]);

        let preview = server.post("/boards/preview", &with(options, json!({"start": [3, 4]}))).json();
        let mines =
            |rows: &Value| rows.to_string().replace(|symbol: char| symbol == '?' || symbol.is_ascii_digit(), ".");
        let lost = resign(&server, game).json();
        assert_eq!(
            (mines(&lost["position"]), &lost["three_bv"]),
            (mines(&preview["layout"]), &preview["stats"]["three_bv"])
        );
    }
    server.post("/games", &json!({"board_id": 1, "seed": "a"})).blames(&["/seed"]);
}

#[test]
fn a_game_says_how_its_mines_were_made_and_may_refuse_hints() {
    let server = Server::start();
    server.post("/boards", &owned(json!({"preset": "beginner", "difficulty": "hard"}))).ok();
    for (request, no_guess, difficulty) in [
        (json!({"board_id": 1}), true, json!("hard")),
        (json!({"preset": "beginner", "no_guess": true}), true, json!(null)),
        (json!({"preset": "beginner"}), false, json!(null)),
    ] {
        let created = server.post("/games", &with(request, json!({"allow_hints": false, "player": "ada"}))).json();
        let expected = json!({"no_guess": no_guess, "difficulty": difficulty, "allow_hints": false, "ranked": true, "three_bv": null});
        let game = created["id"].as_u64().unwrap();
        hint(&server, game).problem(409, "conflict");
        assert_has(&created, expected.clone());
        assert_has(&server.get("/games?limit=1").json()["items"][0], expected);
    }
}

#[test]
fn resigning_loses_a_game_with_no_mine_opened() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    start(&server, json!({"board_id": 1, "player": "ada"}));
    play(&server, 1, &[("open", 3, 0), ("flag", 0, 2)]);
    let lost = resign(&server, 1).json();
    let position = json!(["?100", "?111", "F???"]);
    assert_has(
        &lost,
        json!({"status": "lost", "ranked": false, "three_bv": 2, "position": position, "wrong_flags": []}),
    );
    assert!(lost["ended_at"].is_string());
    assert_eq!([resign(&server, 1).json(), play(&server, 1, &[("open", 1, 2)])], [lost.clone(), lost]);

    win(&server, start(&server, json!({"board_id": 1})));
    resign(&server, 2).problem(409, "conflict");

    start(&server, json!({"preset": "beginner"}));
    play(&server, 3, &[("flag", 0, 0)]);
    assert_has(
        &resign(&server, 3).json(),
        json!({"status": "lost", "started_at": null, "three_bv": null, "wrong_flags": []}),
    );
    assert_has(&server.get("/games/3/review").json(), json!({"three_bv": null, "solved_three_bv": 0, "guesses": []}));
}

#[test]
fn a_key_starts_one_game_however_its_repeats_race_and_dies_with_it() {
    let database = Database::fresh();
    let replicas = [Server::on(&database), Server::on(&database)];
    let create = |caller: usize, request: &str| {
        replicas[caller % 2].send("POST", "/games", &[("idempotency-key", "once")], request)
    };
    let replies = std::thread::scope(|scope| {
        [0, 1, 2, 3, 4, 5]
            .map(|caller| scope.spawn(move || create(caller, r#"{"preset": "beginner"}"#)))
            .map(|caller| caller.join().unwrap())
    });
    assert!(replies.iter().all(|reply| reply.status == 201 && reply.bytes == replies[0].bytes));
    assert_eq!(create(0, r#"{"width": 9, "height": 9, "mines": 10, "allow_hints": true}"#).bytes, replies[0].bytes);
    create(0, r#"{"preset": "expert"}"#).problem(422, "idempotency_mismatch");

    replicas[0].send("DELETE", replies[0].header("location"), &[], "").ok();
    tiny_board(&replicas[0], json!({}));
    assert_eq!(create(0, r#"{"board_id": 1}"#).status, 201);
    // The board is hidden behind the servers' backs, so that its game has not been swept away.
    database.execute("UPDATE boards SET is_deleted = TRUE");
    assert_eq!(create(1, r#"{"preset": "expert"}"#).status, 201);
}
