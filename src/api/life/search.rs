//! Searching many soups for the objects that they leave.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::census::check_rule;
use super::start::{RuleText, read_rule};
use super::symmetry::{SymmetryName, read_symmetry};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonBody};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::MAX_INTEGER;
use crate::api::seed::{SeedValue, random_seed};
use crate::api::values::Whole;
use crate::engines::budget::Budget;
use crate::engines::life::analysis::apgcode::ObjectKind;
use crate::engines::life::analysis::census::Tally;
use crate::engines::life::analysis::names::name_of;
use crate::engines::life::analysis::search::{Finding, Findings, Methuselah, Search};
use crate::engines::life::named_soup::Symmetry;
use crate::engines::life::placement::PlacementError;
use crate::engines::life::rule::Rule;
use crate::engines::life::setup::Setup;
use crate::engines::seed::Seed;

const ADVICE: &str = "not even the first soup fits the limits that this server has";
const DEFAULT_SOUPS: u64 = 1000;

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct SearchRequest {
    /// Each soup's name is this and then its number in decimal. If it is left out, one is drawn.
    #[garde(dive)]
    seed: Option<SeedValue>,
    /// The number of the first soup. The default is 0.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    first: Option<Whole>,
    /// How many soups to run. The default is 1,000, and the default limits allow at least 25,000 of B3/S23, 5,000 of
    /// HighLife, and 2,000 with any symmetry. A search that is too much work is refused with `soups_that_fit`.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 9007199254740991u64)]
    soups: Option<Whole>,
    /// A rule with all the symmetries of the square. The default is `B3/S23`.
    #[schema(value_type = Option<String>, max_length = 1000)]
    rule: Option<RuleText>,
    #[schema(value_type = Option<Symmetry>)]
    #[param(value_type = Option<Symmetry>)]
    symmetry: Option<SymmetryName>,
}

#[derive(Serialize, ToSchema)]
struct SearchResult {
    seed: String,
    first: u64,
    soups: u64,
    rule: String,
    symmetry: Symmetry,
    /// The numbers of the soups that were not proven to settle within the work that each is allowed. They are not counted.
    unsettled: Vec<u64>,
    /// The three other soups with the greatest lifespan, the lower number first among equals.
    longest_lived: Vec<Methuselah>,
    /// The sum of the other soups' censuses, by falling count and then by code.
    objects: Vec<FoundObject>,
}

/// The objects that have one code.
#[derive(Serialize, ToSchema)]
struct FoundObject {
    apgcode: String,
    /// About a hundred common objects of B3/S23 have one, in any rule where they go through the same phases.
    #[schema(required)]
    name: Option<&'static str>,
    kind: ObjectKind,
    period: u64,
    count: u64,
    /// The numbers of the first three soups that have it. Send the seed and a number as `soup` to see one.
    samples: Vec<u64>,
}

impl FoundObject {
    fn new(Finding { tally, samples }: Finding, rule: &Rule) -> Self {
        let Tally { apgcode, kind, period, count } = tally;
        Self { name: name_of(&apgcode, rule), apgcode, kind, period, count, samples }
    }
}

/// Search soups
///
/// Takes the census of many soups, which are named as in Catagolue, and adds up what they leave. Ranges of soups
/// add up too, so a long search can be spread over requests and replicas. Every field is optional, and so is the body.
#[utoipa::path(
    tag = "Life",
    params(SearchRequest),
    request_body(content = Option<SearchRequest>, examples(
        ("a hundred soups" = (value = json!({"seed": "k_test", "soups": 100}))),
        ("symmetric soups" = (value = json!({"seed": "k_test", "soups": 100, "symmetry": "D8_1"}))),
    )),
    responses(
        (status = OK, description = "What the soups leave", body = SearchResult),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::UnsupportedRule])),
    ),
)]
#[post("/life/search", wrap = "from_fn(access::key)")]
pub async fn search_life(jobs: Jobs, body: JsonBody) -> Result<impl Responder, ApiError> {
    let drawn_seed = random_seed();
    jobs.run(ADVICE, move |budget| search(&body, &drawn_seed, budget)).await
}

fn search(body: &JsonBody, drawn_seed: &Seed, budget: &mut Budget) -> Result<Content, ApiError> {
    let (seed, numbers, rule, symmetry) =
        body.unpack(budget)?.optional().read_with_query(|given: SearchRequest, fields| {
            let first = given.first.map_or(0, Whole::get);
            let soups = fields.if_valid("soups", given.soups).map_or(DEFAULT_SOUPS, Whole::get);
            if first + soups - 1 > MAX_INTEGER {
                fields.add("first", format_args!("makes the last soup's number more than {MAX_INTEGER}"));
            }
            let symmetry = read_symmetry(given.symmetry.as_ref(), fields);
            let rule = given.rule.map_or(Ok(Rule::LIFE), |rule| read_plane_rule(&rule, fields))?;
            Ok((given.seed, first..first + soups, rule, symmetry))
        })?;
    let seed = seed.and_then(SeedValue::get).as_ref().unwrap_or(drawn_seed).to_string();
    let mut soups_that_fit = 0;
    respond(&Search { seed: &seed, numbers, rule, symmetry }, &mut soups_that_fit, budget).map_err(
        |error| match error {
            ApiError::OverLimit(limit) if soups_that_fit > 0 => ApiError::TooManySoups { limit, soups_that_fit },
            other => other,
        },
    )
}

fn respond(search: &Search, soups_that_fit: &mut u64, budget: &mut Budget) -> Result<Content, ApiError> {
    let Findings { objects, unsettled, longest_lived } = search.run(soups_that_fit, budget)?;
    let result = SearchResult {
        seed: search.seed.into(),
        first: search.numbers.start,
        soups: search.numbers.end - search.numbers.start,
        rule: search.rule.to_string(),
        symmetry: search.symmetry,
        unsettled,
        longest_lived,
        objects: objects.into_iter().map(|finding| FoundObject::new(finding, &search.rule)).collect(),
    };
    Content::json(&result, budget)
}

fn read_plane_rule(given: &RuleText, fields: &mut Fields) -> Result<Rule, ApiError> {
    let mut setup = Setup::default();
    read_rule(given, &mut setup, fields)?;
    if setup.suffix.is_some() {
        fields.add("rule", "must have no suffix, since soups run on the plane");
    }
    let rule = fields.require(setup.rule)?;
    if rule.fills_empty_space() {
        return Err(ApiError::UnsupportedRule(fields.error("rule", PlacementError::B0OnPlane(rule)).into()));
    }
    check_rule(&rule, "rule", fields)
}
