//! Boards as people keep them, read and written.

use serde_json::{Value, json};

use crate::harness::{Reply, Server, gzip};
use crate::{assert_has, owned};

const PREVIEW: &str = "/boards/preview";

fn small() -> Value {
    json!({"layout": ["*100", "1111", "001*"]})
}

fn post_bytes(server: &Server, path: &str, bytes: &[u8]) -> Reply {
    server.send("POST", path, &[("content-type", "application/octet-stream")], bytes)
}

#[test]
fn every_form_means_the_same_in_a_field_and_as_a_file() {
    let server = Server::start();
    for text in [
        "-1 1 0 0\n1 1 1 1\n0 0 1 -1",
        "9,1,0,0\r\n1,1,1,1\r\n0,0,1,9\r\n",
        "[[-1  1  0  0]\n [ 1  1  1  1]\n [ 0  0  1 -1]]",
        "1000\n0000\n0001",
        "```text\n*...\n....\n...*\n```\n",
        "sep=;\n1;0;0;0\n0;0;0;0\n0;0;0;1",
        "\"SEP=|\"\n1|0|0|0\n0|0|0|0\n0|0|0|1",
        "TRUE,FALSE,FALSE,FALSE\nFALSE,FALSE,FALSE,FALSE\nFALSE,FALSE,FALSE,TRUE",
        "xooo\noooo\nooox",
        "M E E E\nE E E E\nE E E M",
        "+----+\n|*   |\n|    |\n|   *|\n+----+",
        "4 3 2\n*...\n....\n...*",
        "3 4\n*...\n....\n...*\n0 0\n",
        "💣1️⃣0️⃣0️⃣\n1️⃣1️⃣1️⃣1️⃣\n0️⃣0️⃣1️⃣💣",
        "04 03 00 02 00 00 03 02",
        "4x3:3,0,u801",
    ] {
        assert_has(&server.post(PREVIEW, &json!({"layout": text})).json(), small());
        assert_has(&server.post_file(PREVIEW, text).json(), small());
    }
    for rows in [
        json!([[-1, 1, 0, 0], [1, 1, 1, 1], [0, 0, 1, -1]]),
        json!([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]]),
        json!([[true, false, false, false], [false, false, false, false], [false, false, false, true]]),
        json!([["M", "E", "E", "E"], ["E", "E", "E", "E"], ["E", "E", "E", "M"]]),
        json!(["9100", "1111", "0019"]),
    ] {
        assert_has(&server.post_loosely(PREVIEW, &json!({"layout": rows})).json(), small());
        assert_has(&server.post_loosely(PREVIEW, &rows).json(), small());
        assert_has(&server.post_file(PREVIEW, format!("{rows:#}")).json(), small());
    }
}

#[test]
fn every_export_but_the_pictures_reads_back() {
    let server = Server::start();
    // As MBF, the last three begin as gzip, JSON and UTF-16 do.
    for [width, height] in [[9, 9], [1, 12], [12, 1], [0x1f, 0x8b], [123, 34], [255, 254]] {
        let request = json!({"width": width, "height": height, "mines": 7, "start": [0, 0], "seed": 1});
        let board = server.post("/boards", &owned(request)).json();
        for format in ["matrix", "text", "mbf", "spoilers", "tatham"] {
            if format == "spoilers" && width * height > 99 {
                continue;
            }
            let file = server.get(&format!("/boards/{}/layout?format={format}", board["id"])).ok().bytes;
            for body in [gzip(&file), file] {
                assert_eq!(post_bytes(&server, PREVIEW, &body).json()["layout"], board["layout"], "{width} {format}");
            }
        }
    }
}

#[test]
fn a_file_takes_its_other_fields_from_the_query() {
    let server = Server::start();
    let path = "/boards?name=Corners&email=ada@example.com&start=3,0";
    let board = server.post_file(path, "*...\n....\n...*\n").json();
    assert_has(&board, json!({"name": "Corners", "start": [3, 0], "mines": 2}));
    assert_eq!(server.get("/boards/1/layout?format=tatham").text(), "4x3:3,0,u801\n");
    let spoilers = server.get("/boards/1/layout?format=spoilers").text();
    assert_eq!(spoilers.lines().next(), Some("||💣||1️⃣0️⃣0️⃣"));

    server.post_file("/boards/preview?start=9,0&mines=3", "*.\n..").blames(&["start", "mines"]);
    server.post_file("/boards/preview?start=0,1", "4x3:3,0,u801").blames(&["start"]);
    server.post_file("/boards", "*.\n..").blames(&["/name", "/email"]);
}

#[test]
fn a_masked_game_id_gives_the_same_board_and_start() {
    let server = Server::start();
    let [masked, plain] = ["9x9:1,5,m3c9850dc65171851c1320", "9x9:1,5,u040002113000180080200"]
        .map(|id| server.post_file(PREVIEW, id).json());
    assert_eq!(masked, plain);
    assert_has(&masked, json!({"start": [1, 5], "mines": 10}));
}

#[test]
fn a_first_line_is_a_size_only_over_unspaced_rows() {
    let server = Server::start();
    assert_eq!(server.post_file(PREVIEW, "2 2\n**\n..").json()["height"], 2);
    assert_eq!(server.post_file(PREVIEW, "2 2\n* *\n. .").json()["height"], 3);
}

#[test]
fn a_broken_file_is_refused_in_the_words_of_its_form() {
    let server = Server::start();
    for (file, words) in [
        (&b"-1 2\n1 1"[..], "line 1, column 4"),
        (b"5 5\n*..\n...", "3x2"),
        (b"4x3:3,0,u80", "3 hex digits"),
        (b"\x04\x03\x00\x02\x00\x00", "MBF"),
        (b"\x04\x03\x00\x01\x04\x00", "off the board"),
    ] {
        post_bytes(&server, PREVIEW, file).blames(&["/layout"]).mentions(words);
    }
    let as_curl_sends = [("content-type", "application/x-www-form-urlencoded")];
    server.send("POST", PREVIEW, &as_curl_sends, "*..........*").mentions("--data-binary");
    server.send("POST", PREVIEW, &as_curl_sends, "4x3:3,0,u801").ok();
    let one_row_in_hex = server.send("POST", PREVIEW, &as_curl_sends, "04 01 00 01 02 00").ok();
    assert_eq!(one_row_in_hex.json()["mine_positions"], json!([[2, 0]]));
}

#[test]
fn a_viewport_shows_its_part_with_the_numbers_of_the_whole() {
    let server = Server::start();
    server.post("/boards", &owned(small())).ok();
    let export = |query: &str| server.get(&format!("/boards/1/layout?{query}"));
    assert_eq!(export("viewport=1,1,3,2").json(), json!([[1, 1, 1], [0, 1, -1]]));
    assert_eq!(export("viewport=1,0,1,1&format=text").text(), "1\n");
    for query in ["viewport=2,0,3,1", "viewport=0,0,0,1", "viewport=1,2,3", "viewport=0,0,1,1&format=mbf"] {
        export(query).blames(&["viewport"]);
    }
    export("format=tatham").blames(&["format"]);

    server.post("/boards", &owned(json!({"width": 1000, "height": 1000, "mines": 150_000}))).ok();
    server.get("/boards/2/layout?format=svg&viewport=872,872,128,128").ok().mentions("<text");
}

#[test]
fn a_plus_in_an_email_in_the_query_is_a_plus() {
    let board = Server::start().post_file("/boards?name=My+board&email=ada+games@example.com", "*.\n..\n").json();
    assert_has(&board, json!({"name": "My board", "email": "ada+games@example.com"}));
}

#[test]
fn spoilers_fit_one_discord_message_or_are_refused() {
    let server = Server::start();
    let spoilers = |id: u8, viewport: &str| server.get(&format!("/boards/{id}/layout?format=spoilers{viewport}"));
    server.post("/boards", &owned(json!({"preset": "expert"}))).ok();
    for too_many in ["", "&viewport=0,0,10,10"] {
        spoilers(1, too_many).blames(&["viewport"]);
    }
    assert_eq!(spoilers(1, "&viewport=3,4,11,9").ok().text().matches("||").count(), 2 * 99);

    let open = json!({"width": 30, "height": 30, "mine_positions": [[29, 29]], "start": [0, 0]});
    server.post("/boards", &owned(open)).ok();
    spoilers(2, "").blames(&["viewport"]);
    spoilers(2, "&viewport=0,0,20,10").blames(&["viewport"]).mentions("199");
    spoilers(2, "&viewport=0,0,18,11").ok();
    assert_eq!(spoilers(2, "&viewport=27,29,3,1").ok().text(), "0️⃣1️⃣||💣||\n");
}

#[test]
fn open_cells_count_towards_discords_limit() {
    let server = Server::start();
    // The start opens all that lies left of a wall of mines.
    let spoilers = |width: usize, wall: usize| {
        let board = json!({"width": width, "height": 1, "mine_positions": [[wall, 0]], "start": [0, 0]});
        let id = server.post("/boards", &owned(board)).json()["id"].clone();
        server.get(&format!("/boards/{id}/layout?format=spoilers"))
    };
    assert_eq!(spoilers(144, 89).ok().text().matches("||").count(), 2 * 55);
    spoilers(144, 88).blames(&["viewport"]);
}
