//! Who may call. Each route names its guards in its `wrap`, so they run before its body is read.

use actix_web::Error;
use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderMap};
use actix_web::middleware::Next;
use actix_web::web::Data;

use super::{cors, turn};
use crate::api::error::{ApiError, Code};
use crate::api::token::is_one_of;
use crate::config::Settings;
use crate::engines::text::Excerpt;
use crate::jobs::{Scheduler, Subject};
use crate::store::{Store, StoreError};

/// Where there are keys, the caller needs one.
pub async fn key(
    settings: Data<Settings>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let verdict = if needs_no_token(request.headers(), &settings) { Ok(()) } else { Err(Code::Unauthorized.into()) };
    pass_if(verdict, request, next).await
}

/// The token of the game in the path will do in place of a key. The requests of one game then take turns.
pub async fn key_or_game_token(
    settings: Data<Settings>,
    store: Data<Store>,
    scheduler: Data<Scheduler>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let verdict = check_token(&request, &settings, async |id| store.games.token(id).await).await;
    match (verdict, id_in_path(&request)) {
        (Ok(()), Some(id)) => {
            let subject =
                if has_key(request.headers(), &settings) { Subject::GameByKey(id) } else { Subject::Game(id) };
            turn::in_its_turn(subject, &scheduler, request, next).await
        }
        (verdict, _) => pass_if(verdict, request, next).await,
    }
}

/// The invitation of the board in the path will do in place of a key.
pub async fn key_or_invitation(
    settings: Data<Settings>,
    store: Data<Store>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let invitation = async |id| Ok(store.boards.find(id).await?.and_then(|board| Some(board.invitation?.token)));
    pass_if(check_token(&request, &settings, invitation).await, request, next).await
}

/// The route changes what is stored, which a page on a foreign origin may not do.
pub async fn write(
    settings: Data<Settings>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    pass_if(check_origin(request.headers(), &settings), request, next).await
}

/// A refusal is a response and not an error, so that the middleware further out can add its headers.
async fn pass_if(
    verdict: Result<(), ApiError>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    match verdict {
        Ok(()) => next.call(request).await,
        Err(error) => Ok(request.error_response(error)),
    }
}

pub fn has_key(headers: &HeaderMap, settings: &Settings) -> bool {
    bears(headers, &settings.api_keys)
}

pub fn bears(headers: &HeaderMap, secrets: &[String]) -> bool {
    bearer_token(headers).is_some_and(|token| is_one_of(token, secrets))
}

fn needs_no_token(headers: &HeaderMap, settings: &Settings) -> bool {
    settings.api_keys.is_empty() || has_key(headers, settings)
}

/// `token_of` finds the token of whatever has the id in the path. A wrong token never shows whether that exists.
async fn check_token(
    request: &ServiceRequest,
    settings: &Settings,
    token_of: impl AsyncFnOnce(i64) -> Result<Option<String>, StoreError>,
) -> Result<(), ApiError> {
    if needs_no_token(request.headers(), settings) {
        return Ok(());
    }
    let (given, id) = bearer_token(request.headers()).zip(id_in_path(request)).ok_or(Code::Unauthorized)?;
    if is_one_of(given, token_of(id).await?.as_slice()) { Ok(()) } else { Err(Code::Unauthorized.into()) }
}

fn id_in_path(request: &ServiceRequest) -> Option<i64> {
    request.match_info().get("id")?.parse().ok()
}

fn bearer_token(headers: &HeaderMap) -> Option<&[u8]> {
    const SCHEME: &[u8] = b"bearer ";
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.as_bytes().split_at_checked(SCHEME.len())?;
    scheme.eq_ignore_ascii_case(SCHEME).then(|| token.trim_ascii())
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
