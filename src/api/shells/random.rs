//! Seeded random games.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::error::ApiError;
use crate::api::extract::{Jobs, JsonBody};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::Pair;
use crate::api::seed::{SeedValue, random_seed};
use crate::api::values::Whole;
use crate::engines::budget::Budget;
use crate::engines::seed::Seed;
use crate::engines::shells::Swap;
use crate::engines::shells::random::{MAX_RANDOM_CUPS, random_game};

const DEFAULT_CUPS: u64 = 3;
const DEFAULT_SWAPS: u64 = 10;

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct RandomShellsRequest {
    /// How many cups there are. The default is 3.
    #[garde(range(min = 2, max = MAX_RANDOM_CUPS))]
    #[schema(value_type = Option<u64>, minimum = 2, maximum = 4294967295u64)]
    cups: Option<Whole>,
    /// How many swaps to make. The default is 10.
    #[garde(range(min = 0))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    swaps: Option<Whole>,
    /// The same cups, swaps and seed give the same game in every release. If it is left out, one is drawn.
    #[garde(dive)]
    seed: Option<SeedValue>,
}

/// Sent to `/shells/find`, it tells where the ball ends.
#[derive(Serialize, ToSchema)]
struct RandomShellsResult {
    /// Where the ball starts.
    start: u64,
    cups: u64,
    /// Each names two different positions.
    #[schema(value_type = Vec<Pair>)]
    swaps: Vec<Swap>,
    seed: String,
}

/// Make a random game
///
/// Every field is optional, and so is the body.
#[utoipa::path(
    tag = "Shells",
    params(RandomShellsRequest),
    request_body(
        content = Option<RandomShellsRequest>,
        examples(("seeded game" = (value = json!({"cups": 3, "swaps": 5, "seed": "fair"})))),
    ),
    responses((status = OK, description = "The game", body = RandomShellsResult)),
)]
#[post("/shells/random", wrap = "from_fn(access::key)")]
pub async fn random_shells(jobs: Jobs, body: JsonBody) -> Result<impl Responder, ApiError> {
    let drawn_seed = random_seed();
    jobs.run("lower swaps", move |budget| deal(&body, &drawn_seed, budget)).await
}

fn deal(body: &JsonBody, drawn_seed: &Seed, budget: &mut Budget) -> Result<Content, ApiError> {
    let most_swaps = body.limits.swaps as u64;
    let request = body.unpack(budget)?.optional().read_with_query(|request: RandomShellsRequest, fields| {
        if request.swaps.is_some_and(|swaps| swaps.get() > most_swaps) {
            fields.add("swaps", format_args!("must be at most {most_swaps}"));
        }
        Ok(request)
    })?;
    let cups = request.cups.map_or(DEFAULT_CUPS, Whole::get);
    let swaps = request.swaps.map_or(DEFAULT_SWAPS, Whole::get);
    let seed = request.seed.and_then(SeedValue::get).unwrap_or_else(|| drawn_seed.clone());

    let _memory = budget.reserve(swaps * size_of::<Swap>() as u64)?;
    let game = random_game(cups as usize, swaps as usize, &seed, budget)?;
    Content::json(&RandomShellsResult { start: game.start, cups, swaps: game.swaps, seed: seed.to_string() }, budget)
}
