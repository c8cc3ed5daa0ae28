//! Solving a position.

use actix_web::http::StatusCode;
use serde_json::json;

use super::explanation::{HintStep, worded_steps};
use super::source::{MOST_MINES, SIDE};
use crate::api::answer::Answer;
use crate::api::input::kinds::{Boolean, Whole, named};
use crate::api::input::{BodyKind, Deferred, Input, Request, RequestFields, ignored, optional, request};
use crate::api::json::{IfPresent, JsonWriter, ListWriter, answer};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Detail, Fault, Problem};
use crate::api::route::Route;
use crate::api::routes::drawing::Drawing;
use crate::api::schema::{self, AnySchema, Schemas};
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::formats::position::{self, DrawnPosition};
use crate::games::mines::minefield::{Cell, Size};
use crate::games::mines::phrases as wording;
use crate::games::mines::play::GameStatus;
use crate::games::mines::position::Position;
use crate::games::mines::solver::{Advice, Solution, SolveError};

const ADVICE: &str = "solve a position with more cells open, or a smaller one";

pub fn route() -> Route {
    let description = "Knows only what a player sees. Certain cells and probabilities are exact, never estimated: \
        a position that is too tangled is refused. An answer of `play` is a valid request. A file may be the whole body.";
    let doc = OperationDoc::new(Tag::Boards, "solve_position", "Solve a position", description)
        .body::<SolveRequest>(BodyKind::JsonOrFile)
        .example("a hint", json!({"position": ["?????", "?????", "11211"], "mines": 3, "hint": true}))
        .example("a guess", json!({"position": ["1???", "????", "????"], "mines": 4, "hint": true}))
        .file_example("a file with its size and mines", "3x3x1\n01H\n01H\n011\n")
        .json_answer::<SolvedPosition>(StatusCode::OK, "What follows from the position");
    Route::job("/boards/solve", solve_position).advice(ADVICE).documented(doc)
}

fn rows_schema(schemas: &mut Schemas) -> AnySchema {
    let description = "Equally long rows, as an array or as one text. A digit is open. `?`, `H`, `#` and `F` are \
        covered: a flag is never believed. `.` is covered, unless there is a `?`, `H` or `#`: then it is an open zero. \
        A first line such as `30x16x99` gives the size and `mines`.";
    let options = [schema::array_of(schema::text()).into(), schema::text().into()];
    schemas.named("PositionRows", |_| schema::described(schema::one_of(options), description))
}

request! {
    struct SolveRequest<'a> {
        /// Required, unless a file is the body.
        position: Option<Deferred<'a>> = optional(rows_schema).deferred(),
        /// The board's total. Without it only the numbers are weighed.
        mines: Option<usize> = optional(Whole(0..=MOST_MINES)).or_in_query(),
        /// Adds `hint` to the answer.
        hint: bool = optional(Boolean).or_in_query().default(false),
        /// If given, it must be the position's.
        width: Option<u16> = optional(SIDE),
        /// If given, it must be the position's.
        height: Option<u16> = optional(SIDE),
    }
    unused {
        status = ignored(named::<GameStatus>()),
        flags = ignored(Whole(0..=i64::MAX)),
        moves_played = ignored(Whole(0..=i64::MAX)),
    }
}

answer! {
    struct SolvedPosition {
        /// Every covered cell that is safe in all the layouts that fit, by row and then column.
        safe_cells: ListWriter<Cell>,
        /// Every one that is a mine in them all.
        mine_cells: ListWriter<Cell>,
        /// `[y][x]`: the share of those layouts with a mine there, to within 1e-9. Null without `mines`.
        probabilities: Option<ListWriter<Vec<f64>>>,
        /// Null when no cell can or need be opened, or when none is safe and `mines` is not known.
        hint: IfPresent<Option<Hint>>,
    }
}

answer! {
    struct Hint {
        /// The cell to open next.
        cell: Cell,
        /// If false, no cell is safe, and this is the best guess at winning: not always the least risky.
        certain: bool,
        /// In order; the last shows that `cell` is safe. Empty for a guess.
        steps: ListWriter<HintStep>,
    }
}

struct Puzzle {
    position: Position,
    mines: Option<usize>,
    wants_hint: bool,
    /// What to blame if the count of mines fits no layout, and if the numbers clash.
    mines_fault: Fault,
    position_fault: Fault,
}

fn parse(fields: &mut RequestFields, budget: &mut Budget) -> Result<Option<Puzzle>, Problem> {
    let request = SolveRequest::read(fields);
    let stated = match (fields.file, request.position) {
        (Some(file), _) => Drawing::of_file(file, "position", fields),
        (None, Some(rows)) => Drawing::of_field(rows, fields),
        (None, None) => fields.record("position", Err("is required".into())),
    };
    let Some(drawing) = stated else { return Ok(None) };
    let DrawnPosition { position, mines, needs_line_breaks } =
        position::read(&drawing.text, budget).map_err(|error| drawing.refuse(error, fields))?;
    if needs_line_breaks {
        drawing.require_line_breaks(fields);
    }
    let Size { width, height } = position.size();
    for (name, given, side) in [("width", request.width, width), ("height", request.height, height)] {
        if given.is_some_and(|given| given != side) {
            fields.fault(name, format!("contradicts position, which is {width}x{height}"));
        }
    }
    if let Some(stated) = mines.filter(|&stated| request.mines.is_some_and(|given| given != stated)) {
        fields.fault("mines", format!("contradicts the first line of position, which gives {stated}"));
    }
    Ok(Some(Puzzle {
        position,
        mines: request.mines.or(mines),
        wants_hint: request.hint,
        mines_fault: fields.locate(if request.mines.is_some() { "mines" } else { "position" }, ""),
        position_fault: fields.locate("position", ""),
    }))
}

fn solve_position(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let puzzle = input.parse(budget, |fields, _, budget| parse(fields, budget))?;
    let solution = Solution::of(&puzzle.position, puzzle.mines, budget).map_err(|error| refusal(error, &puzzle))?;
    let safe_cells = ListWriter::of(solution.safe_cells(), budget)?;
    let mine_cells = ListWriter::of(solution.mine_cells(), budget)?;
    let probabilities = solution.probabilities().map(|all| in_rows(all, puzzle.position.size(), budget)).transpose()?;
    // Last, because a guess may take all the work that is left.
    let hint =
        puzzle.wants_hint.then(|| hint(&solution, &puzzle.position, budget)).transpose().map_err(hint_refusal)?;
    Ok(Answer::json(SolvedPosition { safe_cells, mine_cells, probabilities, hint: IfPresent(hint) }))
}

fn in_rows(
    mut values: impl Iterator<Item = f64>,
    size: Size,
    budget: &mut Budget,
) -> Result<ListWriter<Vec<f64>>, BudgetError> {
    let mut rows = ListWriter::default();
    for _ in 0..size.height {
        let row = values.by_ref().take(size.width.into());
        rows.push_with(|json: &mut JsonWriter| json.array(|json| row.for_each(|value| json.float(value))), budget)?;
    }
    Ok(rows)
}

fn hint(solution: &Solution, position: &Position, budget: &mut Budget) -> Result<Option<Hint>, SolveError> {
    Ok(match solution.advice(budget)? {
        Some(Advice::Safe { cell, steps }) => {
            Some(Hint { cell, certain: true, steps: worded_steps(steps, position, budget)? })
        }
        Some(Advice::Guess(cell)) => Some(Hint { cell, certain: false, steps: ListWriter::default() }),
        None => None,
    })
}

fn refusal(error: SolveError, puzzle: &Puzzle) -> Problem {
    let blame = |fault: &Fault, sentence: String| Fault { detail: Detail::Sentence(sentence), ..fault.clone() }.into();
    match error {
        SolveError::Clash(cells) => {
            let numbers = if cells.len() == 1 { "number" } else { "numbers" };
            blame(
                &puzzle.position_fault,
                format!("no layout of mines fits the {numbers} at {}", wording::cells(&cells)),
            )
        }
        SolveError::WrongTotal { least, most } => {
            let total = puzzle.mines.unwrap_or_default();
            let room = if least == most { format!("just {least}") } else { format!("{least} to {most}") };
            let gaps = if (least..=most).contains(&total) { ", but not every count between" } else { "" };
            let mines = wording::counted(total, "mine");
            blame(&puzzle.mines_fault, format!("no layout fits a count of {mines}; the position holds {room}{gaps}"))
        }
        SolveError::TooTangled => {
            Problem::new(Code::WorkLimitExceeded, format!("this position is too tangled to solve exactly; {ADVICE}"))
        }
        SolveError::Budget(error) => error.into(),
    }
}

fn hint_refusal(error: SolveError) -> Problem {
    match error {
        SolveError::Budget(error @ BudgetError::Interrupted) => error.into(),
        SolveError::Budget(_) | SolveError::TooTangled => {
            Problem::new(Code::WorkLimitExceeded, "the steps of a hint cost more than one request may have; drop hint")
        }
        SolveError::Clash(_) | SolveError::WrongTotal { .. } => Problem::internal("a solved position fits no layout"),
    }
}
