//! Saying what a pattern is.

use actix_web::http::StatusCode;
use serde_json::json;

use super::frames::GENERATIONS;
use super::grid::GridFormat;
use super::start::StartFields;
use crate::api::MAX_INTEGER;
use crate::api::answer::Answer;
use crate::api::choice::choice;
use crate::api::input::kinds::Whole;
use crate::api::input::{BodyKind, Input, Request, RequestFields, flattened, ignored, optional, request};
use crate::api::json::{JsonValue, answer};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::analysis::apgcode;
use crate::games::life::analysis::cycle::{self, FateKind};
use crate::games::life::analysis::names::name_of;
use crate::games::life::area::Point;
use crate::games::life::edges::Model;
use crate::games::life::setup::DefaultModel;
use crate::games::life::universe::Universe;

pub fn route() -> Route {
    let description = "Finds the first generation that recurs, exactly, with the least period. The pattern lies on the \
        plane unless a model, a size or a suffix says otherwise. An answer of `/life/step` may be sent as it is. \
        Where this says `unsettled`, `/life/census` tells what the pattern leaves, or how it grows.";
    let doc = OperationDoc::new(Tag::Life, "analyze_life", "Say what a pattern is", description)
        .body::<AnalyzeRequest>(BodyKind::JsonOrFile)
        .example("glider", json!({"grid": [".#.", "..#", "###"]}))
        .example("glider on a torus", json!({"grid": [".#.", "..#", "###"], "width": 8, "height": 8}))
        .file_example("diehard", "6bo$2o$bo3b3o!\n")
        .json_answer::<Analysis>(StatusCode::OK, "What the pattern becomes");
    Route::job("/life/analyze", analyze_life)
        .advice("lower max_generations, or send a smaller pattern")
        .may_fail([Code::UnsupportedRule])
        .documented(doc)
}

request! {
    struct AnalyzeRequest<'a> {
        start: StartFields<'a> = flattened(),
        /// How long to wait for the pattern to recur: `settles_at + period` is at most this.
        max_generations: u64 = optional(Whole(1..=MAX_INTEGER)).or_in_query().default(10_000),
    }
    unused {
        format = ignored(GridFormat::schema),
        generations = ignored(GENERATIONS),
    }
}

choice!(
    FateKind as "Kind",
    MayGrow,
    "`unsettled` means that the whole did not recur, as with a gun or anything that emits gliders. \
    `/life/census` says more about those.",
);

answer! {
    /// `period`, `displacement` and `settles_at` are null when the pattern is unsettled.
    struct Analysis {
        kind: FateKind,
        /// The least number of generations after which the pattern recurs.
        period: Option<u64>,
        /// How far it moves in one period. Only a spaceship, on the plane, moves at all.
        displacement: Option<Point>,
        /// The first generation that recurs.
        settles_at: Option<u64>,
        /// At `settles_at`, or else at the last generation.
        population: u64,
        /// Of the whole. Null on a torus or box, when unsettled, under a rule that lacks some symmetry of
        /// the square, and when the period is too long to go through within the limit on work.
        apgcode: Option<String>,
        /// Only about a hundred common objects of B3/S23 have one.
        name: Option<&'static str>,
        model: Model,
        rule: String,
    }
}

fn parse(fields: &mut RequestFields, limits: &Limits, budget: &mut Budget) -> Result<Option<(Universe, u64)>, Problem> {
    let AnalyzeRequest { start, max_generations } = AnalyzeRequest::read(fields);
    if !start.is_an_answer() {
        fields.forbid("generations", "is not used here; the nearest field is \"max_generations\"");
        fields.forbid("format", "is not used here, since the answer has no grid");
    }
    let start = start.build(DefaultModel::Plane, fields, limits, budget)?;
    Ok(Some((start.universe, max_generations)))
}

fn analyze_life(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let (mut universe, max_generations) = input.parse(budget, parse)?;
    let model = universe.model();
    let rule = universe.rule;
    let fate = cycle::analyze(&mut universe, max_generations, budget)?;
    let apgcode = apgcode::of_whole(&mut universe, fate, budget)?;
    Ok(Answer::json(Analysis {
        kind: fate.kind(),
        period: fate.cycle.map(|cycle| cycle.period),
        displacement: fate.cycle.map(|cycle| cycle.displacement),
        settles_at: fate.cycle.map(|cycle| cycle.settles_at),
        population: fate.population,
        name: apgcode.as_deref().and_then(|apgcode| name_of(apgcode, &rule)),
        apgcode,
        model,
        rule: rule.to_string(),
    }))
}
