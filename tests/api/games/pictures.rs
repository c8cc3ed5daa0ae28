//! A game's pictures show what its player sees.

use serde_json::json;

use super::{play, resign, tiny_board};
use crate::harness::Server;
use crate::owned;

/// The picture after each frame, as an index into the palette for each pixel.
fn gif_frames(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, line) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            screen[y * width + usize::from(frame.left)..][..line.len()].copy_from_slice(line);
        }
        frames.push(screen.clone());
    }
    frames
}

fn png_pixels(bytes: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut packed = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut packed).unwrap();
    packed.into_iter().flat_map(|pair| [pair >> 4, pair & 15]).collect()
}

#[test]
fn each_frame_of_a_replay_is_the_picture_after_that_move() {
    let server = Server::start();
    tiny_board(&server, json!({}));
    for (game, viewport) in [(1, ""), (2, "&viewport=1,1,3,2")] {
        server.post("/games", &json!({"board_id": 1})).ok();
        let picture = |format| server.get(&format!("/games/{game}/picture?format={format}{viewport}")).ok().bytes;
        let mut stills = vec![png_pixels(&picture("png"))];
        for next in [("open", 3, 0), ("flag", 0, 0), ("flag", 0, 0), ("open", 0, 2)] {
            play(&server, game, &[next]);
            stills.push(png_pixels(&picture("png")));
        }
        assert!(stills[0] != stills[1] && gif_frames(&picture("gif")) == stills);
    }
    server.get("/games/1/picture?viewport=3,0,2,1").blames(&["viewport"]);
}

#[test]
fn no_picture_depends_on_a_mine_that_the_player_has_not_seen() {
    let server = Server::start();
    for (id, last_row) in [(1, "*...."), (2, "....*")] {
        server.post("/boards", &owned(json!({"layout": ["*....", ".....", ".....", last_row]}))).ok();
        server.post("/games", &json!({"board_id": id})).ok();
        assert_eq!(play(&server, id, &[("open", 1, 0), ("flag", 0, 3), ("open", 0, 0)])["status"], "lost");
    }
    for format in ["png", "svg", "gif"] {
        let [first, second] =
            [1, 2].map(|game| server.get(&format!("/games/{game}/picture?format={format}")).ok().bytes);
        assert!(first == second, "{format}");
    }
    let svg = server.get("/games/1/picture?format=svg").text();
    assert_eq!(["#covered", "#flag", "#exploded", "#mine"].map(|shape| svg.matches(shape).count()), [17, 1, 1, 0]);
}

#[test]
fn a_replay_with_too_many_moves_has_several_to_a_frame_and_ends_as_the_game_does() {
    for limit in [("PARLOR_MAX_FRAMES", "10"), ("PARLOR_MAX_WORK", "30000000")] {
        let server = Server::with(&[limit]);
        server.post("/games", &json!({"width": 40, "height": 40, "mines": 600})).ok();
        let flags = (0..4000).map(|index| ("flag", index % 20, index / 20 % 20));
        play(&server, 1, &[("open", 39, 39)].into_iter().chain(flags).collect::<Vec<_>>());
        resign(&server, 1).ok();
        let frames = gif_frames(&server.get("/games/1/picture?format=gif").ok().bytes);
        assert!((3..2000).contains(&frames.len()), "{limit:?}: {}", frames.len());
        assert!(frames.last() == Some(&png_pixels(&server.get("/games/1/picture").ok().bytes)));
    }
}
