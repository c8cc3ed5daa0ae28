//! Timing, memory and tables.

use std::process::Command;
use std::time::Instant;

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

pub fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

/// Takes a sample from each in turn, so that noise falls on all alike, and gives the medians.
pub fn medians<const N: usize>(rounds: usize, samplers: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let samples: Vec<[f64; N]> = (0..rounds).map(|_| samplers.map(|sample| sample())).collect();
    std::array::from_fn(|index| percentile(samples.iter().map(|round| round[index]).collect(), 0.5))
}

pub fn output(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().expect("a peer is missing; use benches/run");
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Requests a second, from 32 callers. `script` is in wrk's Lua.
pub fn wrk(url: &str, script: &str) -> f64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, script).unwrap();
    let report = output("wrk", &["-t1", "-c32", "-d2s", "-s", file.path().to_str().unwrap(), url]);
    assert!(!report.contains("Non-2xx"), "{report}");
    report.lines().find_map(|line| line.strip_prefix("Requests/sec:")).unwrap().trim().parse().unwrap()
}

/// What Parlor and lifelib use. `benches/run` holds both to AVX2 if `VECTORS` says so.
pub fn vector_instructions() -> String {
    let level = format!("{:?}", fearless_simd::Level::new());
    let best: String = level.chars().take_while(|&character| character != '(').collect();
    if std::env::var("VECTORS").is_ok_and(|vectors| vectors == "avx2") { "Avx2".into() } else { best }
}

pub fn table(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn race(work: &str, parlor: f64, peer: f64) {
    println!("| {work} | {parlor:.2} ms | {peer:.1} ms | {:.2} |", peer / parlor);
}
