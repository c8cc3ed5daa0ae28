//! The requests that cost the most for their size, and how cost grows with size. Each gets a new server.

use serde_json::{Value, json};

use crate::harness::{Server, gzip};
use crate::measure::{medians, milliseconds, table};
use crate::states::{bound_variables, loose_transitions, plain_transitions, scattered_tree};

pub const GLIDER: &str = "bo$2bo$3o!";

fn random(side: u64, format: &str) -> Vec<u8> {
    Server::start()
        .post("/life/random", &json!({"width": side, "height": side, "format": format, "seed": "bench"}))
        .ok()
        .bytes
}

fn bytes(json: Value) -> Vec<u8> {
    json.to_string().into_bytes()
}

/// A gzipped body with `item` repeated until it is nearly at the limit.
fn filled(start: &str, item: &str, end: &str) -> Vec<u8> {
    gzip([start, &item.repeat(33_000_000 / item.len()), end].concat().as_bytes())
}

fn swaps(count: u64) -> Value {
    (0..count).map(|index| [index % 3, (index + 1) % 3].to_vec()).collect()
}

pub fn worst_case_requests() {
    let noise = "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!".as_bytes();
    let doubling: String = (4..50).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let largest = "width=8192&height=8192";
    let board = |side: u32, mines: u32| {
        bytes(json!({"width": side, "height": side, "mines": mines, "no_guess": true, "seed": 1}))
    };
    let packed = gzip(GLIDER.as_bytes());
    let empty_blocks = [2, 8, 0x20, 0x80, 0].repeat(1_200_000);
    let lattice = format!("{}\n{}\n", "?".repeat(1000), "?2".repeat(500)).repeat(500);
    let coin_toss = json!({"width": 2, "height": 3, "mines": 1, "start": [0, 0], "no_guess": true});
    let constraints: Value = (0..1_000_000).map(|cup| json!({"cup": cup})).collect();
    let under = |table: String| format!("{GLIDER}\n{table}").into_bytes();
    let requests: Vec<(&str, String, Vec<u8>)> = vec![
        ("gzip that expands to 1 GB", "/life/step".into(), gzip(&[b' '; 10_000_000]).repeat(100)),
        ("16 million bad cells", "/life/step".into(), filled("{\"grid\":[[", "2,", "2]]}")),
        ("33 million open brackets", "/life/step".into(), filled("{\"grid\":", "[", "")),
        ("a grid one cell wide, 16 million long", "/life/step?model=plane".into(), filled("", "#\n", "")),
        (
            "a torus one cell wide, 10^9 generations",
            "/life/step?generations=1000000000&rule=B3/S5&width=1&height=65533".into(),
            b"#\n".into(),
        ),
        ("an RLE run of 10^11 cells", "/life/step".into(), b"100000000000o!".into()),
        (
            "a macrocell that doubles 46 times",
            "/life/step?format=rle".into(),
            format!("[M2]\n**$**$\n{doubling}").into(),
        ),
        (
            "the largest torus, 10^9 generations",
            format!("/life/step?{largest}&generations=1000000000&rule=B1357/S02468"),
            noise.into(),
        ),
        ("the largest matrix", format!("/life/random?{largest}"), Vec::new()),
        ("the largest soup as Life 1.06", format!("/life/random?{largest}&format=life106"), Vec::new()),
        (
            "a pattern that grows for ever",
            "/life/step?model=plane&generations=1000000000&rule=B2/S".into(),
            random(64, "rows"),
        ),
        ("the same, analyzed", "/life/analyze?max_generations=1000000000&rule=B34/S34".into(), random(64, "rows")),
        (
            "a large soup on the plane",
            "/life/step?model=plane&generations=1000000&format=macrocell".into(),
            random(4096, "rows"),
        ),
        ("a history of 100,000 frames", "/life/step?history=true&generations=100000".into(), noise.into()),
        ("a GIF of 100,000 frames", "/life/export?format=gif&generations=100000&rule=B2/S".into(), random(50, "rows")),
        ("the largest GIF frames", "/life/export?format=gif&generations=3&cell_size=2".into(), random(4096, "rows")),
        ("the largest PNG", "/life/export?format=png&cell_size=2".into(), random(4096, "rows")),
        ("a large SVG", "/life/export?format=svg".into(), random(5600, "rows")),
        (
            "a trace of 4 billion cups",
            "/shells/find".into(),
            bytes(json!({"start": 0, "swaps": [[0, 4_000_000_000u64]], "trace": true})),
        ),
        (
            "a million swaps, traced",
            "/shells/find".into(),
            bytes(json!({"start": 0, "swaps": swaps(1_000_000), "trace": true})),
        ),
        (
            "a million constraints",
            "/shells/find".into(),
            bytes(json!({"start": 0, "swaps": swaps(1_000_000), "constraints": constraints})),
        ),
        ("a header of 8 million fields", "/life/step".into(), filled("x=1,y=1 ", "a=b ", "o!")),
        ("6 MB of empty deflate blocks", "/life/step".into(), [&packed[..10], &empty_blocks, &packed[10..]].concat()),
        (
            "a glider analyzed on a 1900x1901 torus",
            "/life/analyze?width=1900&height=1901&max_generations=1000000".into(),
            GLIDER.into(),
        ),
        ("3 million far rows as macrocell", "/life/step?format=macrocell".into(), filled("", "o99999999$", "!")),
        (
            "a PNG of too many pixels, after a long run",
            format!("/life/export?format=png&cell_size=64&{largest}&generations=4000"),
            GLIDER.into(),
        ),
        ("a table of four bound variables of 256 states, permuted", "/life/step".into(), under(bound_variables(256))),
        ("the same with 40 states", "/life/step".into(), under(bound_variables(40))),
        ("a table whose tree explodes", "/life/step".into(), under(loose_transitions(256, "rotate8reflect", 2000))),
        ("a table of 380,000 transitions", "/life/step".into(), under(plain_transitions(380_000))),
        ("a 4 MB tree that makes noise", "/life/step?generations=1000000".into(), under(scattered_tree(400))),
        (
            "a circle of range 500 on the largest torus",
            format!("/life/step?{largest}&generations=1000&rule=R500,C256,S1-9,B1-9,NC"),
            GLIDER.into(),
        ),
        ("a 1000x1000 lattice of twos to solve", "/boards/solve?mines=250000&hint=true".into(), lattice.into()),
        ("a hopeless small no-guess board", "/boards/preview".into(), bytes(coin_toss)),
        ("a hopeless large one", "/boards/preview".into(), board(1000, 900_000)),
        ("a drawing of 33 million cells", "/boards/preview".into(), filled("{\"layout\":\"", ".", "\"}")),
    ];
    table(&["Request", "Response", "Time", "Peak memory"]);
    for (name, path, body) in &requests {
        let (server, mut response) = (Server::start(), String::new());
        let time = milliseconds(|| {
            let reply = server.send("POST", path, &[], body);
            response = match reply.status {
                200 => format!("200, {:.1} MB", reply.bytes.len() as f64 / 1e6),
                _ => format!("`{}`", serde_json::from_slice::<Value>(&reply.bytes).unwrap()["code"].as_str().unwrap()),
            };
        });
        println!("| {name} | {response} | {:.2} s | {:.0} MiB |", time / 1000.0, server.peak_mebibytes());
    }
    let server = Server::start();
    let stall = milliseconds(|| server.begin_post("/life/step", 100, "{").peek(&mut [0]).unwrap());
    println!("\nA body that stalls is refused after {:.1} s.", stall / 1000.0);
    for _ in 0..2 {
        std::thread::scope(|scope| {
            for (_, path, body) in &requests {
                scope.spawn(|| assert_ne!(server.send("POST", path, &[], &body[..]).status, 500));
            }
        });
    }
    println!("Sent to one server all at once, twice, these requests take it to {:.0} MiB.", server.peak_mebibytes());
}

pub fn scaling() {
    let board = |height: u32, no_guess: bool| {
        bytes(json!({"width": 1000, "height": height, "mines": 200 * height, "no_guess": no_guess, "seed": 1}))
    };
    let game = |count| bytes(json!({"start": 0, "swaps": swaps(count)}));
    let pairs = [
        ("torus, 1 and 10 million cells", "/life/step?generations=100", [random(1000, "rows"), random(3162, "rows")]),
        ("RLE, 1 and 10 million cells", "/life/step?generations=0", [random(1000, "rle"), random(3162, "rle")]),
        (
            "plane, 0.1 and 1 million cells",
            "/life/step?model=plane&generations=100",
            [random(316, "rows"), random(1000, "rows")],
        ),
        ("PNG, 1 and 10 million cells", "/life/export?format=png", [random(1000, "rows"), random(3162, "rows")]),
        ("board, 0.1 and 1 million cells", "/boards/preview", [board(100, false), board(1000, false)]),
        ("no-guess board, the same", "/boards/preview", [board(100, true), board(1000, true)]),
        ("0.1 and 1 million swaps", "/shells/find", [game(100_000), game(1_000_000)]),
    ];
    table(&["Ten times the input", "Time", "Times as long", "Memory above idle", "Times as much"]);
    for (name, path, bodies) in pairs {
        let [(small, little), (large, much)] = bodies.map(|body| {
            let server = Server::start();
            server.post("/life/random", &json!({})).ok();
            let idle = server.peak_mebibytes();
            let send = || milliseconds(|| server.send("POST", path, &[], &body).ok());
            send();
            let memory = server.peak_mebibytes() - idle;
            (medians(5, [&send])[0], memory)
        });
        println!(
            "| {name} | {small:.1} and {large:.0} ms | {:.1} | {little:.1} and {much:.0} MiB | {:.1} |",
            large / small,
            much / little
        );
    }
}
