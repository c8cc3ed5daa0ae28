//! The API, through real HTTP. Each test starts the binary on a database of its own.

#![expect(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "test helpers fail by panicking")]

mod access;
mod admission;
mod board_changes;
mod board_designs;
mod board_files;
mod board_grades;
mod board_lists;
mod board_play;
mod board_solving;
mod boards;
mod drawn_grids;
mod durability;
mod games;
mod harness;
mod idempotency;
mod life_analysis;
mod life_files;
mod life_search;
mod life_states;
mod life_step;
mod moving;
mod openapi;
mod outages;
mod pictures;
mod process;
mod requests;
mod shells;
#[cfg(unix)]
mod sqlite_files;
mod stock_parts;

use serde_json::{Value, json};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// `base` with the fields of `more` put over it.
fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

fn owned(board: Value) -> Value {
    with(json!({"name": "Test", "email": "ada@example.com"}), board)
}

fn beginner() -> Value {
    owned(json!({"preset": "beginner"}))
}

/// Checks the fields that `expected` has, and no others.
#[track_caller]
fn assert_has(response: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(response.get(name), Some(value), "{name} in {:.400}", response.to_string());
    }
}
