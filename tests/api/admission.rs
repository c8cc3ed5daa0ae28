//! Nobody is starved: heavy work is limited, queued, refused and called off.

use std::io::Write;
use std::net::TcpStream;

use serde_json::json;

use crate::harness::{Server, eventually, gzip};
use crate::{GLIDER, GUN, beginner, owned};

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
fn a_response_that_is_not_read_counts_against_the_memory_in_flight() {
    let server = Server::with(&[("PARLOR_MAX_BYTES_IN_FLIGHT", "40000000")]);
    let large = || server.post("/life/random", &json!({"width": 3000, "height": 3000}));
    let slow_reader = server.begin_post("/life/random?width=4000&height=4000", 0, "");
    eventually("the response is begun", || slow_reader.peek(&mut [0]).is_ok());
    std::thread::scope(|scope| {
        let work_before = server.metric("parlor_work_units_total");
        let waiting = scope.spawn(large);
        eventually("the next large job has begun", || server.metric("parlor_work_units_total") > work_before);
        server.post_file("/life/step", GLIDER).ok();
        assert!(!waiting.is_finished() && server.metric("parlor_memory_in_flight_bytes") >= 30e6);
        drop(slow_reader);
        waiting.join().unwrap().ok();
    });
}

#[test]
fn jobs_that_do_not_fit_in_memory_together_take_turns() {
    let server = Server::with(&[("PARLOR_MAX_BYTES_IN_FLIGHT", "8000000"), ("PARLOR_HEAVY_THREADS", "3")]);
    let large = || server.post_file("/life/step?rule=B2/S&generations=700&format=macrocell", GUN).ok().bytes;
    let alone = large();
    assert!(server.metric("parlor_job_peak_bytes") > 4e6);
    std::thread::scope(|scope| {
        for _ in 0..5 {
            scope.spawn(|| assert!(large() == alone));
        }
    });
}

#[test]
fn the_limit_on_work_is_for_all_the_jobs_of_a_request_together() {
    let design = json!({"layout": vec!["*.........".repeat(30); 300]});
    let work_of = |server: &Server, body: &serde_json::Value| {
        let before = server.metric("parlor_work_units_total");
        server.post("/boards", body).ok();
        server.metric("parlor_work_units_total") - before
    };
    let work = work_of(&Server::start(), &owned(design.clone()));
    let short_of_it = Server::with(&[("PARLOR_MAX_WORK", &format!("{:.0}", 0.7 * work))]);
    short_of_it.post("/boards", &owned(design)).problem(422, "work_limit_exceeded");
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
        ("/life/step?history=true&generations=1000&width=1000&height=1000&format=rows", GLIDER, "larger response"),
        ("/life/export?format=png&cell_size=64&width=1000&height=1000", GLIDER, "lower cell_size to 8"),
        (
            "/life/export?format=png&cell_size=64&width=1000&height=1000&generations=4000&rule=B2/S",
            GLIDER,
            "cell_size to 8",
        ),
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

#[test]
fn a_header_of_many_settings_is_read_in_one_pass_and_paid_for() {
    let server = Server::start();
    for (settings, count) in [("a=b ", 300_000), ("a=b,", 300_000), (",", 1_000_000)] {
        let work_before = server.metric("parlor_work_units_total");
        let file = format!("x=1,y=1 {} o!", settings.repeat(count));
        assert_eq!(server.post_file("/life/step?generations=0", &file).json()["population"], 1);
        assert!(server.metric("parlor_work_units_total") - work_before > 10.0 * file.len() as f64);
    }
}

#[test]
fn gzip_that_gives_nothing_is_paid_for_as_it_is_read() {
    const EMPTY_BLOCKS: [u8; 5] = [0x02, 0x08, 0x20, 0x80, 0x00];
    const HEADER_BYTES: usize = 10;
    let packed = gzip(GLIDER.as_bytes());
    let padded = |count| [&packed[..HEADER_BYTES], &EMPTY_BLOCKS.repeat(count), &packed[HEADER_BYTES..]].concat();
    let server = Server::with(&[("PARLOR_MAX_WORK", "30000000")]);
    assert_eq!(server.post_file("/life/step", padded(100)).json()["population"], 5);
    for body in [padded(200_000), gzip(&padded(200_000))] {
        server.post_file("/life/step", body).problem(422, "work_limit_exceeded");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_that_a_request_takes_is_within_what_was_counted_for_it() {
    // Half of this is for huge pages, which round each of the allocator's areas up to 2 MiB.
    const UNCOUNTED_MEBIBYTES: f64 = 24.0;
    let settings = [
        ("PARLOR_MAX_WORK", "500000000"),
        ("PARLOR_MAX_ENGINE_BYTES", "40000000"),
        ("PARLOR_MAX_ANSWER_BYTES", "40000000"),
    ];
    for (path, file, status, least_counted) in [
        ("/life/analyze?width=1900&height=1901&max_generations=1000000", GLIDER.to_owned(), 422, 1e6),
        ("/life/step?format=macrocell", "o99999999$".repeat(500_000) + "!", 422, 30e6),
        ("/life/step?format=macrocell", "o99999999$".repeat(3000) + "!", 200, 10e6),
    ] {
        let server = Server::with(&settings);
        server.post_file("/life/step", GLIDER).ok();
        let idle = server.peak_mebibytes();
        assert_eq!(server.post_file(path, file).status, status, "{path}");
        let counted = server.metric("parlor_job_peak_bytes");
        assert!((least_counted..=80e6).contains(&counted), "{path}: {counted}");
        let taken = server.peak_mebibytes() - idle;
        assert!(taken < counted / f64::from(1 << 20) + UNCOUNTED_MEBIBYTES, "{path}: {taken} MiB for {counted}");
    }
}

#[test]
fn a_crowd_of_short_jobs_is_all_answered_alike_though_they_are_started_again() {
    let server = Server::with(&[("PARLOR_HEAVY_THREADS", "1"), ("PARLOR_HEAVY_QUEUE", "0")]);
    let step = |generations: u32| {
        server
            .post_file(&format!("/life/step?width=256&height=255&rule=B2/S0&generations={generations}"), GUN)
            .ok()
            .bytes
    };
    let lengths = [400, 1400, 3000];
    let expected = lengths.map(step);
    std::thread::scope(|scope| {
        for (generations, expected) in lengths.into_iter().zip(&expected).cycle().take(24) {
            scope.spawn(move || assert!(step(generations) == *expected));
        }
    });
    assert_eq!(server.metric("parlor_short_queue_length"), 0.0);
}

#[test]
fn slow_readers_and_slow_uploads_leave_room_for_ordinary_boards() {
    let server = Server::with(&[("PARLOR_MAX_BYTES_IN_FLIGHT", "130000000")]);
    let mut slow_callers = Vec::new();
    for _ in 0..4 {
        let reader = server.begin_post("/life/random?width=3500&height=3400", 0, "");
        eventually("the response is begun", || reader.peek(&mut [0]).is_ok());
        slow_callers.push(reader);
    }
    for _ in 0..6 {
        let mut upload = server.begin_post("/life/step", 6_000_000, "");
        // The last ones are refused part of the way.
        _ = upload.write_all(&[b' '; 5_400_000]);
        slow_callers.push(upload);
    }
    server.post("/boards", &owned(json!({"width": 400, "height": 400, "mines": 80_000}))).ok();
    server.get("/boards/1").ok();
}
