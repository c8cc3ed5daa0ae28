//! Who may call: API keys, CORS, and the guard against writes from foreign pages.

use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use url::{Host, Url};

use super::problem::{Code, Problem, quoted};
use crate::config::Settings;

const USUAL_HEADERS: &str =
    "Authorization, Content-Type, Content-Encoding, Idempotency-Key, If-Match, If-None-Match, X-Request-Id";
const EXPOSED_HEADERS: &str =
    "Location, ETag, Retry-After, X-Request-Id, Allow, WWW-Authenticate, X-Viewport, X-Cells-Per-Pixel";
const PREFLIGHT_SECONDS: u32 = 600;

pub struct AccessControl {
    /// Hashes have one length, so comparing them takes the same time for every guess.
    key_hashes: Vec<[u8; 32]>,
    origins: Vec<String>,
    public_origin: Option<String>,
    public_host: Option<Host>,
}

impl AccessControl {
    pub fn new(settings: &Settings) -> Self {
        Self {
            key_hashes: settings.api_keys.iter().map(|key| Sha256::digest(key).into()).collect(),
            origins: settings.cors_origins.clone(),
            public_origin: settings.public_url.as_ref().map(|url| url.origin.clone()),
            public_host: settings.public_url.as_ref().map(|url| url.host.clone()),
        }
    }

    /// Anyone can point a name of theirs at this machine, and their pages may then read what it answers.
    /// So with no key to stop them, only names that a stranger cannot own are served.
    pub fn check_host(&self, headers: &HeaderMap) -> Result<(), Problem> {
        let Some(host) = headers.get(header::HOST).filter(|_| self.key_hashes.is_empty()) else { return Ok(()) };
        let host = String::from_utf8_lossy(host.as_bytes());
        let is_own = match Url::parse(&format!("http://{host}")).ok().and_then(|url| Some(url.host()?.to_owned())) {
            Some(host) if self.public_host.as_ref() == Some(&host) => true,
            Some(Host::Domain(name)) => !name.contains('.') || name.trim_end_matches('.').ends_with(".localhost"),
            Some(Host::Ipv4(_) | Host::Ipv6(_)) => true,
            None => false,
        };
        if is_own {
            return Ok(());
        }
        let detail = format!(
            "{} is not one of Parlor's names; set PARLOR_PUBLIC_URL to it, or set PARLOR_API_KEYS",
            quoted(&host)
        );
        Err(Problem::new(Code::ForbiddenHost, detail))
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
        let is_public = self.public_origin.as_ref().is_some_and(|public| public.eq_ignore_ascii_case(origin));
        let is_own = is_public || text("host").is_some_and(|host| is_origin_of(origin, host));
        if is_own || text("sec-fetch-site") == Some("same-origin") || self.listed_origin(headers).is_some() {
            return Ok(());
        }
        let detail = format!(
            "pages on {} may not change boards; if that is where Parlor is reached, set PARLOR_PUBLIC_URL, \
             and else list it in PARLOR_CORS_ORIGINS",
            quoted(origin)
        );
        Err(Problem::new(Code::ForbiddenOrigin, detail))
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
        // A listed origin may send any header. Tracing libraries, for one, add their own.
        match headers.get(header::ACCESS_CONTROL_REQUEST_HEADERS).and_then(|asked| asked.to_str().ok()) {
            Some(asked) => {
                answer.insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, format!("{USUAL_HEADERS}, {asked}")))
            }
            None => answer.insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, USUAL_HEADERS)),
        };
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

fn is_origin_of(origin: &str, host: &str) -> bool {
    origin.split_once("://").is_some_and(|(_, from)| from.eq_ignore_ascii_case(host))
}

fn bearer_token(headers: &HeaderMap) -> Option<&[u8]> {
    const SCHEME: &[u8] = b"bearer ";
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.as_bytes().split_at_checked(SCHEME.len())?;
    scheme.eq_ignore_ascii_case(SCHEME).then(|| token.trim_ascii())
}
