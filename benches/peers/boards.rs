//! Boards against Simon Tatham's generator and ms_toollib.

use serde_json::json;

use crate::harness::Server;
use crate::measure::{medians, milliseconds, output, race, table};

fn mean_preview(server: &Server, [width, height, mines]: [u32; 3], no_guess: bool, boards: u32) -> f64 {
    let request = |seed| json!({"width": width, "height": height, "mines": mines, "no_guess": no_guess, "seed": seed});
    milliseconds(|| (0..boards).for_each(|seed| _ = server.post("/boards/preview", &request(seed)).ok()))
        / f64::from(boards)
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
    let mut peer = 0.0;
    for (board, count) in [([30, 16, 99], 200), ([30, 16, 170], 50), ([100, 100, 2000], 20), ([200, 200, 8000], 5)] {
        peer = mean_tatham(board, count);
        race(&format!("{}x{}, {} mines", board[0], board[1], board[2]), mean_preview(&server, board, true, 200), peer);
    }
    let huge = mean_preview(&server, [1000, 1000, 200_000], true, 10);
    let peak = server.peak_mebibytes();
    println!(
        "\n1000x1000 with 200,000 mines takes {huge:.0} ms, {:.2} of the peer's 200x200, and the process peaks at {peak:.0} MiB.\n",
        huge / peer
    );

    table(&["Plain board", "Parlor", "ms_toollib", "Times faster"]);
    let [parlor, peer] = medians(5, [&|| mean_preview(&server, [1000, 1000, 200_000], false, 3), &toollib]);
    race("1000x1000, 200,000 mines", parlor, peer);

    let (mut three_bv, mut on_rim, boards) = (0, 0, 2000);
    for seed in 0..boards {
        let board = server.post("/boards/preview", &json!({"preset": "expert", "no_guess": true, "seed": seed})).json();
        three_bv += board["stats"]["three_bv"].as_u64().unwrap();
        let mines = board["mine_positions"].as_array().unwrap();
        on_rim += mines.iter().filter(|mine| mine[0] == 0 || mine[0] == 29 || mine[1] == 0 || mine[1] == 15).count();
    }
    let (three_bv, rim) =
        (three_bv as f64 / f64::from(boards), on_rim as f64 / f64::from(99 * boards) / (88.0 / 480.0));
    println!(
        "\n{boards} no-guess expert boards have a mean 3BV of {three_bv:.1}, and {rim:.2} of an even share of mines on the rim."
    );
}
