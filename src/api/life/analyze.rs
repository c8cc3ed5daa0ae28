//! Saying what a pattern is.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::formats::GridFormat;
use super::frames::Frame;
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
use crate::engines::life::analysis::apgcode;
use crate::engines::life::analysis::cycle::{self, FateKind};
use crate::engines::life::analysis::figures::{self, CycleFigures};
use crate::engines::life::analysis::names::name_of;
use crate::engines::life::area::{DenseLimit, Point};
use crate::engines::life::edges::Model;
use crate::engines::life::named_soup::Symmetry;
use crate::engines::life::setup::DefaultModel;
use crate::engines::life::universe::Universe;

const DEFAULT_GENERATIONS: u64 = 10_000;

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct AnalyzeRequest<'a> {
    /// The pattern. Give one of this, `live_cells` and `soup`.
    #[serde(borrow)]
    #[schema(value_type = Option<WrittenGrid>)]
    #[param(ignore, value_type = String)]
    grid: Option<&'a RawValue>,
    /// The live cells, on a grid of `width` by `height` or, without those, on the plane.
    #[schema(value_type = Option<Vec<Pair>>)]
    #[param(ignore, value_type = String)]
    live_cells: Option<List<'a>>,
    /// The default is the `plane`, unless a size or the rule's suffix is given.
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
    /// How long to wait for the pattern to recur: `settles_at + period` is at most this. The default is 10,000.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 9007199254740991u64)]
    max_generations: Option<Whole>,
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
    /// Not used, and allowed only in a response that is sent back.
    #[schema(value_type = Option<u64>)]
    #[param(ignore, value_type = String)]
    generations: Option<&'a RawValue>,
}

/// `period`, `displacement` and `settles_at` are null when the pattern is unsettled.
#[derive(Serialize, ToSchema)]
struct Analysis {
    kind: FateKind,
    /// The least number of generations after which the pattern recurs.
    #[schema(required)]
    period: Option<u64>,
    /// How far it moves in one period. Only a spaceship, on the plane, moves at all.
    #[schema(required, value_type = Option<Pair>)]
    displacement: Option<Point>,
    /// The first generation that recurs.
    #[schema(required)]
    settles_at: Option<u64>,
    /// The population at `settles_at`, or else at the last generation.
    population: u64,
    /// The code of the whole pattern. It is null on a torus or box, when the pattern is unsettled, under a rule that
    /// has more states or neighbours or lacks some symmetry of the square, and when the period is too long to go
    /// through within the limit on work.
    #[schema(required)]
    apgcode: Option<String>,
    /// About a hundred common objects of B3/S23 have one, in any rule where they go through the same phases.
    #[schema(required)]
    name: Option<&'static str>,
    /// It is null unless the pattern is a still life, oscillator or spaceship on the plane, and when the period is too long
    /// to go through within the limit on work.
    #[schema(required)]
    cycle: Option<CycleFigures>,
    model: Model,
    rule: String,
}

/// Say what a pattern is
///
/// Finds the first generation that recurs, exactly, with the least period. The pattern lies on the plane unless a
/// model, a size or a suffix says otherwise. A response of `/life/step` may be sent as it is. Where this says
/// `unsettled`, `/life/census` tells what the pattern leaves, or how it grows.
#[utoipa::path(
    tag = "Life",
    params(AnalyzeRequest),
    request_body(content(
        (AnalyzeRequest = "application/json", examples(
            ("glider" = (value = json!({"grid": [".#.", "..#", "###"]}))),
            ("glider on a torus" = (value = json!({"grid": [".#.", "..#", "###"], "width": 8, "height": 8}))),
        )),
        (String = "text/plain", examples(("diehard" = (value = json!("6bo$2o$bo3b3o!\n"))))),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses(
        (status = OK, description = "What the pattern becomes", body = Analysis),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::UnsupportedRule])),
    ),
)]
#[post("/life/analyze", wrap = "from_fn(access::key)")]
pub async fn analyze_life(jobs: Jobs, body: JsonOrFile) -> Result<impl Responder, ApiError> {
    jobs.run("lower max_generations, or send a smaller pattern", move |budget| analyze(&body, budget)).await
}

fn check(
    request: AnalyzeRequest,
    limit: DenseLimit,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<(Universe, u64), ApiError> {
    if request.population.is_none() {
        start::forbid_generations(request.generations, fields);
        start::forbid_format(request.format, fields);
    }
    let AnalyzeRequest { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry, .. } =
        request;
    let start = StartFields { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry };
    let universe = start.build(DefaultModel::Plane, limit, fields, budget)?.universe;
    Ok((universe, request.max_generations.map_or(DEFAULT_GENERATIONS, Whole::get)))
}

fn analyze(body: &JsonOrFile, budget: &mut Budget) -> Result<Content, ApiError> {
    let (mut universe, max_generations) = start::unpack(body, &start::LEFTOVERS_OF_A_RUN, budget)?
        .read_with_query(|request, fields| check(request, body.limits.dense(), fields, budget))?;
    let model = universe.model();
    let rule = universe.rule.clone();
    let fate = cycle::analyze(&mut universe, max_generations, budget)?;
    let apgcode = apgcode::of_whole(&mut universe, fate, budget)?;
    let analysis = Analysis {
        kind: fate.kind(),
        period: fate.cycle.map(|cycle| cycle.period),
        displacement: fate.cycle.map(|cycle| cycle.displacement),
        settles_at: fate.cycle.map(|cycle| cycle.settles_at),
        population: fate.population,
        name: apgcode.as_deref().zip(rule.two_state()).and_then(|(apgcode, rule)| name_of(apgcode, &rule)),
        apgcode,
        cycle: figures::of_whole(&mut universe, fate, budget)?,
        model,
        rule: rule.to_string(),
    };
    Content::small_json(&analysis)
}
