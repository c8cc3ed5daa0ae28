//! Exporting a part of a pattern, and zooming out.

use serde_json::json;

use super::{decode_png, rows_of};
use crate::harness::{Reply, Server};
use crate::{GLIDER, GUN};

#[track_caller]
fn shown(reply: Reply) -> Vec<String> {
    let (width, pixels) = decode_png(&reply.ok().bytes);
    rows_of(pixels.iter().map(|pixel| pixel[0] < 128), width)
}

fn view_of(reply: &Reply) -> [&str; 2] {
    ["x-viewport", "x-cells-per-pixel"].map(|name| reply.header(name))
}

fn frames_of(gif: &[u8]) -> Vec<Vec<String>> {
    let frames = gif::DecodeOptions::new().read_info(gif).unwrap().into_iter().map(Result::unwrap);
    frames.map(|frame| rows_of(frame.buffer.iter().map(|&index| index == 1), frame.width.into())).collect()
}

/// A macrocell file of a square with every cell live.
fn full_square(level: usize) -> String {
    let nodes = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), nodes.collect::<String>())
}

#[test]
fn a_viewport_as_text_is_a_pattern_on_the_plane_at_its_own_position() {
    let server = Server::start();
    let far = "generations=4000000000&viewport=1000000001,999999999,3,4";
    for (format, file) in [
        ("compact", "---\n@--\n-@-\n@@-\n"),
        ("rle", "#CXRLE Pos=1000000001,999999999\nx = 3, y = 4, rule = B3/S23\n$o$bo$2o!\n"),
    ] {
        let reply = server.post_file(&format!("/life/export?{far}&format={format}"), GLIDER).ok();
        assert_eq!((reply.text().as_str(), view_of(&reply)), (file, ["", ""]));
    }
    for format in ["rle", "life106", "macrocell"] {
        let request = json!({"grid": ["#...", "..#.", "...#"], "viewport": [1, 1, 2, 2], "format": format});
        let response =
            server.post_file("/life/step?generations=0", server.post("/life/export", &request).ok().bytes).json();
        crate::assert_has(&response, json!({"model": "plane", "origin": [2, 1], "population": 1}));
    }
}

#[test]
fn zoomed_pixels_start_at_multiples_and_are_live_if_any_cell_is() {
    let server = Server::start();
    let cells = json!({"live_cells": [[-1, -1], [3, 0], [8, 4]]});
    let reply = server.post("/life/export?format=png&cells_per_pixel=4", &cells);
    assert_eq!(view_of(&reply), ["-4,-4,16,12", "4"]);
    assert_eq!(shown(reply), ["#...", ".#..", "...#"]);
    let reply = server.post("/life/export?format=png&cells_per_pixel=4&viewport=1,1,4,1", &cells);
    assert_eq!(view_of(&reply), ["0,0,8,4", "4"]);
    assert_eq!(shown(reply), ["#."]);
    let reply = server.post("/life/export?format=svg&cells_per_pixel=2", &json!({"grid": ["...", "...", "..#"]}));
    assert_eq!(view_of(reply.mentions(r#"viewBox="0 0 2 2""#).mentions(r#"d="M1 1h1v1h-1z""#)), ["0,0,4,4", "2"]);
    assert_eq!(view_of(&server.post_file("/life/export?format=gif&generations=4", GLIDER)), ["0,0,4,4", "1"]);
}

#[test]
fn a_huge_pattern_is_zoomed_out_and_any_part_of_it_is_cheap() {
    let server = Server::with(&[("PARLOR_MAX_WORK", "100000000")]);
    let reply = server.post_file("/life/export?format=png&generations=1073741824", GUN);
    assert_eq!(reply.header("x-cells-per-pixel"), "524288");
    assert_eq!(shown(reply).len(), 513);

    let square = full_square(50);
    let whole = shown(server.post_file("/life/export?format=png", &square));
    assert!(whole.len() == 513 && whole.iter().all(|row| *row == "#".repeat(512)));
    let corner = "viewport=562949953421310,562949953421311,3,3";
    assert_eq!(
        shown(server.post_file(&format!("/life/export?format=png&cell_size=1&{corner}"), &square)),
        ["##.", "##.", "..."]
    );
    let part = server.post_file("/life/export?viewport=-7,5,90000000,70000000", &square).ok();
    assert_eq!(server.post_file("/life/step?generations=0", part.bytes).json()["population"], 6_300_000_000_000_000u64);
}

#[test]
fn a_gif_runs_from_one_generation_to_another() {
    let server = Server::start();
    let gif = |query: &str| server.post_file(&format!("/life/export?format=gif&cell_size=1&{query}"), GLIDER).ok();
    let late = gif("from_generation=400&generations=404&every=4");
    assert_eq!(view_of(&late), ["100,100,4,4", "1"]);
    assert_eq!(frames_of(&late.bytes), [[".#..", "..#.", "###.", "...."], ["....", "..#.", "...#", ".###"]]);
    assert_eq!(frames_of(&gif("from_generation=400").bytes).len(), 101);
    assert_eq!(frames_of(&gif("generations=12&every=4&viewport=0,2,3,1").bytes), [["###"], ["..."], ["..."], ["..."]]);
}

#[test]
fn a_refusal_names_a_value_that_fits() {
    let server = Server::with(&[("PARLOR_MAX_PIXELS", "10000"), ("PARLOR_MAX_FRAMES", "11")]);
    let export = |query: &str| server.post_file(&format!("/life/export?{query}"), GLIDER);
    for (rest, refused, name, fitting) in [
        ("format=png", "cell_size=64", "cell_size", "33"),
        ("format=svg&viewport=0,0,1000,1000", "cell_size=2", "cells_per_pixel", "16"),
        ("format=png&width=500&height=500", "cells_per_pixel=2", "cells_per_pixel", "8"),
        ("format=gif&generations=4000&every=400", "cells_per_pixel=1", "cells_per_pixel", "32"),
        ("format=gif&generations=95", "every=2", "every", "10"),
        ("format=compact", "viewport=1,2,70000,3", "viewport", "1,2,8192,3"),
    ] {
        let reply = export(&format!("{rest}&{refused}"));
        reply.mentions(&format!("{name} to {fitting}")).problem(422, "work_limit_exceeded");
        export(&format!("{rest}&{name}={fitting}")).ok();
    }
    assert_eq!(view_of(&export("format=png&width=500&height=500")), ["0,0,504,504", "8"]);
}

#[test]
fn the_scale_advised_for_a_gif_leaves_work_enough_to_draw_it() {
    let server = Server::with(&[("PARLOR_MAX_WORK", "20000000"), ("PARLOR_MAX_PIXELS", "2000000")]);
    let export =
        |scale: &str| server.post_file(&format!("/life/export?format=gif&viewport=0,0,1000,1000{scale}"), GLIDER);
    export("&cells_per_pixel=1").mentions("cells_per_pixel to 16").problem(422, "work_limit_exceeded");
    export("&cells_per_pixel=16").ok();
    assert_eq!(export("").ok().header("x-cells-per-pixel"), "16");
}

#[test]
fn each_fault_is_pointed_to() {
    let server = Server::start();
    for (query, field, words) in [
        ("format=png&cells_per_pixel=6", "cells_per_pixel", "4 or 8"),
        ("format=png&cells_per_pixel=2&cell_size=2", "cells_per_pixel", "cell_size"),
        ("cells_per_pixel=2", "cells_per_pixel", "only for png"),
        ("format=png&from_generation=2", "from_generation", "only for format gif"),
        ("format=gif&from_generation=9&generations=8", "from_generation", "at most 8"),
        ("width=8&height=8&viewport=6,-1,3,3", "viewport", "6,0,2,2"),
        ("viewport=1000000000000000,0,2,1", "viewport", "within"),
        ("viewport=0,0,0,1", "viewport", "1"),
    ] {
        server.post_file(&format!("/life/export?{query}"), GLIDER).blames(&[field]).mentions(words);
    }
}

#[test]
fn a_margin_goes_round_a_picture_of_the_plane() {
    let server = Server::start();
    let export = |query: &str, file: &str| server.post_file(&format!("/life/export?cell_size=1&{query}"), file);
    let block = export("format=png&margin=1", "2o$2o!");
    assert_eq!(view_of(&block), ["-1,-1,4,4", "1"]);
    assert_eq!(shown(block), ["....", ".##.", ".##.", "...."]);
    assert_eq!(shown(export("format=png&margin=1&generations=1", "o!")), ["..."; 3]);
    assert_eq!(view_of(&export("format=svg&margin=3", "2o$2o!")), ["-3,-3,8,8", "1"]);
    let blinker = export("format=gif&margin=1&generations=1", "3o!").ok();
    assert_eq!(frames_of(&blinker.bytes)[1], [".....", "..#..", "..#..", "..#..", "....."]);
    let at_the_edge = export("format=png&margin=1&origin=1000000000000000,-1000000000000000", "o!");
    assert_eq!(shown(at_the_edge), ["...", ".#.", "..."]);

    for query in ["format=png&margin=1&viewport=0,0,2,2", "format=png&margin=1&model=torus", "format=png&margin=-1"] {
        export(query, "2o$2o!").blames(&["margin"]);
    }
    server.post_file("/life/export?margin=1", "2o$2o!").blames(&["margin"]);
}
