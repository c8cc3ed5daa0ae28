//! Parlor against Golly's `bgolly`, on Golly's own collection of patterns.

#![expect(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "test helpers fail by panicking")]

#[path = "api/harness/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the API tests use the rest")]
mod harness;

use std::io::Read;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::Server;

const PATTERNS: &str = "/usr/share/golly/Patterns";
const GENERATIONS: u64 = 64;

fn output(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().expect("Golly is not installed");
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// `bgolly` counts from the generation that a file says it is at.
fn stated_generation(file: &[u8]) -> u64 {
    let mut unpacked = Vec::new();
    let is_gzip = flate2::read::GzDecoder::new(file).read_to_end(&mut unpacked).is_ok();
    let text = String::from_utf8_lossy(if is_gzip { &unpacked } else { file });
    let stated = text.lines().filter(|line| line.starts_with("#CXRLE")).find_map(|line| line.split("Gen=").nth(1));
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
        output("bgolly", &["-q", "-q", "-a", "HashLife", "-m", &generation.to_string(), "-o", &result, file]);
        let converted = self.server.post_file("/life/step?generations=0&format=rle", std::fs::read(&result).unwrap());
        converted.json()["grid"].take()
    }

    /// Checks that the two agree, and that Golly reads Parlor's answer. False if the rule is unsupported.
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
