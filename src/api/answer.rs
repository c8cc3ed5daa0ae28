//! The body of a successful answer, and sending it.

use std::io::{self, ErrorKind};
use std::time::Duration;

use actix_web::body::SizedStream;
use actix_web::http::header::{CONTENT_TYPE, HeaderValue};
use actix_web::web::Bytes;
use actix_web::{HttpResponse, HttpResponseBuilder};
use tokio::sync::mpsc;

use super::admission::{Done, PoolShare};
use super::json::{JsonValue, JsonWriter};
use crate::games::output::Output;

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";
pub const BINARY: &str = "application/octet-stream";
pub const GIF: &str = "image/gif";
pub const PNG: &str = "image/png";
pub const SVG: &str = "image/svg+xml";

const PIECE_BYTES: usize = 64 << 10;

/// A caller who takes longer over one piece is cut off, so that the answer's memory is freed.
const LONGEST_PIECE: Duration = Duration::from_secs(30);

pub struct Answer {
    media_type: &'static str,
    parts: Vec<Output>,
}

impl Answer {
    pub fn file(media_type: &'static str, out: Output) -> Self {
        Self { media_type, parts: vec![out] }
    }

    pub fn json(value: impl JsonValue) -> Self {
        let mut json = JsonWriter::default();
        value.write(&mut json);
        Self { media_type: JSON, parts: json.into_parts() }
    }

    pub fn len(&self) -> usize {
        self.parts.iter().map(|part| part.bytes.len()).sum()
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut parts = self.parts.into_iter();
        let mut bytes = parts.next().map(|first| first.bytes).unwrap_or_default();
        parts.for_each(|part| bytes.extend(part.bytes));
        bytes
    }

    /// For a small answer, whose memory nobody counts.
    pub fn send(self, response: &mut HttpResponseBuilder) -> HttpResponse {
        response.insert_header((CONTENT_TYPE, HeaderValue::from_static(self.media_type))).body(self.into_bytes())
    }
}

impl Done<Answer> {
    pub fn send(self, response: &mut HttpResponseBuilder) -> HttpResponse {
        let Self { value: answer, mut memory } = self;
        let length = answer.len() as u64;
        if length <= PIECE_BYTES as u64 {
            return answer.send(response);
        }
        memory.resize(length);
        response.insert_header((CONTENT_TYPE, HeaderValue::from_static(answer.media_type)));
        let (sender, mut receiver) = mpsc::channel(1);
        tokio::spawn(hand_over(answer, memory, sender));
        let mut left = length;
        let stream = futures_util::stream::poll_fn(move |context| {
            receiver.poll_recv(context).map(|piece: Option<Bytes>| match piece {
                Some(piece) => {
                    left -= piece.len() as u64;
                    Some(Ok(piece))
                }
                None if left > 0 => Some(Err(io::Error::from(ErrorKind::TimedOut))),
                None => None,
            })
        });
        response.body(SizedStream::new(length, stream))
    }
}

/// A task of its own holds the answer, because a connection that is not read from never wakes.
async fn hand_over(answer: Answer, _memory: PoolShare, connection: mpsc::Sender<Bytes>) {
    for piece in answer.parts.iter().flat_map(|part| part.bytes.chunks(PIECE_BYTES)) {
        if connection.send_timeout(Bytes::copy_from_slice(piece), LONGEST_PIECE).await.is_err() {
            return;
        }
    }
}
