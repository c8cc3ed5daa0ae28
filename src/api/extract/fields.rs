//! The fields of one request, and every error that is found in them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use garde::Validate;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_path_to_error::Segment;

use super::members::{Members, SPREAD};
use super::value::{Value, ValueError};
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

pub struct Fields<'a> {
    /// If the body is a file, the fields are only the query's.
    pub file: Option<BodyFile<'a>>,
    members: Members<'a>,
    errors: Vec<FieldError>,
}

impl<'a> Fields<'a> {
    /// serde stops at the first field that it cannot read. So the struct is read again without that field, and again
    /// without those that break its rules, until what is left is valid. This is why every field is an `Option`.
    pub(super) fn read<T>(members: Members<'a>, file: Option<BodyFile<'a>>) -> Result<(T, Self), ApiError>
    where
        T: DeserializeOwned + Validate<Context = ()>,
    {
        let mut fields = Self { file, members, errors: Vec::new() };
        let mut broken: Vec<String> = Vec::new();
        loop {
            let known_broken = broken.len();
            let request = match serde_path_to_error::deserialize::<_, T>(fields.members.without(&broken)) {
                Ok(request) => {
                    for (path, error) in request.validate().err().iter().flat_map(garde::Report::iter) {
                        let name = path.to_string().rsplit('.').next().unwrap_or_default().to_owned();
                        fields.add(&name, reworded(error.message()));
                        broken.extend((fields.has(&name) && !broken.contains(&name)).then_some(name));
                    }
                    Some(request)
                }
                Err(error) => {
                    let path = path_of(&error);
                    fields.add(&path, error.inner());
                    let name = path.split('/').next().unwrap_or_default().to_owned();
                    broken.extend((!broken.contains(&name)).then_some(name));
                    None
                }
            };
            if broken.len() == known_broken {
                fields.errors.splice(..0, fields.members.errors_in_names());
                let request = fields.require(request)?;
                return Ok((request, fields));
            }
        }
    }

    /// Reads a value that is inside a list. Its errors are noted under `path`.
    pub(super) fn read_value<T: DeserializeOwned>(&mut self, path: impl Display, json: &RawValue) -> Option<T> {
        // The usual spelling is read directly, which is quicker.
        let read =
            serde_json::from_str(json.get()).or_else(|_| serde_path_to_error::deserialize(Value::json(json.get())));
        read.map_err(|error| self.add(format!("{path}/{}", path_of(&error)).trim_end_matches('/'), error.inner())).ok()
    }

    /// Reads an object that is inside a list. Its errors are noted under `path`.
    pub(super) fn read_object<T>(&mut self, path: impl Display, json: &RawValue) -> Option<T>
    where
        T: DeserializeOwned + Validate<Context = ()>,
    {
        if !json.get().starts_with('{') {
            self.add(path, Value::json(json.get()).must_be("an object"));
            return None;
        }
        if let Some(object) = serde_json::from_str::<T>(json.get()).ok().filter(|object| object.validate().is_ok()) {
            return Some(object);
        }
        let mut members = Members::default();
        let (object, errors) = match members.add_body(json.get()).and_then(|()| Fields::read(members, None)) {
            Ok((object, fields)) => (Some(object), fields.errors),
            Err(error) => (None, vec![FieldError::in_body(String::new(), error)]),
        };
        for mut error in errors {
            error.pointer = error.pointer.map(|inner| format!("/{path}{inner}"));
            self.push(error);
        }
        object
    }

    /// The text of a field of the body, for one that is too large to be copied into the request.
    pub fn json_of(&self, name: &str) -> Option<&'a str> {
        self.members.find_in_body(name)
    }

    /// Whether a field was given, validly or not.
    pub fn has(&self, name: &str) -> bool {
        self.members.find(name).is_some()
    }

    pub fn is_in_query(&self, name: &str) -> bool {
        self.members.find_in_query(name).is_some()
    }

    /// Treats a field of the body as left out.
    pub fn ignore_in_body(&mut self, name: &str) {
        self.members.remove_from_body(name);
        self.errors.retain(|error| error.pointer != Some(format!("/{name}")));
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

    /// Notes an error if the field was given, for a field that means nothing in this request.
    pub fn forbid(&mut self, name: &str, detail: &str) {
        if self.has(name) {
            let error = self.error(name, detail);
            self.errors.retain(|earlier| !earlier.has_same_place(&error));
            self.push(error);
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

    /// Once it is, there is no use in reading on.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    pub fn check(&self) -> Result<(), ApiError> {
        if self.errors.is_empty() {
            return Ok(());
        }
        Err(ApiError::Invalid(self.errors.iter().take(MAX_ERRORS).cloned().collect()))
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

fn path_of(error: &serde_path_to_error::Error<ValueError>) -> String {
    let segments = error.path().iter().filter_map(|segment| match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } if !key.starts_with(SPREAD) => Some(key.clone()),
        _ => None,
    });
    segments.collect::<Vec<_>>().join("/")
}

/// Makes garde's messages continue a field's name.
fn reworded(message: &str) -> String {
    const WORDINGS: [(&str, &str); 4] = [
        ("lower than ", "must be at least "),
        ("greater than ", "must be at most "),
        ("length is greater than ", "must have a length of at most "),
        ("not set", "is required"),
    ];
    let reword = |(theirs, ours): &(&str, &str)| Some(format!("{ours}{}", message.strip_prefix(theirs)?));
    WORDINGS.iter().find_map(reword).unwrap_or_else(|| message.to_owned())
}
