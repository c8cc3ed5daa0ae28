//! Health checks and metrics.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json};
use actix_web::{HttpResponse, get};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::error::{ApiError, Code, describe};
use super::metrics::{self, Metrics};
use super::middleware::access;
use crate::jobs::Scheduler;
use crate::store::Store;

pub fn routes(config: &mut ServiceConfig) {
    config.service(check_health).service(check_readiness).service(read_metrics);
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    status: &'static str,
}

const HEALTHY: Health = Health { status: "ok" };

/// Check that the process serves
///
/// It does not touch the database. Use it as a liveness probe.
#[utoipa::path(
    tag = "Operations",
    security(()),
    responses((status = OK, description = "It does", body = Health, examples(("ok" = (value = json!(HEALTHY)))))),
)]
#[get("/healthz")]
async fn check_health() -> Json<Health> {
    Json(HEALTHY)
}

/// Check that the database answers too
///
/// Use it as a readiness probe.
#[utoipa::path(
    tag = "Operations",
    security(()),
    responses(
        (status = OK, description = "It does", body = Health, examples(("ok" = (value = json!(HEALTHY))))),
        (status = SERVICE_UNAVAILABLE, description = describe([Code::DatabaseUnavailable])),
    ),
)]
#[get("/readyz")]
async fn check_readiness(store: Data<Store>) -> Result<Json<Health>, ApiError> {
    // Whatever is wrong with the database, a probe is told "not ready".
    let detail = || Code::DatabaseUnavailable.meaning().to_owned();
    let newest = store.boards.newest(1, None, None).await;
    newest.map_err(|error| ApiError::DatabaseUnavailable { detail: detail(), cause: error.to_string() })?;
    Ok(Json(HEALTHY))
}

/// Read the metrics
///
/// Requests and their latency by route, the queue of heavy work, and the database pool.
#[utoipa::path(
    tag = "Operations",
    responses((
        status = OK,
        description = "Prometheus text",
        body = String,
        examples(("excerpt" = (value = json!("parlor_heavy_queue_length 0\n")))),
    )),
)]
#[get("/metrics", wrap = "from_fn(access::key)")]
async fn read_metrics(
    metrics: Data<Metrics>,
    scheduler: Data<Scheduler>,
    store: Data<Store>,
) -> Result<HttpResponse, ApiError> {
    let text = metrics::report(&metrics, &scheduler, &store).map_err(|error| ApiError::Internal(error.to_string()))?;
    Ok(HttpResponse::Ok().content_type("text/plain; version=0.0.4; charset=utf-8").body(text))
}
