//! Holds the budget's counts against the clock and the kernel's count of memory. Linux only.

use serde_json::json;

use crate::harness::{Server, gzip};
use crate::limits::GLIDER;
use crate::measure::table;
use crate::states::{bound_variables, loose_transitions, plain_transitions, scattered_tree};

/// The kernel counts a process's time in hundredths of a second, so a request is repeated for this long.
const LEAST_SECONDS: f64 = 0.3;
const MOST_REPEATS: usize = 300;

/// Below this, the growth of the process is its allocator's and not the request's.
const LEAST_MEBIBYTES: f64 = 4.0;

const CONVERT: &str = "/life/step?generations=0&model=plane";
const PREVIEW: &str = "/boards/preview";
const SOLVE: &str = "/boards/solve?hint=true";

/// A name, a path and a body.
type Shape = (&'static str, String, Vec<u8>);

fn shape(name: &'static str, path: impl Into<String>, body: impl Into<Vec<u8>>) -> Shape {
    (name, path.into(), body.into())
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn readers(scale: usize) -> Vec<Shape> {
    let count = 100_000 * scale;
    let rows = |row: &str| format!("{row}\n").repeat(100 * scale);
    let packed = gzip(GLIDER.as_bytes());
    let empty_blocks = [&packed[..10], &[2, 8, 0x20, 0x80, 0].repeat(count / 10), &packed[10..]].concat();
    let scattered = |index: usize| format!("{} {}", index * 7919 % 100_003, index * 104_729 % 1_000_003);
    let cells = numbered(count, |index| format!("[{}],", scattered(index).replace(' ', ",")));
    let nodes = numbered(count, |index| format!("4 {} 0 0 1\n", index % 2));
    let mines = numbered(count, |index| format!("[{},{}],", index % 1000, index / 1000));
    vec![
        shape("gzip, empty blocks", CONVERT, empty_blocks),
        shape("gzip, empty members", CONVERT, gzip(b"").repeat(count / 10)),
        shape("JSON, escapes", CONVERT, format!(r#"{{"grid":"{}"}}"#, r"\u002e".repeat(count))),
        shape("JSON, deep", CONVERT, format!(r#"{{"grid":{}{}}}"#, "[".repeat(count), "]".repeat(count))),
        shape("matrix of floats", CONVERT, json!({"grid": vec![[1.0; 20]; count / 20]}).to_string()),
        shape("matrix, narrow", CONVERT, format!(r#"{{"grid":[{}[1]],"format":"rle"}}"#, "[1],".repeat(count))),
        shape("live cells, scattered", CONVERT, format!(r#"{{"live_cells":[{cells}[0,0]],"format":"rle"}}"#)),
        shape("RLE, long header", CONVERT, format!("x=1,y=1 {}o!", "a=b ".repeat(count))),
        shape("RLE, comments", CONVERT, format!("{}o!", "#C\n".repeat(count))),
        shape("RLE, short runs", CONVERT, format!("{}!", "ob".repeat(count))),
        shape("RLE, far rows", format!("{CONVERT}&format=macrocell"), format!("{}!", "o99999999$".repeat(count))),
        shape("Life 1.05, blocks", CONVERT, numbered(count, |index| format!("#P {}\n*\n", scattered(index)))),
        shape("Life 1.06", CONVERT, format!("#Life 1.06\n{}", numbered(count, |index| scattered(index) + "\n"))),
        shape("macrocell", CONVERT, format!("[M2]\n*$\n{nodes}")),
        shape("dblife", CONVERT, format!("!\n1k1h@!\n{}", "2.O\n".repeat(count))),
        shape("MCell", CONVERT, format!("#MCell\n{}", "#L .A$\n".repeat(count))),
        shape("picture, narrow", format!("{CONVERT}&format=rle"), "#\n".repeat(count)),
        shape("picture, blanks", CONVERT, rows(&"x,,".repeat(500))),
        shape("picture, words", CONVERT, rows(&"\"TRUE\";FALSE;".repeat(250))),
        shape("board, drawn", PREVIEW, rows(&"*.".repeat(500))),
        shape("board, bits", PREVIEW, rows(&["1"; 1000].join(","))),
        shape("board, emoji", PREVIEW, rows(&"||:bomb:||".repeat(1000))),
        shape("board, framed and wrong", PREVIEW, rows(&format!("|{}|", "x ".repeat(999))) + "?"),
        shape("board, blank lines", PREVIEW, " \n".repeat(count) + "*."),
        shape("board, game id", PREVIEW, format!("1000x{}:0,0,u{}", 100 * scale, "0".repeat(count / 4))),
        shape(
            "board, positions",
            PREVIEW,
            format!(r#"{{"width":1000,"height":1000,"mine_positions":[{}]}}"#, mines.trim_end_matches(',')),
        ),
        shape(
            "moves",
            "/boards/1/play",
            json!({"moves": vec![json!({"action": "chord", "cell": [1, 1]}); count / 2]}).to_string(),
        ),
        shape("swaps", "/shells/find", json!({"start": 0, "swaps": vec![[0, 1]; count], "trace": true}).to_string()),
    ]
}

fn engines(scale: usize, server: &Server) -> Vec<Shape> {
    let bounded = |side: usize| {
        let request = json!({"width": side, "height": side, "format": "rle", "seed": 1});
        server.post("/life/random", &request).json()["grid"].as_str().unwrap().to_owned()
    };
    // The header has the bounds.
    let on_plane = |side: usize| bounded(side).split_once('\n').unwrap().1.to_owned();
    let side = (100_000 * scale).isqrt();
    let (few, many) = (100 * scale, 100_000 * scale);
    let board =
        |options: &str| format!("{PREVIEW}?width=1000&height={}&mines={}&seed=1&{options}", 30 * scale, 6000 * scale);
    let lattice = format!("{}\n{}\n", "?".repeat(9), "?2?2?2?2?").repeat(40 * scale);
    let covered = format!("{}\n", "?".repeat(30)).repeat(16 * scale);
    let pairs = format!("{}\n{}\n", "?".repeat(999), "?1?".repeat(333)) + &"?".repeat(999) + "\n";
    vec![
        shape("torus", format!("/life/step?generations={}", 10 * few), bounded(1000)),
        shape(
            "torus, Hensel",
            format!("/life/step?generations={few}&rule=B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
            bounded(1000),
        ),
        shape("torus, one cell wide", format!("/life/step?generations={few}&rule=B1/S&width=1&height=60000"), "o!"),
        shape("torus, tiny", format!("/life/step?generations={many}&width=97&height=5"), GLIDER),
        shape("plane, soup", "/life/step?generations=500", on_plane(side)),
        shape("plane, explosion", format!("/life/step?generations={}&rule=B2/S", 200 * scale.isqrt()), on_plane(16)),
        shape("analysis, torus", format!("/life/analyze?width=300&height=301&max_generations={}", 30 * few), GLIDER),
        shape("analysis, plane", format!("/life/analyze?max_generations={}", 30 * few), "b2o$2o$bo!"),
        shape("census", "/life/census", on_plane(side / 4)),
        shape("population", format!("/life/population?generations={}", 10 * few), "b2o$2o$bo!"),
        shape("history", format!("/life/step?history=true&generations={}", 10 * few), "b2o$2o$bo!"),
        shape("PNG", "/life/export?format=png&cell_size=2", bounded(side)),
        shape("SVG", "/life/export?format=svg", bounded(side)),
        shape("GIF", format!("/life/export?format=gif&generations={}", 10 * scale), bounded(200)),
        shape("board, plain", board(""), "{}"),
        shape("board, no guess", board("no_guess=true"), "{}"),
        shape("board, evil", board("difficulty=evil"), "{}"),
        shape("solver, lattice", format!("{SOLVE}&mines={}", 180 * scale), lattice),
        shape("solver, many parts", format!("{SOLVE}&mines={}", 1998 * scale), pairs.repeat(6 * scale)),
        shape("solver, a guess", format!("{SOLVE}&mines={}", 100 * scale), format!("1{}", &covered[1..])),
    ]
}

fn states(scale: usize, server: &Server) -> Vec<Shape> {
    let soup = server.post("/life/random", &json!({"width": 300, "height": 300, "format": "rle", "seed": 1})).json();
    let runs = soup["grid"].as_str().unwrap().split_once('\n').unwrap().1;
    let under = |table: String| format!("{GLIDER}\n{table}");
    let step = |generations: usize, more: &str| format!("/life/step?generations={}&{more}", generations * scale);
    let torus = "width=300&height=300";
    let many_states =
        format!("x = 0, y = 0, rule = /2/256\n{}!", format!("{}$", "AyOpBC.".repeat(100)).repeat(200 * scale));
    vec![
        shape("RLE, states", CONVERT, many_states.clone()),
        shape("PNG, states", "/life/export?format=png&cell_size=1", many_states),
        shape("table, bound variables", CONVERT, under(bound_variables(6 + scale))),
        shape("table, loose", CONVERT, under(loose_transitions(12, "permute", 8 * scale))),
        shape("table, plain", CONVERT, under(plain_transitions(500 * scale))),
        shape("tree, torus", step(5, torus), format!("{runs}{}", scattered_tree(40 * scale))),
        shape("tree, plane", step(20, "format=macrocell"), under(scattered_tree(40 * scale))),
        shape("Generations, torus", step(1000, &format!("{torus}&rule=345/2/25")), runs),
        shape("Generations, plane", step(100, "rule=/2/3"), runs),
        shape("Larger than Life, circle", step(10, &format!("{torus}&rule=R20,C9,S1-600,B300-700,NC")), runs),
    ]
}

/// In the process and in the kernel for it, which noise from other programs changes little.
fn cpu_seconds(server: &Server) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
}

/// The status; then nanoseconds for each unit, and real bytes for each counted one.
fn measure((_, path, body): &Shape) -> (u16, [Option<f64>; 2]) {
    let server = Server::start();
    server.post("/boards", &json!({"name": "Bench", "email": "ada@example.com", "layout": ["*..", "...", "..*"]})).ok();
    let send = || server.send("POST", path, &[], body).status;
    let idle = server.peak_mebibytes();
    let status = send();
    let real = server.peak_mebibytes() - idle;
    let counted = server.metric("parlor_job_peak_bytes").max(body.len() as f64) / f64::from(1 << 20);

    let (units_before, seconds_before) = (server.metric("parlor_work_units_total"), cpu_seconds(&server));
    for _ in (0..MOST_REPEATS).take_while(|_| cpu_seconds(&server) - seconds_before < LEAST_SECONDS) {
        send();
    }
    let seconds = cpu_seconds(&server) - seconds_before;
    let units = server.metric("parlor_work_units_total") - units_before;
    (status, [(units > 0.0).then(|| seconds * 1e9 / units), (real >= LEAST_MEBIBYTES).then(|| real / counted)])
}

pub fn run() {
    let maker = Server::start();
    let [small, large] = [1, 10].map(|scale| [readers(scale), engines(scale, &maker), states(scale, &maker)].concat());
    let mut worst = [(0.0, ""); 2];
    table(&["Shape", "Status", "ns a unit, 1x", "10x", "Real bytes a counted byte, 1x", "10x"]);
    for (small, large) in small.iter().zip(&large) {
        let [(_, at_one), (status, at_ten)] = [small, large].map(measure);
        let mut row = format!("| {} | {status} |", small.0);
        for (index, worst) in worst.iter_mut().enumerate() {
            for ratio in [at_one[index], at_ten[index]] {
                row += &ratio.map_or(" |".into(), |ratio| format!(" {ratio:.1} |"));
                if let Some(ratio) = ratio.filter(|&ratio| ratio > worst.0) {
                    *worst = (ratio, small.0);
                }
            }
        }
        println!("{row}");
    }
    let [(time, slowest), (memory, largest)] = worst;
    println!("\nThe worst are {time:.1} ns a unit ({slowest}) and {memory:.1} real bytes a counted byte ({largest}).");
}
