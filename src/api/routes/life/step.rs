//! Running a pattern, and answering in JSON.

use actix_web::http::StatusCode;
use serde_json::json;

use super::frames::{self, EVERY, Frame, GENERATIONS};
use super::grid::{Grid, GridFormat};
use super::start::StartFields;
use crate::api::answer::Answer;
use crate::api::input::kinds::{Boolean, named};
use crate::api::input::{BodyKind, Input, Request, RequestFields, flattened, optional, request};
use crate::api::json::{IfPresent, ListWriter, answer};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::area::Point;
use crate::games::life::edges::Model;
use crate::games::life::schedule::Schedule;
use crate::games::life::setup::DefaultModel;
use crate::games::life::universe::Universe;

pub fn route() -> Route {
    let description = "Send JSON, or a picture or pattern file as the whole body, plain or gzipped. The query string \
        overrides the body, and the body overrides the file.";
    let doc = OperationDoc::new(Tag::Life, "step_life", "Run a pattern", description)
        .body::<StepRequest>(BodyKind::JsonOrFile)
        .example("blinker in a box", json!({"grid": [[0, 1, 0], [0, 1, 0], [0, 1, 0]], "model": "box"}))
        .example(
            "glider after a trillion generations",
            json!({"grid": [".#.", "..#", "###"], "model": "plane", "generations": 1_000_000_000_000u64}),
        )
        .example(
            "history on a torus",
            json!({
                "live_cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]], "width": 6, "height": 6,
                "generations": 4, "history": true, "format": "rows",
            }),
        )
        .file_example("RLE file", "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n")
        .json_answer::<StepResult>(StatusCode::OK, "The last generation");
    Route::job("/life/step", step_life)
        .advice("lower generations, send a smaller pattern, or for a history raise every or ask for format rle")
        .may_fail([Code::UnsupportedRule])
        .documented(doc)
}

request! {
    struct StepRequest<'a> {
        start: StartFields<'a> = flattened(),
        /// How many generations to run. 0 only converts.
        generations: u64 = optional(GENERATIONS).or_in_query().default(1),
        /// Of the answer. By default that of the request; `matrix` for `live_cells`, and `rle` for
        /// a format that is only read.
        format: Option<GridFormat> = optional(named()).or_in_query(),
        /// Adds `frames`: generation 0, each `every`-th after it, and the last.
        history: bool = optional(Boolean).or_in_query().default(false),
        /// Only with `history`.
        every: u64 = optional(EVERY).or_in_query().default(1),
    }
}

answer! {
    /// Sent back as a request, it continues the run.
    struct StepResult {
        /// Present when `history` is true.
        frames: IfPresent<ListWriter<Frame>>,
        grid: Grid,
        format: GridFormat,
        model: Model,
        /// In the form `B3/S23`.
        rule: String,
        generations: u64,
        /// On the plane, of the live cells' bounding box; 0 when there are none.
        width: u64,
        height: u64,
        /// On the plane only: where the grid's top left is.
        origin: IfPresent<Point>,
        population: u64,
    }
}

struct ValidStep {
    universe: Universe,
    format: GridFormat,
    generations: u64,
    history: Option<Schedule>,
}

fn parse(fields: &mut RequestFields, limits: &Limits, budget: &mut Budget) -> Result<Option<ValidStep>, Problem> {
    let StepRequest { start, generations, format, history, every } = StepRequest::read(fields);
    if !history {
        fields.forbid("every", "needs \"history\": true");
    }
    let start = start.build(DefaultModel::Torus, fields, limits, budget)?;
    let format = format.unwrap_or(start.format);
    start.check_format(format, fields)?;
    let history = history.then_some(Schedule { generations, every });
    Ok(Some(ValidStep { universe: start.universe, format, generations, history }))
}

fn step_life(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let ValidStep { mut universe, format, generations, history } = input.parse(budget, parse)?;
    let frames = match history {
        Some(schedule) => Some(frames::record(&mut universe, schedule, format, &input.limits, budget)?),
        None => {
            format.estimate(&universe, 1, budget)?;
            universe.advance(generations, budget)?;
            None
        }
    };
    let (grid, extent) = Grid::of(&mut universe, format, input.limits.dense(), budget)?;
    Ok(Answer::json(StepResult {
        frames: IfPresent(frames),
        grid,
        format,
        model: universe.model(),
        rule: universe.rule.to_string(),
        generations,
        width: extent.area.width,
        height: extent.area.height,
        origin: frames::origin(&universe, extent),
        population: extent.population,
    }))
}
