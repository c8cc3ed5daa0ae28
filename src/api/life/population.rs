//! A run's populations, without its grids.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::formats::GridFormat;
use super::frames::{self, Frame};
use super::grid::WrittenGrid;
use super::start::{self, GridSide, RuleText, SoupName, StartFields};
use super::symmetry::SymmetryName;
use super::table::RuleTableText;
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonOrFile, List};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::{Binary, MAX_INTEGER, Pair};
use crate::api::seed::SeedValue;
use crate::api::values::{Choice, Numbers, Whole};
use crate::engines::budget::Budget;
use crate::engines::life::area::{DenseLimit, Point};
use crate::engines::life::edges::Model;
use crate::engines::life::named_soup::Symmetry;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::setup::DefaultModel;
use crate::engines::life::universe::{Extent, Universe};

const DEFAULT_GENERATIONS: u64 = 100;

const LEFTOVERS: [&str; 5] = ["population", "seed", "frames", "states", "format"];

/// Writing a frame's numbers.
const FRAME_COST: u64 = 200;

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct PopulationRequest<'a> {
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
    /// How many generations to run. The default is 100.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    generations: Option<Whole>,
    /// The frames are generation 0, each `every`-th after it, and the last. The default is 1.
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
    /// Not used, and allowed only in a response that is sent back.
    #[schema(value_type = Option<GridFormat>)]
    #[param(ignore, value_type = String)]
    format: Option<&'a RawValue>,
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
    params(PopulationRequest),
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
)]
#[post("/life/population", wrap = "from_fn(access::key)")]
pub async fn life_population(jobs: Jobs, body: JsonOrFile) -> Result<impl Responder, ApiError> {
    jobs.run("lower generations, raise every, or send a smaller pattern", move |budget| follow(&body, budget)).await
}

fn check(
    request: PopulationRequest,
    limit: DenseLimit,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<(Universe, Schedule), ApiError> {
    if request.population.is_none() {
        start::forbid_format(request.format, fields);
    }
    let generations = request.generations.map_or(DEFAULT_GENERATIONS, Whole::get);
    let schedule = Schedule { generations, every: request.every.map_or(1, Whole::get) };
    let PopulationRequest { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry, .. } =
        request;
    let start = StartFields { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry };
    Ok((start.build(DefaultModel::Torus, limit, fields, budget)?.universe, schedule))
}

fn follow(body: &JsonOrFile, budget: &mut Budget) -> Result<Content, ApiError> {
    let (mut universe, schedule) = start::unpack(body, &LEFTOVERS, budget)?
        .read_with_query(|request, fields| check(request, body.limits.dense(), fields, budget))?;
    frames::check_count(schedule, &body.limits)?;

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
