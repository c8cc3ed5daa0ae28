//! Collects a request's body, then unpacks and decodes it.

use std::borrow::Cow;
use std::io::Read;
use std::time::{Duration, Instant};

use actix_web::http::header;
use actix_web::{HttpRequest, web};
use flate2::read::MultiGzDecoder;
use futures_util::{FutureExt, StreamExt};

use super::{Query, RequestFields, Value};
use crate::api::State;
use crate::api::admission::PoolShare;
use crate::api::problem::{Code, Problem};
use crate::games::budget::{Budget, Purpose};
use crate::games::refusal::quoted;

const LONGEST_PAUSE: Duration = Duration::from_secs(5);

/// A body that trickles in may not hold its memory for long: each stretch of it has a deadline.
const STRETCH_BYTES: usize = 64 << 10;
const LONGEST_STRETCH: Duration = Duration::from_secs(10);

const WORK_PER_BYTE: u64 = 12;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// What a route reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Json,
    /// No body at all stands for `{}`.
    OptionalJson,
    JsonOrFile,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Json,
    File,
    None,
    /// What curl sends when it is told no type. Its `-d` also strips a file's line breaks.
    CurlDefault,
}

/// A request's body and query string, not yet understood.
pub struct Input {
    pub query: Query,
    bytes: Vec<u8>,
    content: Content,
    label: Label,
    says_gzip: bool,
    limit: usize,
    _memory: PoolShare,
}

impl Input {
    pub async fn read(
        request: &HttpRequest,
        mut payload: web::Payload,
        content: Content,
        state: &State,
    ) -> Result<Self, Problem> {
        let header = |name| request.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let label = label(&header(header::CONTENT_TYPE).unwrap_or_default(), content)?;
        let says_gzip = says_gzip(&header(header::CONTENT_ENCODING).unwrap_or_default())?;
        let limit = state.limits.body_bytes;
        if header(header::CONTENT_LENGTH)
            .and_then(|length| length.parse().ok())
            .is_some_and(|length: u64| length > limit as u64)
        {
            return Err(too_large(limit));
        }
        let (mut bytes, mut memory) = (Vec::new(), state.admission.room_for_body());
        let (mut stretch, mut stretch_began) = (0, Instant::now());
        loop {
            if bytes.len() / STRETCH_BYTES > stretch {
                (stretch, stretch_began) = (bytes.len() / STRETCH_BYTES, Instant::now());
            }
            let chunk = match payload.next().now_or_never() {
                Some(chunk) => chunk,
                None => {
                    let wait = LONGEST_PAUSE.min(LONGEST_STRETCH.saturating_sub(stretch_began.elapsed()));
                    tokio::time::timeout(wait, payload.next()).await.map_err(|_| Code::BodyTimeout)?
                }
            };
            let Some(chunk) = chunk else { break };
            let chunk = chunk.map_err(|_| Problem::new(Code::MalformedBody, "the body was cut short"))?;
            if bytes.len() + chunk.len() > limit {
                return Err(too_large(limit));
            }
            if !memory.resize((bytes.len() + chunk.len()) as u64) {
                return Err(Code::Overloaded.into());
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(Self { query: Query::of(request), bytes, content, label, says_gzip, limit, _memory: memory })
    }

    pub fn may_be_flattened(&self) -> bool {
        self.label == Label::CurlDefault
    }

    pub fn is_file(&self, text: &str) -> bool {
        let is_missing = text.is_empty() && self.label != Label::File;
        self.content == Content::JsonOrFile
            && self.label != Label::Json
            && !is_missing
            && !text.trim_start().starts_with('{')
    }

    /// Bytes that are not UTF-8 are refused in JSON. In a file they become U+FFFD.
    pub fn text(&self, budget: &mut Budget) -> Result<Cow<'_, str>, Problem> {
        budget.spend(WORK_PER_BYTE * self.bytes.len() as u64)?;
        let mut bytes = Cow::Borrowed(&self.bytes[..]);
        // A .gz file may be compressed once more on its way.
        for layer in 0..2 {
            if bytes.starts_with(GZIP_MAGIC) || (self.says_gzip && layer == 0) {
                bytes = self.unpack(&bytes, budget)?.into();
            }
        }
        // Decoding may triple the size, and strings with escapes are copied once more.
        budget.hold(Purpose::Input, if bytes.is_ascii() { 2 } else { 4 } * bytes.len() as u64)?;
        let (mut text, is_sound) = decode(bytes);
        if !is_sound && !self.is_file(text.trim_start_matches('\u{feff}')) {
            return Err(Problem::new(Code::MalformedBody, "the body is not valid UTF-8 or UTF-16 text"));
        }
        if text.starts_with('\u{feff}') {
            text.to_mut().remove(0);
        }
        Ok(text)
    }

    fn unpack(&self, packed: &[u8], budget: &mut Budget) -> Result<Vec<u8>, Problem> {
        let (mut decoder, mut bytes) = (MultiGzDecoder::new(packed), Vec::new());
        // A member of a gzip stream costs its set-up, however short it is.
        budget.spend(100 * packed.len() as u64)?;
        loop {
            let piece = (bytes.len() as u64).clamp(4 << 10, 1 << 20);
            budget.hold(Purpose::Input, packed.len() as u64 + bytes.len() as u64 + piece)?;
            let read = decoder.by_ref().take(piece).read_to_end(&mut bytes);
            let read =
                read.map_err(|_| Problem::new(Code::MalformedBody, "the body is not valid gzip, or is cut short"))?;
            budget.spend(WORK_PER_BYTE * read as u64)?;
            if bytes.len() > self.limit {
                return Err(too_large(self.limit));
            }
            if read == 0 {
                return Ok(bytes);
            }
        }
    }

    /// `text` is what [`Self::text`] gave.
    pub fn fields<'a>(&'a self, text: &'a str) -> Result<RequestFields<'a>, Problem> {
        match (text.trim_start().is_empty(), self.content) {
            (true, Content::OptionalJson) => return Ok(RequestFields::of_query(&self.query)),
            (true, _) => return Err(Problem::new(Code::MalformedBody, "the body is empty; send a JSON object")),
            (false, _) => {}
        }
        let body = Value::parse(text).map_err(|error| {
            let is_file = self.content == Content::JsonOrFile && !text.trim_start().starts_with('{');
            let hint = if is_file { "; send a pattern file as Content-Type: text/plain" } else { "" };
            Problem::new(Code::MalformedBody, format!("the body is not JSON: {error}{hint}"))
        })?;
        RequestFields::new(body, &self.query)
    }
}

/// Also says whether every byte could be decoded.
fn decode(bytes: Cow<'_, [u8]>) -> (Cow<'_, str>, bool) {
    let lossy = |bytes: &[u8]| (String::from_utf8_lossy(bytes).into_owned().into(), false);
    match bytes {
        _ if bytes.starts_with(&[0xff, 0xfe]) => decode_utf16(&bytes, u16::from_le_bytes),
        _ if bytes.starts_with(&[0xfe, 0xff]) => decode_utf16(&bytes, u16::from_be_bytes),
        Cow::Borrowed(bytes) => str::from_utf8(bytes).map_or_else(|_| lossy(bytes), |text| (text.into(), true)),
        Cow::Owned(bytes) => {
            String::from_utf8(bytes).map_or_else(|error| lossy(error.as_bytes()), |text| (text.into(), true))
        }
    }
}

fn decode_utf16(bytes: &[u8], from_bytes: impl Fn([u8; 2]) -> u16) -> (Cow<'static, str>, bool) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let signs = char::decode_utf16(pairs.iter().map(|&pair| from_bytes(pair)));
    let is_sound = odd_byte.is_empty() && signs.clone().all(|sign| sign.is_ok());
    let signs = signs.map(Result::ok).chain(odd_byte.iter().map(|_| None));
    (signs.map(|sign| sign.unwrap_or(char::REPLACEMENT_CHARACTER)).collect(), is_sound)
}

fn too_large(limit: usize) -> Problem {
    Problem::new(Code::BodyTooLarge, format!("the body must be at most {limit} bytes, once unpacked"))
}

fn label(content_type: &str, content: Content) -> Result<Label, Problem> {
    let essence = content_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    let is_file = essence.starts_with("text/")
        || ["application/octet-stream", "application/gzip", "application/x-gzip"].contains(&&essence[..]);
    match &essence[..] {
        "application/json" | "text/json" => Ok(Label::Json),
        "" => Ok(Label::None),
        "application/x-www-form-urlencoded" => Ok(Label::CurlDefault),
        _ if essence.ends_with("+json") => Ok(Label::Json),
        _ if is_file && content == Content::JsonOrFile && !essence.ends_with("ml") => Ok(Label::File),
        _ => {
            let or_file = if content == Content::JsonOrFile {
                ", or a file as the whole body with Content-Type: text/plain"
            } else {
                ""
            };
            let detail = format!("{} is not read here; send Content-Type: application/json{or_file}", quoted(&essence));
            Err(Problem::new(Code::UnsupportedMediaType, detail))
        }
    }
}

fn says_gzip(encoding: &str) -> Result<bool, Problem> {
    match &encoding.trim().to_ascii_lowercase()[..] {
        "" | "identity" => Ok(false),
        "gzip" | "x-gzip" => Ok(true),
        other => {
            let detail = format!("{} is not read here; send Content-Encoding: gzip, or none", quoted(other));
            Err(Problem::new(Code::UnsupportedMediaType, detail))
        }
    }
}
