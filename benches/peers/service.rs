//! The service round the games: its overhead, its lists, and small requests in a crowd.

use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use actix_web::{App, HttpServer, web};
use serde::Deserialize;
use serde_json::json;
use tempfile::TempDir;

use crate::harness::{Server, command, eventually};
use crate::measure::{medians, milliseconds, percentile, table, wrk};

const WRK_POST: &str = r#"wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = '{"start": 0, "swaps": [[0, 1], [1, 2], [1, 0]]}'"#;

#[derive(Deserialize)]
struct Game {
    start: u64,
    swaps: Vec<[u64; 2]>,
}

/// The shell game with nothing round it: no checks, ids, log or metrics.
fn bare_actix() -> String {
    let find = async |game: web::Json<Game>| {
        let moved = |ball, &[a, b]: &[u64; 2]| {
            if ball == a {
                b
            } else if ball == b {
                a
            } else {
                ball
            }
        };
        web::Json(json!({"position": game.swaps.iter().fold(game.start, moved)}))
    };
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let server = HttpServer::new(move || App::new().route("/shells/find", web::post().to(find))).disable_signals();
    let server = server.listen(listener).unwrap().run();
    std::thread::spawn(move || actix_web::rt::System::new().block_on(server));
    address
}

/// The log goes to a file, so that reading it takes nothing from the server.
struct Logged(std::process::Child, String);

impl Logged {
    fn start(folder: &TempDir, level: &str) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let log = std::fs::File::create(folder.path().join(level)).unwrap();
        let process = command("sqlite::memory:")
            .env("PARLOR_PORT", address.port().to_string())
            .env("RUST_LOG", level)
            .stdout(log)
            .spawn();
        let server = Self(process.unwrap(), address.to_string());
        eventually("the server listens", || TcpStream::connect(address).is_ok());
        server
    }
}

impl Drop for Logged {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn throughput() {
    let folder = TempDir::new().unwrap();
    let (bare, quiet, logged) = (bare_actix(), Logged::start(&folder, "warn"), Logged::start(&folder, "info"));
    let shells = |address: &str| wrk(&format!("http://{address}/shells/find"), WRK_POST);
    let [bare, quiet, logged] = medians(5, [&|| shells(&bare), &|| shells(&quiet.1), &|| shells(&logged.1)]);

    let [new, old] = [21, 20_000].map(|boards| {
        let server = Server::with(&[("RUST_LOG", "warn")]);
        for index in (0..boards).rev() {
            let is_huge = boards > 21 && (index % 1000 == 0 || index < 5);
            let (side, mines) = if is_huge { (1000, 500_000) } else { (9, 10) };
            let board =
                json!({"name": "Bench", "email": "ada@example.com", "width": side, "height": side, "mines": mines});
            server.post("/boards", &board).ok();
        }
        server
    });
    let page = |server: &Server| wrk(&format!("http://{}/boards", server.address), "");
    let [new, old] = medians(3, [&|| page(&new), &|| page(&old)]);

    table(&["Requests a second", "Parlor", "Compared with", "Share"]);
    for (work, parlor, other, peer) in [
        ("`/shells/find`, `RUST_LOG=warn`", quiet, "bare actix", bare),
        ("`/shells/find`, default log", logged, "bare actix", bare),
        ("A page of `/boards` after 20,000 boards", old, "a new table", new),
    ] {
        println!("| {work} | {parlor:.0} | {other}: {peer:.0} | {:.2} |", parlor / peer);
    }
}

/// Times the probes, while `callers` each send a soup of this size again and again.
fn in_a_crowd(callers: usize, side: u32, generations: u32) {
    const PROBES: usize = 150;
    let server = Server::start();
    let soup = |side: u32| {
        server
            .post("/life/random", &json!({"width": side, "height": side, "format": "rows", "seed": "bench"}))
            .ok()
            .bytes
    };
    let (large, small) = (soup(side), soup(128));
    let path = format!("/life/step?generations={generations}");
    let alone = medians(5, [&|| milliseconds(|| server.send("POST", &path, &[], &large).ok())])[0];
    let (is_over, refused) = (AtomicBool::new(false), AtomicU32::new(0));
    let (mut short_job, mut health) = (Vec::new(), Vec::new());
    std::thread::scope(|scope| {
        for _ in 0..callers {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    if server.send("POST", &path, &[], &large).status != 200 {
                        std::thread::sleep(Duration::from_millis(100));
                    }
                }
            });
        }
        for _ in 0..PROBES {
            std::thread::sleep(Duration::from_millis(20));
            short_job.push(milliseconds(|| {
                let reply = server.send("POST", "/life/step?generations=1000", &[], &small);
                refused.fetch_add((reply.status != 200).into(), Ordering::Relaxed)
            }));
            health.push(milliseconds(|| server.get("/healthz").ok()));
        }
        is_over.store(true, Ordering::Relaxed);
    });
    println!(
        "| {callers} callers of {alone:.0} ms jobs | {:.1} ms | {:.1} ms | {refused:?} of {PROBES} | {:.1} ms | {:.0} MiB |",
        percentile(short_job.clone(), 0.5),
        percentile(short_job, 0.95),
        percentile(health, 0.95),
        server.peak_mebibytes(),
    );
}

pub fn crowd() {
    table(&["Beside", "A 1 ms job, median", "95th percentile", "Refused", "`/healthz`, 95th", "Peak memory"]);
    in_a_crowd(128, 256, 4000);
    in_a_crowd(1000, 256, 4000);
    in_a_crowd(40, 1024, 10_000);
}
