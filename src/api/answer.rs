//! Sends what a job wrote.

use std::io::{self, ErrorKind};
use std::time::Duration;

use actix_web::body::SizedStream;
use actix_web::http::header::{CONTENT_TYPE, HeaderValue};
use actix_web::web::Bytes;
use actix_web::{HttpResponse, HttpResponseBuilder};
use serde::Serialize;
use tokio::sync::mpsc;

use super::admission::Done;
use super::problem::Problem;
use crate::games::output::Output;

pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";
pub const PNG: &str = "image/png";
pub const SVG: &str = "image/svg+xml";

const PIECE_BYTES: usize = 64 << 10;

/// A caller who takes longer over one piece is cut off, so that the answer's memory is freed.
const LONGEST_PIECE: Duration = Duration::from_secs(30);

pub struct Answer {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Answer {
    pub fn new(media_type: &'static str, out: Output) -> Self {
        Self { media_type, bytes: out.bytes }
    }
}

/// Writes the fields of `object`, and no braces. The games write large fields beside them.
pub fn add_fields(object: &impl Serialize, out: &mut Output) -> Result<(), Problem> {
    let start = out.bytes.len();
    serde_json::to_writer(&mut out.bytes, object)?;
    out.bytes.pop();
    out.bytes.remove(start);
    Ok(())
}

impl Done<Answer> {
    pub fn send(self, response: &mut HttpResponseBuilder) -> HttpResponse {
        let Self { value: Answer { media_type, bytes }, mut memory } = self;
        response.insert_header((CONTENT_TYPE, HeaderValue::from_static(media_type)));
        if bytes.len() <= PIECE_BYTES {
            return response.body(bytes);
        }
        let length = bytes.len() as u64;
        memory.resize(length);
        let (pieces, mut receiver) = mpsc::channel(1);
        tokio::spawn(async move {
            for piece in bytes.chunks(PIECE_BYTES) {
                if pieces.send_timeout(Bytes::copy_from_slice(piece), LONGEST_PIECE).await.is_err() {
                    break;
                }
            }
            drop(memory);
        });
        let mut left = length;
        let stream = futures_util::stream::poll_fn(move |context| {
            receiver.poll_recv(context).map(|piece: Option<Bytes>| match piece {
                Some(piece) => {
                    left -= piece.len() as u64;
                    Some(Ok(piece))
                }
                None => (left > 0).then(|| Err(io::Error::from(ErrorKind::TimedOut))),
            })
        });
        response.body(SizedStream::new(length, stream))
    }
}
