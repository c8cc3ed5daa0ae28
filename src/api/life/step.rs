//! Running a pattern, and responding in JSON.

use actix_web::{Responder, post};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::formats::GridFormat;
use super::frames::{self, Frame};
use super::grid::{self, WrittenGrid};
use super::start::{ResponseFields, Start, StartFields};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, Request};
use crate::api::json::Stream;
use crate::api::response::Content;
use crate::api::schemas::{Binary, MAX_INTEGER, Pair};
use crate::engines::budget::Budget;
use crate::engines::life::area::Point;
use crate::engines::life::edges::Model;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::setup::DefaultModel;

const ADVICE: &str = "lower generations, send a smaller pattern, or for a history raise every or ask for format rle";

#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct StepRequest {
    #[serde(rename = "...start")]
    #[garde(dive)]
    #[param(ignore)]
    start: StartFields,
    /// How many generations to run. The default is 1, and 0 only converts.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(maximum = 9007199254740991u64)]
    generations: Option<u64>,
    /// The format of the response's grid. The default is that of the request, but `matrix` for `live_cells` and `rle`
    /// for a format that is only read.
    format: Option<GridFormat>,
    /// If true, the response has `frames`: generation 0, each `every`-th after it, and the last.
    history: Option<bool>,
    /// Only with `history`. The default is 1.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(minimum = 1, maximum = 9007199254740991u64)]
    every: Option<u64>,
    #[serde(rename = "...leftovers")]
    #[param(ignore)]
    _leftovers: ResponseFields,
}

/// Sent back as a request, it continues the run.
#[derive(Serialize, ToSchema)]
struct StepResult {
    /// It is present when `history` is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Frame>>, nullable = false)]
    frames: Option<Stream<'static, Frame>>,
    grid: WrittenGrid,
    format: GridFormat,
    model: Model,
    /// In the form `B3/S23`.
    rule: String,
    generations: u64,
    /// On the plane, the width of the live cells' bounding box, or 0 when there are none.
    width: u64,
    height: u64,
    /// On the plane only: where the grid's top left is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Pair>, nullable = false)]
    origin: Option<Point>,
    population: u64,
}

/// Run a pattern
///
/// Send JSON, or a picture or pattern file as the whole body, plain or gzipped. The query string overrides the body,
/// and the body overrides the file.
#[utoipa::path(
    tag = "Life",
    params(StartFields, StepRequest),
    request_body(content(
        (StepRequest = "application/json", examples(
            ("blinker in a box" = (value = json!({"grid": [[0, 1, 0], [0, 1, 0], [0, 1, 0]], "model": "box"}))),
            ("glider after a trillion generations" = (value = json!({
                "grid": [".#.", "..#", "###"], "model": "plane", "generations": 1_000_000_000_000u64,
            }))),
            ("history on a torus" = (value = json!({
                "live_cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]], "width": 6, "height": 6,
                "generations": 4, "history": true, "format": "rows",
            }))),
        )),
        (String = "text/plain", examples(("RLE file" = (value = json!("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"))))),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses(
        (status = OK, description = "The last generation", body = StepResult, headers(
            ("X-Pattern-Names" = String, description = "Which of `model` and `rule` the pattern says for itself, if any"),
        )),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::UnsupportedRule])),
    ),
    extensions(("x-read-only" = json!(true))),
)]
#[post("/life/step")]
pub async fn step_life(jobs: Jobs, request: Request<StepRequest>) -> Result<impl Responder, ApiError> {
    jobs.run(ADVICE, move |budget| step(&request, budget)).await
}

fn step(request: &Request<StepRequest>, budget: &mut Budget) -> Result<Content, ApiError> {
    let limits = request.limits;
    let (Start { mut universe, named, .. }, format, schedule, has_history) =
        request.read(budget, |given, fields, budget| {
            let has_history = given.history == Some(true);
            if !has_history {
                fields.forbid("every", "needs \"history\": true");
            }
            let start = given.start.build(DefaultModel::Torus, limits.dense(), fields, budget)?;
            let format = given.format.unwrap_or(start.format);
            start.check_format(format, fields)?;
            let schedule = Schedule { generations: given.generations.unwrap_or(1), every: given.every.unwrap_or(1) };
            Ok((start, format, schedule, has_history))
        })?;

    let (frames, _frames_memory) = if has_history {
        Some(frames::record(&mut universe, schedule, format, &limits, budget)?).unzip()
    } else {
        grid::estimate(format, &universe, 1, budget)?;
        universe.advance(schedule.generations, budget)?;
        (None, None)
    };
    let (grid, extent) = WrittenGrid::of(&mut universe, format, limits.dense(), budget)?;
    let result = StepResult {
        frames: frames.map(Stream::new),
        grid,
        format,
        model: universe.model(),
        rule: universe.rule.to_string(),
        generations: schedule.generations,
        width: extent.area.width,
        height: extent.area.height,
        origin: frames::origin(&universe, extent),
        population: extent.population,
    };
    // The engine makes room for the response.
    drop(universe);
    let content = Content::json(&result, budget)?;
    Ok(if named.is_empty() { content } else { content.with_header("x-pattern-names", named.join(",")) })
}
