//! Serves the requests of one game one at a time, so that its player cannot crowd others out.

use actix_web::Error;
use actix_web::body::{BodySize, BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;

use super::holding::holding;
use crate::api::error::ApiError;
use crate::jobs::{Scheduler, Subject};

/// A response of this size keeps the turn until it has been read, since it keeps its memory that long.
const LARGE_RESPONSE_BYTES: u64 = 4 << 20;

/// The turn is taken before the body is read, so a game also holds the memory of only one body.
pub async fn in_its_turn(
    subject: Subject,
    scheduler: &Scheduler,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, Error> {
    let turn = match scheduler.turns.take(subject).await {
        Ok(turn) => turn,
        Err(error) => return Ok(request.error_response(ApiError::from(error))),
    };
    Ok(next.call(request).await?.map_body(|_, body| match body.size() {
        BodySize::Sized(LARGE_RESPONSE_BYTES..) => holding(turn, body),
        _ => body,
    }))
}
