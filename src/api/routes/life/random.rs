//! Seeded random grids.

use actix_web::http::StatusCode;
use serde_json::json;

use super::grid::{Grid, GridFormat, MACROCELL_NEEDS_PLANE};
use super::wording;
use crate::api::MAX_INTEGER;
use crate::api::answer::Answer;
use crate::api::input::kinds::{AnySeed, Fraction, Whole, named};
use crate::api::input::{BodyKind, Input, Request, RequestFields, optional, request};
use crate::api::json::answer;
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::Problem;
use crate::api::route::Route;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::area::Area;
use crate::games::life::edges::Model;
use crate::games::life::formats::TextFormat;
use crate::games::life::random::random_torus;
use crate::games::seed::Seed;

const SIDE: Whole<u64> = Whole(1..=MAX_INTEGER);

pub fn route() -> Route {
    let description = "Every field is optional, and so is the body.";
    let doc = OperationDoc::new(Tag::Life, "random_life", "Make a random grid", description)
        .body::<RandomRequest>(BodyKind::OptionalJson)
        .example("seeded soup", json!({"width": 16, "height": 8, "density": 0.35, "seed": "soup", "format": "rows"}))
        .json_answer::<RandomResult>(StatusCode::OK, "The grid");
    Route::job("/life/random", random_life).advice("lower width and height").documented(doc)
}

request! {
    struct RandomRequest {
        /// In cells.
        width: u64 = optional(SIDE).or_in_query().default(5),
        /// In cells.
        height: u64 = optional(SIDE).or_in_query().default(5),
        /// Each cell's chance of being alive.
        density: f64 = optional(Fraction).or_in_query().default(0.5),
        /// The same size, density and seed give the same grid in every release. Left out, one is drawn.
        seed: Option<Seed> = optional(AnySeed).or_in_query(),
        /// Of the answer.
        format: GridFormat = optional(named()).or_in_query().default(GridFormat::Matrix),
    }
}

answer! {
    /// Sent to `/life/step`, it runs as a torus.
    struct RandomResult {
        grid: Grid,
        format: GridFormat,
        model: Model,
        width: u64,
        height: u64,
        population: u64,
        seed: String,
    }
}

fn parse(fields: &mut RequestFields, limits: &Limits, _: &mut Budget) -> Result<Option<RandomRequest>, Problem> {
    let request = RandomRequest::read(fields);
    let RandomRequest { width, height, .. } = request;
    let limit = limits.dense();
    let too_large = || format!("makes the grid {width}x{height}; a torus has at most {}", wording::dense_limit(limit));
    if height > limit.side {
        fields.fault("height", too_large());
    }
    if width > limit.side || (height <= limit.side && !limit.allows(Area::sized(width, height))) {
        fields.fault("width", too_large());
    }
    if request.format == GridFormat::Text(TextFormat::Macrocell) {
        fields.fault("format", MACROCELL_NEEDS_PLANE);
    }
    Ok(Some(request))
}

fn random_life(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let RandomRequest { width, height, density, seed, format } = input.parse(budget, parse)?;
    let seed = seed.unwrap_or_else(|| input.drawn_seed());
    let mut universe = random_torus([width, height], density, &seed, budget)?;
    let (grid, extent) = Grid::of(&mut universe, format, input.limits.dense(), budget)?;
    Ok(Answer::json(RandomResult {
        grid,
        format,
        model: universe.model(),
        width,
        height,
        population: extent.population,
        seed: seed.as_str().to_owned(),
    }))
}
