//! Leaderboards and statistics, and what changes them.

use std::collections::HashSet;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{WIN, column, hint, moves, play, resign, start, tiny_board, win};
use crate::harness::{Database, Server, eventually};
use crate::{assert_has, owned};

#[test]
fn a_leaderboard_ranks_named_wins_with_no_hint_and_counts_every_game() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    for player in [json!("slow"), json!("quick"), json!("helped"), json!(null), json!("lost"), json!("idle")] {
        start(&server, json!({"board_id": 1, "player": player}));
    }
    play(&server, 1, &WIN[..1]);
    hint(&server, 3).ok();
    (2..=4).for_each(|game| drop(win(&server, game)));
    play(&server, 1, &WIN[1..]);
    play(&server, 5, &[("open", 0, 0)]);

    let first = server.get("/boards/1/leaderboard?limit=1&player=slow").json();
    assert_has(&first, json!({"played": 6, "won": 4}));
    assert_has(&first["items"][0], json!({"rank": 1, "player": "quick", "game_id": 2}));
    assert_has(&first["own"], json!({"rank": 2, "player": "slow"}));
    let board = json!({"name": "Test", "width": 4, "height": 3, "mines": 2, "start": null, "no_guess": false, "difficulty": null, "closed_at": null});
    assert_eq!(first["board"], board);
    assert_eq!(server.get("/games/1/leaderboard?limit=1").json(), first);
    assert_eq!(server.get("/games/3/leaderboard").json()["own"], json!(null));

    let second = format!("/boards/1/leaderboard?cursor={}", first["next_cursor"].as_str().unwrap());
    assert_has(&server.get(&second).json(), json!({"items": [first["own"]], "next_cursor": null}));
    server.send("DELETE", "/games/2", &[], "").ok();
    assert_eq!(column(&server.get(&second).json(), "rank"), json!([1]));

    server.get("/boards/2/leaderboard").problem(404, "not_found");
    server.get("/boards/1/leaderboard?cursor=AAAAAAAAAAE").blames(&["cursor"]);
    server.get("/leaderboard").blames(&["preset"]);
    server.get("/leaderboard?preset=expert&no_guess=false&difficulty=hard").blames(&["no_guess"]);
    let odd_size = start(&server, json!({"width": 9, "height": 9, "mines": 11}));
    server.get(&format!("/games/{odd_size}/leaderboard")).problem(404, "not_found");
}

#[test]
fn a_cheater_who_is_taken_off_has_still_had_their_try() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    for player in ["eve", "ada"] {
        win(&server, start(&server, json!({"board_id": 1, "player": player})));
    }
    let change = |game: u64, body| server.send_json("PATCH", &format!("/games/{game}"), &body);
    assert_has(&change(1, json!({"ranked": false})).json(), json!({"ranked": false, "status": "won"}));
    assert_eq!(column(&server.get("/boards/1/leaderboard").json(), "player"), json!(["ada"]));
    assert_eq!(server.post("/games", &json!({"board_id": 1, "player": "eve"})).status, 200);

    change(1, json!({"player": "ada"})).problem(409, "conflict");
    change(1, json!({})).blames(&["/player"]);
    change(9, json!({"ranked": true})).problem(404, "not_found");
    assert_has(&change(1, json!({"player": "Eve", "ranked": true})).json(), json!({"player": "Eve", "ranked": true}));
    let helped = start(&server, json!({"board_id": 1, "player": "helped"}));
    hint(&server, helped).ok();
    assert_eq!(change(helped, json!({"ranked": true})).json()["ranked"], false);
}

#[test]
fn a_closed_board_takes_no_more_wins_and_shows_its_mines() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    ["early", "lost", "late"]
        .into_iter()
        .for_each(|player| _ = start(&server, json!({"board_id": 1, "player": player})));
    win(&server, 1);
    play(&server, 2, &[("flag", 1, 1), ("open", 0, 0)]);
    let change = |closed: bool| server.send_json("PATCH", "/boards/1", &json!({"closed": closed}));
    let open = change(false).ok();
    let closed = change(true).ok();
    assert!(closed.header("etag") != open.header("etag") && change(true).bytes == closed.bytes);
    change(false).blames(&["/closed"]);
    let closed_at = closed.json()["closed_at"].take();
    assert!(closed_at.is_string() && server.get("/boards/1").json()["closed_at"] == closed_at);
    server.post("/boards", &owned(json!({"preset": "beginner", "closed_at": closed_at}))).blames(&["/closed_at"]);

    assert_has(&server.get("/games/2").json(), json!({"position": ["X???", "?F??", "???*"], "wrong_flags": [[1, 1]]}));
    assert_has(&server.get("/games/3").json(), json!({"ranked": false, "position": ["????", "????", "????"]}));
    assert_has(&win(&server, 3), json!({"status": "won", "ranked": false}));
    let leaderboard = server.get("/boards/1/leaderboard").json();
    assert_eq!((column(&leaderboard, "player"), &leaderboard["won"]), (json!(["early"]), &json!(2)));
    assert_eq!(server.get("/games/1").json()["ranked"], true);
}

#[test]
fn a_win_that_races_the_closing_is_ranked_just_if_it_ended_before() {
    let database = Database::fresh();
    let [one, other] = [Server::on(&database), Server::on(&database)];
    for board in 1..=10 {
        tiny_board(&one, json!({"start": [3, 0]}));
        let game = start(&one, json!({"board_id": board, "player": "ada"}));
        std::thread::sleep(std::time::Duration::from_millis(2));
        let (won, closed) = std::thread::scope(|scope| {
            let closing =
                scope.spawn(|| other.send_json("PATCH", &format!("/boards/{board}"), &json!({"closed": true})).json());
            (play(&one, game, &WIN[1..]), closing.join().unwrap())
        });
        assert_eq!(won["ranked"], won["ended_at"].as_str() < closed["closed_at"].as_str());
        assert_eq!(won["ranked"], one.get(&format!("/games/{game}/leaderboard")).json()["own"].is_object());
    }
}

const PLAYERS: [&str; 5] = ["ada", "bob", "eve", "Zoë", "o'brien"];

/// Wins a game with mines of its own, whose mines it reads from the database. Gives `None` if the server has gone.
fn win_knowingly(server: &Server, database: &Database, game: u64) -> Option<()> {
    let send = |list: &[(&str, u64, u64)]| {
        server.try_send("POST", &format!("/games/{game}/moves"), &[], moves(list).to_string().as_bytes()).ok()
    };
    send(&[("open", 4, 4)])?;
    let mines: Vec<u8> = database
        .value::<Option<Vec<u8>>>(&format!("SELECT (SELECT mine_positions FROM game_mines WHERE game_id = {game})"))?;
    let is_safe = |&(_, x, y): &(&str, u64, u64)| !mines.as_chunks().0.contains(&[0, x as u8, 0, y as u8]);
    send(&(0..81).map(|cell| ("open", cell % 9, cell / 9)).filter(is_safe).collect::<Vec<_>>()).map(drop)
}

/// Does one thing that a player or a site's owner might. Gives `None` if the server has gone.
fn do_something(server: &Server, database: &Database, rng: &mut StdRng) -> Option<()> {
    let send = |method: &str, path: &str, body: Value| {
        let reply = server.try_send(method, path, &[], body.to_string().as_bytes()).ok()?;
        assert!([200, 201, 204, 404, 409].contains(&reply.status), "{}", reply.text());
        Some(serde_json::from_slice::<Value>(&reply.bytes).unwrap_or_default())
    };
    let player = PLAYERS[rng.random_range(..PLAYERS.len())];
    let some_game = format!("/games/{}", rng.random_range(1..60));
    match rng.random_range(0..12) {
        0..5 => {
            let game = send(
                "POST",
                "/games",
                json!({"preset": "beginner", "no_guess": rng.random_bool(0.3), "player": player}),
            )?;
            win_knowingly(server, database, game["id"].as_u64()?)?;
        }
        5 => {
            let game = send("POST", "/games", json!({"preset": "beginner", "player": player}))?;
            send("POST", &format!("/games/{}/resign", game["id"]), json!({}))?;
        }
        6 | 7 => {
            let game = send("POST", "/games", json!({"board_id": 1, "player": player}))?;
            WIN.chunks(1)
                .try_for_each(|list| send("POST", &format!("/games/{}/moves", game["id"]), moves(list)).map(drop))?;
        }
        8 => drop(send("PATCH", &some_game, json!({"player": player}))?),
        9 => drop(send("PATCH", &some_game, json!({"ranked": rng.random_bool(0.3)}))?),
        10 => drop(send("DELETE", &some_game, json!({}))?),
        _ => drop(send(
            "DELETE",
            &format!("/games?board_id=1&player={}", PLAYERS[rng.random_range(..3usize)]),
            json!({}),
        )?),
    }
    Some(())
}

/// Every item of a list or a leaderboard, from pages of three.
fn all_items(server: &Server, path: &str) -> Vec<Value> {
    let mut items = Vec::new();
    let mut cursor = String::new();
    loop {
        let page = server.get(&format!("{path}limit=3&cursor={cursor}")).json();
        items.extend(page["items"].as_array().unwrap().iter().cloned());
        let Some(next) = page["next_cursor"].as_str() else { return items };
        cursor = next.to_owned();
    }
}

fn encoded(player: &str) -> String {
    url::form_urlencoded::byte_serialize(player.as_bytes()).collect()
}

/// `competing` are the games of one leaderboard.
fn check_leaderboard(server: &Server, path: &str, competing: Vec<&Value>) {
    let mut wins: Vec<&Value> =
        competing.into_iter().filter(|game| game["status"] == "won" && game["ranked"] == true).collect();
    wins.sort_by_key(|game| (game["milliseconds"].as_u64(), game["id"].as_u64()));
    let mut seen = HashSet::new();
    wins.retain(|game| seen.insert(game["player"].as_str()));

    let items = all_items(server, path);
    assert_eq!(items.len(), wins.len(), "{path}");
    for ((rank, item), game) in (1..).zip(&items).zip(wins) {
        assert_has(
            item,
            json!({"rank": rank, "game_id": game["id"], "player": game["player"], "ended_at": game["ended_at"]}),
        );
        assert_eq!(item.get("three_bv"), game["board_id"].is_null().then_some(&game["three_bv"]));
        assert_eq!(
            server.get(&format!("{path}player={}", encoded(game["player"].as_str().unwrap()))).json()["own"],
            *item
        );
    }
}

fn check_statistics(server: &Server, player: &str, games: &[Value]) {
    let mut ended: Vec<&Value> =
        games.iter().filter(|game| game["player"] == player && game["status"] != "playing").collect();
    ended.sort_by_key(|game| (game["ended_at"].as_str(), game["id"].as_u64()));
    let statistics = server.get(&format!("/games/statistics?player={}", encoded(player))).json();
    let kinds = statistics["items"].as_array().unwrap();
    assert!(kinds.is_sorted_by_key(|kind| -kind["played"].as_i64().unwrap()));
    assert_eq!(kinds.iter().map(|kind| kind["played"].as_u64().unwrap()).sum::<u64>(), ended.len() as u64);
    for kind in kinds {
        let is_alike = |game: &&&Value| {
            game["no_guess"] == kind["no_guess"] && game["board_id"].is_number() == kind["on_stored_board"]
        };
        let [mut played, mut won, mut streak, mut best_streak] = [0; 4];
        for game in ended.iter().filter(is_alike) {
            played += 1;
            won += u64::from(game["status"] == "won");
            streak = if game["status"] == "won" { streak + 1 } else { 0 };
            best_streak = best_streak.max(streak);
        }
        let best = ended
            .iter()
            .filter(is_alike)
            .filter(|game| game["ranked"] == true)
            .filter_map(|game| game["milliseconds"].as_u64())
            .min();
        assert_has(
            kind,
            json!({"played": played, "won": won, "streak": streak, "best_streak": best_streak, "best_milliseconds": best}),
        );
    }
}

#[test]
fn ranks_and_counts_agree_with_a_plain_count_after_races_renames_deletions_and_kills() {
    let database = Database::fresh();
    tiny_board(&Server::on(&database), json!({}));
    for round in 1..=3 {
        let replicas = [Server::on(&database), Server::on(&database)];
        std::thread::scope(|scope| {
            for caller in 0..6 {
                let (replica, database) = (&replicas[caller % 2], &database);
                let mut rng = StdRng::seed_from_u64(10 * round + caller as u64);
                scope.spawn(move || while do_something(replica, database, &mut rng).is_some() {});
            }
            let newest = || database.value::<i64>("SELECT coalesce(max(id), 0) FROM games").cast_unsigned();
            eventually("games are played", || newest() >= 50 * round);
            replicas.iter().for_each(|replica| replica.signal("KILL"));
        });

        let server = Server::on(&database);
        let games = all_items(&server, "/games?");
        let on_board: Vec<&Value> = games.iter().filter(|game| game["board_id"] == 1).collect();
        let won = on_board.iter().filter(|game| game["status"] == "won").count();
        assert_has(&server.get("/boards/1/leaderboard").json(), json!({"played": on_board.len(), "won": won}));
        check_leaderboard(&server, "/boards/1/leaderboard?", on_board);
        for no_guess in [false, true] {
            let competing = games.iter().filter(|game| game["board_id"].is_null() && game["no_guess"] == no_guess);
            check_leaderboard(
                &server,
                &format!("/leaderboard?preset=beginner&no_guess={no_guess}&"),
                competing.collect(),
            );
        }
        PLAYERS.into_iter().for_each(|player| check_statistics(&server, player, &games));
    }
}

#[test]
fn a_players_next_best_win_takes_the_place_of_a_record_that_goes() {
    let database = Database::fresh();
    let server = Server::on(&database);
    let request = json!({"preset": "beginner", "difficulty": "hard", "player": "ada"});
    for _ in 0..3 {
        win_knowingly(&server, &database, start(&server, request.clone())).unwrap();
    }
    resign(&server, start(&server, request)).ok();
    let leaderboard = "/leaderboard?preset=beginner&difficulty=hard&";
    for (method, body) in
        [("PATCH", json!({"ranked": false})), ("PATCH", json!({"player": "bob"})), ("DELETE", json!({}))]
    {
        let record = server.get(&format!("{leaderboard}player=ada")).json()["own"]["game_id"].take();
        server.send(method, &format!("/games/{record}"), &[], body.to_string()).ok();
        check_leaderboard(&server, leaderboard, all_items(&server, "/games?").iter().collect());
    }
    assert_eq!(column(&server.get("/games/4/leaderboard").json(), "player"), json!(["bob"]));
    assert_eq!(server.get("/leaderboard?preset=beginner&no_guess=true").json()["items"], json!([]));
}
