//! Every error that is found in the fields of one request.

use std::fmt::Display;
use std::ops::RangeInclusive;

use garde::Validate;
use serde::Deserialize;

use super::parse;
use crate::api::error::wording::reworded;
use crate::api::error::{ApiError, FieldError};

const MAX_ERRORS: usize = 20;

/// A file that is the whole body. In its text, bytes that are not UTF-8 have become U+FFFD.
#[derive(Clone, Copy)]
pub struct BodyFile<'a> {
    pub bytes: &'a [u8],
    pub text: &'a str,
    /// It was not gzipped, and has no line break.
    pub may_have_lost_line_breaks: bool,
    pub has_curls_default_type: bool,
}

#[derive(Default)]
pub struct Fields<'a> {
    /// If the body is a file, the request's fields are only the query's.
    pub file: Option<BodyFile<'a>>,
    query: &'a str,
    has_only_a_query: bool,
    errors: Vec<FieldError>,
}

impl<'a> Fields<'a> {
    pub(super) fn with_query(query: &'a str) -> Self {
        Self { query, ..Self::default() }
    }

    /// For a route that has no body.
    pub fn of_query_alone() -> Self {
        Self { has_only_a_query: true, ..Self::default() }
    }

    /// `request` is `None` if it could not be parsed.
    pub(super) fn validate_and_check<T: Validate<Context = ()>, V>(
        mut self,
        request: Option<T>,
        check: impl FnOnce(T, &mut Self) -> Result<V, ApiError>,
    ) -> Result<V, ApiError> {
        let request = self.require(request)?;
        self.validate(&request, "");
        let value = check(request, &mut self)?;
        self.check()?;
        Ok(value)
    }

    /// Notes what garde finds, with `prefix` before each field's name.
    pub(super) fn validate(&mut self, object: &impl Validate<Context = ()>, prefix: impl Display) {
        for (name, error) in object.validate().err().iter().flat_map(garde::Report::iter) {
            self.add(format_args!("{prefix}{name}"), reworded(error.message()));
        }
    }

    /// Parses a part of the body that was kept as JSON. Returns `None` after noting its error under `path`.
    pub fn parse<'j, T: Deserialize<'j>>(&mut self, path: impl Display, json: &'j str) -> Option<T> {
        parse::part(json, path, self)
    }

    pub fn is_in_query(&self, name: &str) -> bool {
        self.has_only_a_query || parse::parameter_names(self.query).any(|given| given == name)
    }

    /// A field's value, unless it has broken a rule. Rules that span fields use this, so that one error causes no others.
    pub fn if_valid<T>(&self, name: &str, value: Option<T>) -> Option<T> {
        value.filter(|_| !self.errors.iter().any(|error| error.is_about(name)))
    }

    /// Takes back the errors of a field that turns out not to be used.
    pub fn forget(&mut self, name: &str) {
        self.errors.retain(|error| !error.is_about(name));
    }

    /// An error at `path`, such as `swaps/3`. It points to the query or to the body, whichever gave the field.
    pub fn error(&self, path: impl Display, detail: impl Display) -> FieldError {
        const PARTS: [&str; 4] = ["x", "y", "width", "height"];
        let path = path.to_string();
        let (name, index) = path.split_once('/').unwrap_or((&path, ""));
        if !self.is_in_query(name) {
            return FieldError::in_body(format!("/{path}"), detail);
        }
        // A parameter has no pointer to its parts, so the detail names the part.
        match index.parse().ok().and_then(|index: usize| PARTS.get(index)) {
            Some(part) => FieldError::in_parameter(name, format_args!("{part} {detail}")).sentence(),
            None => FieldError::in_parameter(name, detail),
        }
    }

    pub fn add(&mut self, path: impl Display, detail: impl Display) {
        self.push(self.error(path, detail));
    }

    /// Only the first error of each place is kept.
    pub fn push(&mut self, error: FieldError) {
        if !self.is_full() && !self.errors.iter().any(|earlier| earlier.has_same_place(&error)) {
            self.errors.push(error);
        }
    }

    /// Notes an error if the field is given, for a field that means nothing in this request.
    pub fn forbid(&mut self, name: &str, is_given: bool, detail: &str) {
        if is_given {
            self.forget(name);
            self.add(name, detail);
        }
    }

    /// Checks a number whose bounds depend on other fields.
    #[inline]
    pub fn within(&mut self, path: impl Display, number: i64, range: &RangeInclusive<i64>) -> Option<i64> {
        if range.contains(&number) {
            return Some(number);
        }
        self.add(path, format_args!("must be a whole number from {} to {}", range.start(), range.end()));
        None
    }

    /// Checks each number of a cell, a swap or a rectangle.
    #[inline]
    pub fn all_within<const N: usize>(
        &mut self,
        path: impl Display,
        numbers: [i64; N],
        ranges: &[RangeInclusive<i64>; N],
    ) -> Option<[i64; N]> {
        let mut are_valid = true;
        for (index, (number, range)) in numbers.into_iter().zip(ranges).enumerate() {
            are_valid &= self.within(format_args!("{path}/{index}"), number, range).is_some();
        }
        are_valid.then_some(numbers)
    }

    /// Whether no more errors would be listed, so that there is no use in reading on.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    pub fn check(&self) -> Result<(), ApiError> {
        if self.errors.is_empty() {
            return Ok(());
        }
        Err(ApiError::Invalid(self.errors.clone()))
    }

    /// The errors so far if there are any, since they are the easier to mend, or else `other`.
    pub fn errors_or(&self, other: impl Into<ApiError>) -> ApiError {
        self.check().err().unwrap_or_else(|| other.into())
    }

    /// The errors so far, and this one.
    pub fn fail(&mut self, error: FieldError) -> ApiError {
        self.push(error.clone());
        self.errors_or(error)
    }

    /// Unwraps a value that is `None` only if an error has been noted.
    pub fn require<T>(&self, value: Option<T>) -> Result<T, ApiError> {
        value.ok_or_else(|| self.errors_or(ApiError::Internal("a request was not read, and no error was noted".into())))
    }
}
