//! Seeded random games.

use actix_web::{Responder, post};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::error::ApiError;
use crate::api::extract::{Jobs, Request};
use crate::api::response::Content;
use crate::api::schemas::{Pair, SeedValue, ValidSeed};
use crate::engines::budget::Budget;
use crate::engines::shells::Swap;
use crate::engines::shells::random::{MAX_RANDOM_CUPS, random_game};

const DEFAULT_CUPS: u64 = 3;
const DEFAULT_SWAPS: u64 = 10;

#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct RandomShellsRequest {
    /// How many cups there are. The default is 3.
    #[garde(range(min = 2, max = MAX_RANDOM_CUPS))]
    #[schema(minimum = 2, maximum = 4294967295u64)]
    cups: Option<u64>,
    /// How many swaps to make. The default is 10.
    #[schema(maximum = 9007199254740991u64)]
    swaps: Option<u64>,
    /// The same cups, swaps and seed give the same game in every release. If it is left out, one is drawn.
    #[schema(value_type = Option<SeedValue>)]
    #[param(value_type = Option<String>)]
    seed: Option<ValidSeed>,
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
    extensions(("x-read-only" = json!(true))),
)]
#[post("/shells/random")]
pub async fn random_shells(jobs: Jobs, request: Request<RandomShellsRequest>) -> Result<impl Responder, ApiError> {
    jobs.run("lower swaps", move |budget| deal(&request, budget)).await
}

fn deal(request: &Request<RandomShellsRequest>, budget: &mut Budget) -> Result<Content, ApiError> {
    let most_swaps = request.limits.swaps as u64;
    let given = request.read(budget, |given, fields, _| {
        if given.swaps > Some(most_swaps) {
            fields.add("swaps", format_args!("must be at most {most_swaps}"));
        }
        Ok(given)
    })?;
    let cups = given.cups.unwrap_or(DEFAULT_CUPS);
    let swaps = given.swaps.unwrap_or(DEFAULT_SWAPS);
    let seed = request.seed_or_random(given.seed);

    let _memory = budget.reserve(swaps * size_of::<Swap>() as u64)?;
    let game = random_game(cups as usize, swaps as usize, &seed, budget)?;
    Content::json(&RandomShellsResult { start: game.start, cups, swaps: game.swaps, seed: seed.to_string() }, budget)
}
