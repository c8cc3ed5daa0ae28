//! Who may call: API keys, CORS, and the guard against writes from foreign pages.

use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::problem::{Code, Problem};

const ALLOWED_HEADERS: &str = "Authorization, Content-Type, Content-Encoding, Idempotency-Key, If-None-Match, X-Request-Id, traceparent, tracestate";
const EXPOSED_HEADERS: &str = "Location, ETag, Retry-After, X-Request-Id, Allow, WWW-Authenticate";
const PREFLIGHT_SECONDS: u32 = 600;

pub struct AccessControl {
    /// Hashes have one length, so comparing them takes the same time for every guess.
    key_hashes: Vec<[u8; 32]>,
    origins: Vec<String>,
}

impl AccessControl {
    pub fn new(keys: &[String], origins: Vec<String>) -> Self {
        Self { key_hashes: keys.iter().map(|key| Sha256::digest(key).into()).collect(), origins }
    }

    /// Passes everyone where no keys are set.
    pub fn check_key(&self, headers: &HeaderMap) -> Result<(), Problem> {
        if self.key_hashes.is_empty() {
            return Ok(());
        }
        let hash = Sha256::digest(bearer_token(headers).ok_or(Code::Unauthorized)?);
        let mut is_known = subtle::Choice::from(0);
        for known in &self.key_hashes {
            is_known |= known[..].ct_eq(&hash);
        }
        if is_known.into() { Ok(()) } else { Err(Code::Unauthorized.into()) }
    }

    /// Browsers state a page's origin on every write, and a page cannot change these headers.
    /// `Sec-Fetch-Site` covers the proxies that rewrite `Host`.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<(), Problem> {
        let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let Some(origin) = text("origin") else { return Ok(()) };
        let origin_host = origin.split_once("://").map(|(_, host)| host);
        let is_own_host = origin_host.zip(text("host")).is_some_and(|(from, to)| from.eq_ignore_ascii_case(to));
        if is_own_host || text("sec-fetch-site") == Some("same-origin") || self.listed_origin(headers).is_some() {
            return Ok(());
        }
        Err(Code::ForbiddenOrigin.into())
    }

    fn listed_origin<'a>(&self, headers: &'a HeaderMap) -> Option<&'a HeaderValue> {
        if self.origins.is_empty() {
            return None;
        }
        let origin = headers.get(header::ORIGIN)?;
        self.origins.iter().any(|listed| listed == "*" || origin == listed).then_some(origin)
    }

    /// The answer to a preflight from a listed origin, if the request is one.
    pub fn preflight(&self, request: &HttpRequest, methods: &str) -> Option<HttpResponse> {
        let headers = request.headers();
        if request.method() != Method::OPTIONS || !headers.contains_key(header::ACCESS_CONTROL_REQUEST_METHOD) {
            return None;
        }
        self.listed_origin(headers)?;
        let mut answer = HttpResponse::NoContent();
        answer.insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, methods));
        answer.insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, ALLOWED_HEADERS));
        answer.insert_header((header::ACCESS_CONTROL_MAX_AGE, PREFLIGHT_SECONDS));
        Some(answer.finish())
    }

    pub fn add_cors_headers(&self, request: &HeaderMap, response: &mut HeaderMap) {
        if !self.origins.is_empty() {
            response.append(header::VARY, HeaderValue::from_static("Origin"));
        }
        if let Some(origin) = self.listed_origin(request) {
            response.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
            response.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static(EXPOSED_HEADERS));
        }
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&[u8]> {
    const SCHEME: &[u8] = b"bearer ";
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.as_bytes().split_at_checked(SCHEME.len())?;
    scheme.eq_ignore_ascii_case(SCHEME).then(|| token.trim_ascii())
}
