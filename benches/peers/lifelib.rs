//! Life against lifelib, through the driver in `benches/lifelib.cpp`.

use serde_json::json;
use tempfile::TempDir;

use crate::harness::Server;
use crate::life::{PATTERNS, soup};
use crate::measure::{medians, milliseconds, output, race, table};

/// A rule in Parlor's spelling, and in lifelib's.
const LIFE: [&str; 2] = ["B3/S23", "b3s23"];
const HIGH_LIFE: [&str; 2] = ["B36/S23", "b36s23"];

/// The driver times itself, so its start does not count against it.
fn lifelib(arguments: &[&str]) -> f64 {
    output("lifelib", arguments).trim().parse().unwrap()
}

/// Saves a pattern file of the plane as a macrocell file, and gives its path.
fn as_macrocell(server: &Server, file: &[u8], folder: &TempDir) -> String {
    let path = folder.path().join("start.mc");
    std::fs::write(&path, server.post_file("/life/export?format=macrocell", file).ok().bytes).unwrap();
    path.display().to_string()
}

pub fn torus() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    table(&["1,000 generations of a soup", "Parlor", "lifelib", "Times faster"]);
    for [rule, peers_rule] in [LIFE, HIGH_LIFE] {
        let (body, _) = soup(&server, 1024, "torus", rule, &folder);
        let (_, on_plane) = soup(&server, 1024, "plane", rule, &folder);
        let macrocell = as_macrocell(&server, &std::fs::read(on_plane).unwrap(), &folder);
        let parlor = || milliseconds(|| server.send("POST", "/life/step?generations=1000", &[], &body).ok());
        let [parlor, peer] = medians(11, [&parlor, &|| lifelib(&["torus", peers_rule, &macrocell, "1000"])]);
        race(&format!("1024x1024 torus, {rule}"), parlor, peer);
    }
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
        let macrocell = as_macrocell(&server, &body, &folder);
        let format = if mode == "tiles" { "rle" } else { "macrocell" };
        let path = format!("/life/step?generations={generations}&format={format}");
        let parlor = || milliseconds(|| server.post_file(&path, &body).ok());
        let peer = || lifelib(&[mode, LIFE[1], &macrocell, &generations.to_string()]);
        let [parlor, peer] = medians(rounds, [&parlor, &peer]);
        race(name, parlor, peer);
    }
}

pub fn soups() {
    const SEED: &str = "k_test";
    let server = Server::start();
    table(&["On one core", "Parlor", "lifelib", "Times faster"]);
    for (name, soups, [rule, peers_rule], symmetry) in [
        ("25,000 soups", 25_000, LIFE, "C1"),
        ("5,000 soups of HighLife", 5000, HIGH_LIFE, "C1"),
        ("2,000 soups of D8_1", 2000, LIFE, "D8_1"),
        ("2,000 soups of C2_4", 2000, LIFE, "C2_4"),
    ] {
        let request = json!({"seed": SEED, "soups": soups, "rule": rule, "symmetry": symmetry});
        let search = || milliseconds(|| server.post("/life/search", &request).ok());
        let [parlor, peer] =
            medians(3, [&search, &|| lifelib(&["soups", peers_rule, SEED, &soups.to_string(), symmetry])]);
        race(name, parlor, peer);
    }
}
