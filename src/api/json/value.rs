//! The values that an answer can hold, each with its writer and its schema.

use std::marker::PhantomData;

use chrono::{DateTime, SecondsFormat, Utc};
use utoipa::openapi::{KnownFormat, Type};

use super::JsonWriter;
use crate::api::choice::Choice;
use crate::api::schema::{self, AnySchema, Schemas};
use crate::games::budget::{Budget, BudgetError};
use crate::games::cost;

pub trait JsonValue {
    fn schema(schemas: &mut Schemas) -> AnySchema;
    fn write(self, json: &mut JsonWriter);
}

macro_rules! integers {
    ($($type:ty: $schema:ident),*) => {$(
        impl JsonValue for $type {
            fn schema(_: &mut Schemas) -> AnySchema {
                schema::$schema().into()
            }

            #[inline]
            fn write(self, json: &mut JsonWriter) {
                json.integer(self);
            }
        }
    )*};
}

integers!(i8: int32, u16: int32, u32: int32, i64: int64, u64: int64, usize: int64);

impl JsonValue for f64 {
    fn schema(_: &mut Schemas) -> AnySchema {
        schema::formatted(Type::Number, KnownFormat::Double).into()
    }

    #[inline]
    fn write(self, json: &mut JsonWriter) {
        json.float(self);
    }
}

impl JsonValue for bool {
    fn schema(_: &mut Schemas) -> AnySchema {
        schema::of_type(Type::Boolean).into()
    }

    fn write(self, json: &mut JsonWriter) {
        json.boolean(self);
    }
}

impl JsonValue for &str {
    fn schema(_: &mut Schemas) -> AnySchema {
        schema::text().into()
    }

    fn write(self, json: &mut JsonWriter) {
        json.string(self);
    }
}

impl JsonValue for String {
    fn schema(_: &mut Schemas) -> AnySchema {
        schema::text().into()
    }

    fn write(self, json: &mut JsonWriter) {
        json.string(&self);
    }
}

impl JsonValue for DateTime<Utc> {
    fn schema(_: &mut Schemas) -> AnySchema {
        schema::formatted(Type::String, KnownFormat::DateTime).into()
    }

    fn write(self, json: &mut JsonWriter) {
        json.string(&self.to_rfc3339_opts(SecondsFormat::Micros, true));
    }
}

impl<T: Choice> JsonValue for T {
    fn schema(schemas: &mut Schemas) -> AnySchema {
        T::choice_schema(schemas)
    }

    fn write(self, json: &mut JsonWriter) {
        json.string(self.name());
    }
}

/// A cell, a point or a swap.
impl<T: itoa::Integer> JsonValue for [T; 2] {
    fn schema(schemas: &mut Schemas) -> AnySchema {
        schema::pair(schemas)
    }

    #[inline]
    fn write(self, json: &mut JsonWriter) {
        let [first, second] = self;
        json.array(|json| {
            json.integer(first);
            json.integer(second);
        });
    }
}

/// `None` is null. A field that is left out instead is an [`IfPresent`](super::IfPresent).
impl<T: JsonValue> JsonValue for Option<T> {
    fn schema(schemas: &mut Schemas) -> AnySchema {
        schema::or_null(T::schema(schemas))
    }

    fn write(self, json: &mut JsonWriter) {
        match self {
            Some(value) => value.write(json),
            None => json.null(),
        }
    }
}

impl<T: JsonValue> JsonValue for Vec<T> {
    fn schema(schemas: &mut Schemas) -> AnySchema {
        schema::array_of(T::schema(schemas)).into()
    }

    fn write(self, json: &mut JsonWriter) {
        json.array(|json| self.into_iter().for_each(|item| item.write(json)));
    }
}

impl<T: JsonValue + Copy> JsonValue for &[T] {
    fn schema(schemas: &mut Schemas) -> AnySchema {
        Vec::<T>::schema(schemas)
    }

    #[inline]
    fn write(self, json: &mut JsonWriter) {
        json.array(|json| self.iter().for_each(|item| item.write(json)));
    }
}

/// An array of any length, whose items are written and paid for as they come.
pub struct ListWriter<T> {
    items: JsonWriter,
    item: PhantomData<T>,
}

impl<T> Default for ListWriter<T> {
    fn default() -> Self {
        Self { items: JsonWriter::default(), item: PhantomData }
    }
}

impl<T: JsonValue> ListWriter<T> {
    pub fn of(items: impl IntoIterator<Item = T>, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut list = Self::default();
        items.into_iter().try_for_each(|item| list.push(item, budget))?;
        Ok(list)
    }

    /// It pays after writing, so what is large in an item has been paid for before.
    #[inline]
    pub fn push(&mut self, item: T, budget: &mut Budget) -> Result<(), BudgetError> {
        self.push_with(|json| item.write(json), budget)
    }

    /// `write` writes one item that fits the schema of `T`.
    #[inline]
    pub fn push_with(&mut self, write: impl FnOnce(&mut JsonWriter), budget: &mut Budget) -> Result<(), BudgetError> {
        let before = self.items.position();
        write(&mut self.items);
        budget.spend(self.items.position().saturating_sub(before) as u64 * cost::BYTE_WRITTEN)?;
        self.items.reserve(0, budget)
    }
}

impl<T: JsonValue> JsonValue for ListWriter<T> {
    fn schema(schemas: &mut Schemas) -> AnySchema {
        Vec::<T>::schema(schemas)
    }

    fn write(self, json: &mut JsonWriter) {
        json.array(|json| json.append(self.items));
    }
}
