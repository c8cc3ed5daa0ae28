//! All that a job is given, and the step from there to a request's fields.

use actix_web::{HttpRequest, web};

use super::collect::{collect, too_large};
use super::decode::{Decoded, UnpackError, Unpacked};
use super::media::{BodyKind, StatedEncoding, StatedType};
use super::{Query, RequestFields, Value};
use crate::api::State;
use crate::api::problem::{Code, Problem};
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::seed::Seed;
use crate::jobs::PoolShare;

/// A request's body and query string, not yet understood.
pub struct Input {
    pub limits: Limits,
    /// Drawn once, so that a job which is started again does the same again.
    entropy: u64,
    query: Query,
    body: Vec<u8>,
    kind: BodyKind,
    stated_type: StatedType,
    encoding: StatedEncoding,
    _memory: PoolShare,
}

/// A file that is the whole body. In its text, bytes that are not UTF-8 have become U+FFFD.
#[derive(Clone, Copy)]
pub struct BodyFile<'a> {
    pub bytes: &'a [u8],
    pub text: &'a str,
    /// `curl -d @file` strips line breaks. So this is set when the file came as it was and has none.
    pub may_have_lost_line_breaks: bool,
    has_curls_default_type: bool,
}

impl BodyFile<'_> {
    /// Whether it looks just as a file of many lines does after `curl -d`.
    pub fn is_suspected_of_curl(self) -> bool {
        self.may_have_lost_line_breaks && self.has_curls_default_type
    }
}

impl Input {
    pub async fn read(
        request: &HttpRequest,
        payload: &mut web::Payload,
        kind: BodyKind,
        state: &State,
    ) -> Result<Self, Problem> {
        let stated_type = StatedType::of(request, kind)?;
        let encoding = StatedEncoding::of(request)?;
        let mut memory = state.admission.room_for_body();
        let body = collect(request, payload, state.limits.body_bytes, &mut memory).await?;
        Ok(Self {
            limits: state.limits,
            entropy: rand::random(),
            query: Query::of(request),
            body,
            kind,
            stated_type,
            encoding,
            _memory: memory,
        })
    }

    pub fn body_bytes(&self) -> u64 {
        self.body.len() as u64
    }

    /// The seed for a request that gives none.
    pub fn drawn_seed(&self) -> Seed {
        Seed::from_entropy(self.entropy)
    }

    /// Gives what `parse` makes of the fields, unless a rule is broken. `parse` gives `None` only
    /// after it has noted a fault. The body's text is freed on return, before the game is played.
    pub fn parse<T>(
        &self,
        budget: &mut Budget,
        parse: impl FnOnce(&mut RequestFields, &Limits, &mut Budget) -> Result<Option<T>, Problem>,
    ) -> Result<T, Problem> {
        self.parse_with_files(|_| false, budget, parse)
    }

    /// For a route whose files can begin as JSON or gzip does. `is_surely_a_file` tells those by their bytes.
    pub fn parse_with_files<T>(
        &self,
        is_surely_a_file: fn(&[u8]) -> bool,
        budget: &mut Budget,
        parse: impl FnOnce(&mut RequestFields, &Limits, &mut Budget) -> Result<Option<T>, Problem>,
    ) -> Result<T, Problem> {
        let unpacked = self.unpack(is_surely_a_file, budget)?;
        let decoded = Decoded::new(&unpacked.bytes, budget)?;
        let text = &*decoded.text;
        let mut fields = RequestFields::of_query(&self.query);
        let is_file = self.is_file(text)
            || is_surely_a_file(&unpacked.bytes)
            || (self.kind == BodyKind::JsonOrFile && crate::api::routes::drawing::is_an_array_of_rows(text.as_bytes()));
        // A string with escapes is copied as it is read.
        let copied_bytes = if !is_file && text.contains('\\') { text.len() } else { 0 };
        let _memory = budget.reserve(copied_bytes as u64)?;

        if is_file {
            let has_one_line = !text.is_empty() && !text.bytes().any(|byte| byte == b'\n' || byte == b'\r');
            fields.file = Some(BodyFile {
                bytes: &unpacked.bytes,
                text,
                may_have_lost_line_breaks: has_one_line && !unpacked.was_packed(),
                has_curls_default_type: self.stated_type == StatedType::CurlDefault,
            });
        } else if decoded.is_lossy {
            return Err(Problem::new(Code::MalformedBody, "the body is not valid UTF-8 or UTF-16 text"));
        } else if let Some(body) = self.json(text)? {
            fields.add_body(body)?;
        }
        let parsed = parse(&mut fields, &self.limits, budget)?;
        fields.finish(parsed)
    }

    fn unpack(&self, is_surely_a_file: fn(&[u8]) -> bool, budget: &mut Budget) -> Result<Unpacked<'_>, Problem> {
        let is_stated_as_gzip = self.encoding == StatedEncoding::Gzip;
        let limit = self.limits.body_bytes;
        Unpacked::new(&self.body, is_stated_as_gzip, is_surely_a_file, limit, budget).map_err(|error| match error {
            UnpackError::NotGzip => Problem::new(Code::MalformedBody, "the body is not valid gzip, or is cut short"),
            UnpackError::TooLarge => too_large(limit),
            UnpackError::Budget(error) => error.into(),
        })
    }

    fn is_file(&self, text: &str) -> bool {
        let is_missing = text.is_empty() && self.stated_type != StatedType::File;
        self.kind == BodyKind::JsonOrFile
            && self.stated_type != StatedType::Json
            && !is_missing
            && !starts_as_an_object(text)
    }

    fn json<'a>(&self, text: &'a str) -> Result<Option<Value<'a>>, Problem> {
        if text.trim_start().is_empty() {
            return match self.kind {
                BodyKind::OptionalJson => Ok(None),
                _ => Err(Problem::new(Code::MalformedBody, "the body is empty; send a JSON object")),
            };
        }
        Value::parse(text).map(Some).map_err(|error| {
            let mut detail = format!("the body is not JSON: {error}");
            if self.kind == BodyKind::JsonOrFile && !starts_as_an_object(text) {
                detail += "; send a file as Content-Type: text/plain";
            }
            Problem::new(Code::MalformedBody, detail)
        })
    }
}

fn starts_as_an_object(text: &str) -> bool {
    text.trim_start().starts_with('{')
}
