//! Parlor against Golly's `bgolly`, on Golly's own collection of patterns and on random ones.

#![expect(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "test helpers fail by panicking")]

#[path = "api/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the API tests use the rest")]
mod harness;
#[path = "golly/states.rs"]
mod states;

use std::io::Read;
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use tempfile::TempDir;

use crate::harness::Server;

const PATTERNS: &str = "/usr/share/golly/Patterns";
const RULE_TABLES: &str = "/usr/share/golly/Rules/";
const GENERATIONS: u64 = 64;

fn output(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().expect("Golly is not installed");
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn unpacked(file: &[u8]) -> String {
    let mut unpacked = Vec::new();
    let is_gzip = flate2::read::GzDecoder::new(file).read_to_end(&mut unpacked).is_ok();
    String::from_utf8_lossy(if is_gzip { &unpacked } else { file }).into_owned()
}

/// `bgolly` counts from the generation that a file says it is at.
fn stated_generation(file: &[u8]) -> u64 {
    let text = unpacked(file);
    let in_rle = text.lines().filter(|line| line.starts_with("#CXRLE")).find_map(|line| line.split("Gen=").nth(1));
    let stated = in_rle.or_else(|| text.lines().find_map(|line| line.strip_prefix("#G ")));
    stated.map_or(0, |number| number.trim().parse().unwrap())
}

struct Comparison {
    server: Server,
    folder: TempDir,
}

impl Comparison {
    fn new() -> Self {
        Self { server: Server::start(), folder: TempDir::new().unwrap() }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// What Golly makes of a file by that generation, in Parlor's spelling.
    fn golly(&self, file: &str, generation: u64) -> Value {
        let result = self.path("theirs.mc");
        // Golly 3 has LifeHistory only as a rule table.
        let is_history = String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains("rule = LifeHistory");
        let algorithm = if is_history { "RuleLoader" } else { "HashLife" };
        let last = generation.to_string();
        output("bgolly", &["-q", "-q", "-a", algorithm, "-s", RULE_TABLES, "-m", &last, "-o", &result, file]);
        let converted = self.server.post_file("/life/step?generations=0&format=rle", std::fs::read(&result).unwrap());
        converted.json()["grid"].take()
    }

    /// Checks that the two agree, and that Golly reads Parlor's response. False if the rule is unsupported.
    fn runs_alike(&self, path: &str) -> bool {
        let file = std::fs::read(path).unwrap();
        let reply = self.server.post_file(&format!("/life/step?generations={GENERATIONS}&format=rle"), &file);
        if reply.status != 200 {
            reply.problem(422, "unsupported_rule");
            return false;
        }
        let grid = reply.json()["grid"].take();
        assert!(grid == self.golly(path, stated_generation(&file) + GENERATIONS), "{path} runs differently");
        let ours = self.path("ours.rle");
        std::fs::write(&ours, grid.as_str().unwrap()).unwrap();
        assert!(grid == self.golly(&ours, 0), "Golly reads our {path} differently");
        true
    }

    /// A 20x20 soup of these signs runs alike.
    fn check_soup(&self, rule: &str, signs: &[u8], rng: &mut ChaCha8Rng) {
        let mut row = || (0..20).map(|_| char::from(signs[rng.random_range(0..signs.len())])).collect::<String>();
        let rows: Vec<String> = (0..20).map(|_| row()).collect();
        let path = self.path("soup.rle");
        std::fs::write(&path, format!("#CXRLE Pos=-10,-10\nx = 20, y = 20, rule = {rule}\n{}!\n", rows.join("$\n")))
            .unwrap();
        println!("{rule}");
        assert!(self.runs_alike(&path), "{rule} is refused");
    }

    /// How many files of one of Golly's folders run alike.
    fn count_alike(&self, folder: &str) -> usize {
        let folder = format!("{PATTERNS}/{folder}");
        let files = output("find", &[&folder, "-name", "*.rle", "-o", "-name", "*.rle.gz", "-o", "-name", "*.lif"]);
        files.lines().filter(|path| self.runs_alike(path)).count()
    }
}

#[test]
fn gollys_life_patterns_run_as_in_golly() {
    let alike = Comparison::new().count_alike("Life");
    assert!(alike >= 147, "only {alike} could be run");
}

#[test]
fn gollys_non_totalistic_patterns_run_as_in_golly() {
    let alike = Comparison::new().count_alike("Non-Totalistic");
    assert!(alike >= 10, "only {alike} could be run");
}

/// Golly shows rules with B0 inverted, so there are none here.
fn random_rules(rng: &mut ChaCha8Rng) -> Vec<String> {
    const LETTERS: [&str; 9] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];
    let mut rules = Vec::new();
    for (ending, highest_count, has_letters) in [("", 8, true), ("", 8, false), ("H", 6, false), ("V", 4, false)] {
        let mut half = |lowest_count: usize| {
            let mut text = String::new();
            for (count, all) in LETTERS.iter().enumerate().take(highest_count + 1).skip(lowest_count) {
                let letters: String = all.chars().filter(|_| has_letters && rng.random()).collect();
                let minus = if !letters.is_empty() && letters != *all && rng.random() { "-" } else { "" };
                if rng.random() {
                    text += &format!("{count}{minus}{letters}");
                }
            }
            text
        };
        rules.push(format!("B{}/S{}{ending}", half(1), half(0)));
    }
    for bytes in [64, 16, 4] {
        let mut table: Vec<u8> = (0..bytes).map(|_| rng.random()).collect();
        table[0] &= 0x7f;
        rules.push(format!("MAP{}", STANDARD_NO_PAD.encode(table)));
    }
    rules
}

#[test]
fn random_rules_run_as_in_golly_on_every_model() {
    let comparison = Comparison::new();
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for _ in 0..12 {
        for rule in random_rules(rng) {
            for suffix in ["", ":T67,30", ":P30,67"] {
                comparison.check_soup(&format!("{rule}{suffix}"), b"bo", rng);
            }
        }
    }
}

#[test]
fn random_life_history_patterns_run_as_in_golly() {
    let comparison = Comparison::new();
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..30 {
        comparison.check_soup("LifeHistory", b"..ABCDE", rng);
    }
}

#[test]
fn a_ship_that_always_trails_smoke_is_one_object() {
    let server = Server::start();
    let file = std::fs::read(format!("{PATTERNS}/Non-Totalistic/p42-knightship.rle")).unwrap();
    let census = server.post_file("/life/census?max_generations=1000", &file).json();
    assert_eq!(census["lifespan"], 0);
    assert_eq!(census["objects"][0]["apgcode"], server.post_file("/life/analyze", &file).json()["apgcode"]);
}
