//! Making a board only to see it.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::board::{BoardFacts, BoardMines, BoardStats};
use super::owner;
use super::source::{DesignFields, MOST_MINES, SizeFields};
use super::spec::{self, ADVICE, GeneratedBoard, SpecFields};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonOrFile, List};
use crate::api::middleware::access;
use crate::api::names::board_name;
use crate::api::response::Content;
use crate::api::schemas::{Binary, DrawnBoard, Pair};
use crate::api::seed::{SeedValue, random_seed};
use crate::api::values::{Choice, Flag, Numbers, Whole};
use crate::engines::budget::Budget;
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::minefield::MAX_SIDE;
use crate::engines::mines::spec::{BoardSpec, Preset};
use crate::engines::seed::Seed;

/// The mines come from one source, as when a board is created.
#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct PreviewRequest<'a> {
    /// In cells.
    #[garde(range(min = 1, max = MAX_SIDE.into()))]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    width: Option<Whole>,
    /// In cells.
    #[garde(range(min = 1, max = MAX_SIDE.into()))]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    height: Option<Whole>,
    /// For a random board, from 1 to one fewer than the cells.
    #[garde(range(max = MOST_MINES))]
    #[schema(value_type = Option<u32>, maximum = 1000000)]
    mines: Option<Whole>,
    #[garde(dive)]
    #[schema(value_type = Option<Preset>)]
    preset: Option<Choice<Preset>>,
    /// Your own design: any number of mines, and no cell twice.
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<Pair>>)]
    #[param(ignore, value_type = String)]
    mine_positions: Option<List<'a>>,
    /// Your own design, drawn.
    #[schema(value_type = Option<DrawnBoard>)]
    #[param(ignore, value_type = String)]
    layout: Option<&'a RawValue>,
    /// For a random board. The same size, mines, `start` and seed give the same board in every release, or with
    /// `no_guess` within one release. If it is left out, one is drawn. Beside a design it must give that design.
    #[garde(dive)]
    seed: Option<SeedValue>,
    /// The first click. A random board keeps it and its neighbours free, and in a design it must be safe.
    #[schema(value_type = Option<Pair>)]
    #[param(value_type = Option<String>)]
    start: Option<Numbers<2>>,
    /// If true, deduction alone clears the board from `start`, which is by default the middle. On a design it is a check.
    #[schema(value_type = Option<bool>)]
    no_guess: Option<Flag>,
    /// Asks for a `no_guess` board of just this grade. On a design it is a check.
    #[garde(dive)]
    #[schema(value_type = Option<Difficulty>)]
    difficulty: Option<Choice<Difficulty>>,
    /// Not used. It lets a preview be sent back to be stored.
    #[schema(value_type = Option<BoardStats>)]
    #[param(ignore, value_type = String)]
    stats: Option<&'a RawValue>,
    /// Only null, which lets a preview be sent back to be stored. `PATCH` closes a board.
    #[garde(custom(spec::is_left_out))]
    #[schema(value_type = Option<String>, format = DateTime)]
    #[param(ignore, value_type = String)]
    closed_at: Option<&'a RawValue>,
    /// It is checked as when a board is created, and not used.
    #[schema(min_length = 1, max_length = 160)]
    name: Option<String>,
    /// It is checked as when a board is created, and not used.
    #[schema(format = Email, max_length = 254)]
    email: Option<String>,
}

/// A board that is not stored.
#[derive(Serialize, ToSchema)]
struct BoardPreview<'a> {
    /// Always null, as on a new board.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    closed_at: (),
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
    params(PreviewRequest),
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
)]
#[post("/boards/preview", wrap = "from_fn(access::key)")]
pub async fn preview_board(jobs: Jobs, body: JsonOrFile) -> Result<impl Responder, ApiError> {
    let drawn_seed = random_seed();
    jobs.run(ADVICE, move |budget| preview(&body, &drawn_seed, budget)).await
}

fn check(request: PreviewRequest, fields: &mut Fields, budget: &mut Budget) -> Result<BoardSpec, ApiError> {
    board_name(request.name.as_deref(), fields);
    owner::email(request.email.as_deref(), fields);
    let PreviewRequest {
        width, height, mines, preset, mine_positions, layout, seed, start, no_guess, difficulty, ..
    } = request;
    let size = SizeFields { width, height, mines, preset };
    let design = DesignFields { mine_positions, layout };
    let is_a_preview = request.stats.is_some();
    SpecFields { size, design, seed, start, no_guess, difficulty, is_a_preview }.into_spec(fields, budget)
}

fn preview(body: &JsonOrFile, drawn_seed: &Seed, budget: &mut Budget) -> Result<Content, ApiError> {
    let spec = spec::unpack(body, budget)?.read_with_query(|request, fields| check(request, fields, budget))?;
    let GeneratedBoard { facts, field, layout } = GeneratedBoard::of(&spec, drawn_seed, budget)?;
    Content::json(
        &BoardPreview { closed_at: (), facts: (&facts).into(), mines: BoardMines::new(&facts, &field, &layout) },
        budget,
    )
}
