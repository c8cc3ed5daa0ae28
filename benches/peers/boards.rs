//! Boards against Simon Tatham's generator and ms_toollib.

use serde_json::{Value, json};

use crate::harness::Server;
use crate::measure::{medians, milliseconds, output, race, table};

const EXPERT: [u32; 3] = [30, 16, 99];

fn mean_preview(server: &Server, [width, height, mines]: [u32; 3], options: &Value, boards: u32) -> f64 {
    let path = |seed| format!("/boards/preview?width={width}&height={height}&mines={mines}&seed={seed}");
    milliseconds(|| (0..boards).for_each(|seed| _ = server.post(&path(seed), options).ok())) / f64::from(boards)
}

fn mean_tatham([width, height, mines]: [u32; 3], boards: u32) -> f64 {
    let arguments = ["--generate", &boards.to_string(), &format!("{width}x{height}n{mines}#1")];
    milliseconds(|| output("sgt-mines", &arguments)) / f64::from(boards)
}

fn toollib() -> f64 {
    let work = "m.cal_bbbv(m.laymine(1000, 1000, 200000, 0, 0))";
    let report =
        output("python3", &["-m", "timeit", "-u", "sec", "-n", "3", "-r", "1", "-s", "import ms_toollib as m", work]);
    report.split_whitespace().nth(5).unwrap().parse::<f64>().unwrap() * 1000.0
}

pub fn run() {
    let server = Server::start();
    table(&["No-guess board", "Parlor", "sgt-mines", "Times faster"]);
    let no_guess = json!({"no_guess": true});
    let mut peer = 0.0;
    for (board, count) in [(EXPERT, 200), ([30, 16, 170], 50), ([100, 100, 2000], 20), ([200, 200, 8000], 5)] {
        peer = mean_tatham(board, count);
        race(
            &format!("{}x{}, {} mines", board[0], board[1], board[2]),
            mean_preview(&server, board, &no_guess, 200),
            peer,
        );
    }
    let huge = mean_preview(&server, [1000, 1000, 200_000], &no_guess, 10);
    let peak = server.peak_mebibytes();
    println!(
        "\n1000x1000 with 200,000 mines takes {huge:.0} ms, {:.2} of the peer's 200x200, and the process peaks at {peak:.0} MiB.\n",
        huge / peer
    );

    table(&["Plain board", "Parlor", "ms_toollib", "Times faster"]);
    let [parlor, peer] = medians(5, [&|| mean_preview(&server, [1000, 1000, 200_000], &json!({}), 3), &toollib]);
    race("1000x1000, 200,000 mines", parlor, peer);

    let (three_bv, rim) = shape_of_expert_boards(&server, &no_guess, 2000);
    println!(
        "\n2000 no-guess expert boards have a mean 3BV of {three_bv:.1}, and {rim:.2} of an even share of mines on the rim."
    );
}

/// The mean 3BV, and the mines on the rim as a part of their even share.
fn shape_of_expert_boards(server: &Server, options: &Value, boards: u32) -> (f64, f64) {
    const RIM_SHARE: f64 = 88.0 / 480.0;
    let (mut three_bv, mut on_rim) = (0, 0);
    for seed in 0..boards {
        let board = server.post(&format!("/boards/preview?preset=expert&seed={seed}"), options).json();
        three_bv += board["stats"]["three_bv"].as_u64().unwrap();
        let mines = board["mine_positions"].as_array().unwrap();
        on_rim += mines.iter().filter(|mine| mine[0] == 0 || mine[0] == 29 || mine[1] == 0 || mine[1] == 15).count();
    }
    (three_bv as f64 / f64::from(boards), on_rim as f64 / f64::from(99 * boards) / RIM_SHARE)
}

pub fn grades() {
    let server = Server::start();
    table(&["Difficulty", "Expert", "sgt-mines, ungraded", "Times faster", "Rim", "100x100, 2,000 mines"]);
    for difficulty in ["easy", "medium", "hard", "evil"] {
        let options = json!({"difficulty": difficulty});
        let [parlor, peer] =
            medians(3, [&|| mean_preview(&server, EXPERT, &options, 300), &|| mean_tatham(EXPERT, 300)]);
        let (_, rim) = shape_of_expert_boards(&server, &options, 500);
        let large = mean_preview(&server, [100, 100, 2000], &options, 10);
        println!("| {difficulty} | {parlor:.2} ms | {peer:.1} ms | {:.1} | {rim:.2} | {large:.0} ms |", peer / parlor);
    }
}
