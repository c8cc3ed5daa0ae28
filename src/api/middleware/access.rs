//! Who may call: the host, the key and the origin. A request that leads to no known route goes no further.

use std::net::Ipv4Addr;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderMap};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, HttpMessage};
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};
use url::Host;

use super::cors;
use crate::api::error::{ApiError, Code};
use crate::api::route_table::Destination;
use crate::config::Settings;
use crate::engines::text::Excerpt;
use crate::store::Store;

pub async fn guard(
    settings: Data<Settings>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    match check(&request, &settings).await {
        Ok(()) => next.call(request).await,
        Err(error) => Ok(request.error_response(error)),
    }
}

async fn check(request: &ServiceRequest, settings: &Settings) -> Result<(), ApiError> {
    let headers = request.headers();
    let destination = request.extensions().get::<Destination>().cloned().ok_or(Code::Unauthorized)?;
    let needs_key = match &destination {
        Destination::Route(route) | Destination::WrongMethod(route, _) => route.needs_key,
        Destination::Nothing { needs_key } => *needs_key,
    };
    if settings.api_keys.is_empty() {
        if !destination.route().is_some_and(|route| route.is_probe) {
            check_host(headers, settings)?;
        }
    } else if needs_key {
        let token = bearer_token(headers).ok_or(Code::Unauthorized)?;
        if !is_one_of(token, &settings.api_keys) && !opens_the_game(token, request, &destination).await? {
            return Err(Code::Unauthorized.into());
        }
    }
    match destination {
        Destination::Route(route) if route.is_write => check_origin(headers, settings),
        Destination::Route(_) => Ok(()),
        Destination::WrongMethod(_, allowed) => Err(ApiError::MethodNotAllowed(allowed)),
        Destination::Nothing { .. } => Err(ApiError::no_such_route()),
    }
}

/// Whether the route is one of a game's own, and this is that game's token.
async fn opens_the_game(token: &[u8], request: &ServiceRequest, destination: &Destination) -> Result<bool, ApiError> {
    if !matches!(destination, Destination::Route(route) if route.takes_game_token) {
        return Ok(false);
    }
    let id = request.match_info().as_str().split('/').nth(2).and_then(|id| id.parse().ok());
    let Some((id, store)) = id.zip(request.app_data::<Data<Store>>()) else { return Ok(false) };
    Ok(store.games.find(id).await?.is_some_and(|game| is_one_of(token, &[game.token])))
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

fn bearer_token(headers: &HeaderMap) -> Option<&[u8]> {
    const SCHEME: &[u8] = b"bearer ";
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.as_bytes().split_at_checked(SCHEME.len())?;
    scheme.eq_ignore_ascii_case(SCHEME).then(|| token.trim_ascii())
}

/// Hashes have one length, so comparing them takes the same time for every guess.
fn is_one_of(token: &[u8], secrets: &[String]) -> bool {
    let hash = Sha256::digest(token);
    let mut is_known = Choice::from(0);
    for secret in secrets {
        is_known |= Sha256::digest(secret)[..].ct_eq(&hash);
    }
    is_known.into()
}

/// Browsers state a page's origin on every write, and a page cannot change these headers.
/// `Sec-Fetch-Site` covers the proxies that rewrite `Host`.
fn check_origin(headers: &HeaderMap, settings: &Settings) -> Result<(), ApiError> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let Some(origin) = text("origin") else { return Ok(()) };
    let is_public = settings.public_url.as_ref().is_some_and(|url| url.origin.eq_ignore_ascii_case(origin));
    let is_own_host =
        origin.split_once("://").zip(text("host")).is_some_and(|((_, from), host)| from.eq_ignore_ascii_case(host));
    let is_same_origin = text("sec-fetch-site") == Some("same-origin");
    if is_public || is_own_host || is_same_origin || cors::is_listed(origin.as_bytes(), &settings.cors_origins) {
        return Ok(());
    }
    let detail = format!(
        "pages on \"{}\" may not change what is stored; if that is where Parlor is reached, set PARLOR_PUBLIC_URL, \
         and else list it in PARLOR_CORS_ORIGINS",
        Excerpt::of(origin)
    );
    Err(ApiError::new(Code::ForbiddenOrigin, detail))
}
