//! The log line and the metrics of one request.

use std::time::Instant;

use actix_web::dev::ServiceRequest;

use super::identity::Identity;
use crate::api::State;
use crate::api::metrics::Route;

/// nginx's status for a caller who left before the answer.
const CALLER_LEFT: u16 = 499;

/// Written when it is dropped, so that a request which is called off is recorded too.
pub struct Record<'a> {
    pub identity: Identity,
    pub status: u16,
    state: &'a State,
    method: &'static str,
    route: &'a str,
    began: Instant,
}

impl<'a> Record<'a> {
    pub fn begin(request: &ServiceRequest, state: &'a State) -> Self {
        // A caller can invent methods, and each would be a new series of metrics.
        let known = ["GET", "POST", "DELETE", "HEAD", "OPTIONS", "PUT", "PATCH"];
        let method = known.into_iter().find(|&name| name == request.method().as_str()).unwrap_or("OTHER");
        let route = state.routes.template(request.match_info().as_str());
        Self {
            identity: Identity::of(request.headers()),
            status: CALLER_LEFT,
            state,
            method,
            route,
            began: Instant::now(),
        }
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let Self { method, route, status, .. } = *self;
        let (request_id, trace_id) = (self.identity.request_id(), self.identity.trace_id.as_deref());
        let latency = self.began.elapsed();
        tracing::info!(method, route, status, micros = latency.as_micros() as u64, request_id, trace_id, "request");
        self.state.metrics.record(Route { method, route: route.to_owned() }, status, latency);
    }
}
