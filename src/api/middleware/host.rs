//! The names under which a server with no keys may be called.

use std::net::Ipv4Addr;

use actix_web::Error;
use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderMap};
use actix_web::middleware::Next;
use actix_web::web::Data;
use url::Host;

use crate::api::error::{ApiError, Code};
use crate::config::Settings;
use crate::engines::text::Excerpt;

/// Health checks come from load balancers, which may send any `Host`.
const PROBES: [&str; 2] = ["/healthz", "/readyz"];

pub async fn own_names_only(
    settings: Data<Settings>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    match check_host(request.headers(), &settings) {
        Err(error) if !PROBES.contains(&request.match_info().as_str()) => Ok(request.error_response(error)),
        _ => next.call(request).await,
    }
}

/// Anyone can point a name of theirs at this machine, and their pages may then read its responses.
/// So with no key to stop them, only names that a stranger cannot own are served.
fn check_host(headers: &HeaderMap, settings: &Settings) -> Result<(), ApiError> {
    let Some(authority) = headers.get(header::HOST) else { return Ok(()) };
    let authority = String::from_utf8_lossy(authority.as_bytes());
    let name = match authority.rsplit_once(':') {
        Some((name, port)) if port.bytes().all(|byte| byte.is_ascii_digit()) => name,
        _ => &authority,
    };
    // The usual names are known without `Host::parse`, which is slow beside a small request.
    if name == "localhost" || name.parse::<Ipv4Addr>().is_ok() {
        return Ok(());
    }
    let is_own = match Host::parse(name) {
        Ok(host) if settings.public_url.as_ref().is_some_and(|url| url.host == host) => true,
        Ok(Host::Domain(name)) => !name.contains('.') || name.trim_end_matches('.').ends_with(".localhost"),
        Ok(Host::Ipv4(_) | Host::Ipv6(_)) => true,
        Err(_) => false,
    };
    if is_own {
        return Ok(());
    }
    let detail = format!(
        "\"{}\" is not one of Parlor's names; set PARLOR_PUBLIC_URL to it, or set PARLOR_API_KEYS",
        Excerpt::of(&authority)
    );
    Err(ApiError::new(Code::ForbiddenHost, detail))
}
