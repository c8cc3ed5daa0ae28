//! Declares a request's fields once, for both its parser and its schema.

use std::fmt::Display;
use std::marker::PhantomData;

use super::fields::Channel;
use super::kinds::{Describe, Kind};
use super::{RequestFields, Value};
use crate::api::schema::{AnySchema, ObjectSchema, Presence, Schemas, described};

/// What [`request!`] implements.
pub trait Request<'a> {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;

    /// Checks each field by itself. One that is left out or at fault is `None`, or has its default.
    fn read(fields: &mut RequestFields<'a>) -> Self;

    fn describe(request: &mut RequestSchema, schemas: &mut Schemas);

    fn schema(schemas: &mut Schemas) -> AnySchema {
        schemas.named(Self::NAME, |schemas| {
            let mut request = RequestSchema::default();
            Self::describe(&mut request, schemas);
            request.body.closed(Self::DESCRIPTION)
        })
    }
}

#[derive(Default)]
pub struct RequestSchema {
    pub body: ObjectSchema,
    pub parameters: Vec<QueryParameter>,
}

pub struct QueryParameter {
    pub name: &'static str,
    pub description: String,
    pub schema: AnySchema,
}

/// What stands after the `=` of a field of type `T` in [`request!`].
pub trait Declaration<'a, T> {
    fn read(self, name: &'static str, fields: &mut RequestFields<'a>) -> T;
    fn describe(self, name: &'static str, description: &str, request: &mut RequestSchema, schemas: &mut Schemas);
}

pub struct Field<K> {
    kind: K,
    presence: Presence,
    channel: Channel,
}

pub fn required<K>(kind: K) -> Field<K> {
    Field { kind, presence: Presence::Required, channel: Channel::Body }
}

pub fn optional<K>(kind: K) -> Field<K> {
    Field { kind, presence: Presence::Optional, channel: Channel::Body }
}

/// A field of an answer, which is accepted unread so that the answer can be sent back as a request.
pub fn ignored<K>(kind: K) -> DeferredField<K> {
    DeferredField(Field { kind, presence: Presence::Optional, channel: Channel::Leftover })
}

impl<K> Field<K> {
    pub fn or_in_query(self) -> Self {
        Self { channel: Channel::BodyOrQuery, ..self }
    }

    pub fn default<T>(self, value: T) -> DefaultedField<K, T> {
        DefaultedField { field: self, value }
    }

    /// For a field that is long, or whose bounds follow from other fields.
    pub fn deferred(self) -> DeferredField<K> {
        DeferredField(self)
    }

    fn find<'a>(&self, name: &'static str, fields: &mut RequestFields<'a>) -> Option<Value<'a>> {
        let value = fields.declare(name, self.channel);
        if value.is_none() && self.presence == Presence::Required {
            fields.fault(name, "is required");
        }
        value
    }
}

impl<K: Describe> Field<K> {
    fn add_to(&self, name: &'static str, description: &str, request: &mut RequestSchema, schemas: &mut Schemas) {
        request.body.add(name, described(self.kind.schema(schemas), description), self.presence);
        if self.channel == Channel::BodyOrQuery {
            let schema = self.kind.query_schema(schemas);
            request.parameters.push(QueryParameter { name, description: description.trim().to_owned(), schema });
        }
    }
}

impl<'a, K: Kind> Declaration<'a, Option<K::Output>> for Field<K> {
    fn read(self, name: &'static str, fields: &mut RequestFields<'a>) -> Option<K::Output> {
        let value = self.find(name, fields)?;
        self.kind.read(value, &name, fields)
    }

    fn describe(self, name: &'static str, description: &str, request: &mut RequestSchema, schemas: &mut Schemas) {
        self.add_to(name, description, request, schemas);
    }
}

pub struct DefaultedField<K, T> {
    field: Field<K>,
    value: T,
}

impl<'a, K: Kind<Output = T>, T: Display> Declaration<'a, T> for DefaultedField<K, T> {
    fn read(self, name: &'static str, fields: &mut RequestFields<'a>) -> T {
        self.field.read(name, fields).unwrap_or(self.value)
    }

    fn describe(self, name: &'static str, description: &str, request: &mut RequestSchema, schemas: &mut Schemas) {
        self.field.add_to(name, &format!("{description} By default `{}`.", self.value), request, schemas);
    }
}

pub struct DeferredField<K>(Field<K>);

impl<'a, K: Describe> Declaration<'a, Option<Deferred<'a>>> for DeferredField<K> {
    fn read(self, name: &'static str, fields: &mut RequestFields<'a>) -> Option<Deferred<'a>> {
        Some(Deferred { name, value: self.0.find(name, fields)? })
    }

    fn describe(self, name: &'static str, description: &str, request: &mut RequestSchema, schemas: &mut Schemas) {
        if self.0.channel == Channel::Leftover {
            let description = format!("Ignored, so that an answer can be sent back as a request.{description}");
            return self.0.add_to(name, &description, request, schemas);
        }
        self.0.add_to(name, description, request, schemas);
    }
}

/// A field that was given, and is still to be read.
#[derive(Clone, Copy)]
pub struct Deferred<'a> {
    pub name: &'static str,
    pub value: Value<'a>,
}

impl<'a> Deferred<'a> {
    pub fn read<K: Kind>(self, kind: &K, fields: &mut RequestFields) -> Option<K::Output> {
        kind.read(self.value, &self.name, fields)
    }

    /// Reads an array. `read` is given each item with its path, and notes that item's faults.
    #[inline]
    pub fn read_items<T>(
        self,
        most: usize,
        fields: &mut RequestFields<'a>,
        mut read: impl FnMut(Value<'a>, &dyn Display, &mut RequestFields<'a>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let Self { name, value } = self;
        let items = fields.record(name, value.items().ok_or_else(|| value.must_be("an array")))?;
        let mut list = Vec::new();
        for (index, item) in items.enumerate() {
            if index == most {
                fields.fault(name, format!("must have at most {most} items"));
                return None;
            }
            if fields.is_full() {
                return None;
            }
            list.extend(read(item, &format_args!("{name}/{index}"), fields));
        }
        Some(list)
    }
}

pub struct FlattenedFields<R>(PhantomData<R>);

/// The fields of another request, as if they were this one's.
pub fn flattened<R>() -> FlattenedFields<R> {
    FlattenedFields(PhantomData)
}

impl<'a, R: Request<'a>> Declaration<'a, R> for FlattenedFields<R> {
    fn read(self, _: &'static str, fields: &mut RequestFields<'a>) -> R {
        R::read(fields)
    }

    fn describe(self, _: &'static str, _: &str, request: &mut RequestSchema, schemas: &mut Schemas) {
        R::describe(request, schemas);
    }
}

/// Declares a struct that is read from a JSON object or a query string. Each field is
/// `name: Type = declaration`, and its doc comment becomes its description in the document.
/// Fields that are accepted and never used go under `unused`, and so are not in the struct.
macro_rules! request {
    (
        $(#[doc = $doc:literal])*
        $visibility:vis struct $name:ident $(<$lifetime:lifetime>)? {
            $($(#[doc = $field_doc:literal])* $field_visibility:vis $field:ident: $type:ty = $declaration:expr,)*
        }
        $(unused {
            $($(#[doc = $unused_doc:literal])* $unused:ident = $unused_declaration:expr,)*
        })?
    ) => {
        $(#[doc = $doc])*
        $visibility struct $name $(<$lifetime>)? {
            $($(#[doc = $field_doc])* $field_visibility $field: $type,)*
        }

        const _: () = {
            use $crate::api::input::{Declaration, Request, RequestFields, RequestSchema};
            use $crate::api::schema::Schemas;

            impl<'a> Request<'a> for $name $(<$lifetime>)? {
                const NAME: &'static str = stringify!($name);
                const DESCRIPTION: &'static str = concat!($($doc),*);

                fn read(fields: &mut RequestFields<'a>) -> Self {
                    $($(Declaration::read($unused_declaration, stringify!($unused), fields);)*)?
                    Self { $($field: Declaration::read($declaration, stringify!($field), fields),)* }
                }

                fn describe(request: &mut RequestSchema, schemas: &mut Schemas) {
                    $(Declaration::<'a, $type>::describe($declaration, stringify!($field), concat!($($field_doc),*), request, schemas);)*
                    $($(Declaration::describe($unused_declaration, stringify!($unused), concat!($($unused_doc),*), request, schemas);)*)?
                }
            }
        };
    };
}

pub(in crate::api) use request;

/// The request of a route that takes no parameters.
pub struct NoParameters;

impl Request<'_> for NoParameters {
    const NAME: &'static str = "NoParameters";
    const DESCRIPTION: &'static str = "";

    fn read(_: &mut RequestFields) -> Self {
        Self
    }

    fn describe(_: &mut RequestSchema, _: &mut Schemas) {}
}
