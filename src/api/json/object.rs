//! Declares an object of an answer once, for both its writer and its schema.

use super::{JsonValue, JsonWriter};
use crate::api::schema::{ObjectSchema, Presence, Schemas, described};

/// What [`answer!`] implements.
pub trait AnswerObject {
    fn describe_fields(object: &mut ObjectSchema, schemas: &mut Schemas);
    fn write_fields(self, json: &mut JsonWriter);
}

pub trait AnswerField {
    fn describe(name: &str, description: &str, object: &mut ObjectSchema, schemas: &mut Schemas);
    fn write_field(self, name: &'static str, json: &mut JsonWriter);
}

impl<T: JsonValue> AnswerField for T {
    fn describe(name: &str, description: &str, object: &mut ObjectSchema, schemas: &mut Schemas) {
        object.add(name, described(T::schema(schemas), description), Presence::Required);
    }

    #[inline]
    fn write_field(self, name: &'static str, json: &mut JsonWriter) {
        json.key(name);
        self.write(json);
    }
}

/// A field that is left out when it is `None`.
pub struct IfPresent<T>(pub Option<T>);

impl<T: JsonValue> AnswerField for IfPresent<T> {
    fn describe(name: &str, description: &str, object: &mut ObjectSchema, schemas: &mut Schemas) {
        object.add(name, described(T::schema(schemas), description), Presence::Optional);
    }

    fn write_field(self, name: &'static str, json: &mut JsonWriter) {
        if let Some(value) = self.0 {
            value.write_field(name, json);
        }
    }
}

/// The fields of another object, as if they were this one's.
pub struct Flattened<T>(pub T);

impl<T: AnswerObject> AnswerField for Flattened<T> {
    fn describe(_: &str, _: &str, object: &mut ObjectSchema, schemas: &mut Schemas) {
        T::describe_fields(object, schemas);
    }

    fn write_field(self, _: &'static str, json: &mut JsonWriter) {
        self.0.write_fields(json);
    }
}

/// Declares a struct that is written as a JSON object. Its doc comments become the document's
/// descriptions, and its name the schema's, unless `as "Name"` gives another.
macro_rules! answer {
    (
        $(#[doc = $doc:literal])*
        $visibility:vis struct $name:ident $(<$lifetime:lifetime>)? $(as $schema_name:literal)? {
            $($(#[doc = $field_doc:literal])* $field_visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[doc = $doc])*
        $visibility struct $name $(<$lifetime>)? {
            $($(#[doc = $field_doc])* $field_visibility $field: $type,)*
        }

        const _: () = {
            use $crate::api::json::{AnswerField, AnswerObject, JsonValue, JsonWriter};
            use $crate::api::schema::{AnySchema, ObjectSchema, Schemas};

            impl $(<$lifetime>)? AnswerObject for $name $(<$lifetime>)? {
                fn describe_fields(object: &mut ObjectSchema, schemas: &mut Schemas) {$(
                    let name = stringify!($field).trim_start_matches("r#");
                    <$type as AnswerField>::describe(name, concat!($($field_doc),*), object, schemas);
                )*}

                #[inline]
                fn write_fields(self, json: &mut JsonWriter) {
                    $(self.$field.write_field(stringify!($field).trim_start_matches("r#"), json);)*
                }
            }

            impl $(<$lifetime>)? JsonValue for $name $(<$lifetime>)? {
                fn schema(schemas: &mut Schemas) -> AnySchema {
                    let [name, ..] = [$($schema_name,)? stringify!($name)];
                    schemas.named(name, |schemas| {
                        let mut object = ObjectSchema::default();
                        Self::describe_fields(&mut object, schemas);
                        object.open(concat!($($doc),*))
                    })
                }

                #[inline]
                fn write(self, json: &mut JsonWriter) {
                    json.object(|json| self.write_fields(json));
                }
            }
        };
    };
}

pub(in crate::api) use answer;
