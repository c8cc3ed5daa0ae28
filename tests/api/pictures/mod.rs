//! Pictures, decoded and compared with the grids that they show.

mod viewports;

use std::io::Cursor;

use serde_json::{Value, json};

use crate::harness::Server;
use crate::{GLIDER, owned, with};

/// The width, and the pixels in reading order.
fn decode_png(bytes: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels.as_chunks().0.to_vec())
}

fn rows_of(is_live: impl Iterator<Item = bool>, width: usize) -> Vec<String> {
    let signs: Vec<char> = is_live.map(|is_live| if is_live { '#' } else { '.' }).collect();
    signs.chunks(width).map(String::from_iter).collect()
}

fn enlarged(rows: &Value, times: usize) -> Vec<String> {
    let widened = |row: &Value| row.as_str().unwrap().chars().flat_map(|sign| vec![sign; times]).collect::<String>();
    rows.as_array().unwrap().iter().flat_map(|row| vec![widened(row); times]).collect()
}

#[test]
fn a_png_is_exactly_the_grid() {
    let server = Server::start();
    let soup = server.post("/life/random", &json!({"width": 67, "height": 9, "seed": 1, "format": "rows"})).json();
    for (model, cell_size) in [("torus", 1), ("box", 3), ("plane", 8)] {
        let request = with(soup.clone(), json!({"model": model, "generations": 5}));
        let reply = server.post(&format!("/life/export?format=png&cell_size={cell_size}&generations=5"), &request).ok();
        let (width, pixels) = decode_png(&reply.bytes);
        assert_eq!(reply.header("content-type"), "image/png");
        let grid = &server.post("/life/step", &request).json()["grid"];
        assert_eq!(rows_of(pixels.iter().map(|pixel| pixel[0] < 128), width), enlarged(grid, cell_size));
    }
    assert_eq!(
        decode_png(&server.post_file("/life/export?format=png&generations=1&cell_size=2", "o!").bytes).1.len(),
        4
    );
}

#[test]
fn an_svg_has_the_grids_size_and_runs() {
    let reply = Server::start().post_file("/life/export?format=svg&cell_size=5", GLIDER).ok();
    reply
        .mentions(r#"width="15" height="15" viewBox="0 0 3 3""#)
        .mentions(r#"d="M1 0h1v1h-1zM2 1h1v1h-1zM0 2h3v1h-3z""#);
}

#[test]
fn a_gif_loops_through_the_history_in_one_viewport() {
    let server = Server::start();
    let reply = server.post_file("/life/export?format=gif&generations=8&every=4&cell_size=2&frame_ms=250", GLIDER).ok();
    let mut decoder = gif::DecodeOptions::new().read_info(&reply.bytes[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height(), decoder.repeat()), (10, 10, gif::Repeat::Infinite));
    for expected in [
        json!([".#...", "..#..", "###..", ".....", "....."]),
        json!([".....", "..#..", "...#.", ".###.", "....."]),
        json!([".....", ".....", "...#.", "....#", "..###"]),
    ] {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!(
            (rows_of(frame.buffer.iter().map(|&index| index == 1), 10), frame.delay),
            (enlarged(&expected, 2), 25)
        );
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
    server.post_file("/life/export?format=png&every=2&cell_size=65", GLIDER).blames(&["every", "cell_size"]);
    server.post_file("/life/export?format=gif&frame_ms=19", GLIDER).blames(&["frame_ms"]);
}

#[test]
fn a_board_shows_its_numbers_in_their_classic_colours() {
    let server = Server::start();
    server.post("/boards", &owned(json!({"layout": ["***.", "....", "...."]}))).ok();
    let (width, pixels) = decode_png(&server.get("/boards/1/layout?format=png").ok().bytes);
    let size = width / 4;
    let has = |x: usize, y: usize, colour| {
        (0..size * size).any(|at| pixels[(y * size + at / size) * width + x * size + at % size] == colour)
    };
    assert!(has(3, 1, [0, 0, 255]) && has(0, 1, [0, 128, 0]) && has(1, 1, [255, 0, 0]) && !has(1, 2, [255, 0, 0]));
    let svg = server.get("/boards/1/layout?format=svg").ok();
    assert_eq!(
        svg.mentions(r##"<g fill="#ff0000"><text x="30" y="35">3</text></g>"##).text().matches("<use").count(),
        3
    );
}

#[test]
fn the_largest_board_gives_a_modest_picture() {
    let server = Server::start();
    server.post("/boards", &owned(json!({"width": 1000, "height": 1000, "mines": 500_000}))).ok();
    let [png, svg] = ["png", "svg"].map(|format| server.get(&format!("/boards/1/layout?format={format}")).ok().bytes);
    assert!(png.len() < 200_000 && svg.len() < 200_000);
    assert_eq!(decode_png(&png).1.iter().filter(|pixel| pixel[0] < 128).count(), 500_000);
}
