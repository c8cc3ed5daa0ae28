//! Random boards: making, reading, exporting and deleting.

use serde_json::{Value, json};

use crate::harness::{Database, Server, eventually};
use crate::{assert_has, beginner, owned, with};

/// Recounts the layout and the statistics from the list of mines, in the plainest way.
#[track_caller]
fn assert_consistent(board: &Value) {
    let [width, height] = ["width", "height"].map(|side| board[side].as_i64().unwrap());
    let mines: Vec<[i64; 2]> = serde_json::from_value(board["mine_positions"].clone()).unwrap();
    assert!(board["mines"] == mines.len() && mines.is_sorted_by(|a, b| (a[1], a[0]) < (b[1], b[0])));
    let touch = |a: &[i64; 2], b: &[i64; 2]| (a[0] - b[0]).abs() <= 1 && (a[1] - b[1]).abs() <= 1;
    let count = |cell: &[i64; 2]| mines.iter().filter(|mine| touch(mine, cell)).count();
    let sign = |cell: [i64; 2]| if mines.contains(&cell) { "*".into() } else { count(&cell).to_string() };
    let layout: Vec<String> = (0..height).map(|y| (0..width).map(|x| sign([x, y])).collect()).collect();
    let safe = (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).filter(|cell| !mines.contains(cell));
    let (zeros, mut numbers): (Vec<_>, Vec<_>) = safe.partition(|cell| count(cell) == 0);
    numbers.retain(|number| !zeros.iter().any(|zero| touch(zero, number)));
    let groups = |mut cells: Vec<[i64; 2]>| {
        let mut found = 0;
        while let Some(first) = cells.pop() {
            let mut edge = vec![first];
            while let Some(cell) = edge.pop() {
                edge.extend(cells.extract_if(.., |other| touch(other, &cell)));
            }
            found += 1;
        }
        found
    };
    let openings = groups(zeros);
    let stats = json!({"three_bv": openings + numbers.len(), "openings": openings, "islands": groups(numbers)});
    assert_has(board, json!({"layout": layout, "stats": stats}));
}

#[test]
fn a_board_reads_back_exactly_as_created() {
    let server = Server::start();
    let request = json!({"name": " Zoë 盤'; -- ", "email": " zoë@exämple.org ", "preset": "Expert", "start": [0, 15], "no_guess": true});
    let created = server.post_loosely("/boards", &request);
    assert_eq!((created.status, created.header("location")), (201, "/boards/1"));
    assert_eq!(server.get("/boards/1").text(), created.text());
    let board = created.json();
    assert_has(
        &board,
        json!({"name": "Zoë 盤'; --", "email": "zoë@exämple.org", "width": 30, "height": 16, "mines": 99}),
    );
    assert!(board["created_at"].as_str().unwrap().ends_with('Z'));
    let again =
        server.post("/boards/preview", &with(request, json!({"preset": "expert", "seed": board["seed"]}))).json();
    assert!(again.get("id").is_none() && again.get("name").is_none());
    assert_has(&board, again);
}

#[test]
fn layouts_and_statistics_follow_from_the_mines() {
    let server = Server::start();
    for (width, height, mines) in
        [(1, 2, 1), (1, 30, 6), (30, 1, 6), (9, 9, 10), (30, 16, 99), (12, 12, 60), (7, 7, 48)]
    {
        for seed in 0..8 {
            let request = json!({"width": width, "height": height, "mines": mines, "seed": seed});
            assert_consistent(&server.post("/boards/preview", &request).json());
        }
    }
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let server = Server::start();
    let request = json!({"width": 6, "height": 4, "mines": 5, "seed": 7});
    let board = server.post("/boards/preview", &request).json();
    assert_has(&board, json!({"seed": "7", "mine_positions": [[5, 0], [4, 1], [4, 2], [1, 3], [3, 3]]}));
    let request = with(request, json!({"seed": "2027-01-01", "start": [2, 1]}));
    assert_eq!(
        server.post("/boards/preview", &request).json()["mine_positions"],
        json!([[4, 0], [5, 1], [4, 2], [5, 2], [1, 3]])
    );
}

#[test]
fn the_fullest_board_is_stored_in_four_bytes_a_mine_and_rebuilt_from_them() {
    let database = Database::fresh();
    let server = Server::on(&database);
    let created =
        server.post("/boards", &owned(json!({"width": 1000, "height": 1000, "mines": 999_999, "seed": "a"}))).ok();
    assert_eq!(database.value::<i64>("SELECT CAST(length(mine_positions) AS BIGINT) FROM board_mines"), 4 * 999_999);
    database.execute("UPDATE boards SET seed = 'b'");
    assert!(server.get("/boards/1").text() == created.text().replace(r#""seed":"a""#, r#""seed":"b""#));
}

#[test]
fn the_start_opens_an_area_and_a_board_too_full_for_that_is_told_the_maximum() {
    let server = Server::start();
    for (start, most) in [([0, 0], 21), ([2, 0], 19), ([2, 2], 16)] {
        let request = json!({"width": 5, "height": 5, "mines": most, "start": start});
        let board = server.post("/boards/preview", &request).json();
        assert_eq!(board["layout"][start[1]].as_str().unwrap().as_bytes()[start[0]], b'0');
        let too_full = with(request, json!({"mines": most + 1}));
        server.post("/boards/preview", &too_full).blames(&["/mines"]).mentions(&format!("at most {most}"));
    }
    server.post("/boards/preview", &json!({"preset": "beginner", "start": [0, 9]})).blames(&["/start/1"]);
}

#[test]
fn no_guess_boards_pass_as_designs_at_every_size() {
    let server = Server::start();
    for (width, height, mines) in [(9, 9, 10), (30, 16, 170), (200, 200, 8000), (1000, 1000, 200_000)] {
        let request = json!({"width": width, "height": height, "mines": mines, "no_guess": true, "seed": 1});
        let board = server.post("/boards/preview", &request).json();
        assert_has(&board, json!({"mines": mines, "start": [width / 2, height / 2], "no_guess": true}));
        server.post("/boards/preview", &json!({"layout": board["layout"], "no_guess": true})).ok();
    }
    let coin_toss = json!({"width": 2, "height": 5, "mines": 1, "start": [0, 0], "no_guess": true});
    server.post("/boards", &owned(coin_toss)).problem(422, "no_guess_unreachable");
}

#[test]
fn each_rule_of_a_request_names_its_field() {
    let server = Server::start();
    for (change, field) in [
        (json!({"name": "a".repeat(161)}), "/name"),
        (json!({"name": "a\u{0}b"}), "/name"),
        (json!({"name": null}), "/name"),
        (json!({"email": "ada@localhost"}), "/email"),
        (json!({"email": "a b@example.com"}), "/email"),
        (json!({"email": "a@b@example.com"}), "/email"),
        (json!({"email": format!("{}@example.com", "a".repeat(243))}), "/email"),
        (json!({"seed": "a".repeat(129)}), "/seed"),
        (json!({"seed": 1.5}), "/seed"),
        (json!({"preset": "easy"}), "/preset"),
        (json!({"width": 10}), "/width"),
        (json!({"preset": null, "width": 9, "height": 9, "mines": 0}), "/mines"),
        (json!({"preset": null, "width": 9, "height": 9}), "/mines"),
        (json!({"preset": null, "width": 1, "height": 1, "mines": 1}), "/mines"),
    ] {
        server.post("/boards", &with(beginner(), change)).blames(&[field]);
    }
    server.post("/boards", &with(beginner(), json!({"name": "盤".repeat(160), "width": 9, "mines": 10}))).ok();
}

#[test]
fn a_layout_is_exported_as_a_matrix_as_text_and_as_mbf() {
    let server = Server::start();
    server.post("/boards", &owned(json!({"layout": ["..*", "*.."]}))).ok();
    assert_eq!(server.get("/boards/1/layout").json(), json!([[1, 2, -1], [-1, 2, 1]]));
    assert_eq!(server.get("/boards/1/layout?format=TEXT").text(), "12*\n*21\n");
    assert_eq!(server.get("/boards/1/layout?format=mbf").bytes, [3, 2, 0, 2, 2, 0, 0, 1]);
    server.get("/boards/1/layout?format=pdf").blames(&["format"]);
    server.post("/boards", &owned(json!({"width": 256, "height": 1, "mines": 1}))).ok();
    server.get("/boards/2/layout?format=mbf").blames(&["format"]);
}

#[test]
fn a_tag_holds_until_the_board_is_deleted_and_its_id_is_never_used_again() {
    let database = Database::fresh();
    let server = Server::on(&database);
    server.post("/boards", &beginner()).ok();
    let read = server.get("/boards/1");
    assert!(read.header("etag").starts_with("W/") && read.header("cache-control") == "private, no-cache");
    let ask = |tags: &str| server.send("GET", "/boards/1", &[("if-none-match", tags)], "").status;
    let tags = format!("\"other\", {}", read.header("etag"));
    assert_eq!([ask(&tags), ask("*"), ask("W/\"other\"")], [304, 304, 200]);

    assert_eq!(server.send("DELETE", "/boards/1", &[], "").status, 204);
    assert_eq!(ask(&tags), 404);
    server.send("DELETE", "/boards/1", &[], "").problem(404, "not_found");
    eventually("its row is gone", || database.value::<i64>("SELECT count(*) FROM boards") == 0);
    assert_eq!(server.post("/boards", &beginner()).json()["id"], 2);
}

#[test]
fn a_board_is_deleted_only_if_its_tag_matches() {
    let server = Server::start();
    let tag = server.post("/boards", &beginner()).header("etag").to_owned();
    let delete = |tags: &str| server.send("DELETE", "/boards/1", &[("if-match", tags)], "");
    for stale in ["\"other\"", "not a tag"] {
        delete(stale).problem(412, "precondition_failed");
    }
    delete(&format!("\"other\", {}", tag.trim_start_matches("W/"))).ok();
    delete("*").problem(404, "not_found");
}

#[test]
fn a_summary_is_the_board_as_a_list_shows_it() {
    let server = Server::start();
    server.post("/boards", &beginner()).ok();
    let summary = server.get("/boards/1/summary");
    let etag = summary.header("etag").to_owned();
    assert_eq!(summary.json(), server.get("/boards").json()["items"][0]);
    server.send("PATCH", "/boards/1", &[("if-match", &etag)], r#"{"name": "New"}"#).ok();
    assert_ne!(server.get("/boards/1/summary").header("etag"), etag);
    server.get("/boards/2/summary").problem(404, "not_found");
}
