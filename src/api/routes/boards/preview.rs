//! Making a board only to see it.

use actix_web::http::StatusCode;
use serde_json::json;

use super::answer::{BoardFacts, BoardMines};
use super::owner::{Email, Name};
use super::spec::{ADVICE, GeneratedBoard, SpecFields};
use crate::api::answer::Answer;
use crate::api::input::{BodyKind, Input, Request, flattened, optional, request};
use crate::api::json::{Flattened, answer};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::games::budget::Budget;

pub fn route() -> Route {
    let description = "Makes a board as creating one does, and stores nothing.";
    let doc = OperationDoc::new(Tag::Boards, "preview_board", "Preview a board", description)
        .body::<PreviewRequest>(BodyKind::JsonOrFile)
        .example("no guessing", json!({"preset": "beginner", "no_guess": true, "start": [0, 0]}))
        .example("drawn design", json!({"layout": ["*...", "....", "...*"]}))
        .example("a chosen difficulty", json!({"preset": "intermediate", "difficulty": "hard"}))
        .file_example("a drawing", "*...\n....\n...*\n")
        .json_answer::<BoardPreview>(StatusCode::OK, "The board");
    Route::job("/boards/preview", preview_board).advice(ADVICE).may_fail([Code::NoGuessUnreachable]).documented(doc)
}

request! {
    /// The mines come from one source, as when a board is created.
    struct PreviewRequest<'a> {
        board: SpecFields<'a> = flattened(),
    }
    unused {
        /// Checked as when a board is created, and not used.
        name = optional(Name).or_in_query(),
        /// Checked as when a board is created, and not used.
        email = optional(Email).or_in_query(),
    }
}

answer! {
    /// A board that is not stored.
    struct BoardPreview {
        facts: Flattened<BoardFacts>,
        mines: Flattened<BoardMines>,
    }
}

fn preview_board(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let recipe = input.parse_with_files(crate::games::mines::formats::mbf::fits, budget, |fields, _, budget| {
        PreviewRequest::read(fields).board.into_recipe(fields, budget)
    })?;
    let GeneratedBoard { facts, mines, .. } = GeneratedBoard::of(&recipe, &input.drawn_seed(), budget)?;
    Ok(Answer::json(BoardPreview { facts: Flattened(facts.into()), mines: Flattened(mines) }))
}
