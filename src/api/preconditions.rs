//! `If-Match` and `If-None-Match`. Parlor's tags are weak, so they are compared weakly.

use actix_web::http::header::{self, EntityTag, IfMatch, IfNoneMatch};
use actix_web::{HttpMessage, HttpRequest};

use super::error::{ApiError, Code};

/// Whether `If-None-Match` names something that exists, and has this tag or none.
pub fn matches_if_none_match(request: &HttpRequest, tag: Option<&EntityTag>) -> bool {
    match request.get_header() {
        Some(IfNoneMatch::Any) => true,
        Some(IfNoneMatch::Items(listed)) => is_listed(tag, &listed),
        None => false,
    }
}

/// For a change to something that exists. A request with neither header passes.
pub fn check(request: &HttpRequest, tag: Option<&EntityTag>) -> Result<(), ApiError> {
    let matches = match request.get_header() {
        _ if !request.headers().contains_key(header::IF_MATCH) => true,
        Some(IfMatch::Any) => true,
        Some(IfMatch::Items(listed)) => is_listed(tag, &listed),
        None => false,
    };
    if matches && !matches_if_none_match(request, tag) { Ok(()) } else { Err(Code::PreconditionFailed.into()) }
}

fn is_listed(tag: Option<&EntityTag>, listed: &[EntityTag]) -> bool {
    tag.is_some_and(|tag| listed.iter().any(|other| other.weak_eq(tag)))
}
