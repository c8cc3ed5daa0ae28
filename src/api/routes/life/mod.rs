//! The Game of Life.

mod analyze;
mod export;
mod random;
mod start;
mod step;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::formats::{self, Format};
use crate::games::life::rule::Edges;
use crate::games::life::setup;
use crate::games::life::universe::{Extent, Universe};
use crate::games::output::Output;
use crate::games::refusal::Refusal;

pub fn register(routes: &mut ServiceConfig) {
    routes.service(step::step_life).service(export::export_life);
    routes.service(random::random_life).service(analyze::analyze_life);
}

/// On a `torus` the edges wrap. In a `box` all beyond them is dead. The `plane` has none.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Model {
    Torus,
    Box,
    Plane,
}

impl From<Model> for setup::Model {
    fn from(model: Model) -> Self {
        match model {
            Model::Torus => Self::Bounded(Edges::Torus),
            Model::Box => Self::Bounded(Edges::Box),
            Model::Plane => Self::Plane,
        }
    }
}

impl Model {
    fn of(universe: &Universe) -> Self {
        match universe.bounds().map(|bounds| bounds.edges) {
            Some(Edges::Torus) => Self::Torus,
            Some(Edges::Box) => Self::Box,
            None => Self::Plane,
        }
    }
}

/// Writes `"grid":…,` into a JSON object.
fn add_grid(
    universe: &mut Universe,
    format: Format,
    limits: &Limits,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<Extent, Refusal> {
    let quote = if format.is_text() { "\"" } else { "" };
    out.text("\"grid\":").text(quote).in_json_string = true;
    let extent = formats::write(universe, format, limits.dense(), out, budget)?;
    out.text(quote).text(",").in_json_string = false;
    Ok(extent)
}
