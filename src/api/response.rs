//! The body that a job has written, and sending it.

use std::io::{self, ErrorKind};
use std::time::Duration;

use actix_web::body::{BoxBody, SizedStream};
use actix_web::http::header::{CACHE_CONTROL, HeaderName, HeaderValue};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse, Responder};
use serde::Serialize;
use tokio::sync::mpsc;

use super::error::ApiError;
use super::json::{self, PIECE_BYTES};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::cost;
use crate::engines::output::Output;
use crate::jobs::{Done, PoolShare};

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";
pub const BINARY: &str = "application/octet-stream";
pub const GIF: &str = "image/gif";
pub const PNG: &str = "image/png";
pub const SVG: &str = "image/svg+xml";

pub const NO_STORE: (HeaderName, &str) = (CACHE_CONTROL, "no-store");

/// A caller who takes longer over one piece is cut off, so that the response's memory is freed.
const LONGEST_PIECE: Duration = Duration::from_secs(30);

/// Pays ahead for a response of up to so many bytes.
pub fn pay_for(bytes: u64, budget: &mut Budget) -> Result<Reservation, BudgetError> {
    let mut memory = Reservation::for_response();
    memory.grow_to(bytes, budget)?;
    budget.spend(cost::BYTE_WRITTEN * bytes)?;
    Ok(memory)
}

pub struct Content {
    media_type: &'static str,
    headers: Vec<(&'static str, String)>,
    pieces: Vec<Bytes>,
}

impl Content {
    pub fn json(value: &impl Serialize, budget: &mut Budget) -> Result<Self, ApiError> {
        Ok(Self { media_type: JSON, headers: Vec::new(), pieces: json::to_pieces(value, budget)? })
    }

    /// For a value whose size has been paid for, and which must not fail once the work has run out.
    pub fn small_json(value: &impl Serialize) -> Result<Self, ApiError> {
        let text = serde_json::to_vec(value).map_err(|error| ApiError::Internal(error.to_string()))?;
        Ok(Self::of_bytes(JSON, text.into()))
    }

    pub fn file(media_type: &'static str, output: Output) -> Self {
        Self::of_bytes(media_type, output.bytes.into())
    }

    fn of_bytes(media_type: &'static str, bytes: Bytes) -> Self {
        let pieces = bytes.chunks(PIECE_BYTES).map(|piece| bytes.slice_ref(piece)).collect();
        Self { media_type, headers: Vec::new(), pieces }
    }

    pub fn with_header(mut self, name: &'static str, value: String) -> Self {
        self.headers.push((name, value));
        self
    }
}

impl Responder for Done<Content> {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        let Done { value: Content { media_type, headers, mut pieces }, mut memory, .. } = self;
        let mut response = HttpResponse::Ok();
        response.content_type(HeaderValue::from_static(media_type));
        for header in headers {
            response.insert_header(header);
        }
        if pieces.len() <= 1 {
            return response.body(pieces.pop().unwrap_or_default());
        }
        let length = pieces.iter().map(|piece| piece.len() as u64).sum();
        memory.shrink_to(length);
        let (sender, mut receiver) = mpsc::channel(1);
        tokio::spawn(hand_over(pieces, memory, sender));
        let mut unsent = length;
        let stream = futures_util::stream::poll_fn(move |context| {
            receiver.poll_recv(context).map(|piece| match piece {
                Some(piece) => {
                    unsent -= piece.len() as u64;
                    Some(Ok(piece))
                }
                None if unsent > 0 => Some(Err(io::Error::from(ErrorKind::TimedOut))),
                None => None,
            })
        });
        response.body(SizedStream::new(length, stream))
    }
}

/// A task of its own holds the pieces and their memory, because a connection that is not read from never wakes.
async fn hand_over(pieces: Vec<Bytes>, _memory: PoolShare, connection: mpsc::Sender<Bytes>) {
    for piece in pieces {
        // A slice that waited in the channel would keep the whole of a file alive.
        let piece = if piece.is_unique() { piece } else { Bytes::copy_from_slice(&piece) };
        if connection.send_timeout(piece, LONGEST_PIECE).await.is_err() {
            return;
        }
    }
}
