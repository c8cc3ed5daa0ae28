//! The Game of Life.

mod analyze;
mod census;
mod emitter;
mod export;
mod formats;
mod frames;
mod framing;
mod grid;
mod pattern;
mod population;
mod random;
mod search;
mod start;
mod step;
mod symmetry;
mod table;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(step::step_life)
        .service(export::export_life)
        .service(random::random_life)
        .service(analyze::analyze_life)
        .service(census::census_life)
        .service(search::search_life)
        .service(population::life_population);
}
