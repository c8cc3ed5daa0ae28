//! Collects a body from the connection, within the limits on its size and its pace.

use std::time::{Duration, Instant};

use actix_web::dev::Payload;
use actix_web::http::header::CONTENT_LENGTH;
use actix_web::{HttpRequest, web};
use futures_util::{FutureExt, StreamExt};

use crate::api::error::{ApiError, Code};
use crate::jobs::PoolShare;

const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// A body that trickles in may not hold its memory for long: each stretch of it has a deadline.
const STRETCH_BYTES: usize = 64 << 10;
const LONGEST_STRETCH: Duration = Duration::from_secs(10);

pub fn too_large(limit: usize) -> ApiError {
    ApiError::new(Code::BodyTooLarge, format!("the body must be at most {limit} bytes, once unpacked"))
}

pub async fn collect(
    request: &HttpRequest,
    payload: &mut Payload,
    limit: usize,
    memory: &mut PoolShare,
) -> Result<Vec<u8>, ApiError> {
    let stated_length = request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if stated_length.is_some_and(|length: u64| length > limit as u64) {
        return Err(too_large(limit));
    }
    let mut bytes = Vec::new();
    let mut stretch_began = Instant::now();
    while let Some(chunk) = next_chunk(payload, stretch_began).await? {
        let length = bytes.len() + chunk.len();
        if length > limit {
            return Err(too_large(limit));
        }
        if !memory.grow_to(length as u64) {
            return Err(Code::Overloaded.into());
        }
        if length / STRETCH_BYTES > bytes.len() / STRETCH_BYTES {
            stretch_began = Instant::now();
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

async fn next_chunk(payload: &mut Payload, stretch_began: Instant) -> Result<Option<web::Bytes>, ApiError> {
    // Most bodies have arrived with their headers, and need no timer.
    let chunk = match payload.next().now_or_never() {
        Some(chunk) => chunk,
        None => {
            let wait = LONGEST_PAUSE.min(LONGEST_STRETCH.saturating_sub(stretch_began.elapsed()));
            tokio::time::timeout(wait, payload.next()).await.map_err(|_| Code::BodyTimeout)?
        }
    };
    chunk.transpose().map_err(|_| ApiError::new(Code::MalformedBody, "the body was cut short"))
}
