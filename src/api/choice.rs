//! Enums that travel as their names.

use utoipa::openapi::extensions::ExtensionsBuilder;

use super::schema::{self, AnySchema, Schemas};

/// Whether later releases may add values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueSet {
    Fixed,
    /// The schema is then plain text, since a generated enum would reject an answer with a new value.
    MayGrow,
}

pub trait Choice: Copy {
    const SCHEMA_NAME: &str;
    const DESCRIPTION: &str;
    const VALUES: ValueSet;

    fn all() -> Vec<Self>;

    /// In lower case.
    fn name(self) -> &'static str;

    fn names() -> Vec<&'static str> {
        Self::all().into_iter().map(Self::name).collect()
    }

    /// Today's values, as an enum.
    fn enum_schema(schemas: &mut Schemas) -> AnySchema {
        let listed = || schema::text().enum_values(Some(Self::names()));
        match Self::VALUES {
            ValueSet::Fixed => schemas.named(Self::SCHEMA_NAME, |_| schema::described(listed(), Self::DESCRIPTION)),
            ValueSet::MayGrow => listed().into(),
        }
    }

    /// For a body, of a request or of an answer.
    fn choice_schema(schemas: &mut Schemas) -> AnySchema {
        if Self::VALUES == ValueSet::Fixed {
            return Self::enum_schema(schemas);
        }
        schemas.named(Self::SCHEMA_NAME, |_| {
            let names = Self::names();
            let listed = names.join("`, `");
            let description = format!("One of `{listed}`; later releases may add more. {}", Self::DESCRIPTION);
            let extensions = ExtensionsBuilder::new().add("x-extensible-enum", names.clone()).build();
            schema::described(schema::text().extensions(Some(extensions)).examples(names), &description)
        })
    }
}

/// Implements [`Choice`] for an enum that derives strum's `IntoStaticStr` and `VariantArray`.
macro_rules! choice {
    ($type:ty as $schema_name:literal, $values:ident, $description:expr $(,)?) => {
        impl $crate::api::choice::Choice for $type {
            const SCHEMA_NAME: &str = $schema_name;
            const DESCRIPTION: &str = $description;
            const VALUES: $crate::api::choice::ValueSet = $crate::api::choice::ValueSet::$values;

            fn all() -> Vec<Self> {
                <Self as strum::VariantArray>::VARIANTS.to_vec()
            }

            fn name(self) -> &'static str {
                self.into()
            }
        }
    };
}

pub(super) use choice;
