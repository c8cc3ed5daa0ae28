//! Seeded random grids.

use actix_web::{HttpRequest, HttpResponse, post, web};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Model, add_grid};
use crate::api::State;
use crate::api::answer::{Answer, JSON, add_fields};
use crate::api::input::{Content, RequestFields, Value};
use crate::api::openapi::schemas::{Grid, GridFormat, SeedValue};
use crate::api::problem::Problem;
use crate::api::routes::call::{Call, serve};
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::cells::Area;
use crate::games::life::formats::{self, Format};
use crate::games::life::pattern::{Anchor, Pattern};
use crate::games::life::random::soup;
use crate::games::life::setup::Setup;
use crate::games::output::Output;
use crate::games::seed::Seed;

#[derive(ToSchema)]
struct RandomRequest {
    /// In cells.
    #[schema(required = false, minimum = 1, default = 5)]
    width: u64,
    /// In cells.
    #[schema(required = false, minimum = 1, default = 5)]
    height: u64,
    /// Each cell's chance of being alive.
    #[schema(required = false, minimum = 0, maximum = 1, default = 0.5)]
    density: f64,
    /// The same size, density and seed give the same grid in every release. Left out, one is drawn.
    #[schema(value_type = Option<SeedValue>)]
    seed: Option<Seed>,
    /// By default `matrix`.
    #[schema(value_type = Option<GridFormat>)]
    format: Format,
}

#[derive(Serialize, ToSchema)]
struct RandomFacts {
    #[schema(value_type = GridFormat)]
    format: Format,
    model: Model,
    width: u64,
    height: u64,
    population: u64,
    seed: String,
}

/// Sent to `/life/step`, it runs as a torus.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `play` writes")]
struct RandomResult {
    grid: Grid,
    #[serde(flatten)]
    facts: RandomFacts,
}

/// Make a random grid
///
/// Every field is optional, and so is the body.
#[utoipa::path(
    tag = "Life",
    request_body(content((RandomRequest = "application/json", examples(
        ("seeded soup" = (value = json!({"width": 16, "height": 8, "density": 0.35, "seed": "soup", "format": "rows"}))),
    )))),
    responses((status = 200, description = "The grid", body = RandomResult)),
)]
#[post("/life/random")]
pub async fn random_life(
    request: HttpRequest,
    body: web::Payload,
    state: web::Data<State>,
) -> Result<HttpResponse, Problem> {
    let drawn = Seed::from_entropy(rand::random());
    let play = move |call: &mut Call, budget: &mut Budget| {
        RandomRequest::read(&mut call.fields, &call.limits)?.play(&drawn, &call.limits, budget)
    };
    serve(request, body, &state, Content::OptionalJson, "lower width and height", play).await
}

impl RandomRequest {
    fn read(fields: &mut RequestFields, limits: &Limits) -> Result<Self, Problem> {
        let dense = limits.dense();
        let [width, height] =
            ["width", "height"].map(|side| fields.scalar(side, |side| side.whole(1..=dense.side)).unwrap_or(5));
        if !dense.allows(Area::sized(width, height)) {
            fields.fault("width", format!("makes the grid {width}x{height}; a torus has at most {dense}"));
        }
        let density = fields.scalar("density", Value::fraction).unwrap_or(0.5);
        let (seed, format) =
            (fields.scalar("seed", Value::seed), fields.scalar("format", Value::choice).unwrap_or(Format::Matrix));
        if format == Format::Macrocell {
            fields.absorb::<()>(Err(formats::macrocell_needs_the_plane()))?;
        }
        fields.check().map(|()| Self { width, height, density, seed, format })
    }

    fn play(self, drawn: &Seed, limits: &Limits, budget: &mut Budget) -> Result<Answer, Problem> {
        let Self { width, height, density, seed, format } = self;
        let (seed, area) = (seed.as_ref().unwrap_or(drawn), Area::sized(width, height));
        let pattern = Pattern::new(Format::Matrix, soup(area, density, seed, budget)?, area, Anchor::Loose);
        let mut universe = Setup::default().build(pattern, limits.dense(), budget)?;
        let mut out = Output::default();
        let population = add_grid(&mut universe, format, limits, out.text("{"), budget)?.population;
        add_fields(
            &RandomFacts { format, model: Model::Torus, width, height, population, seed: seed.as_str().into() },
            &mut out,
        )?;
        out.text("}");
        Ok(Answer::new(JSON, out))
    }
}
