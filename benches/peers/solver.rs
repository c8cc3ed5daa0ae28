//! Solving positions against ms_toollib, and winning games.

use serde_json::{Value, json};

use crate::harness::Server;
use crate::measure::{medians, milliseconds, output, race, table};
use crate::sweeper::Sweeper;

const EXPERT: [u32; 3] = [30, 16, 99];
const GAMES: u32 = 40_000;
const PLAYERS: u32 = 2;

/// Prints the mean milliseconds of the peer's call alone. It writes a covered cell as 10.
const PEER: &str = "import json, sys, time, ms_toollib
requests = json.load(open(sys.argv[1]))
boards = [[[int(c) if c.isdigit() else 10 for c in row] for row in r['position']] for r in requests]
began = time.perf_counter()
for board, request in zip(boards, requests):
    ms_toollib.cal_probability_onboard(board, request['mines'])
print((time.perf_counter() - began) * 1000 / len(boards))";

fn mean_solve(server: &Server, requests: &[Value]) -> f64 {
    let bodies: Vec<String> = requests.iter().map(Value::to_string).collect();
    let solve_all = || bodies.iter().for_each(|body| _ = server.send("POST", "/boards/solve", &[], body).ok());
    milliseconds(solve_all) / bodies.len() as f64
}

fn mean_peer(requests: &[Value]) -> f64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json!(requests).to_string()).unwrap();
    output("python3", &["-c", PEER, file.path().to_str().unwrap()]).trim().parse().unwrap()
}

fn stuck_positions(server: &Server, count: usize) -> Vec<Value> {
    let mut positions = Vec::new();
    for seed in 0.. {
        let mut sweeper = Sweeper::new(server, EXPERT, seed);
        sweeper.open([3, 3]);
        while let Some(guess) = sweeper.play_to_a_guess(server) {
            positions.push(sweeper.request());
            if sweeper.is_mine(guess) {
                break;
            }
            sweeper.open(guess);
        }
        if positions.len() >= count {
            break;
        }
    }
    positions
}

/// Safe cells are opened at scattered places, and played on from, until half of them are open.
fn half_cleared(server: &Server, board: [u32; 3], seed: u32) -> Value {
    const STRIDE: usize = 618_031;
    let [width, height, _] = board.map(|number| number as usize);
    let mut sweeper = Sweeper::new(server, board, seed);
    let half = sweeper.safe_left() / 2;
    for index in (0..).map(|turn| turn * STRIDE % (width * height)) {
        let cell = [index % width, index / width];
        if !sweeper.is_mine(cell) {
            sweeper.open_until(cell, half);
        }
        if sweeper.safe_left() <= half {
            break;
        }
    }
    sweeper.request()
}

fn lattice(server: &Server, board: [u32; 3], seed: u32) -> Value {
    let mut sweeper = Sweeper::new(server, board, seed);
    for y in (1..board[1] as usize).step_by(2) {
        for x in (1..board[0] as usize).step_by(2) {
            if !sweeper.is_mine([x, y]) {
                sweeper.reveal([x, y]);
            }
        }
    }
    sweeper.request()
}

pub fn positions() {
    let server = Server::start();
    table(&["Probabilities", "Parlor", "ms_toollib", "Times faster"]);
    for (work, requests) in [
        ("Stuck expert positions", stuck_positions(&server, 300)),
        (
            "100x100, 2,000 mines, half cleared",
            (0..3).map(|seed| half_cleared(&server, [100, 100, 2000], seed)).collect(),
        ),
        ("16x16, 64 mines, a lattice open", (0..3).map(|seed| lattice(&server, [16, 16, 64], seed)).collect()),
    ] {
        // The peer takes seconds over a few large positions, and noise then matters little.
        let rounds = if requests.len() > 3 { 7 } else { 1 };
        let [parlor, peer] = medians(rounds, [&|| mean_solve(&server, &requests), &|| mean_peer(&requests)]);
        race(work, parlor, peer);
    }
    println!();
    table(&["Position", "Parlor", "Peak memory"]);
    for (work, requests) in [
        ("30x16, 99 mines, a lattice open", (0..10).map(|seed| lattice(&server, EXPERT, seed)).collect()),
        ("1000x1000, 150,000 mines, half cleared", vec![half_cleared(&server, [1000, 1000, 150_000], 0)]),
    ] {
        let fresh = Server::start();
        println!("| {work} | {:.0} ms | {:.0} MiB |", mean_solve(&fresh, &requests), fresh.peak_mebibytes());
    }
}

fn is_won(server: &Server, seed: u32) -> bool {
    let mut sweeper = Sweeper::new(server, EXPERT, seed);
    sweeper.open([3, 3]);
    while let Some(guess) = sweeper.play_to_a_guess(server) {
        if sweeper.is_mine(guess) {
            return false;
        }
        sweeper.open(guess);
    }
    true
}

/// `GAMES` in the environment asks for a shorter run.
pub fn games() {
    let games = std::env::var("GAMES").map_or(GAMES, |games| games.parse().unwrap());
    let server = &Server::with(&[("RUST_LOG", "info,parlor::api=warn")]);
    let wins: usize = std::thread::scope(|scope| {
        let play_share =
            move |first: u32| (first..games).step_by(PLAYERS as usize).filter(|&seed| is_won(server, seed)).count();
        let players: Vec<_> = (0..PLAYERS).map(|first| scope.spawn(move || play_share(first))).collect();
        players.into_iter().map(|player| player.join().unwrap()).sum()
    });
    let share = wins as f64 / f64::from(games);
    let error = (share * (1.0 - share) / f64::from(games)).sqrt();
    println!(
        "The hints won {wins} of {games} expert games: {:.2}%, with a standard error of {:.2}.",
        100.0 * share,
        100.0 * error
    );
}
