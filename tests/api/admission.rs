//! Nobody is starved: heavy work is limited, queued, refused and called off.

use std::net::TcpStream;

use serde_json::json;

use crate::harness::{Server, eventually, gzip};
use crate::{GLIDER, GUN, beginner};

/// Runs until its connection is dropped, on a server with no limit on work.
fn endless(server: &Server) -> TcpStream {
    server.begin_post("/life/step?width=500&height=499&rule=B2/S0&generations=1000000000000", GUN.len(), GUN)
}

#[test]
fn heavy_work_queues_and_is_then_refused_while_small_work_goes_on() {
    let server = Server::with(&[
        ("PARLOR_HEAVY_THREADS", "1"),
        ("PARLOR_HEAVY_QUEUE", "1"),
        ("PARLOR_MAX_WORK", "1000000000000000"),
    ]);
    let load = || ["parlor_heavy_running", "parlor_heavy_queue_length"].map(|name| server.metric(name));
    let callers = [endless(&server), endless(&server)];
    eventually("one runs and one waits", || load() == [1.0, 1.0]);

    let heavy = || server.post("/life/random", &json!({"width": 3000, "height": 3000, "format": "rows"}));
    let refused = heavy();
    refused.problem(503, "overloaded");
    assert!(refused.header("retry-after").parse::<u32>().is_ok());
    server.post_file("/life/step", GLIDER).ok();
    server.post("/life/random", &json!({"width": 500, "height": 500})).ok();
    server.post("/boards", &beginner()).ok();

    drop(callers);
    eventually("the work is called off", || load() == [0.0, 0.0]);
    eventually("both are logged", || server.log().matches("status=499").count() == 2);
    heavy().ok();
    eventually("all memory is given back", || server.metric("parlor_memory_in_flight_bytes") == 0.0);
}

#[test]
fn an_answer_that_is_not_read_counts_against_the_memory_in_flight() {
    let server = Server::with(&[("PARLOR_MAX_BYTES_IN_FLIGHT", "40000000")]);
    let large = || server.post("/life/random", &json!({"width": 1500, "height": 1500}));
    let slow_reader = server.begin_post("/life/random?width=4000&height=4000", 0, "");
    eventually("the answer is begun", || slow_reader.peek(&mut [0]).is_ok());
    large().problem(503, "overloaded");
    server.post_file("/life/step", GLIDER).ok();
    drop(slow_reader);
    eventually("the memory is free again", || large().status == 200);
}

#[test]
fn what_is_known_to_be_too_large_is_refused_before_any_work() {
    let server = Server::with(&[("PARLOR_MAX_WORK", "30000000")]);
    let doubling: String = (4..24).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let doubling = format!("[M2]\n**$**$\n{doubling}");
    for (path, file, words) in [
        ("/life/step?generations=0&format=rle", &doubling[..], "format macrocell"),
        ("/life/step?format=matrix&generations=0", "o100000bo!", "rle or macrocell"),
        ("/life/step?history=true&generations=1000000000", GLIDER, "raise every"),
        ("/life/step?history=true&generations=1000&width=1000&height=1000&format=rows", GLIDER, "larger answer"),
        ("/life/export?format=png&cell_size=64&width=1000&height=1000", GLIDER, "lower cell_size to 8"),
        ("/life/export?format=gif&generations=9000&width=1000&height=1000", GLIDER, "raise every"),
    ] {
        server.post_file(path, file).mentions(words).problem(422, "work_limit_exceeded");
    }
    server.post_file("/life/step?width=8193&height=8192", GLIDER).blames(&["width"]);
    server.post_file("/life/step?width=1&height=65537", "o!").blames(&["height"]);
    for file in ["9007199254740991o!", "100000000000o!"] {
        server.post_file("/life/step", file).blames(&["/grid"]);
    }
    server.post_file("/life/step?width=8&height=8", &doubling).blames(&["/grid"]).mentions("does not fit");
    let trace = json!({"start": 0, "swaps": [[0, 4_000_000_000u64]], "trace": true});
    server.post("/shells/find", &trace).problem(422, "work_limit_exceeded");
}

#[test]
fn work_past_the_limit_is_refused_with_what_to_lower() {
    let server = Server::with(&[("PARLOR_MAX_WORK", "30000000")]);
    for (path, advice) in [
        ("/life/step?rule=B2/S&generations=1000000000", "lower generations"),
        ("/life/step?rule=B2/S0&generations=1000000000&width=99&height=98", "lower generations"),
        ("/life/analyze?rule=B2/S", "lower max_generations"),
    ] {
        server.post_file(path, GUN).mentions(advice).problem(422, "work_limit_exceeded");
    }
    let hopeless = json!({"width": 300, "height": 300, "mines": 80_000, "no_guess": true, "seed": 1});
    server.post("/boards/preview", &hopeless).problem(422, "no_guess_unreachable");
}

#[test]
fn gzip_that_expands_past_the_default_limit_is_too_large() {
    let bomb = gzip(&[b' '; 1 << 20]).repeat(200);
    Server::start().post_file("/life/step", bomb).problem(413, "body_too_large");
}

#[test]
fn the_default_limits_allow_1024x1024_for_10000_generations() {
    let server = Server::start();
    let soup = server.post("/life/random", &json!({"width": 1024, "height": 1024, "format": "rle", "seed": 1})).json();
    assert_eq!(server.post("/life/step?generations=10000&rule=B36/S23", &soup).json()["generations"], 10_000);
}
