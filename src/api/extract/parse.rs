//! Parses JSON and query strings with serde, and points each of its errors to a field.
//!
//! serde tells where an error is only under `serde_path_to_error`, which is slow. So that runs only after a plain parse
//! has failed.

use std::borrow::Cow;
use std::fmt::Display;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_path_to_error::Segment;
use url::form_urlencoded;
use utoipa::IntoParams;

use super::fields::Fields;
use crate::api::error::FieldError;
use crate::api::error::wording::{describe_unknown, quoted_names, reworded};
use crate::engines::text::Excerpt;

const UNKNOWN_FIELD: &str = "unknown field";

/// Returns `None` after noting an error in `fields`, and an error if the text is not JSON at all.
pub fn body<'a, T: Deserialize<'a>>(
    json: &'a str,
    never_suggested: &[&str],
    fields: &mut Fields,
) -> Result<Option<T>, serde_json::Error> {
    // serde would read an array as a struct's fields in order.
    let is_object = json.trim_start().starts_with('{');
    if is_object && let Ok(request) = serde_json::from_str(json) {
        return Ok(Some(request));
    }
    serde_json::from_str::<IgnoredAny>(json)?;
    if is_object {
        note_json_error::<T>(json, "", never_suggested, fields);
    } else {
        fields.push(FieldError::in_body(String::new(), "must be a JSON object"));
    }
    Ok(None)
}

/// Parses a part of the body that was kept as valid JSON. Its error is noted under `path`.
pub fn part<'a, T: Deserialize<'a>>(json: &'a str, path: impl Display, fields: &mut Fields) -> Option<T> {
    serde_json::from_str(json).inspect_err(|_| note_json_error::<T>(json, &format!("/{path}"), &[], fields)).ok()
}

fn note_json_error<'a, T: Deserialize<'a>>(json: &'a str, parent: &str, never_suggested: &[&str], fields: &mut Fields) {
    let Err(error) = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(json)) else {
        return;
    };
    let message = error.inner().to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let path = path_of(error.path(), message);
    let detail = if message.starts_with(UNKNOWN_FIELD) {
        let known = quoted_names(message).filter(|name| !never_suggested.contains(name));
        describe_unknown(path.last().map_or("", String::as_str), "field", known.collect())
    } else {
        reworded(message)
    };
    let escaped = path.iter().map(|name| format!("/{}", name.replace('~', "~0").replace('/', "~1")));
    fields.push(FieldError::in_body(parent.to_owned() + &escaped.collect::<String>(), detail));
}

/// Returns `None` after noting an error in `fields`.
pub fn query<'a, T: Deserialize<'a> + IntoParams>(query: &'a str, fields: &mut Fields) -> Option<T> {
    if let Ok(request) = serde_urlencoded::from_str(query) {
        return Some(request);
    }
    let deserializer = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    let error = serde_path_to_error::deserialize::<_, T>(deserializer).err()?;
    let message = error.inner().to_string();
    let name = path_of(error.path(), &message).pop().unwrap_or_default();
    let parameters = T::into_params(|| None);
    let known: Vec<&str> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    let detail = if message.starts_with(UNKNOWN_FIELD) {
        describe_unknown(&name, "parameter", known)
    } else if known.contains(&name.as_str()) {
        reworded(&message)
    } else {
        "belongs in the JSON body, not in the query string".into()
    };
    fields.push(FieldError::in_parameter(&name, detail));
    None
}

pub fn parameter_names(query: &str) -> impl Iterator<Item = Cow<'_, str>> {
    form_urlencoded::parse(query.as_bytes()).map(|(name, _)| name)
}

/// For a route that has no parameters.
pub fn refuse_parameters(query: &str, fields: &mut Fields) {
    for name in parameter_names(query) {
        let detail = "is not a known parameter; this route has none, and reads only its JSON body";
        fields.push(FieldError::in_parameter(&Excerpt::of(&name).to_string(), detail));
    }
}

/// serde finds a repeated or missing field in the object round it, and names it only in the message.
fn path_of(path: &serde_path_to_error::Path, message: &str) -> Vec<String> {
    let segments = path.iter().filter_map(|segment| match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } => Some(Excerpt::of(key).to_string()),
        _ => None,
    });
    let named = message.strip_prefix("duplicate field ").or(message.strip_prefix("missing field "));
    segments.chain(named.map(|name| name.trim_matches('`').to_owned())).collect()
}
