//! Running a pattern, and responding in JSON.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::formats::GridFormat;
use super::frames::{self, Frame};
use super::grid::{self, WrittenGrid};
use super::start::{self, GridSide, RuleText, SoupName, Start, StartFields};
use super::symmetry::SymmetryName;
use super::table::RuleTableText;
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonOrFile, List};
use crate::api::json::Stream;
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::{Binary, MAX_INTEGER, Pair};
use crate::api::seed::SeedValue;
use crate::api::values::{Choice, Flag, Numbers, Whole};
use crate::engines::budget::Budget;
use crate::engines::life::area::{DenseLimit, Point};
use crate::engines::life::edges::Model;
use crate::engines::life::named_soup::Symmetry;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::setup::DefaultModel;
use crate::render::life::palette;

const ADVICE: &str = "lower generations, send a smaller pattern, or for a history raise every or ask for format rle";

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct StepRequest<'a> {
    /// The pattern. Give one of this, `live_cells` and `soup`.
    #[serde(borrow)]
    #[schema(value_type = Option<WrittenGrid>)]
    #[param(ignore, value_type = String)]
    grid: Option<&'a RawValue>,
    /// The live cells, on a grid of `width` by `height` or, without those, on the plane.
    #[schema(value_type = Option<Vec<Pair>>)]
    #[param(ignore, value_type = String)]
    live_cells: Option<List<'a>>,
    /// The default is the rule's suffix, or else `torus`. With no size, pattern files and `live_cells` lie on the `plane`.
    #[garde(dive)]
    #[schema(value_type = Option<Model>)]
    model: Option<Choice<Model>>,
    #[schema(inline)]
    rule: Option<RuleText>,
    #[schema(inline)]
    rule_table: Option<RuleTableText>,
    #[schema(inline)]
    width: Option<GridSide>,
    #[schema(inline)]
    height: Option<GridSide>,
    /// On the plane, where the grid's top left is. The default is the file's position, or else `[0, 0]`.
    #[schema(value_type = Option<Pair>)]
    #[param(value_type = Option<String>)]
    origin: Option<Numbers<2>>,
    #[schema(inline)]
    soup: Option<SoupName>,
    #[schema(value_type = Option<Symmetry>)]
    #[param(value_type = Option<Symmetry>)]
    symmetry: Option<SymmetryName>,
    /// How many generations to run. The default is 1, and 0 only converts.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    generations: Option<Whole>,
    /// The format of the response's grid. The default is that of the request, but `matrix` for `live_cells` and `rle`
    /// for a format that is only read.
    #[garde(dive)]
    #[schema(value_type = Option<GridFormat>)]
    format: Option<Choice<GridFormat>>,
    /// If true, the response has `frames`: generation 0, each `every`-th after it, and the last.
    #[schema(value_type = Option<bool>)]
    history: Option<Flag>,
    /// Only with `history`. The default is 1.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 9007199254740991u64)]
    every: Option<Whole>,
    /// Not used. It marks the request as a response that is sent back.
    #[schema(value_type = Option<u64>)]
    #[param(ignore, value_type = String)]
    population: Option<&'a RawValue>,
    /// Not used. It lets a response of `/life/random` be sent back.
    #[schema(value_type = Option<SeedValue>)]
    #[param(ignore, value_type = String)]
    seed: Option<&'a RawValue>,
    /// Not used. It lets a response with a history be sent back.
    #[schema(value_type = Option<Vec<Frame>>)]
    #[param(ignore, value_type = String)]
    frames: Option<&'a RawValue>,
    /// Not used. It lets a response of `/life/step` be sent back.
    #[schema(value_type = Option<u64>)]
    #[param(ignore, value_type = String)]
    states: Option<&'a RawValue>,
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
    /// In its canonical spelling, such as `B3/S23`, or the name of its table.
    rule: String,
    /// How many states the rule has, from 2 to 256.
    states: u32,
    /// It is present when one was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rule_table: Option<String>,
    generations: u64,
    /// On the plane, the width of the live cells' bounding box, or 0 when there are none.
    width: u64,
    height: u64,
    /// On the plane only: where the grid's top left is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Pair>, nullable = false)]
    origin: Option<Point>,
    /// The cells that are not in state 0.
    population: u64,
}

/// Run a pattern
///
/// Send JSON, or a picture or pattern file as the whole body, plain or gzipped. The query string overrides the body,
/// and the body overrides the file.
#[utoipa::path(
    tag = "Life",
    params(StepRequest),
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
            ("a spaceship of Brian's Brain" = (value = json!({
                "grid": [[1, 1], [2, 2]], "rule": "/2/3", "model": "plane", "generations": 10,
            }))),
            ("a signal in WireWorld" = (value = json!({"grid": [[2, 1, 3, 3, 3]], "rule": "WireWorld", "model": "box"}))),
            ("a rule table" = (value = json!({
                "grid": [[0, 2, 1, 0, 0]],
                "rule_table": "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                    var a={0,1,2}\nvar b={a}\nvar c={a}\na,b,c,b\n",
            }))),
        )),
        (String = "text/plain", examples(("RLE file" = (value = json!("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"))))),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses(
        (status = OK, description = "The last generation", body = StepResult, headers(
            ("X-Pattern-Names" = String, description = "Which of `model` and `rule` the pattern says for itself, if any"),
            ("X-Palette" = String, description = "The colours in which pictures show the states, as `rrggbb` with commas"),
        )),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::UnsupportedRule])),
    ),
)]
#[post("/life/step", wrap = "from_fn(access::key)")]
pub async fn step_life(jobs: Jobs, body: JsonOrFile) -> Result<impl Responder, ApiError> {
    jobs.run(ADVICE, move |budget| step(&body, budget)).await
}

struct Run {
    start: Start,
    format: GridFormat,
    schedule: Schedule,
    has_history: bool,
}

fn check(request: StepRequest, limit: DenseLimit, fields: &mut Fields, budget: &mut Budget) -> Result<Run, ApiError> {
    let has_history = Flag::is_set(request.history);
    fields.forbid("every", request.every.is_some() && !has_history, "needs \"history\": true");
    let generations = request.generations.map_or(1, Whole::get);
    let schedule = Schedule { generations, every: request.every.map_or(1, Whole::get) };

    let StepRequest { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry, .. } = request;
    let start = StartFields { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry };
    let start = start.build(DefaultModel::Torus, limit, fields, budget)?;
    let format = request.format.and_then(Choice::get).unwrap_or(start.format);
    start.check_format(format, fields)?;
    Ok(Run { start, format, schedule, has_history })
}

fn step(body: &JsonOrFile, budget: &mut Budget) -> Result<Content, ApiError> {
    let limits = body.limits;
    let run = start::unpack(body, &start::LEFTOVERS, budget)?
        .read_with_query(|request, fields| check(request, limits.dense(), fields, budget))?;
    let Run { start: Start { mut universe, named, .. }, format, schedule, has_history } = run;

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
        states: universe.rule.states() as u32,
        rule_table: universe.rule.table().and_then(|table| table.text.clone()),
        generations: schedule.generations,
        width: extent.area.width,
        height: extent.area.height,
        origin: frames::origin(&universe, extent),
        population: extent.population,
    };
    let colours = palette::as_text(&palette::of(&universe.rule));
    // The engine makes room for the response.
    drop(universe);
    let content = Content::json(&result, budget)?.with_header("x-palette", colours);
    Ok(if named.is_empty() { content } else { content.with_header("x-pattern-names", named.join(",")) })
}
