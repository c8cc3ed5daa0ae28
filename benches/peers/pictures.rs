//! Pictures of a large pattern, beside the time that `bgolly` takes only to load it.

use crate::harness::Server;
use crate::measure::{medians, milliseconds, output, table};

const GALAXY: &str = "/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz";

/// The side of a part, in cells.
const PART: i64 = 1000;

pub fn run() {
    let server = Server::start();
    let file = std::fs::read(GALAXY).unwrap();
    let png = |query: &str| server.post_file(&format!("/life/export?format=png{query}"), &file).ok();
    let whole = png("");
    let view: Vec<i64> = whole.header("x-viewport").split(',').map(|number| number.parse().unwrap()).collect();
    let [left, top, width, height] = view[..] else { panic!("X-Viewport is not four numbers") };

    // Parts along the diagonal, which meet the edges and the insides of the metapixels.
    let corners = (0..16).map(|step| [left + (width - PART) * step / 15, top + (height - PART) * step / 15]);
    let parts = corners.map(|[x, y]| format!("&viewport={x},{y},{PART},{PART}"));
    let time_of = |query: &str| medians(5, [&|| milliseconds(|| png(query))])[0];
    let slowest_part = parts.map(|part| time_of(&part)).fold(0.0, f64::max);
    let [loading] =
        medians(5, [&|| milliseconds(|| output("bgolly", &["-q", "-q", "-a", "HashLife", "-m", "0", GALAXY]))]);

    table(&["A PNG of metapixel-galaxy", "Parlor", "Times bgolly's loading of the file"]);
    let whole = format!("All {width}x{height} cells, {} a pixel", whole.header("x-cells-per-pixel"));
    for (name, time) in [(whole, time_of("")), (format!("The slowest of 16 parts of {PART}x{PART}"), slowest_part)] {
        println!("| {name} | {time:.1} ms | {:.1} |", time / loading);
    }
}
