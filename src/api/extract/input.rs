//! An unpacked body with its query string, and reading the two into a request.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use garde::Validate;
use merge2::Merge;
use serde::Deserialize;
use utoipa::IntoParams;

use super::fields::{BodyFile, Fields};
use super::gunzip::Unpacked;
use super::media::{BodyHeaders, StatedType};
use super::parse;
use crate::api::error::{ApiError, Code};
use crate::engines::budget::{Budget, Reservation};

pub struct Input<'a> {
    unpacked: Unpacked<'a>,
    /// The text, if the bytes are not UTF-8 as they stand.
    transcoded: String,
    is_binary: bool,
    headers: BodyHeaders,
    query: &'a str,
    may_be_empty: bool,
    never_suggested: &'static [&'static str],
    _memory: Reservation,
}

impl<'a> Input<'a> {
    pub(super) fn new(
        unpacked: Unpacked<'a>,
        is_binary: bool,
        headers: BodyHeaders,
        query: &'a str,
        mut memory: Reservation,
        budget: &mut Budget,
    ) -> Result<Self, ApiError> {
        // At worst each byte becomes the three of U+FFFD. The texts in JSON are copied as they are read.
        let for_text = if unpacked.bytes.is_ascii() { 0 } else { 3 };
        let for_fields = u64::from(unpacked.bytes.contains(&b'"'));
        memory.add((for_text + for_fields) * unpacked.bytes.len() as u64, budget)?;
        let transcoded = String::new();
        Ok(Self {
            unpacked,
            transcoded,
            is_binary,
            headers,
            query,
            may_be_empty: false,
            never_suggested: &[],
            _memory: memory,
        })
    }

    /// Lets an empty body stand for `{}`.
    pub fn optional(self) -> Self {
        Self { may_be_empty: true, ..self }
    }

    /// Keeps these fields out of the advice for an unknown one. They are those that the route accepts and does not use.
    pub fn never_suggesting(self, never_suggested: &'static [&'static str]) -> Self {
        Self { never_suggested, ..self }
    }

    pub fn has_parameter(&self, name: &str) -> bool {
        parse::parameter_names(self.query).any(|given| given == name)
    }

    /// Parses and validates the body, and lets `check` apply the rules that span several fields. `check` is called even
    /// if a field has broken a rule, so that all errors are reported together.
    pub fn read<'s, T, V>(
        &'s mut self,
        check: impl FnOnce(T, &mut Fields<'s>) -> Result<V, ApiError>,
    ) -> Result<V, ApiError>
    where
        T: Deserialize<'s> + Validate<Context = ()>,
    {
        let mut fields = Fields::default();
        parse::refuse_parameters(self.query, &mut fields);
        let request = self.parse_body(&mut fields)?;
        fields.validate_and_check(request, check)
    }

    /// The same, for a request whose fields may be in the query string too. The query overrides the body.
    pub fn read_with_query<'s, T, V>(
        &'s mut self,
        check: impl FnOnce(T, &mut Fields<'s>) -> Result<V, ApiError>,
    ) -> Result<V, ApiError>
    where
        T: Deserialize<'s> + Validate<Context = ()> + Merge + IntoParams,
    {
        let mut fields = Fields::with_query(self.query);
        let from_query: Option<T> = parse::query(self.query, &mut fields);
        let from_body = self.parse_body(&mut fields)?;
        let request = from_query.zip(from_body).map(|(mut request, mut from_body)| {
            request.merge(&mut from_body);
            request
        });
        fields.validate_and_check(request, check)
    }

    /// A file is left in `fields`, and gives a request with no fields.
    fn parse_body<'s, T: Deserialize<'s>>(&'s mut self, fields: &mut Fields<'s>) -> Result<Option<T>, ApiError> {
        let (text, _, is_lossy) = UTF_8.decode(&self.unpacked.bytes);
        let text = match text {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => {
                self.transcoded = text;
                &self.transcoded
            }
        };
        let malformed = |detail: &str| Err(ApiError::new(Code::MalformedBody, detail));
        let mut json = "{}";
        if self.is_binary || self.headers.is_file(text) {
            let has_one_line = !text.is_empty() && memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_none();
            fields.file = Some(BodyFile {
                bytes: &self.unpacked.bytes,
                text,
                may_have_lost_line_breaks: has_one_line && !self.unpacked.was_packed() && !self.headers.is_from_a_page,
                has_curls_default_type: self.headers.stated_type == StatedType::CurlDefault,
            });
        } else if is_lossy {
            return malformed("the body is not valid UTF-8 or UTF-16 text");
        } else if !text.trim_start().is_empty() {
            json = text;
        } else if !self.may_be_empty {
            return malformed("the body is empty; send a JSON object");
        }
        parse::body(json, self.never_suggested, fields).or_else(|error| {
            let may_be_a_file = self.headers.takes_files && !json.trim_start().starts_with('{');
            let advice = if may_be_a_file { "; send a file as Content-Type: text/plain" } else { "" };
            malformed(&format!("the body is not JSON: {error}{advice}"))
        })
    }
}
