//! A run's populations, without its grids.

use actix_web::{Responder, post};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::frames;
use super::start::{self, ResponseFieldsWithFormat, StartFields};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, Request};
use crate::api::response::Content;
use crate::api::schemas::{Binary, MAX_INTEGER, Pair};
use crate::engines::budget::Budget;
use crate::engines::life::area::Point;
use crate::engines::life::edges::Model;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::setup::DefaultModel;
use crate::engines::life::universe::Extent;

const DEFAULT_GENERATIONS: u64 = 100;

/// Writing a frame's numbers.
const FRAME_COST: u64 = 200;

#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct PopulationRequest {
    #[serde(rename = "...start")]
    #[garde(dive)]
    #[param(ignore)]
    start: StartFields,
    /// How many generations to run. The default is 100.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(maximum = 9007199254740991u64)]
    generations: Option<u64>,
    /// The frames are generation 0, each `every`-th after it, and the last. The default is 1.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(minimum = 1, maximum = 9007199254740991u64)]
    every: Option<u64>,
    #[serde(rename = "...leftovers")]
    #[param(ignore)]
    _leftovers: ResponseFieldsWithFormat,
}

#[derive(Serialize, ToSchema)]
struct PopulationCurve {
    frames: Vec<PopulationFrame>,
    model: Model,
    rule: String,
}

/// With no live cells, `origin` is `[0, 0]` and the size is 0.
#[derive(Serialize, ToSchema)]
struct PopulationFrame {
    generation: u64,
    population: u64,
    /// The top left of the live cells' bounding box. On a torus or box it counts from the grid's top left.
    #[schema(value_type = Pair)]
    origin: Point,
    width: u64,
    height: u64,
}

/// Follow a pattern's population
///
/// Returns the frames that a `history` of `/life/step` would give, with the live cells' bounding box in place of each
/// grid. So a frame is as small for a huge pattern as for a tiny one.
#[utoipa::path(
    tag = "Life",
    params(StartFields, PopulationRequest),
    request_body(content(
        (PopulationRequest = "application/json", examples(
            ("R-pentomino" = (value = json!({"grid": [".##", "##.", ".#."], "model": "plane", "generations": 1200, "every": 100}))),
        )),
        (String = "text/plain", examples(("diehard" = (value = json!("6bo$2o$bo3b3o!\n"))))),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses(
        (status = OK, description = "The population at each frame", body = PopulationCurve),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::UnsupportedRule])),
    ),
    extensions(("x-read-only" = json!(true))),
)]
#[post("/life/population")]
pub async fn life_population(jobs: Jobs, request: Request<PopulationRequest>) -> Result<impl Responder, ApiError> {
    jobs.run("lower generations, raise every, or send a smaller pattern", move |budget| follow(&request, budget)).await
}

fn follow(request: &Request<PopulationRequest>, budget: &mut Budget) -> Result<Content, ApiError> {
    let (mut universe, schedule) = request.read(budget, |given, fields, budget| {
        start::forbid_format(fields);
        let start = given.start.build(DefaultModel::Torus, request.limits.dense(), fields, budget)?;
        let generations = given.generations.unwrap_or(DEFAULT_GENERATIONS);
        Ok((start.universe, Schedule { generations, every: given.every.unwrap_or(1) }))
    })?;
    frames::check_count(schedule, &request.limits)?;

    let _memory = budget.reserve(schedule.frames() * size_of::<PopulationFrame>() as u64)?;
    let mut frames = Vec::with_capacity(schedule.frames() as usize);
    schedule.play(&mut universe, budget, |generation, universe, budget| -> Result<(), ApiError> {
        budget.spend(FRAME_COST)?;
        let Extent { area, population } = universe.live_extent(budget)?;
        frames.push(PopulationFrame {
            generation,
            population,
            origin: area.origin(),
            width: area.width,
            height: area.height,
        });
        Ok(())
    })?;
    Content::json(&PopulationCurve { frames, model: universe.model(), rule: universe.rule.to_string() }, budget)
}
