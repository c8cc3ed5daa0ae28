//! Checks that Parlor and `bgolly` agree on every pattern in Golly's Life collection.

use std::io::Read;

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::Server;
use crate::measure::output;

pub const PATTERNS: &str = "/usr/share/golly/Patterns/Life";
const GENERATIONS: u64 = 64;

/// `bgolly` counts from the generation that a file says it is at.
fn stated_generation(file: &[u8]) -> u64 {
    let mut unpacked = Vec::new();
    let is_gzip = flate2::read::GzDecoder::new(file).read_to_end(&mut unpacked).is_ok();
    let text = String::from_utf8_lossy(if is_gzip { &unpacked } else { file });
    let stated = text.lines().filter(|line| line.starts_with("#CXRLE")).find_map(|line| line.split("Gen=").nth(1));
    stated.map_or(0, |number| number.trim().parse().unwrap())
}

pub fn compare_collection() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    let [ours, theirs] = ["ours.rle", "theirs.mc"].map(|name| folder.path().join(name).display().to_string());
    let golly = |file: &str, generation: u64| -> Value {
        output("bgolly", &["-q", "-q", "-a", "HashLife", "-m", &generation.to_string(), "-o", &theirs, file]);
        server.post_file("/life/step?generations=0&format=rle", std::fs::read(&theirs).unwrap()).json()["grid"].take()
    };
    let (mut agreed, mut unsupported) = (0, 0);
    for path in output("find", &[PATTERNS, "-name", "*.rle", "-o", "-name", "*.rle.gz", "-o", "-name", "*.lif"]).lines()
    {
        let file = std::fs::read(path).unwrap();
        let reply = server.post_file(&format!("/life/step?generations={GENERATIONS}&format=rle"), &file);
        if reply.status != 200 {
            reply.problem(422, "unsupported_rule");
            unsupported += 1;
            continue;
        }
        let grid = reply.json()["grid"].take();
        assert!(grid == golly(path, stated_generation(&file) + GENERATIONS), "{path} runs differently");
        std::fs::write(&ours, grid.as_str().unwrap()).unwrap();
        assert!(grid == golly(&ours, 0), "Golly reads our {path} differently");
        agreed += 1;
    }
    println!(
        "{agreed} patterns give Golly's cells after {GENERATIONS} generations; {unsupported} have unsupported rules."
    );
}
