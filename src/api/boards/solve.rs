//! Solving a position.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::solution::{self, SolvedPosition};
use super::source::MOST_MINES;
use crate::api::drawing::Drawing;
use crate::api::error::{ApiError, FieldError};
use crate::api::extract::{Fields, Jobs, JsonOrFile};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::{Binary, Pair, PositionRows};
use crate::api::values::{Flag, Whole};
use crate::engines::budget::Budget;
use crate::engines::mines::formats::position::{self, DrawnPosition};
use crate::engines::mines::minefield::{MAX_SIDE, Size};
use crate::engines::mines::phrases::counted;
use crate::engines::mines::play::GameStatus;
use crate::engines::mines::position::Position;
use crate::engines::mines::solver::{Solution, SolveError};

/// What a response of `play` has beside its position.
const LEFTOVERS: [&str; 4] = ["status", "flags", "moves_played", "wrong_flags"];

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct SolveRequest<'a> {
    /// It is required, unless a file is the body.
    #[serde(borrow)]
    #[schema(value_type = Option<PositionRows>)]
    #[param(ignore, value_type = String)]
    position: Option<&'a RawValue>,
    /// The board's total. Without it only the numbers are weighed.
    #[garde(range(max = MOST_MINES))]
    #[schema(value_type = Option<u32>, maximum = 1000000)]
    mines: Option<Whole>,
    /// If true, the response has a `hint`.
    #[schema(value_type = Option<bool>)]
    hint: Option<Flag>,
    /// If it is given, it must be the position's.
    #[garde(range(min = 1, max = MAX_SIDE.into()))]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    width: Option<Whole>,
    /// If it is given, it must be the position's.
    #[garde(range(min = 1, max = MAX_SIDE.into()))]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    height: Option<Whole>,
    /// Not used. It lets a response of `play` be sent as it is.
    #[schema(value_type = Option<GameStatus>)]
    #[param(ignore, value_type = String)]
    status: Option<&'a RawValue>,
    /// Not used, like `status`.
    #[schema(value_type = Option<u64>)]
    #[param(ignore, value_type = String)]
    flags: Option<&'a RawValue>,
    /// Not used, like `status`.
    #[schema(value_type = Option<u64>)]
    #[param(ignore, value_type = String)]
    moves_played: Option<&'a RawValue>,
    /// Not used, like `status`.
    #[schema(value_type = Option<Vec<Pair>>)]
    #[param(ignore, value_type = String)]
    wrong_flags: Option<&'a RawValue>,
}

/// Solve a position
///
/// It knows only what a player sees. Certain cells and probabilities are exact, and never estimated, so a position that
/// is too tangled is refused. A response of `play` is a valid request. A file may be the whole body.
#[utoipa::path(
    tag = "Boards",
    params(SolveRequest),
    request_body(content(
        (SolveRequest = "application/json", examples(
            ("a hint" = (value = json!({"position": ["?????", "?????", "11211"], "mines": 3, "hint": true}))),
            ("a guess" = (value = json!({"position": ["1???", "????", "????"], "mines": 4, "hint": true}))),
        )),
        (String = "text/plain", examples(("a file with its size and mines" = (value = json!("3x3x1\n01H\n01H\n011\n"))))),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses((status = OK, description = "What follows from the position", body = SolvedPosition)),
)]
#[post("/boards/solve", wrap = "from_fn(access::key)")]
pub async fn solve_position(jobs: Jobs, body: JsonOrFile) -> Result<impl Responder, ApiError> {
    jobs.run("solve a position with more cells open, or a smaller one", move |budget| solve(&body, budget)).await
}

struct Puzzle {
    position: Position,
    mines: Option<usize>,
    wants_hint: bool,
    /// What to blame if the count of mines fits no layout.
    mines_field: FieldError,
}

fn solve(body: &JsonOrFile, budget: &mut Budget) -> Result<Content, ApiError> {
    let puzzle = body
        .unpack(budget)?
        .never_suggesting(&LEFTOVERS)
        .read_with_query(|request, fields| read_puzzle(request, fields, budget))?;
    let solution = Solution::of(&puzzle.position, puzzle.mines, budget).map_err(|error| refuse(error, &puzzle))?;
    solution::write(&solution, &puzzle.position, puzzle.wants_hint, budget)
}

fn read_puzzle(given: SolveRequest, fields: &mut Fields, budget: &mut Budget) -> Result<Puzzle, ApiError> {
    if fields.file.is_none() && given.position.is_none() {
        fields.add("position", "is required");
    }
    let drawing = Drawing::find("position", given.position, fields);
    let drawing = fields.require(drawing)?;
    let DrawnPosition { position, mines, needs_line_breaks } =
        position::read(&drawing.text, budget).map_err(|error| drawing.refuse(error, fields))?;
    if needs_line_breaks {
        drawing.require_line_breaks(fields);
    }
    let Size { width, height } = position.size();
    for (name, given, side) in [("width", given.width, width), ("height", given.height, height)] {
        if given.is_some_and(|given| given.get() != u64::from(side)) {
            fields.add(name, format_args!("contradicts position, which is {width}x{height}"));
        }
    }
    let given_mines = given.mines.map(|mines| mines.get() as usize);
    if let Some(stated) = mines.filter(|&stated| given_mines.is_some_and(|given| given != stated)) {
        fields.add("mines", format_args!("contradicts the first line of position, which gives {stated}"));
    }
    let mines_field = fields.error(if given_mines.is_some() { "mines" } else { "position" }, "").sentence();
    Ok(Puzzle { position, mines: given_mines.or(mines), wants_hint: Flag::is_set(given.hint), mines_field })
}

fn refuse(error: SolveError, puzzle: &Puzzle) -> ApiError {
    match error {
        SolveError::Clash(_) => FieldError::in_body("/position".into(), error).sentence().into(),
        SolveError::WrongTotal { least, most } => {
            let total = puzzle.mines.unwrap_or_default();
            let room = if least == most { format!("just {least}") } else { format!("{least} to {most}") };
            let gaps = if (least..=most).contains(&total) { ", but not every count between" } else { "" };
            let detail =
                format!("no layout fits a count of {}; the position holds {room}{gaps}", counted(total, "mine"));
            puzzle.mines_field.with_detail(detail).into()
        }
        _ => error.into(),
    }
}
