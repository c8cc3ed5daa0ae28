//! The body of a successful answer, and sending it.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use actix_web::body::SizedStream;
use actix_web::http::header::{CONTENT_TYPE, HeaderValue};
use actix_web::web::Bytes;
use actix_web::{HttpResponse, HttpResponseBuilder};
use tokio::sync::mpsc;

use super::json::{JsonValue, JsonWriter};
use crate::games::output::Output;
use crate::jobs::PoolShare;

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
    media_type: HeaderValue,
    headers: Vec<(&'static str, String)>,
    parts: Vec<Output>,
}

impl Answer {
    fn new(media_type: HeaderValue, parts: Vec<Output>) -> Self {
        Self { media_type, headers: Vec::new(), parts }
    }

    pub fn file(media_type: &'static str, out: Output) -> Self {
        Self::new(HeaderValue::from_static(media_type), vec![out])
    }

    /// For a file that is part of the program.
    pub fn embedded(media_type: HeaderValue, bytes: Vec<u8>) -> Self {
        let mut out = Output::default();
        out.bytes = bytes;
        Self::new(media_type, vec![out])
    }

    pub fn json(value: impl JsonValue) -> Self {
        let mut json = JsonWriter::default();
        value.write(&mut json);
        Self::new(HeaderValue::from_static(JSON), json.into_parts())
    }

    pub fn with_header(mut self, name: &'static str, value: String) -> Self {
        self.headers.push((name, value));
        self
    }

    /// The same type and headers, with other bytes.
    pub fn encoded_as(&self, out: Output) -> Self {
        Self { media_type: self.media_type.clone(), headers: self.headers.clone(), parts: vec![out] }
    }

    pub fn is_text(&self) -> bool {
        [BINARY, GIF, PNG].iter().all(|binary| self.media_type != binary)
    }

    pub fn pieces(&self, most_bytes: usize) -> impl Iterator<Item = &[u8]> {
        self.parts.iter().flat_map(move |part| part.bytes.chunks(most_bytes))
    }

    pub fn len(&self) -> usize {
        self.parts.iter().map(|part| part.bytes.len()).sum()
    }

    /// For a small answer.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.len());
        self.parts.iter().for_each(|part| bytes.extend_from_slice(&part.bytes));
        bytes
    }

    /// `memory` is given back once the answer has been sent.
    pub fn send(self: Arc<Self>, mut memory: PoolShare, response: &mut HttpResponseBuilder) -> HttpResponse {
        response.insert_header((CONTENT_TYPE, self.media_type.clone()));
        for header in &self.headers {
            response.insert_header(header.clone());
        }
        let length = self.len() as u64;
        if length <= PIECE_BYTES as u64 {
            return response.body(self.to_bytes());
        }
        memory.shrink_to(length);
        let (sender, mut receiver) = mpsc::channel(1);
        tokio::spawn(hand_over(self, memory, sender));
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
async fn hand_over(answer: Arc<Answer>, _memory: PoolShare, connection: mpsc::Sender<Bytes>) {
    for piece in answer.pieces(PIECE_BYTES) {
        if connection.send_timeout(Bytes::copy_from_slice(piece), LONGEST_PIECE).await.is_err() {
            return;
        }
    }
}
