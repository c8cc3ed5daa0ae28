//! Seeded random games.

use actix_web::http::StatusCode;
use serde_json::json;

use crate::api::MAX_INTEGER;
use crate::api::answer::Answer;
use crate::api::input::kinds::{AnySeed, Whole};
use crate::api::input::{BodyKind, Input, Request, RequestFields, optional, request};
use crate::api::json::{ListWriter, answer};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::Problem;
use crate::api::route::Route;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::seed::Seed;
use crate::games::shells::Swap;
use crate::games::shells::random::{MAX_RANDOM_CUPS, random_game};

pub fn route() -> Route {
    let description = "Every field is optional, and so is the body.";
    let doc = OperationDoc::new(Tag::Shells, "random_shells", "Make a random game", description)
        .body::<RandomShellsRequest>(BodyKind::OptionalJson)
        .example("seeded game", json!({"cups": 3, "swaps": 5, "seed": "fair"}))
        .json_answer::<RandomShellsResult>(StatusCode::OK, "The game");
    Route::job("/shells/random", random_shells).advice("lower swaps").documented(doc)
}

request! {
    struct RandomShellsRequest {
        /// How many cups there are.
        cups: u64 = optional(Whole(2..=MAX_RANDOM_CUPS)).or_in_query().default(3),
        /// How many swaps to make.
        swaps: u64 = optional(Whole(0..=MAX_INTEGER)).or_in_query().default(10),
        /// The same cups, swaps and seed give the same game in every release. Left out, one is drawn.
        seed: Option<Seed> = optional(AnySeed).or_in_query(),
    }
}

answer! {
    /// Sent to `/shells/find`, it tells where the ball ends.
    struct RandomShellsResult {
        /// Where the ball starts.
        start: u64,
        cups: u64,
        /// Each names two different positions.
        swaps: ListWriter<Swap>,
        seed: String,
    }
}

fn parse(fields: &mut RequestFields, limits: &Limits, _: &mut Budget) -> Result<Option<RandomShellsRequest>, Problem> {
    let request = RandomShellsRequest::read(fields);
    if request.swaps > limits.swaps as u64 {
        fields.fault("swaps", format!("must be at most {}", limits.swaps));
    }
    Ok(Some(request))
}

fn random_shells(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let RandomShellsRequest { cups, swaps, seed } = input.parse(budget, parse)?;
    let seed = seed.unwrap_or_else(|| input.drawn_seed());
    let _memory = budget.reserve(swaps * size_of::<Swap>() as u64)?;
    let game = random_game(cups as usize, swaps as usize, &seed, budget)?;
    let swaps = ListWriter::of(game.swaps, budget)?;
    Ok(Answer::json(RandomShellsResult { start: game.start, cups, swaps, seed: seed.as_str().to_owned() }))
}
