//! The name and email that a stored board has.

use std::fmt::Display;

use utoipa::openapi::{KnownFormat, Type};

use crate::api::input::kinds::{Describe, Kind, NO_CONTROLS, Text};
use crate::api::input::{RequestFields, Value};
use crate::api::schema::{self, AnySchema, Schemas};

const NAME: Text = Text { longest: 160 };
const EMAIL: Text = Text { longest: 254 };

pub struct Name;

impl Describe for Name {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        schema::text().min_length(Some(1)).max_length(Some(NAME.longest)).into()
    }
}

impl Kind for Name {
    type Output = String;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<String> {
        fields.record(path, read_line(value, &NAME))
    }
}

pub struct Email;

impl Describe for Email {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        schema::formatted(Type::String, KnownFormat::Email).max_length(Some(EMAIL.longest)).into()
    }
}

impl Kind for Email {
    type Output = String;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<String> {
        let mut email = fields.record(path, read_line(value, &EMAIL))?;
        // An address has no spaces, so one in the query was a `+` that was not escaped.
        if value.is_parameter {
            email = email.replace(' ', "+");
        }
        if !is_an_address(&email) {
            fields.fault(path, "must be an address like ada@example.com");
        }
        Some(email)
    }
}

fn read_line(value: Value, limit: &Text) -> Result<String, String> {
    let line = limit.check(value.text()?.trim())?;
    if line.is_empty() {
        return Err("must not be blank".into());
    }
    if line.chars().any(char::is_control) {
        return Err(NO_CONTROLS.into());
    }
    Ok(line)
}

/// Only the shape is checked, in any script: whether mail arrives is not Parlor's to know.
fn is_an_address(email: &str) -> bool {
    let Some((user, domain)) = email.split_once('@') else { return false };
    let suits_a_user = |sign: char| !sign.is_whitespace() && !"()<>[]:;@\\,\"".contains(sign);
    let suits_a_domain = |sign: char| match sign {
        '-' => true,
        _ if sign.is_ascii() => sign.is_ascii_alphanumeric(),
        _ => !sign.is_whitespace(),
    };
    is_dotted_words(user, suits_a_user) && is_dotted_words(domain, suits_a_domain) && domain.contains('.')
}

fn is_dotted_words(text: &str, is_allowed: impl Fn(char) -> bool) -> bool {
    text.split('.').all(|word| !word.is_empty() && word.chars().all(&is_allowed))
}
