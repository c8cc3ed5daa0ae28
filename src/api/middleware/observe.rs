//! The outermost middleware. It gives a request an id, a span, a log line and metrics.

use std::mem;
use std::panic::AssertUnwindSafe;
use std::time::Instant;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::InternalError;
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::http::{Method, Uri};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, HttpResponse};
use futures_util::FutureExt;
use tracing::Instrument;

use super::{problems, unread_body};
use crate::api::error::ApiError;
use crate::api::metrics::{Metrics, RouteLabels};
use crate::api::request_id;
use crate::jobs::JobError;

/// nginx's status for a caller who left before the response.
const CALLER_LEFT: u16 = 499;

/// A caller can invent methods, and each would be a new series of metrics.
const KNOWN_METHODS: [&str; 7] = ["GET", "POST", "DELETE", "HEAD", "OPTIONS", "PUT", "PATCH"];

pub async fn observe(
    metrics: Data<Metrics>,
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse, Error> {
    let id = request_id::for_request(request.headers());
    let method = KNOWN_METHODS.into_iter().find(|&name| name == request.method().as_str()).unwrap_or("OTHER");
    normalize(&mut request);
    // It is looked up first, since the request is gone if its caller leaves.
    let route = route_label(&request);
    let mut record = Record {
        metrics: &metrics,
        labels: RouteLabels { method, route },
        request_id: id.to_str().unwrap_or_default(),
        trace_id: trace_id(request.headers()),
        status: CALLER_LEFT,
        code: None,
        began: Instant::now(),
    };

    let unread_body = unread_body::share(&mut request);
    let span = tracing::info_span!("request", request_id = record.request_id);
    let handled = AssertUnwindSafe(next.call(request)).catch_unwind().instrument(span);
    let respond = async {
        match handled.await.unwrap_or_else(|panic| Err(ApiError::from(JobError::from_panic(&*panic)).into())) {
            Ok(response) => {
                let (request, response) = response.map_into_boxed_body().into_parts();
                let response = record.finish(response, &id);
                Ok(ServiceResponse::new(request, unread_body::hold_until_sent(unread_body, response)))
            }
            // After a panic the request is gone, so the response can only travel in an error.
            Err(error) => Err(InternalError::from_response("panic", record.finish(error.into(), &id)).into()),
        }
    };
    request_id::CURRENT.scope(id.clone(), respond).await
}

/// `HEAD` is served as `GET`, and the connection leaves the body out. Trailing slashes are dropped for matching alone:
/// `NormalizePath` would hide them from the page at `/docs/`, whose links are relative.
fn normalize(request: &mut ServiceRequest) {
    if request.method() == Method::HEAD {
        request.head_mut().method = Method::GET;
    }
    let path = request.path().trim_end_matches('/');
    if path.len() < request.path().len()
        && let Ok(uri) = path.parse::<Uri>()
    {
        request.match_info_mut().get_mut().update(&uri);
    }
}

/// The route's pattern as the document spells it, such as `/boards/{id}` for `/boards/{id:[0-9]+}`.
fn route_label(request: &ServiceRequest) -> String {
    let Some(pattern) = request.resource_map().match_pattern(request.match_info().as_str()) else {
        return "unmatched".into();
    };
    match pattern.split_once(':') {
        Some((start, _)) => format!("{start}}}"),
        None => pattern,
    }
}

/// From W3C's `traceparent` header.
fn trace_id(headers: &HeaderMap) -> Option<String> {
    const DIGITS: usize = 32;
    let id = headers.get("traceparent")?.to_str().ok()?.split('-').nth(1)?;
    let is_valid = id.len() == DIGITS && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_valid.then(|| id.to_owned())
}

/// It is written when it is dropped, so that a request whose caller has left is recorded too.
struct Record<'a> {
    metrics: &'a Metrics,
    labels: RouteLabels,
    request_id: &'a str,
    trace_id: Option<String>,
    status: u16,
    code: Option<&'static str>,
    began: Instant,
}

impl Record<'_> {
    /// Notes how the request ended, and adds the headers that every response has.
    fn finish(&mut self, response: HttpResponse, id: &HeaderValue) -> HttpResponse {
        let mut response = problems::as_problem(response);
        self.status = response.status().as_u16();
        if let Some(error) = response.error().and_then(Error::as_error::<ApiError>) {
            self.code = Some(error.code().name());
            if let Some(cause) = error.private_cause() {
                tracing::error!(request_id = self.request_id, code = self.code, cause, "request failed");
            }
        }
        response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        response.headers_mut().insert(request_id::HEADER, id.clone());
        response
    }
}

impl Drop for Record<'_> {
    fn drop(&mut self) {
        let Self { status, code, request_id, .. } = *self;
        let RouteLabels { method, route } = &self.labels;
        let trace_id = self.trace_id.as_deref();
        let latency = self.began.elapsed();
        let micros = latency.as_micros() as u64;
        tracing::info!(method, route, status, code, micros, request_id, trace_id, "request");
        self.metrics.record(mem::take(&mut self.labels), status, latency);
    }
}
