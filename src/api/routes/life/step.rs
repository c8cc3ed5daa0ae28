//! Running a pattern, and answering in JSON.

use actix_web::{HttpRequest, HttpResponse, post, web};
use serde::Serialize;
use utoipa::ToSchema;

use super::start::Start;
use super::{Model, add_grid};
use crate::api::State;
use crate::api::answer::{Answer, JSON, add_fields};
use crate::api::input::{Content, RequestFields, Value};
use crate::api::openapi::schemas::{Binary, Grid, GridFormat, Pair};
use crate::api::problem::Problem;
use crate::api::routes::call::{Call, serve};
use crate::config::Limits;
use crate::games::MAX_INTEGER;
use crate::games::budget::Budget;
use crate::games::life::cells::Point;
use crate::games::life::formats::Format;
use crate::games::life::universe::{Extent, Schedule, Universe};
use crate::games::output::Output;
use crate::games::refusal::Refusal;

#[derive(ToSchema)]
struct StepRequest<'a> {
    #[serde(flatten)]
    start: Start<'a>,
    /// How many generations to run. 0 only converts.
    #[schema(required = false, default = 1, maximum = 9007199254740991u64)]
    generations: u64,
    /// Of the answer. By default that of the request; `matrix` for `live_cells`, `rle` for Life 1.05.
    #[schema(value_type = Option<GridFormat>)]
    format: Option<Format>,
    /// Adds `frames`: generation 0, each `every`-th after it, and the last.
    #[schema(required = false, default = false)]
    history: bool,
    /// Only with `history`. By default 1.
    #[schema(minimum = 1)]
    every: Option<u64>,
}

#[derive(Serialize, ToSchema)]
struct StepFacts {
    #[schema(value_type = GridFormat)]
    format: Format,
    model: Model,
    /// In the form `B3/S23`.
    rule: String,
    generations: u64,
    /// On the plane, of the live cells' bounding box; 0 when there are none.
    width: u64,
    height: u64,
    #[serde(flatten)]
    census: Census,
}

#[derive(Serialize, ToSchema)]
struct Census {
    /// On the plane only: where the grid's top left is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Pair>, nullable = false)]
    origin: Option<Point>,
    population: u64,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `add_frames` writes")]
struct Frame {
    generation: u64,
    grid: Grid,
    #[serde(flatten)]
    census: Census,
}

/// Sent back as a request, it continues the run.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `play` writes")]
struct StepResult {
    grid: Grid,
    #[serde(flatten)]
    facts: StepFacts,
    /// Present when `history` is true.
    #[schema(nullable = false)]
    frames: Option<Vec<Frame>>,
}

/// Run a pattern
///
/// Send JSON, or a picture or pattern file as the whole body, plain or gzipped. The query string
/// overrides the body, and the body overrides the file.
#[utoipa::path(
    tag = "Life",
    request_body(content(
        (StepRequest = "application/json", examples(
            ("blinker in a box" = (value = json!({"grid": [[0, 1, 0], [0, 1, 0], [0, 1, 0]], "model": "box"}))),
            ("glider after a trillion generations" = (value = json!({
                "grid": [".#.", "..#", "###"], "model": "plane", "generations": 1000000000000u64
            }))),
            ("history on a torus" = (value = json!({
                "live_cells": [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]], "width": 6, "height": 6,
                "generations": 4, "history": true, "format": "rows"
            }))),
        )),
        (String = "text/plain", examples(("RLE file" = (value = json!("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"))))),
        (Binary = "application/octet-stream"),
    )),
    responses((status = 200, description = "The last generation", body = StepResult)),
)]
#[post("/life/step")]
pub async fn step_life(
    request: HttpRequest,
    body: web::Payload,
    state: web::Data<State>,
) -> Result<HttpResponse, Problem> {
    let advice = "lower generations, send a smaller pattern, or for a history raise every or ask for format rle";
    serve(request, body, &state, Content::JsonOrFile, advice, play).await
}

fn play(call: &mut Call, budget: &mut Budget) -> Result<Answer, Problem> {
    let StepRequest { start, generations, format, history, every } = StepRequest::read(&mut call.fields);
    let (mut universe, own_format) = start.build(call, false, budget)?;
    let format = format.unwrap_or(own_format);
    universe.check_format(format).map_err(|refusal| call.fields.blame(refusal))?;
    let mut out = Output::default();
    out.text("{");
    if history {
        add_frames(&mut universe, schedule(generations, every, &call.limits)?, format, &call.limits, &mut out, budget)?;
    } else {
        universe.advance(generations, budget)?;
    }
    let extent = add_grid(&mut universe, format, &call.limits, &mut out, budget)?;
    let (model, rule, [width, height]) = (Model::of(&universe), universe.rule.to_string(), extent.area.size());
    add_fields(
        &StepFacts { format, model, rule, generations, width, height, census: Census::of(&universe, extent) },
        &mut out,
    )?;
    out.text("}");
    Ok(Answer::new(JSON, out))
}

impl<'a> StepRequest<'a> {
    fn read(fields: &mut RequestFields<'a>) -> Self {
        let start = Start::read(fields);
        let history = fields.scalar("history", Value::boolean).unwrap_or(false);
        let every = read_every(fields, history, "needs \"history\": true");
        let (generations, format) = (read_generations(fields).unwrap_or(1), fields.scalar("format", Value::choice));
        Self { start, generations, format, history, every }
    }
}

pub fn read_generations(fields: &mut RequestFields) -> Option<u64> {
    fields.scalar("generations", |generations| generations.whole(0..=MAX_INTEGER))
}

pub fn read_every(fields: &mut RequestFields, has_frames: bool, or_else: &str) -> Option<u64> {
    fields.scalar("every", |every| if has_frames { every.whole(1..=MAX_INTEGER) } else { Err(or_else.into()) })
}

pub fn schedule(generations: u64, every: Option<u64>, limits: &Limits) -> Result<Schedule, Refusal> {
    let schedule = Schedule { generations, every: every.unwrap_or(1) };
    let (frames, most) = (schedule.frames(), limits.frames);
    if frames > most {
        return Err(Refusal::TooMuch(format!(
            "{frames} frames are over the limit of {most}; lower generations, or raise every"
        )));
    }
    Ok(schedule)
}

fn add_frames(
    universe: &mut Universe,
    schedule: Schedule,
    format: Format,
    limits: &Limits,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), Problem> {
    let least_bytes = universe.bounds().map_or(0, |bounds| format.least_bytes(bounds.area()));
    out.expect(least_bytes.saturating_mul(schedule.frames() + 1), budget)?;
    out.text("\"frames\":[");
    schedule.play(universe, budget, |generation, universe, budget| {
        out.pay(200, budget)?;
        let extent =
            add_grid(universe, format, limits, out.text("{\"generation\":").number(generation).text(","), budget)?;
        add_fields(&Census::of(universe, extent), out).map(|()| _ = out.text("},"))
    })?;
    out.close_array().text(",");
    Ok(())
}

impl Census {
    fn of(universe: &Universe, extent: Extent) -> Self {
        Self { origin: universe.bounds().is_none().then(|| extent.area.origin()), population: extent.population }
    }
}
