//! Seeded random grids.

use actix_web::{Responder, post};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::formats::GridFormat;
use super::grid::WrittenGrid;
use crate::api::error::ApiError;
use crate::api::extract::{Fields, Jobs, Request};
use crate::api::response::Content;
use crate::api::schemas::{MAX_INTEGER, SeedValue, ValidSeed};
use crate::engines::budget::Budget;
use crate::engines::life::area::{Area, DenseLimit};
use crate::engines::life::edges::Model;
use crate::engines::life::formats::WriteError;
use crate::engines::life::random::random_torus;

const DEFAULT_SIDE: u64 = 5;
const DEFAULT_DENSITY: f64 = 0.5;

#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct RandomRequest {
    /// In cells. The default is 5.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(minimum = 1, maximum = 9007199254740991u64)]
    width: Option<u64>,
    /// In cells. The default is 5.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(minimum = 1, maximum = 9007199254740991u64)]
    height: Option<u64>,
    /// Each cell's chance of being alive. The default is 0.5.
    #[garde(range(min = 0.0, max = 1.0))]
    #[schema(minimum = 0, maximum = 1)]
    density: Option<f64>,
    /// The same size, density and seed give the same grid in every release. If it is left out, one is drawn.
    #[schema(value_type = Option<SeedValue>)]
    #[param(value_type = Option<String>)]
    seed: Option<ValidSeed>,
    /// The format of the response's grid. The default is `matrix`.
    format: Option<GridFormat>,
}

/// Sent to `/life/step`, it runs as a torus.
#[derive(Serialize, ToSchema)]
struct RandomResult {
    grid: WrittenGrid,
    format: GridFormat,
    model: Model,
    width: u64,
    height: u64,
    population: u64,
    seed: String,
}

/// Make a random grid
///
/// Every field is optional, and so is the body.
#[utoipa::path(
    tag = "Life",
    params(RandomRequest),
    request_body(content = Option<RandomRequest>, examples(
        ("seeded soup" = (value = json!({"width": 16, "height": 8, "density": 0.35, "seed": "soup", "format": "rows"}))),
    )),
    responses((status = OK, description = "The grid", body = RandomResult)),
    extensions(("x-read-only" = json!(true))),
)]
#[post("/life/random")]
pub async fn random_life(jobs: Jobs, request: Request<RandomRequest>) -> Result<impl Responder, ApiError> {
    jobs.run("lower width and height", move |budget| draw(&request, budget)).await
}

fn draw(request: &Request<RandomRequest>, budget: &mut Budget) -> Result<Content, ApiError> {
    let limit = request.limits.dense();
    let (given, [width, height]) = request.read(budget, |given, fields, _| {
        let size = [given.width, given.height].map(|side| side.unwrap_or(DEFAULT_SIDE));
        check_size(size, limit, fields);
        if given.format == Some(GridFormat::Macrocell) {
            fields.add("format", WriteError::MacrocellNeedsPlane);
        }
        Ok((given, size))
    })?;
    let seed = request.seed_or_random(given.seed);
    let format = given.format.unwrap_or(GridFormat::Matrix);

    let mut universe = random_torus([width, height], given.density.unwrap_or(DEFAULT_DENSITY), &seed, budget)?;
    let (grid, extent) = WrittenGrid::of(&mut universe, format, limit, budget)?;
    let model = universe.model();
    let result =
        RandomResult { grid, format, model, width, height, population: extent.population, seed: seed.to_string() };
    Content::json(&result, budget)
}

fn check_size([width, height]: [u64; 2], limit: DenseLimit, fields: &mut Fields) {
    let too_large = format_args!("makes the grid {width}x{height}; a torus has at most {limit}");
    if height > limit.side {
        fields.add("height", too_large);
    }
    if width > limit.side || (height <= limit.side && !limit.allows(Area::sized(width, height))) {
        fields.add("width", too_large);
    }
}
