//! The seed of a request.

use std::fmt;

use garde::Validate;
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::schema::OneOfBuilder;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::schemas::MAX_INTEGER;
use crate::engines::seed::{Seed, SeedError};

/// A seed as it was given. `#[garde(dive)]` reports one that breaks the rules.
#[derive(Clone)]
pub struct SeedValue(Result<Seed, SeedError>);

impl SeedValue {
    pub fn get(self) -> Option<Seed> {
        self.0.ok()
    }
}

/// A handler draws it before its job, so that a job which is started again does the same again.
pub fn random_seed() -> Seed {
    Seed::from_entropy(rand::random())
}

impl Validate for SeedValue {
    type Context = ();

    fn validate_into(&self, _: &(), path: &mut dyn FnMut() -> garde::Path, report: &mut garde::Report) {
        if let Err(error) = &self.0 {
            report.append(path(), garde::Error::new(error.to_string()));
        }
    }
}

impl<'de> Deserialize<'de> for SeedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SeedVisitor)
    }
}

struct SeedVisitor;

impl Visitor<'_> for SeedVisitor {
    type Value = SeedValue;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, or a whole number of up to 64 bits")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<SeedValue, E> {
        Ok(SeedValue(Seed::parse(text)))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<SeedValue, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<SeedValue, E> {
        self.visit_str(&number.to_string())
    }

    /// A larger float has lost digits.
    fn visit_f64<E: Error>(self, number: f64) -> Result<SeedValue, E> {
        if number.fract() == 0.0 && number.abs() <= MAX_INTEGER as f64 {
            return self.visit_i64(number as i64);
        }
        Err(E::invalid_value(Unexpected::Float(number), &self))
    }
}

impl ToSchema for SeedValue {}

impl PartialSchema for SeedValue {
    fn schema() -> RefOr<Schema> {
        let description = "Any text of 1 to 128 characters, none of them a control character. An integer stands for its decimal text.";
        OneOfBuilder::new().item(String::schema()).item(i64::schema()).description(Some(description)).into()
    }
}
