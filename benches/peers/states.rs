//! Generations, Larger than Life and rule tables, against `bgolly` and the driver in `benches/lifelib-states.cpp`.

use serde_json::json;
use tempfile::TempDir;

use crate::harness::Server;
use crate::measure::{medians, milliseconds, output, race, table};

const GOLLY: &str = "/usr/share/golly";
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

pub fn run() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    generations(&server, &folder);
    println!();
    table(&["Whole requests", "Parlor", "Peer", "Times faster"]);
    larger_than_life(&server, &folder);
    tables(&server, &folder);
}

fn save(folder: &TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path.display().to_string()
}

/// The runs of a soup's RLE file, without its header.
fn soup(server: &Server, side: u64) -> String {
    let soup =
        server.post("/life/random", &json!({"width": side, "height": side, "seed": "bench", "format": "rle"})).json();
    soup["grid"].as_str().unwrap().split_once('\n').unwrap().1.into()
}

fn on_torus(runs: &str, side: u64, rule: &str) -> String {
    format!("x = {side}, y = {side}, rule = {rule}:T{side},{side}\n{runs}")
}

fn step(server: &Server, file: &str, generations: u64) -> f64 {
    milliseconds(|| server.post_file(&format!("/life/step?generations={generations}"), file).ok())
}

fn population(server: &Server, file: &str, generations: u64) -> u64 {
    server.post_file(&format!("/life/step?generations={generations}"), file).json()["population"].as_u64().unwrap()
}

/// The driver times itself, so neither its start nor its reading counts against it. It must reach Parlor's population.
fn lifelib(rule: &str, runs_file: &str, side: u64, generations: u64, expected: u64) -> f64 {
    let printed = output("lifelib-states", &[rule, runs_file, &side.to_string(), &generations.to_string()]);
    let (time, population) = printed.trim().split_once(' ').unwrap();
    assert_eq!(population.parse(), Ok(expected), "lifelib runs {rule} differently");
    time.parse().unwrap()
}

fn bgolly(algorithm: &str, file: &str, generations: u64, result: &str) -> f64 {
    let (rules, last) = (format!("{GOLLY}/Rules/"), generations.to_string());
    milliseconds(|| output("bgolly", &["-q", "-q", "-a", algorithm, "-s", &rules, "-m", &last, "-o", result, file]))
}

fn generations(server: &Server, folder: &TempDir) {
    let runs = soup(server, 1024);
    let runs_file = save(folder, "runs", &runs);
    let life = on_torus(&runs, 1024, "B3/S23");
    table(&["A 1024x1024 torus for 1,000 generations", "Parlor", "lifelib", "Times faster", "Times as long as B3/S23"]);
    for (name, rule) in [("Brian's Brain", "g3b2s"), ("Star Wars", "g4b2s345")] {
        let file = on_torus(&runs, 1024, rule);
        let expected = population(server, &file, 1000);
        let [parlor, two_states] = medians(15, [&|| step(server, &file, 1000), &|| step(server, &life, 1000)]);
        let [peer] = medians(3, [&|| lifelib(rule, &runs_file, 1024, 1000, expected)]);
        println!("| {name} | {parlor:.1} ms | {peer:.0} ms | {:.1} | {:.1} |", peer / parlor, parlor / two_states);
    }
}

fn larger_than_life(server: &Server, folder: &TempDir) {
    let runs = soup(server, 512);
    let file = on_torus(&runs, 512, BOSCO);
    let [runs_path, path, result] =
        [("runs", &runs), ("in.rle", &file), ("out.rle", &file)].map(|(name, text)| save(folder, name, text));
    let expected = population(server, &file, 200);
    let [parlor, golly, lifelib] = medians(
        9,
        [&|| step(server, &file, 200), &|| bgolly("Larger than Life", &path, 200, &result), &|| {
            lifelib("r5b34t45s34t58", &runs_path, 512, 200, expected)
        }],
    );
    race("A 512x512 torus in Bosco's rule for 200, against bgolly", parlor, golly);
    race("The same, against lifelib", parlor, lifelib);
}

fn tables(server: &Server, folder: &TempDir) {
    for (name, pattern, rule, generations, result) in [
        ("WireWorld's primes to 1,000,000, against bgolly", "WireWorld/primes.mc", None, 1_000_000, "out.mc"),
        (
            "Langton's loops to 10,000, against bgolly",
            "Loops/Langtons-Loops.rle",
            Some("Langtons-Loops"),
            10_000,
            "out.rle",
        ),
    ] {
        let path = format!("{GOLLY}/Patterns/{pattern}");
        let mut file = std::fs::read_to_string(&path).unwrap();
        file.extend(rule.map(|rule| std::fs::read_to_string(format!("{GOLLY}/Rules/{rule}.rule")).unwrap()));
        let result = save(folder, result, "");
        let [parlor, peer] =
            medians(5, [&|| step(server, &file, generations), &|| bgolly("RuleLoader", &path, generations, &result)]);
        race(name, parlor, peer);
    }
}

fn rule_file(states: usize, symmetry: &str, lines: &str) -> String {
    format!("@RULE Costly\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:{symmetry}\n{lines}")
}

/// The variables `a` to `i`, each of all the states.
fn variables(states: usize) -> String {
    let all: Vec<String> = (0..states).map(|state| state.to_string()).collect();
    ('a'..='i').map(|name| format!("var {name}={{{}}}\n", all.join(","))).collect()
}

/// Numbers that look random, and are the same on every run.
fn scrambled(index: usize, below: usize) -> usize {
    ((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xc2b2_ae3d_27d4_eb4b) >> 33)
        as usize
        % below
}

/// Four variables that each stand twice among the neighbours, in any order.
pub fn bound_variables(states: usize) -> String {
    rule_file(states, "permute", &(variables(states) + "e,a,a,b,b,c,c,d,d,a\n"))
}

/// Each transition asks about two neighbours alone, so the tree must remember all that it has seen.
pub fn loose_transitions(states: usize, symmetry: &str, count: usize) -> String {
    let transition = |index: usize| {
        let mut entries: Vec<String> = ('a'..='i').map(String::from).collect();
        for choice in [4 * index, 4 * index + 2] {
            entries[1 + scrambled(choice, 8)] = (1 + scrambled(choice + 1, states - 1)).to_string();
        }
        format!("{},{}\n", entries.join(","), index % states)
    };
    rule_file(states, symmetry, &(variables(states) + &(0..count).map(transition).collect::<String>()))
}

/// Transitions with no variables and no commas, which are the most that a file can hold.
pub fn plain_transitions(count: usize) -> String {
    let transition = |index: usize| format!("{}{:09}\n", 1 + index % 9, scrambled(index, 1_000_000_000));
    rule_file(10, "rotate8reflect", &(0..count).map(transition).collect::<String>())
}

/// A tree of 256 states whose branches go all over it, so that it fits no cache and makes noise of any pattern.
pub fn scattered_tree(nodes_at_a_depth: usize) -> String {
    let mut text =
        format!("@RULE Costly\n@TREE\nnum_states=256\nnum_neighbors=8\nnum_nodes={}\n", 8 * nodes_at_a_depth + 1);
    for node in 0..=8 * nodes_at_a_depth {
        let depth = node / nodes_at_a_depth + 1;
        let (first, choices) = if depth == 1 { (0, 256) } else { ((depth - 2) * nodes_at_a_depth, nodes_at_a_depth) };
        // The first branch of the first node at each depth leads to the first below, so empty space stays empty.
        let branch = |state: usize| {
            format!(
                " {}",
                first
                    + if state == 0 && node.is_multiple_of(nodes_at_a_depth) {
                        0
                    } else {
                        scrambled(256 * node + state, choices)
                    }
            )
        };
        text += &format!("{depth}{}\n", (0..256).map(branch).collect::<String>());
    }
    text
}
