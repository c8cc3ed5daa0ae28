//! The shell game.

mod find;
mod random;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn routes(config: &mut ServiceConfig) {
    config.service(find::find_ball).service(random::random_shells);
}
