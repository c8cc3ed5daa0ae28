//! The routes. Each is registered once, which also puts it in the OpenAPI document.

mod boards;
mod call;
mod life;
mod ops;
pub mod pages;
mod shells;
pub mod table;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn documented(routes: &mut ServiceConfig) {
    routes.service(shells::find_ball).configure(life::register).configure(boards::register);
    routes.service(ops::check_health).service(ops::check_readiness).service(ops::read_metrics);
}
