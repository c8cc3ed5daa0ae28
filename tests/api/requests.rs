//! What holds on every route: generous reading, no guessing, and one shape of error.

use std::io::Read;

use serde_json::json;

use crate::beginner;
use crate::harness::{Server, gzip};

const GAME: &str = r#"{"start": 1, "swaps": [[0, 1]]}"#;

#[test]
fn what_has_one_meaning_is_read() {
    let server = Server::start();
    let utf16 = format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let bodies: [(&[_], Vec<u8>); 8] = [
        (&[], GAME.into()),
        (&[("content-type", "application/x-www-form-urlencoded")], GAME.into()),
        (&[("content-type", "Application/JSON; charset=utf-8")], format!("\u{feff}\n{GAME}\r\n").into()),
        (&[("content-encoding", "gzip")], gzip(GAME.as_bytes())),
        (&[], gzip(GAME.as_bytes())),
        (&[], utf16),
        (&[], r#"{"start": 1.0, "swaps": [[0, 1e0]], "cups": null}"#.into()),
        (&[], r#"{"st\u0061rt": 1, "swaps": [[0, 1]]}"#.into()),
    ];
    for (headers, body) in bodies {
        assert_eq!(server.send("POST", "/shells/find/", headers, body).json(), json!({"position": 0}));
    }
}

#[test]
fn a_list_is_read_whole_and_once_whichever_of_its_items_are_spelt_unusually() {
    let server = Server::start();
    let find = |swaps: &str| server.send("POST", "/shells/find", &[], format!(r#"{{"start": 0, "swaps": {swaps}}}"#));
    for swaps in ["[[0, 1.0], [1, 2], [2, 3]]", "[[0, 1], [1.0, 2], [2, 3]]", "[[0, 1], [1, 2], [2, 3e0]]"] {
        assert_eq!(find(swaps).json(), json!({"position": 3}));
    }
    find("[[1, 1], [0, 1], [2], [0, -1]]").blames(&["/swaps/0", "/swaps/2", "/swaps/3/1"]);
}

#[test]
fn unknown_and_repeated_names_are_refused_with_the_nearest() {
    let server = Server::start();
    let step = |path, body: &str| server.send("POST", path, &[], body);
    step("/life/step", r##"{"grid": ["#"], "generation": 5}"##).blames(&["/generation"]).mentions(r#"\"generations\""#);
    step("/life/step?modle=box", r##"{"grid": ["#"]}"##).blames(&["modle"]).mentions(r#"\"model\""#);
    step("/life/step?rule=Life&rule=Life", r##"{"grid": ["#"], "grid": ["#"]}"##).blames(&["rule", "/grid"]);
    step("/life/step", r##"{"grid": ["#"], "a/b~": null}"##).blames(&["/a~1b~0"]);
    step("/shells/find?trace=true", GAME).blames(&["trace"]).mentions("JSON body");
    server.get("/boards/recent?limit=5").blames(&["limit"]);
    server.get("/boards/1?x=1").blames(&["x"]);
}

#[test]
fn a_name_that_is_near_none_is_answered_with_the_list() {
    let server = Server::start();
    for (reply, listed) in [
        (server.post("/life/step", &json!({"grid": ["#"], "viewport": 1})), "the fields are grid, live_cells, model"),
        (server.post("/boards/preview", &json!({"preset": "expert", "colour": 1})), "width, height, mines"),
        (server.get("/boards?page=2"), "the parameters are limit, cursor, email"),
    ] {
        assert!(!reply.mentions(listed).text().contains("nearest"));
    }
}

#[test]
fn faults_are_listed_together_up_to_twenty_and_input_is_cut_short() {
    let server = Server::start();
    let board =
        json!({"name": " ", "email": "ada", "width": 0, "height": -9, "mines": 1e30, "seed": "", "difficulty": "odd"});
    server.post("/boards", &board).blames(&["/name", "/email", "/width", "/height", "/mines", "/seed", "/difficulty"]);
    let problem = server.post("/life/step", &json!({"grid": [vec![7; 100_000]]})).problem(422, "invalid_request");
    assert_eq!(problem["errors"].as_array().unwrap().len(), 20);
    assert_eq!(problem["errors"][19]["pointer"], "/grid/0/19");
    let long = "é".repeat(100_000);
    server
        .post("/life/step", &json!({"grid": ["#"], "model": long, "rule": long, &long: 1}))
        .problem(422, "invalid_request");
    server.post("/life/step", &json!([1])).blames(&[""]);
}

#[test]
fn a_wrong_type_is_named_in_plain_words_and_cut_short() {
    let server = Server::start();
    for (query, body, place, words) in [
        ("", json!({"generations": "9"}), "/generations", "must be a whole number"),
        ("", json!({"generations": 1.5}), "/generations", "must be a whole number, not 1.5"),
        ("", json!({"rule": 5}), "/rule", "must be text, not 5"),
        ("", json!({"history": "y".repeat(100_000)}), "/history", "must be true or false"),
        ("", json!({"live_cells": {}}), "/live_cells", "must be an array"),
        ("", json!({"origin": [1, 2, 3]}), "/origin", "an array of two whole numbers"),
        ("?generations=many", json!({}), "generations", "must be a number"),
        ("?grid=bo!", json!({}), "grid", "belongs in the JSON body"),
        ("?population=5", json!({}), "population", "belongs in the JSON body"),
    ] {
        server.post(&format!("/life/step{query}"), &body).blames(&[place]).mentions(words);
    }
    server.post("/life/random?density=NaN", &json!({})).blames(&["density"]);
}

#[test]
fn the_query_is_read_as_generously_as_the_body_and_overrides_it() {
    let body = json!({"grid": ["###"], "generations": 1, "model": "box"});
    let stepped = Server::start().post("/life/step?generations=2.0&model=Plane&history=True&origin=-4,5", &body).json();
    crate::assert_has(&stepped, json!({"generations": 2, "model": "plane", "origin": [-4, 5]}));
    assert_eq!(stepped["frames"].as_array().unwrap().len(), 3);
}

#[test]
fn a_field_that_is_only_tolerated_is_never_suggested() {
    let reply = Server::start().post("/life/analyze", &json!({"grid": ["#"], "generationss": 5, }));
    assert!(!reply.blames(&["/generationss"]).text().contains(r#"\"generations\""#));
}

#[test]
fn a_body_that_is_not_json_is_malformed() {
    let server = Server::start();
    let deep = "[".repeat(1_000_000);
    for body in [
        b"",
        &b"{\"start\": 0,"[..],
        b"{} junk",
        b"{\"start\": \"\xff\"}",
        deep.as_bytes(),
        &gzip(GAME.as_bytes())[..20],
    ] {
        server.send("POST", "/shells/find", &[], body).problem(400, "malformed_body");
    }
    let nested = format!("{{\"start\": 0, \"swaps\": {deep}{}}}", "]".repeat(deep.len()));
    server.send("POST", "/shells/find", &[], nested).blames(&["/swaps/0/0"]);
}

#[test]
fn another_type_or_encoding_is_refused_with_the_header_to_send() {
    let server = Server::start();
    for (path, header, remedy) in [
        ("/shells/find", ("content-type", "text/plain"), "Content-Type: application/json"),
        ("/life/step", ("content-type", "multipart/form-data; boundary=x"), "Content-Type: text/plain"),
        ("/boards", ("content-encoding", "br"), "Content-Encoding: gzip"),
    ] {
        server
            .send("POST", path, &[header], beginner().to_string())
            .mentions(remedy)
            .problem(415, "unsupported_media_type");
    }
}

#[test]
fn the_limit_on_bodies_counts_unpacked_bytes() {
    let server = Server::with(&[("PARLOR_MAX_BODY_BYTES", "10000")]);
    let padded = |length: usize| format!("{GAME:length$}");
    server.send("POST", "/shells/find", &[], padded(10_000)).ok();
    server.send("POST", "/shells/find", &[], gzip(padded(10_000).as_bytes())).ok();
    server.send("POST", "/shells/find", &[], padded(10_001)).problem(413, "body_too_large");
    server.send("POST", "/shells/find", &[], gzip(padded(10_001).as_bytes())).problem(413, "body_too_large");
}

#[test]
fn a_stalled_body_times_out() {
    let (server, mut response) = (Server::start(), String::new());
    server.begin_post("/shells/find", 100, "{").read_to_string(&mut response).unwrap();
    assert!(response.starts_with("HTTP/1.1 408") && response.contains("body_timeout"), "{response}");
}

#[test]
fn wrong_paths_and_methods_are_problems_too() {
    let server = Server::start();
    for path in
        ["/nothing", "/boards/abc", "/boards/-1", "/boards/99999999999999999999", "/assets/none.js", "/docs/none"]
    {
        server.get(path).problem(404, "not_found");
    }
    for (method, path, allowed) in [
        ("GET", "/shells/find", "POST"),
        ("GET", "/boards/preview", "POST"),
        ("DELETE", "/boards/recent", "GET, HEAD"),
        ("PUT", "/boards/1", "GET, HEAD, PATCH, DELETE"),
        ("POST", "/", "GET, HEAD"),
    ] {
        let reply = server.send(method, path, &[], "");
        reply.problem(405, "method_not_allowed");
        assert_eq!(reply.header("allow"), allowed);
    }
}

#[test]
fn head_is_get_without_the_body() {
    let server = Server::start();
    let (head, get) = (server.send("HEAD", "/openapi.json", &[], "").ok(), server.get("/openapi.json"));
    assert!(head.bytes.is_empty());
    assert_eq!(head.header("content-length"), get.bytes.len().to_string());
}

#[test]
fn a_chunked_body_that_is_not_read_to_its_end_closes_its_connection() {
    let server = Server::start();
    let requests = [("POST /shells/find", 408), ("GET /healthz", 200), ("POST /nothing", 404), ("HEAD /healthz", 200)];
    let callers = requests.map(|(target, status)| {
        (
            server.begin(format!("{target} HTTP/1.1\r\nHost: parlor\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{{\r\n")),
            status,
        )
    });
    for (mut caller, status) in callers {
        let mut response = String::new();
        caller.read_to_string(&mut response).unwrap();
        assert!(response.starts_with(&format!("HTTP/1.1 {status}")), "{response}");
    }
}

#[test]
fn a_file_is_read_under_whatever_type_a_browser_makes_up_for_it() {
    let server = Server::start();
    let upload = |media_type| server.send("POST", "/life/step", &[("content-type", media_type)], "bo$2bo$3o!");
    for media_type in ["image/rle", "application/x-rle", "application/vnd.ms-excel", "text/csv"] {
        assert_eq!(upload(media_type).json()["population"], 5);
    }
    for media_type in ["image/png", "application/xml", "text/html"] {
        upload(media_type).problem(415, "unsupported_media_type");
    }
}

#[test]
fn a_large_text_response_is_gzipped_for_a_caller_who_accepts_that() {
    let server = Server::start();
    let soup = "/life/random?width=300&height=300&seed=1";
    let ask = |method, path, accepted| server.send(method, path, &[("accept-encoding", accepted)], "").ok();
    server.post("/boards", &crate::owned(json!({"width": 200, "height": 200, "mines": 8000}))).ok();
    for (method, path) in [("POST", soup), ("GET", "/boards/1"), ("GET", "/boards/1/layout"), ("GET", "/openapi.json")]
    {
        let packed = ask(method, path, "br, gzip;q=0.8");
        assert_eq!((packed.header("content-encoding"), packed.header("vary")), ("gzip", "accept-encoding"));
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(&packed.bytes[..]).read_to_end(&mut unpacked).unwrap();
        assert!(packed.bytes.len() < unpacked.len() / 2);
        for refusing in ["", "identity", "gzip;q=0"] {
            assert!(ask(method, path, refusing).bytes == unpacked, "{path}");
        }
    }
    for path in ["/healthz", "/boards/1/layout?format=png"] {
        assert_eq!(ask("GET", path, "gzip").header("content-encoding"), "");
    }
}

#[test]
fn pages_and_their_files_have_entity_tags_and_are_gzipped_without_any_job() {
    let server = Server::start();
    for path in ["/", "/assets/app.js", "/docs", "/docs/swagger-ui.css", "/openapi.json"] {
        let packed = server.send("GET", path, &[("accept-encoding", "gzip")], "").ok();
        assert_eq!(packed.header("content-encoding"), "gzip");
        assert_eq!(server.send("GET", path, &[("if-none-match", packed.header("etag"))], "").status, 304);
        assert_eq!(server.send("GET", path, &[("if-none-match", "\"other\"")], "").status, 200);
    }
    assert_eq!(server.metric("parlor_work_units_total"), 0.0);
}
