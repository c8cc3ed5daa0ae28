//! Saying what a pattern is.

use actix_web::{Responder, post};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::start::{self, ResponseFieldsWithGenerations, StartFields};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, Request};
use crate::api::response::Content;
use crate::api::schemas::{Binary, MAX_INTEGER, Pair};
use crate::engines::budget::Budget;
use crate::engines::life::analysis::apgcode;
use crate::engines::life::analysis::cycle::{self, FateKind};
use crate::engines::life::analysis::names::name_of;
use crate::engines::life::area::Point;
use crate::engines::life::edges::Model;
use crate::engines::life::setup::DefaultModel;

const DEFAULT_GENERATIONS: u64 = 10_000;

#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct AnalyzeRequest {
    #[serde(rename = "...start")]
    #[garde(dive)]
    #[param(ignore)]
    start: StartFields,
    /// How long to wait for the pattern to recur: `settles_at + period` is at most this. The default is 10,000.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(minimum = 1, maximum = 9007199254740991u64)]
    max_generations: Option<u64>,
    #[serde(rename = "...leftovers")]
    #[param(ignore)]
    _leftovers: ResponseFieldsWithGenerations,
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
    /// lacks some symmetry of the square, and when the period is too long to go through within the limit on work.
    #[schema(required)]
    apgcode: Option<String>,
    /// Only about a hundred common objects of B3/S23 have one.
    #[schema(required)]
    name: Option<&'static str>,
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
    params(StartFields, AnalyzeRequest),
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
    extensions(("x-read-only" = json!(true))),
)]
#[post("/life/analyze")]
pub async fn analyze_life(jobs: Jobs, request: Request<AnalyzeRequest>) -> Result<impl Responder, ApiError> {
    jobs.run("lower max_generations, or send a smaller pattern", move |budget| analyze(&request, budget)).await
}

fn analyze(request: &Request<AnalyzeRequest>, budget: &mut Budget) -> Result<Content, ApiError> {
    let (mut universe, max_generations) = request.read(budget, |given, fields, budget| {
        start::forbid_generations(fields);
        start::forbid_format(fields);
        let start = given.start.build(DefaultModel::Plane, request.limits.dense(), fields, budget)?;
        Ok((start.universe, given.max_generations.unwrap_or(DEFAULT_GENERATIONS)))
    })?;
    let model = universe.model();
    let rule = universe.rule;
    let fate = cycle::analyze(&mut universe, max_generations, budget)?;
    let apgcode = apgcode::of_whole(&mut universe, fate, budget)?;
    let analysis = Analysis {
        kind: fate.kind(),
        period: fate.cycle.map(|cycle| cycle.period),
        displacement: fate.cycle.map(|cycle| cycle.displacement),
        settles_at: fate.cycle.map(|cycle| cycle.settles_at),
        population: fate.population,
        name: apgcode.as_deref().and_then(|apgcode| name_of(apgcode, &rule)),
        apgcode,
        model,
        rule: rule.to_string(),
    };
    Content::small_json(&analysis)
}
