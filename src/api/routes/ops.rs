//! Health checks and metrics.

use actix_web::{HttpResponse, get, web};
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::State;
use crate::api::problem::Problem;

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

/// Check that the process serves
///
/// It does not touch the database. Purpose it as a liveness probe.
#[utoipa::path(tag = "Operations", responses(
    (status = 200, description = "The process serves", body = Health, examples(("ok" = (value = json!({"status": "ok"}))))),
))]
#[get("/healthz")]
pub async fn check_health() -> web::Json<Health> {
    web::Json(Health { status: "ok" })
}

/// Check that the database answers too
///
/// Purpose it as a readiness probe.
#[utoipa::path(tag = "Operations", responses(
    (status = 200, description = "The database answers", body = Health, examples(("ok" = (value = json!({"status": "ok"}))))),
))]
#[get("/readyz")]
pub async fn check_readiness(state: web::Data<State>) -> Result<web::Json<Health>, Problem> {
    state.store.newest(1, None, None).await?;
    Ok(web::Json(Health { status: "ok" }))
}

/// Read the metrics
///
/// Requests and their latency by route, the queue of heavy work, and the database pool.
#[utoipa::path(tag = "Operations", responses(
    (status = 200, description = "Prometheus text", body = String, content_type = "text/plain",
        examples(("excerpt" = (value = json!("parlor_heavy_queue_length 0\n"))))),
))]
#[get("/metrics")]
pub async fn read_metrics(state: web::Data<State>) -> Result<HttpResponse, Problem> {
    let text = crate::api::metrics::report(&state).map_err(|error| Problem::internal(error.to_string()))?;
    Ok(HttpResponse::Ok().content_type("text/plain; version=0.0.4; charset=utf-8").body(text))
}
