//! Life against lifelib, through the driver in `benches/lifelib.cpp`.

use serde_json::json;
use tempfile::TempDir;

use crate::harness::Server;
use crate::life::{PATTERNS, soup};
use crate::measure::{medians, milliseconds, output, race, table};

/// The driver times itself, so its start does not count against it.
fn lifelib(mode: &str, input: &str, count: u64) -> f64 {
    output("lifelib", &[mode, input, &count.to_string()]).trim().parse().unwrap()
}

pub fn run() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    let (_, soup) = soup(&server, 512, "plane", "B3/S23", &folder);
    let runs = [
        ("512x512 soup, 2,000 generations", soup, 2000, "tiles", 11),
        ("spacefiller to 2^20", format!("{PATTERNS}/Breeders/spacefiller.rle"), 1 << 20, "hashlife", 11),
        ("breeder to 2^20", format!("{PATTERNS}/Breeders/breeder.lif"), 1 << 20, "hashlife", 11),
        ("totalperiodic to 10^6", format!("{PATTERNS}/../HashLife/totalperiodic.mc"), 1_000_000, "hashlife", 3),
    ];
    table(&["On the plane", "Parlor", "lifelib", "Times faster"]);
    for (name, file, generations, mode, rounds) in runs {
        let body = std::fs::read(&file).unwrap();
        let macrocell = folder.path().join("start.mc");
        std::fs::write(&macrocell, server.post_file("/life/export?format=macrocell", &body).ok().bytes).unwrap();
        let format = if mode == "tiles" { "rle" } else { "macrocell" };
        let path = format!("/life/step?generations={generations}&format={format}");
        let parlor = || milliseconds(|| server.post_file(&path, &body).ok());
        let [parlor, peer] = medians(rounds, [&parlor, &|| lifelib(mode, macrocell.to_str().unwrap(), generations)]);
        race(name, parlor, peer);
    }
}

pub fn soups() {
    const SOUPS: u64 = 25_000;
    let server = Server::start();
    let search = || milliseconds(|| server.post("/life/search", &json!({"seed": "k_test", "soups": SOUPS})).ok());
    let [parlor, peer] = medians(5, [&search, &|| lifelib("soups", "k_test", SOUPS)]);
    table(&["On one core", "Parlor", "lifelib", "Times faster"]);
    race("25,000 soups", parlor, peer);
    println!("\nParlor does {:.0} soups a second.", SOUPS as f64 / parlor * 1000.0);
}
