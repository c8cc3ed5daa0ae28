//! Counting what a pattern leaves behind.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::emitter::Emitter;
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
use crate::engines::life::analysis::apgcode::ObjectKind;
use crate::engines::life::analysis::census::{self, RunLength, Tally};
use crate::engines::life::analysis::names::name_of;
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::area::DenseLimit;
use crate::engines::life::edges::Model;
use crate::engines::life::named_soup::Symmetry;
use crate::engines::life::rule::Rule;
use crate::engines::life::setup::DefaultModel;
use crate::engines::life::universe::Universe;

const ADVICE: &str = "lower max_generations or leave it out, or send a smaller pattern";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct CensusRequest<'a> {
    /// The pattern. Give one of this, `live_cells` and `soup`.
    #[serde(borrow)]
    #[schema(value_type = Option<WrittenGrid>)]
    #[param(ignore, value_type = String)]
    grid: Option<&'a RawValue>,
    /// The live cells, on a grid of `width` by `height` or, without those, on the plane.
    #[schema(value_type = Option<Vec<Pair>>)]
    #[param(ignore, value_type = String)]
    live_cells: Option<List<'a>>,
    /// A census runs on the `plane`.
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
    /// How long to wait for the pattern to settle. The default is 100,000, or fewer if the limit on work allows no more.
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

#[derive(Serialize, ToSchema)]
struct CensusResult {
    /// True is proven, which may take until well after `lifespan`. False proves nothing.
    settled: bool,
    /// The first generation from which the pattern is just its objects. It is null unless the pattern has settled.
    #[schema(required)]
    lifespan: Option<u64>,
    /// The population at `lifespan`, or else at the last generation.
    population: u64,
    /// By falling count and then by code, escaping ships included. It is empty unless the pattern has settled.
    objects: Vec<CensusObject>,
    /// It is null if the pattern has settled, or does not grow steadily.
    #[schema(required)]
    growth: Option<SteadyGrowth>,
    /// The guns, puffers and rakes that were found by watching several periods. It is empty if the pattern has settled.
    emitters: Vec<Emitter>,
    /// How far the run went.
    generations: u64,
    rule: String,
}

/// The objects that have one code.
#[derive(Serialize, ToSchema)]
struct CensusObject {
    /// The same for every phase and orientation, such as `xq4_153` for the glider.
    apgcode: String,
    /// About a hundred common objects of B3/S23 have one, in any rule where they go through the same phases.
    #[schema(required)]
    name: Option<&'static str>,
    kind: ObjectKind,
    period: u64,
    count: u64,
}

impl CensusObject {
    fn new(Tally { apgcode, kind, period, count }: Tally, rule: &Rule) -> Self {
        Self { name: name_of(&apgcode, rule), apgcode, kind, period, count }
    }
}

/// Throughout the last half of the run, the population gained `cells` in every `period` generations.
#[derive(Serialize, ToSchema)]
struct SteadyGrowth {
    /// The least such period, up to an eighth of the run.
    period: u64,
    cells: u64,
}

/// Count what a pattern leaves
///
/// Runs a pattern on the plane until it is proven to be only still lifes, oscillators and spaceships that will never
/// meet, and counts them. For one that does not settle, it looks for steady growth, and for guns, puffers and rakes.
/// The rule must have two states, the 3x3 neighbourhood, and all the symmetries of the square.
#[utoipa::path(
    tag = "Life",
    params(CensusRequest),
    request_body(content(
        (CensusRequest = "application/json", examples(
            ("R-pentomino" = (value = json!({"grid": [".##", "##.", ".#."]}))),
            ("glider gun" = (value = json!({"grid": GUN, "max_generations": 1000}))),
        )),
        (String = "text/plain", examples(("acorn" = (value = json!("bo$3bo$2o2b3o!\n"))))),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses(
        (status = OK, description = "What the pattern leaves", body = CensusResult),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::UnsupportedRule])),
    ),
)]
#[post("/life/census", wrap = "from_fn(access::key)")]
pub async fn census_life(jobs: Jobs, body: JsonOrFile) -> Result<impl Responder, ApiError> {
    jobs.run(ADVICE, move |budget| count(&body, budget)).await
}

fn check(
    request: CensusRequest,
    limit: DenseLimit,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<(Universe, Rule, Option<u64>), ApiError> {
    if request.population.is_none() {
        start::forbid_generations(request.generations, fields);
        start::forbid_format(request.format, fields);
    }
    let CensusRequest { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry, .. } =
        request;
    let start = StartFields { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry };
    let universe = start.build(DefaultModel::Plane, limit, fields, budget)?.universe;
    let rule = check_rule(&universe.rule, start.rule_field(), fields)?;
    if universe.bounds().is_some() {
        let advice = "must be the plane for a census; send model=plane, with no width, height or suffix to the rule";
        return Err(fields.error("model", advice).into());
    }
    Ok((universe, rule, request.max_generations.map(Whole::get)))
}

fn count(body: &JsonOrFile, budget: &mut Budget) -> Result<Content, ApiError> {
    let (universe, rule, max_generations) = start::unpack(body, &start::LEFTOVERS_OF_A_RUN, budget)?
        .read_with_query(|request, fields| check(request, body.limits.dense(), fields, budget))?;
    let length = RunLength {
        most: max_generations.unwrap_or(census::USUAL_GENERATIONS),
        may_end_sooner: max_generations.is_none(),
    };
    let census = census::take(universe, rule, length, budget)?;
    Content::small_json(&CensusResult {
        settled: census.lifespan.is_some(),
        lifespan: census.lifespan,
        population: census.population,
        objects: census.objects.into_iter().map(|tally| CensusObject::new(tally, &rule)).collect(),
        growth: census.growth.map(|growth| SteadyGrowth { period: growth.period, cells: growth.cells }),
        emitters: census.emitters.into_iter().map(|emitter| Emitter::new(emitter, &rule)).collect(),
        generations: census.generations,
        rule: rule.to_string(),
    })
}

/// `field` is the one that gave the rule.
pub fn check_rule(rule: &AnyRule, field: &str, fields: &Fields) -> Result<Rule, ApiError> {
    let reason = match rule.two_state() {
        Some(rule) if rule.is_isotropic() => return Ok(rule),
        Some(_) => "lacks some symmetries of the square",
        None => "is not written as a two-state rule on the 3x3 neighbourhood",
    };
    let detail = format_args!("{rule} {reason}, so its objects have no apgcodes");
    Err(ApiError::UnsupportedRule(fields.error(field, detail).into()))
}
