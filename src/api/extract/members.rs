//! The named values of a JSON object and of the query string, as one serde `Deserializer`.
//!
//! A struct's field whose serde name starts with `...` is spread: its own fields stand beside the others in the request
//! and in the document. `#[serde(flatten)]` would do that by buffering every value, grids included.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};
use serde_json::value::RawValue;

use super::value::{Value, ValueError};
use crate::api::error::{ApiError, Code, FieldError};
use crate::engines::spelling;
use crate::engines::text::Excerpt;

pub const SPREAD: &str = "...";

/// The spread of fields that are accepted only so that a response can be sent back as a request. They are never suggested.
const LEFTOVERS: &str = "...leftovers";

/// Far more than any request has, so an object with more is sure to be refused.
const MAX_MEMBERS: usize = 64;

#[derive(Default)]
pub struct Members<'a> {
    /// The query overrides the body.
    query: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    body: Vec<(Cow<'a, str>, &'a RawValue)>,
    allowed_in_query: &'a [String],
    /// The fields that the last struct to be read asked for, each with whether it may be suggested.
    known: RefCell<Vec<(&'static str, bool)>>,
}

impl<'a> Members<'a> {
    pub fn of_query(query: &'a str, allowed_in_query: &'a [String]) -> Self {
        let mut query: Vec<_> = url::form_urlencoded::parse(query.as_bytes()).take(MAX_MEMBERS).collect();
        // An address has no spaces, so one in the query was a `+` that was not escaped.
        for (_, email) in query.iter_mut().filter(|(name, _)| name == "email") {
            *email = email.trim().replace(' ', "+").into();
        }
        Self { query, allowed_in_query, ..Self::default() }
    }

    pub fn add_body(&mut self, json: &'a str) -> Result<(), ApiError> {
        let malformed = |error| ApiError::new(Code::MalformedBody, format!("the body is not JSON: {error}"));
        if !json.trim_start().starts_with('{') {
            let value = Value::json(serde_json::from_str::<&RawValue>(json).map_err(malformed)?.get());
            return Err(FieldError::in_body(String::new(), value.must_be("a JSON object")).into());
        }
        let mut deserializer = serde_json::Deserializer::from_str(json);
        self.body = deserializer.deserialize_map(ObjectVisitor).map_err(malformed)?;
        deserializer.end().map_err(malformed)
    }

    /// A member that is null counts as left out.
    pub fn find(&self, name: &str) -> Option<Value<'_>> {
        self.find_in_query(name).or_else(|| self.find_in_body(name).map(Value::json))
    }

    pub fn find_in_body(&self, name: &str) -> Option<&'a str> {
        let (_, value) = self.body.iter().find(|(given, _)| given == name)?;
        Some(value.get()).filter(|&json| json != "null")
    }

    pub fn find_in_query(&self, name: &str) -> Option<Value<'_>> {
        let (_, text) = self.query.iter().find(|(given, _)| given == name && self.is_allowed_in_query(name))?;
        Some(Value::parameter(text))
    }

    pub fn remove_from_body(&mut self, name: &str) {
        self.body.retain(|(given, _)| given != name);
    }

    fn is_allowed_in_query(&self, name: &str) -> bool {
        self.allowed_in_query.iter().any(|allowed| allowed == name)
    }

    /// A deserializer of all members but `skipped`.
    pub fn without<'m>(&'m self, skipped: &'m [String]) -> StructReader<'m, 'a> {
        self.known.borrow_mut().clear();
        StructReader { members: self, skipped, is_suggested: true, fields: &[] }
    }

    /// The names that are unknown or repeated. Call it once a struct has been read.
    pub fn errors_in_names(&self) -> Vec<FieldError> {
        let known = self.known.borrow();
        let is_field = |name: &str| known.iter().any(|&(field, _)| field == name);
        let mut errors = Vec::new();
        for (index, (name, _)) in self.query.iter().enumerate() {
            let detail = match self.is_allowed_in_query(name) {
                true if self.query[..index].iter().all(|(earlier, _)| earlier != name) => continue,
                true => "is given more than once".into(),
                false if is_field(name) => "belongs in the JSON body, not in the query string".into(),
                false => describe_unknown(name, "parameter", self.allowed_in_query.iter().map(String::as_str)),
            };
            errors.push(FieldError::in_parameter(&Excerpt::of(name).to_string(), detail));
        }
        for (index, (name, _)) in self.body.iter().enumerate() {
            let detail = match is_field(name) {
                true if self.body[..index].iter().all(|(earlier, _)| earlier != name) => continue,
                true => "is given more than once".into(),
                false => describe_unknown(
                    name,
                    "field",
                    known.iter().filter_map(|&(field, is_suggested)| is_suggested.then_some(field)),
                ),
            };
            let escaped = Excerpt::of(name).to_string().replace('~', "~0").replace('/', "~1");
            errors.push(FieldError::in_body(format!("/{escaped}"), detail));
        }
        errors
    }
}

fn describe_unknown<'k>(name: &str, kind: &str, known: impl Iterator<Item = &'k str>) -> String {
    let known: Vec<&str> = known.collect();
    match spelling::nearest(name, &known) {
        Some(nearest) => format!("is not a known {kind}; the nearest is \"{nearest}\""),
        None if known.is_empty() => format!("is not a known {kind}; this route has none"),
        None => format!("is not a known {kind}; the {kind}s are {}", known.join(", ")),
    }
}

/// It is copied only if it has escapes.
#[derive(Deserialize)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

/// Keeps an object's members in order, repeated ones too, and leaves their values unparsed.
struct ObjectVisitor;

impl<'de> Visitor<'de> for ObjectVisitor {
    type Value = Vec<(Cow<'de, str>, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((Name(name), value)) = object.next_entry()? {
            members.push((name, value));
            if members.len() == MAX_MEMBERS {
                while object.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(members)
    }
}

#[derive(Clone, Copy)]
pub struct StructReader<'m, 'a> {
    members: &'m Members<'a>,
    skipped: &'m [String],
    is_suggested: bool,
    /// The struct's fields that are still to be read.
    fields: &'static [&'static str],
}

impl<'de> Deserializer<'de> for StructReader<'de, '_> {
    type Error = ValueError;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        self.members.known.borrow_mut().reserve(fields.len());
        visitor.visit_map(Self { fields, ..self })
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, ValueError> {
        Err(ValueError("only a struct can be a request".into()))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de> MapAccess<'de> for StructReader<'de, '_> {
    type Error = ValueError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, ValueError> {
        while let Some((&field, rest)) = self.fields.split_first() {
            let is_spread = field.starts_with(SPREAD);
            if !is_spread {
                self.members.known.borrow_mut().push((field, self.is_suggested));
            }
            if is_spread || (self.members.find(field).is_some() && !self.skipped.iter().any(|name| name == field)) {
                return seed.deserialize(StrDeserializer::new(field)).map(Some);
            }
            self.fields = rest;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, ValueError> {
        let field = self.fields.split_off_first().copied().unwrap_or_default();
        match self.members.find(field).filter(|_| !field.starts_with(SPREAD)) {
            Some(value) => seed.deserialize(value),
            None => seed.deserialize(Self { is_suggested: field != LEFTOVERS, ..*self }),
        }
    }
}
