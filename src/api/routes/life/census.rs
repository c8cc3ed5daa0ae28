//! Counting what a pattern leaves behind.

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
use crate::api::problem::{Code, Detail, Problem};
use crate::api::route::Route;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::analysis::apgcode::ObjectKind;
use crate::games::life::analysis::census::{self, RunLength};
use crate::games::life::analysis::names::name_of;
use crate::games::life::setup::DefaultModel;
use crate::games::life::universe::Universe;

const DEFAULT_GENERATIONS: u64 = 100_000;

pub fn route() -> Route {
    let description = "Runs a pattern on the plane until it is proven to be only still lifes, oscillators and \
        spaceships that will never meet, and counts them. For one that does not settle, such as a gun or a puffer, it \
        looks for steady growth. The rule must have all the symmetries of the square.";
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let doc = OperationDoc::new(Tag::Life, "census_life", "Count what a pattern leaves", description)
        .body::<CensusRequest>(BodyKind::JsonOrFile)
        .example("R-pentomino", json!({"grid": [".##", "##.", ".#."]}))
        .example("glider gun", json!({"grid": gun, "max_generations": 1000}))
        .file_example("acorn", "bo$3bo$2o2b3o!\n")
        .json_answer::<CensusResult>(StatusCode::OK, "What the pattern leaves");
    Route::job("/life/census", take_census)
        .advice("lower max_generations or leave it out, or send a smaller pattern")
        .may_fail([Code::UnsupportedRule])
        .documented(doc)
}

request! {
    struct CensusRequest<'a> {
        start: StartFields<'a> = flattened(),
        /// How long to wait for the pattern to settle. Left out, it is 100,000, or fewer if the limit
        /// on work allows no more.
        max_generations: Option<u64> = optional(Whole(1..=MAX_INTEGER)).or_in_query(),
    }
    unused {
        format = ignored(GridFormat::schema),
        generations = ignored(GENERATIONS),
    }
}

choice!(ObjectKind as "ObjectKind", MayGrow, "What an object does when it is left alone.");

answer! {
    /// The objects that have one code.
    struct CensusObject {
        /// The same for every phase and orientation, such as `xq4_153` for the glider.
        apgcode: String,
        /// Only about a hundred common objects of B3/S23 have one.
        name: Option<&'static str>,
        kind: ObjectKind,
        period: u64,
        count: u64,
    }
}

answer! {
    /// Throughout the last half of the run, the population gained `cells` in every `period` generations.
    struct SteadyGrowth {
        /// The least, up to an eighth of the run.
        period: u64,
        cells: u64,
    }
}

answer! {
    struct CensusResult {
        /// True is proven, which may take until well after `lifespan`. False proves nothing.
        settled: bool,
        /// The first generation from which the pattern is just its objects. Null unless settled.
        lifespan: Option<u64>,
        /// At `lifespan`, or else at the last generation.
        population: u64,
        /// By falling count and then by code, escaping ships included. Empty unless settled.
        objects: Vec<CensusObject>,
        /// Null if the pattern settled, or does not grow steadily.
        growth: Option<SteadyGrowth>,
        /// How far the run went.
        generations: u64,
        rule: String,
    }
}

fn parse(
    fields: &mut RequestFields,
    limits: &Limits,
    budget: &mut Budget,
) -> Result<Option<(Universe, RunLength)>, Problem> {
    let CensusRequest { start, max_generations } = CensusRequest::read(fields);
    if !start.is_an_answer() {
        fields.forbid("generations", "is not used here; the nearest field is \"max_generations\"");
        fields.forbid("format", "is not used here, since the answer has no grid");
    }
    let universe = start.build(DefaultModel::Plane, fields, limits, budget)?.universe;
    if universe.bounds().is_some() {
        let advice = "must be the plane for a census; send model=plane, with no width, height or suffix to the rule";
        return Err(fields.locate("model", advice).into());
    }
    if !universe.rule.is_isotropic() {
        let field = if fields.has("rule") { "rule" } else { "grid" };
        let sentence =
            format!("{} lacks some symmetries of the square, so its objects have no apgcodes", universe.rule);
        return Err(Problem::about(Code::UnsupportedRule, fields.locate(field, Detail::Sentence(sentence))));
    }
    let most = max_generations.unwrap_or(DEFAULT_GENERATIONS);
    Ok(Some((universe, RunLength { most, may_end_sooner: max_generations.is_none() })))
}

fn take_census(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let (universe, length) = input.parse(budget, parse)?;
    let rule = universe.rule;
    let census = census::take(universe, length, budget)?;
    let objects = census.objects.into_iter().map(|tally| CensusObject {
        name: name_of(&tally.apgcode, &rule),
        apgcode: tally.apgcode,
        kind: tally.kind,
        period: tally.period,
        count: tally.count,
    });
    Ok(Answer::json(CensusResult {
        settled: census.lifespan.is_some(),
        lifespan: census.lifespan,
        population: census.population,
        objects: objects.collect(),
        growth: census.growth.map(|growth| SteadyGrowth { period: growth.period, cells: growth.cells }),
        generations: census.generations,
        rule: rule.to_string(),
    }))
}
