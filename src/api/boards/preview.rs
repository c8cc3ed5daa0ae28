//! Making a board only to see it.

use actix_web::{Responder, post};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::{BoardFacts, BoardMines};
use super::owner::{Email, Name};
use super::source::SizeFields;
use super::spec::{ADVICE, GeneratedBoard, SpecFields};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, Request};
use crate::api::response::Content;
use crate::api::schemas::Binary;
use crate::engines::budget::Budget;

/// The mines come from one source, as when a board is created.
#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "the name and the email are only checked")]
struct PreviewRequest {
    #[serde(rename = "...board")]
    #[garde(dive)]
    #[param(ignore)]
    board: SpecFields,
    /// It is checked as when a board is created, and not used.
    #[schema(value_type = Option<String>, min_length = 1, max_length = 160)]
    #[param(value_type = Option<String>)]
    name: Option<Name>,
    /// It is checked as when a board is created, and not used.
    #[schema(value_type = Option<String>, format = Email, max_length = 254)]
    #[param(value_type = Option<String>)]
    email: Option<Email>,
}

/// A board that is not stored.
#[derive(Serialize, ToSchema)]
struct BoardPreview<'a> {
    #[serde(flatten)]
    facts: BoardFacts,
    #[serde(flatten)]
    mines: BoardMines<'a>,
}

/// Preview a board
///
/// Makes a board as creating one does, and stores nothing.
#[utoipa::path(
    tag = "Boards",
    params(SizeFields, SpecFields, PreviewRequest),
    request_body(content(
        (PreviewRequest = "application/json", examples(
            ("no guessing" = (value = json!({"preset": "beginner", "no_guess": true, "start": [0, 0]}))),
            ("drawn design" = (value = json!({"layout": ["*...", "....", "...*"]}))),
            ("a chosen difficulty" = (value = json!({"preset": "intermediate", "difficulty": "hard"}))),
        )),
        (String = "text/plain", examples(("a drawing" = (value = json!("*...\n....\n...*\n"))))),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses(
        (status = OK, description = "The board", body = BoardPreview),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::NoGuessUnreachable])),
    ),
    extensions(("x-read-only" = json!(true))),
)]
#[post("/boards/preview")]
pub async fn preview_board(jobs: Jobs, request: Request<PreviewRequest>) -> Result<impl Responder, ApiError> {
    jobs.run(ADVICE, move |budget| preview(&request, budget)).await
}

fn preview(request: &Request<PreviewRequest>, budget: &mut Budget) -> Result<Content, ApiError> {
    let spec = request.read(budget, |given, fields, budget| given.board.into_spec(fields, budget))?;
    let GeneratedBoard { facts, field, layout } = GeneratedBoard::of(&spec, &request.seed_or_random(None), budget)?;
    Content::json(&BoardPreview { facts: (&facts).into(), mines: BoardMines::new(&facts, &field, &layout) }, budget)
}
