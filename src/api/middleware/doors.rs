//! Who may come in: API keys, CORS, and the guard against writes from foreign pages.

use actix_web::HttpResponse;
use actix_web::dev::ServiceRequest;
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

use crate::api::problem::{Code, Problem};

const ALLOWED_HEADERS: &str = "Authorization, Content-Type, Content-Encoding, Idempotency-Key, If-None-Match, X-Request-Id, traceparent, tracestate";
const EXPOSED_HEADERS: &str = "Location, ETag, Retry-After, X-Request-Id, Allow, Content-Disposition, WWW-Authenticate";

pub fn needs_key(path: &str) -> bool {
    matches!(path.split('/').find(|segment| !segment.is_empty()), Some("boards" | "life" | "shells" | "metrics"))
}

pub fn changes_boards(method: &str, path: &str) -> bool {
    matches!(method, "POST" | "DELETE") && path.split('/').nth(1) == Some("boards") && path != "/boards/preview"
}

pub struct AccessControl {
    /// Hashes have one length, so comparing them takes the same time for every guess.
    key_hashes: Vec<[u8; 32]>,
    origins: Vec<String>,
}

impl AccessControl {
    pub fn new(keys: &[String], origins: Vec<String>) -> Self {
        Self { key_hashes: keys.iter().map(|key| Sha256::digest(key).into()).collect(), origins }
    }

    /// A refusal or a preflight's answer, for a request that is not to reach a route.
    pub fn answer_instead(&self, request: &ServiceRequest) -> Option<HttpResponse> {
        // The path exactly as the router will match it, so that no spelling gets past.
        let (method, path, headers) = (request.method(), request.match_info().as_str(), request.headers());
        let is_preflight = method == Method::OPTIONS && headers.contains_key(header::ACCESS_CONTROL_REQUEST_METHOD);
        if is_preflight && self.listed_origin(request).is_some() {
            let mut answer = HttpResponse::NoContent();
            answer.insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD, POST, DELETE"));
            answer.insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, ALLOWED_HEADERS));
            return Some(answer.insert_header((header::ACCESS_CONTROL_MAX_AGE, 600)).finish());
        }
        let code = if !self.key_hashes.is_empty() && needs_key(path) && !self.has_key(headers) {
            Code::Unauthorized
        } else if changes_boards(method.as_str(), path) && is_foreign(headers) && self.listed_origin(request).is_none()
        {
            Code::ForbiddenOrigin
        } else {
            return None;
        };
        Some(HttpResponse::from_error(Problem::from(code)))
    }

    fn has_key(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().split_at_checked(7));
        given.filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"bearer ")).is_some_and(|(_, key)| {
            let hash = Sha256::digest(key.trim_ascii());
            self.key_hashes.iter().fold(Choice::from(0), |found, known| found | known[..].ct_eq(&hash)).into()
        })
    }

    pub fn listed_origin(&self, request: &ServiceRequest) -> Option<HeaderValue> {
        self.origins.iter().find_map(|listed| {
            request.headers().get(header::ORIGIN).filter(|&origin| listed == "*" || origin == listed).cloned()
        })
    }

    pub fn add_cors_headers(&self, listed_origin: Option<HeaderValue>, headers: &mut HeaderMap) {
        if !self.origins.is_empty() {
            headers.append(header::VARY, HeaderValue::from_static("Origin"));
        }
        if let Some(origin) = listed_origin {
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
            headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(EXPOSED_HEADERS));
        }
    }
}

/// Browsers state a page's origin on every write, and a page cannot change these headers.
/// `Sec-Fetch-Site` covers the proxies that rewrite `Host`.
fn is_foreign(headers: &HeaderMap) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(origin) = text("origin") else { return false };
    let is_own_host =
        origin.split_once("://").zip(text("host")).is_some_and(|((_, from), to)| from.eq_ignore_ascii_case(to));
    !is_own_host && text("sec-fetch-site") != Some("same-origin")
}
