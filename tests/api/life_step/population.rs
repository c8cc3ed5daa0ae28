//! A run's populations.

use serde_json::{Value, json};

use crate::harness::Server;
use crate::{GLIDER, with};

#[test]
fn each_frame_is_that_of_a_history_with_a_box_for_its_grid() {
    let server = Server::start();
    let soup =
        server.post("/life/random", &json!({"width": 130, "height": 9, "density": 0.15, "seed": "curve"})).json();
    for model in ["torus", "box", "plane"] {
        let run = json!({"grid": soup["grid"], "model": model, "generations": 25, "every": 4});
        let history = server.post("/life/step", &with(run.clone(), json!({"history": true}))).json();
        let outline = |frame: &Value| {
            let origin = frame.get("origin").cloned().unwrap_or(json!([0, 0]));
            let request = json!({"grid": frame["grid"], "model": "plane", "origin": origin, "generations": 0});
            let live = server.post("/life/step", &request).json();
            json!({
                "generation": frame["generation"], "population": frame["population"],
                "origin": live["origin"], "width": live["width"], "height": live["height"],
            })
        };
        let frames: Vec<Value> = history["frames"].as_array().unwrap().iter().map(outline).collect();
        let expected = json!({"frames": frames, "model": model, "rule": "B3/S23"});
        assert_eq!(server.post("/life/population", &run).json(), expected);
    }
}

#[test]
fn an_empty_frame_has_no_size_and_frames_are_limited() {
    let server = Server::start();
    let empty = json!({"generation": 100, "population": 0, "origin": [0, 0], "width": 0, "height": 0});
    for model in ["box", "plane"] {
        let curve = server.post("/life/population", &json!({"grid": ["..", ".#"], "model": model})).json();
        assert_eq!(curve["frames"][100], empty);
    }
    server
        .post_file("/life/population?generations=1000000", GLIDER)
        .mentions("every")
        .problem(422, "work_limit_exceeded");
    server.post("/life/population", &json!({"grid": GLIDER, "format": "rle"})).blames(&["/format"]);
}
