//! The log line and the metrics of one request.

use std::time::Instant;

use actix_web::HttpRequest;

use super::identity::Identity;
use super::metrics::{Metrics, RouteLabels};

/// nginx's status for a caller who left before the answer.
const CALLER_LEFT: u16 = 499;

/// A caller can invent methods, and each would be a new series of metrics.
const KNOWN_METHODS: [&str; 7] = ["GET", "POST", "DELETE", "HEAD", "OPTIONS", "PUT", "PATCH"];

/// Written when it is dropped, so that a request which is called off is recorded too.
pub struct Record<'a> {
    pub identity: Identity,
    pub status: u16,
    pub code: Option<&'static str>,
    metrics: &'a Metrics,
    method: &'static str,
    route: &'a str,
    began: Instant,
}

impl<'a> Record<'a> {
    /// `route` is a template, since a caller's own text must not appear in logs or metrics.
    pub fn begin(request: &HttpRequest, route: &'a str, metrics: &'a Metrics) -> Self {
        let method = KNOWN_METHODS.into_iter().find(|&name| name == request.method().as_str()).unwrap_or("OTHER");
        let identity = Identity::of(request.headers());
        Self { identity, status: CALLER_LEFT, code: None, metrics, method, route, began: Instant::now() }
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let Self { method, route, status, code, .. } = *self;
        let request_id = self.identity.request_id();
        let trace_id = self.identity.trace_id.as_deref();
        let latency = self.began.elapsed();
        tracing::info!(
            method,
            route,
            status,
            code,
            micros = latency.as_micros() as u64,
            request_id,
            trace_id,
            "request"
        );
        self.metrics.record(RouteLabels { method, route: route.to_owned() }, status, latency);
    }
}
