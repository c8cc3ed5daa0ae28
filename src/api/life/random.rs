//! Seeded random grids.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::formats::GridFormat;
use super::grid::WrittenGrid;
use crate::api::error::ApiError;
use crate::api::extract::{Fields, Jobs, JsonBody};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::MAX_INTEGER;
use crate::api::seed::{SeedValue, random_seed};
use crate::api::values::{Choice, Whole};
use crate::engines::budget::Budget;
use crate::engines::life::area::{Area, DenseLimit};
use crate::engines::life::edges::Model;
use crate::engines::life::formats::WriteError;
use crate::engines::life::random::random_torus;
use crate::engines::seed::Seed;

const DEFAULT_SIDE: u64 = 5;
const DEFAULT_DENSITY: f64 = 0.5;

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct RandomRequest {
    /// In cells. The default is 5.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 9007199254740991u64)]
    width: Option<Whole>,
    /// In cells. The default is 5.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 9007199254740991u64)]
    height: Option<Whole>,
    /// Each cell's chance of being alive. The default is 0.5.
    #[garde(range(min = 0.0, max = 1.0))]
    #[schema(minimum = 0, maximum = 1)]
    density: Option<f64>,
    /// The same size, density and seed give the same grid in every release. If it is left out, one is drawn.
    #[garde(dive)]
    seed: Option<SeedValue>,
    /// The format of the response's grid. The default is `matrix`.
    #[garde(dive)]
    #[schema(value_type = Option<GridFormat>)]
    format: Option<Choice<GridFormat>>,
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
)]
#[post("/life/random", wrap = "from_fn(access::key)")]
pub async fn random_life(jobs: Jobs, body: JsonBody) -> Result<impl Responder, ApiError> {
    let drawn_seed = random_seed();
    jobs.run("lower width and height", move |budget| draw(&body, &drawn_seed, budget)).await
}

fn draw(body: &JsonBody, drawn_seed: &Seed, budget: &mut Budget) -> Result<Content, ApiError> {
    let limit = body.limits.dense();
    let (request, [width, height]) =
        body.unpack(budget)?.optional().read_with_query(|request: RandomRequest, fields| {
            let sides = [("width", request.width), ("height", request.height)];
            let size = sides.map(|(name, side)| fields.if_valid(name, side).map_or(DEFAULT_SIDE, Whole::get));
            check_size(size, limit, fields);
            if request.density.is_some_and(f64::is_nan) {
                fields.add("density", "must be a number");
            }
            if request.format.clone().and_then(Choice::get) == Some(GridFormat::Macrocell) {
                fields.add("format", WriteError::MacrocellNeedsPlane);
            }
            Ok((request, size))
        })?;
    let seed = request.seed.and_then(SeedValue::get).unwrap_or_else(|| drawn_seed.clone());
    let format = request.format.and_then(Choice::get).unwrap_or(GridFormat::Matrix);

    let mut universe = random_torus([width, height], request.density.unwrap_or(DEFAULT_DENSITY), &seed, budget)?;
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
