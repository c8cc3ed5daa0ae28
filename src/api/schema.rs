//! Short ways to build the schemas of the OpenAPI document, in the forms that generators read well.
//!
//! Integers state their width, a choice of shapes is `oneOf`, and defaults are said in prose,
//! because a schema's `default` makes a TypeScript field required.

use std::collections::BTreeMap;

use utoipa::openapi::schema::{
    AdditionalProperties, ArrayBuilder, ObjectBuilder, OneOfBuilder, Schema, SchemaType, Type,
};
use utoipa::openapi::{KnownFormat, Ref, RefOr, SchemaFormat};

pub type AnySchema = RefOr<Schema>;

/// The schemas that have names.
#[derive(Default)]
pub struct Schemas(pub BTreeMap<String, AnySchema>);

impl Schemas {
    /// A reference to the schema of this name, which is built if it is new.
    pub fn named<S: Into<AnySchema>>(&mut self, name: &str, build: impl FnOnce(&mut Self) -> S) -> AnySchema {
        if !self.0.contains_key(name) {
            let schema = build(self).into();
            self.0.insert(name.to_owned(), schema);
        }
        Ref::from_schema_name(name).into()
    }
}

pub fn of_type(kind: Type) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(kind)
}

pub fn formatted(kind: Type, format: KnownFormat) -> ObjectBuilder {
    of_type(kind).format(Some(SchemaFormat::KnownFormat(format)))
}

pub fn text() -> ObjectBuilder {
    of_type(Type::String)
}

pub fn binary() -> ObjectBuilder {
    formatted(Type::String, KnownFormat::Binary)
}

pub fn int32() -> ObjectBuilder {
    formatted(Type::Integer, KnownFormat::Int32)
}

pub fn int64() -> ObjectBuilder {
    formatted(Type::Integer, KnownFormat::Int64)
}

pub fn array_of(items: impl Into<AnySchema>) -> ArrayBuilder {
    ArrayBuilder::new().items(items.into())
}

/// No value may fit two of the options.
pub fn one_of<const N: usize>(options: [AnySchema; N]) -> AnySchema {
    Schema::OneOf(options.into_iter().fold(OneOfBuilder::new(), OneOfBuilder::item).build()).into()
}

pub fn pair(schemas: &mut Schemas) -> AnySchema {
    let description = "Two whole numbers. A cell is `[x, y]`: column, then row, from 0 at the top left.";
    schemas.named("Pair", |_| described(array_of(int64()).min_items(Some(2)).max_items(Some(2)), description))
}

pub fn or_null(schema: AnySchema) -> AnySchema {
    let with_null = |kind: &SchemaType| match kind {
        SchemaType::Type(kind) => SchemaType::Array(vec![kind.clone(), Type::Null]),
        other => other.clone(),
    };
    match schema {
        RefOr::T(Schema::Object(mut object)) => {
            object.schema_type = with_null(&object.schema_type);
            Schema::Object(object).into()
        }
        RefOr::T(Schema::Array(mut array)) => {
            array.schema_type = with_null(&array.schema_type);
            Schema::Array(array).into()
        }
        other => one_of([other, of_type(Type::Null).into()]),
    }
}

/// An empty description changes nothing.
pub fn described(schema: impl Into<AnySchema>, description: &str) -> AnySchema {
    let mut schema = schema.into();
    let description = description.trim().to_owned();
    match &mut schema {
        _ if description.is_empty() => {}
        RefOr::Ref(reference) => reference.description = description,
        RefOr::T(Schema::Object(object)) => object.description = Some(description),
        RefOr::T(Schema::Array(array)) => array.description = Some(description),
        RefOr::T(Schema::OneOf(options)) => options.description = Some(description),
        RefOr::T(_) => {}
    }
    schema
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
}

/// The schema of an object, field by field.
#[derive(Default)]
pub struct ObjectSchema(utoipa::openapi::Object);

impl ObjectSchema {
    pub fn add(&mut self, name: &str, schema: AnySchema, presence: Presence) {
        self.0.properties.insert(name.to_owned(), schema);
        if presence == Presence::Required {
            self.0.required.push(name.to_owned());
        }
    }

    /// For an answer, to which later releases may add fields.
    pub fn open(self, description: &str) -> AnySchema {
        described(Schema::Object(self.0), description)
    }

    /// For a request, in which an unknown field is refused.
    pub fn closed(mut self, description: &str) -> AnySchema {
        self.0.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
        self.open(description)
    }
}
