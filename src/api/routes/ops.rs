//! Health checks and metrics.

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode};
use serde_json::json;

use crate::api::answer::Answer;
use crate::api::call::Call;
use crate::api::json::answer;
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::api::{metrics, schema};

answer! {
    struct Health {
        /// Always `ok`.
        status: &'static str,
    }
}

pub fn routes() -> Vec<Route> {
    let probe = |id, summary, description| {
        OperationDoc::new(Tag::Operations, id, summary, description)
            .json_answer::<Health>(StatusCode::OK, "It does")
            .answer_example("ok", json!({"status": "ok"}))
    };
    let health = probe(
        "check_health",
        "Check that the process serves",
        "It does not touch the database. Use it as a liveness probe.",
    );
    let readiness = probe("check_readiness", "Check that the database answers too", "Use it as a readiness probe.");
    let description = "Requests and their latency by route, the queue of heavy work, and the database pool.";
    let metrics = OperationDoc::new(Tag::Operations, "read_metrics", "Read the metrics", description)
        .answer(StatusCode::OK, "Prometheus text")
        .answer_as("text/plain", schema::text())
        .answer_example("excerpt", json!("parlor_heavy_queue_length 0\n"));
    vec![
        Route::new(Method::GET, "/healthz", check_health).public().documented(health),
        Route::new(Method::GET, "/readyz", check_readiness)
            .public()
            .may_fail([Code::DatabaseUnavailable])
            .documented(readiness),
        Route::new(Method::GET, "/metrics", read_metrics).documented(metrics),
    ]
}

async fn check_health(call: Call<'_>) -> Result<HttpResponse, Problem> {
    Ok(call.ok(Answer::json(Health { status: "ok" })).await)
}

/// Whatever is wrong with the database, a probe's answer is "not ready".
async fn check_readiness(call: Call<'_>) -> Result<HttpResponse, Problem> {
    match call.state.store.newest(1, None, None).await {
        Ok(_) => check_health(call).await,
        Err(error) => Err(Problem::from(Code::DatabaseUnavailable).caused_by(error.to_string())),
    }
}

async fn read_metrics(call: Call<'_>) -> Result<HttpResponse, Problem> {
    let text = metrics::report(call.state).map_err(|error| Problem::internal(error.to_string()))?;
    Ok(HttpResponse::Ok().content_type("text/plain; version=0.0.4; charset=utf-8").body(text))
}
