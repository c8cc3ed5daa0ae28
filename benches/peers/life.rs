//! Life against `bgolly`.

use serde_json::json;
use tempfile::TempDir;

use crate::harness::Server;
use crate::measure::{medians, milliseconds, output, race, table};

pub const PATTERNS: &str = "/usr/share/golly/Patterns/Life";

/// A soup as JSON rows, and the path of the same soup as an RLE file.
pub fn soup(server: &Server, side: u64, model: &str, rule: &str, folder: &TempDir) -> (Vec<u8>, String) {
    let soup =
        server.post("/life/random", &json!({"width": side, "height": side, "seed": "bench", "format": "rows"})).json();
    let request = json!({"grid": soup["grid"], "model": model, "rule": rule});
    let file = folder.path().join(format!("{model}.rle"));
    std::fs::write(&file, server.post("/life/export", &request).ok().bytes).unwrap();
    (request.to_string().into_bytes(), file.display().to_string())
}

pub fn bounded() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    let (day_and_night, _) = soup(&server, 1024, "torus", "B3678/S34678", &folder);
    let (in_a_box, _) = soup(&server, 1000, "box", "B3/S23", &folder);
    let (torus, file) = soup(&server, 1024, "torus", "B3/S23", &folder);
    let step = |body: &[u8]| milliseconds(|| server.send("POST", "/life/step?generations=1000", &[], body).ok());
    let golly =
        |generations| milliseconds(|| output("bgolly", &["-q", "-q", "-a", "QuickLife", "-m", generations, &file]));
    let [peer] = medians(3, [&|| golly("1000") - golly("0")]);
    let [torus, in_a_box, day_and_night] =
        medians(15, [&|| step(&torus), &|| step(&in_a_box), &|| step(&day_and_night)]);
    table(&["1,000 generations of a soup", "Parlor", "QuickLife", "Times faster"]);
    race("1024x1024 torus", torus, peer);
    println!(
        "\nA 1000x1000 box takes {:.2} times as long, and B3678/S34678 {:.2} times.",
        in_a_box / torus,
        day_and_night / torus
    );
    other_rules(&server, &folder);
}

fn other_rules(server: &Server, folder: &TempDir) {
    println!();
    table(&["The same torus in", "Parlor", "QuickLife", "Times faster"]);
    for rule in ["B2-a/S12", "B3/S2-i34q", "B2/S34H", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"] {
        let (body, file) = soup(server, 1024, "torus", rule, folder);
        let step = || milliseconds(|| server.send("POST", "/life/step?generations=1000", &[], &body).ok());
        let golly =
            |generations| milliseconds(|| output("bgolly", &["-q", "-q", "-a", "QuickLife", "-m", generations, &file]));
        let [parlor, peer] = medians(3, [&step, &|| golly("1000") - golly("0")]);
        race(rule, parlor, peer);
    }
}

pub fn plane() {
    let (server, folder) = (Server::start(), TempDir::new().unwrap());
    let (_, soup) = soup(&server, 512, "plane", "B3/S23", &folder);
    let runs = [
        ("acorn to 2^30", format!("{PATTERNS}/Methuselahs/acorn.lif"), 1u64 << 30, "HashLife", "macrocell"),
        ("breeder to 2^20", format!("{PATTERNS}/Breeders/breeder.lif"), 1 << 20, "HashLife", "macrocell"),
        ("spacefiller to 2^20", format!("{PATTERNS}/Breeders/spacefiller.rle"), 1 << 20, "HashLife", "macrocell"),
        ("rake-breeder to 2^16", format!("{PATTERNS}/Breeders/rake-breeder.rle"), 1 << 16, "HashLife", "macrocell"),
        ("512x512 soup, 2,000 generations", soup, 2000, "QuickLife", "rle"),
    ];
    table(&["On the plane", "Parlor", "bgolly", "Times faster"]);
    let ratios = runs.map(|(name, file, generations, algorithm, format)| {
        let (body, path) =
            (std::fs::read(&file).unwrap(), format!("/life/step?generations={generations}&format={format}"));
        let result = folder.path().join(if format == "rle" { "out.rle" } else { "out.mc" }).display().to_string();
        let arguments = ["-q", "-q", "-a", algorithm, "-m", &generations.to_string(), "-o", &result, &file];
        let [parlor, peer] = medians(
            11,
            [&|| milliseconds(|| server.post_file(&path, &body).ok()), &|| {
                milliseconds(|| output("bgolly", &arguments))
            }],
        );
        race(name, parlor, peer);
        peer / parlor
    });
    println!("\nThe geometric mean is {:.1}.", ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64));
    census(&server);
}

fn census(server: &Server) {
    const SOUPS: u32 = 300;
    let soup = |seed: u32| {
        let request = json!({"width": 16, "height": 16, "seed": seed.to_string(), "format": "rows"});
        let grid = server.post("/life/random", &request).json()["grid"].take();
        json!({"grid": grid, "model": "plane"}).to_string()
    };
    let soups: Vec<String> = (0..SOUPS).map(soup).collect();
    let each = |path: &str| {
        let all = milliseconds(|| soups.iter().for_each(|soup| drop(server.send("POST", path, &[], soup).ok())));
        all / f64::from(SOUPS)
    };
    let [census, step] = medians(5, [&|| each("/life/census"), &|| each("/life/step?generations=8000&format=rle")]);
    println!();
    table(&["A 16x16 soup", "Census", "8,000 generations", "Times as long", "Censuses a second"]);
    println!("| mean of {SOUPS} | {census:.2} ms | {step:.2} ms | {:.1} | {:.0} |", census / step, 1000.0 / census);
}
