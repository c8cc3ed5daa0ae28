//! The kinds of value that a request's field can hold. Each gives its schema and reads its values
//! by the same bounds.

use std::fmt::Display;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use utoipa::openapi::{KnownFormat, Type};

pub use super::value::NO_CONTROLS;
use super::{RequestFields, Value};
use crate::api::choice::Choice;
use crate::api::problem::Detail;
use crate::api::schema::{self, AnySchema, Schemas};
use crate::games::seed::Seed;

pub trait Describe {
    fn schema(&self, schemas: &mut Schemas) -> AnySchema;

    fn query_schema(&self, schemas: &mut Schemas) -> AnySchema {
        self.schema(schemas)
    }
}

/// Any function that gives a schema describes a field that is read by hand.
impl<F: Fn(&mut Schemas) -> AnySchema> Describe for F {
    fn schema(&self, schemas: &mut Schemas) -> AnySchema {
        self(schemas)
    }
}

pub trait Kind: Describe {
    type Output;

    /// Notes any fault at or under `path`. `None` is a value that is at fault, or that means nothing.
    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<Self::Output>;
}

pub trait Integer: Copy + TryFrom<i64> + TryInto<i64> + PartialOrd + Display {}
impl<T: Copy + TryFrom<i64> + TryInto<i64> + PartialOrd + Display> Integer for T {}

pub struct Whole<T>(pub RangeInclusive<T>);

impl<T: Integer> Describe for Whole<T> {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        let [least, most] = [self.0.start(), self.0.end()].map(|&bound| bound.try_into().unwrap_or(i64::MAX));
        let integer = if most <= i32::MAX.into() { schema::int32() } else { schema::int64() };
        integer.minimum(Some(least)).maximum(Some(most)).into()
    }
}

impl<T: Integer> Kind for Whole<T> {
    type Output = T;

    #[inline]
    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<T> {
        fields.record(path, value.whole(self.0.clone()))
    }
}

pub struct Boolean;

impl Describe for Boolean {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        schema::of_type(Type::Boolean).into()
    }
}

impl Kind for Boolean {
    type Output = bool;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<bool> {
        fields.record(path, value.boolean())
    }
}

/// From 0 to 1.
pub struct Fraction;

impl Describe for Fraction {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        schema::formatted(Type::Number, KnownFormat::Double).minimum(Some(0)).maximum(Some(1)).into()
    }
}

impl Kind for Fraction {
    type Output = f64;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<f64> {
        fields.record(path, value.fraction())
    }
}

pub struct Text {
    /// In characters.
    pub longest: usize,
}

impl Text {
    pub fn check(&self, text: &str) -> Result<String, String> {
        if text.chars().nth(self.longest).is_some() {
            return Err(format!("must be at most {} characters long", self.longest));
        }
        Ok(text.to_owned())
    }
}

impl Describe for Text {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        schema::text().max_length(Some(self.longest)).into()
    }
}

impl Kind for Text {
    type Output = String;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<String> {
        fields.record(path, value.text().and_then(|text| self.check(&text)))
    }
}

pub struct AnySeed;

impl Describe for AnySeed {
    fn schema(&self, schemas: &mut Schemas) -> AnySchema {
        schemas.named("SeedValue", |schemas| {
            let options = schema::one_of([self.query_schema(schemas), schema::int64().into()]);
            schema::described(options, "Any text with no control characters. An integer stands for its decimal text.")
        })
    }

    fn query_schema(&self, _: &mut Schemas) -> AnySchema {
        schema::text().min_length(Some(1)).max_length(Some(Seed::LONGEST)).into()
    }
}

impl Kind for AnySeed {
    type Output = Seed;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<Seed> {
        fields.record(path, value.seed())
    }
}

pub struct Named<T>(PhantomData<T>);

/// One of the values of an enum, by its name.
pub const fn named<T: Choice>() -> Named<T> {
    Named(PhantomData)
}

impl<T: Choice> Describe for Named<T> {
    fn schema(&self, schemas: &mut Schemas) -> AnySchema {
        T::choice_schema(schemas)
    }

    /// A parameter is never in an answer, so it can list its values for a form to offer.
    fn query_schema(&self, schemas: &mut Schemas) -> AnySchema {
        T::enum_schema(schemas)
    }
}

impl<T: Choice> Kind for Named<T> {
    type Output = T;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<T> {
        fields.record(path, value.choice())
    }
}

/// A cell or a swap: two whole numbers, each in its own range.
pub struct Pair<T>(pub [RangeInclusive<T>; 2]);

impl<T> Describe for Pair<T> {
    fn schema(&self, schemas: &mut Schemas) -> AnySchema {
        schema::pair(schemas)
    }

    fn query_schema(&self, _: &mut Schemas) -> AnySchema {
        schema::text().pattern(Some("^[0-9]+,[0-9]+$")).into()
    }
}

impl<T: Integer> Kind for Pair<T> {
    type Output = [T; 2];

    #[inline]
    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<[T; 2]> {
        let Some([first, second]) = value.exactly() else {
            let shape = if value.is_parameter { "x,y" } else { "an array of two whole numbers" };
            fields.fault(path, value.must_be(shape));
            return None;
        };
        let first = read_part(first, 0, &self.0[0], path, fields);
        let second = read_part(second, 1, &self.0[1], path, fields);
        Some([first?, second?])
    }
}

/// A rectangle: `[x, y, width, height]`, or in the query `x,y,width,height`.
pub struct Viewport {
    pub corner: RangeInclusive<i64>,
    pub side: RangeInclusive<i64>,
}

impl Describe for Viewport {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        schema::array_of(schema::int64()).min_items(Some(4)).max_items(Some(4)).into()
    }

    fn query_schema(&self, _: &mut Schemas) -> AnySchema {
        schema::text().pattern(Some("^-?[0-9]+,-?[0-9]+,[0-9]+,[0-9]+$")).into()
    }
}

impl Kind for Viewport {
    type Output = [i64; 4];

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<[i64; 4]> {
        let Some([x, y, width, height]) = value.exactly() else {
            let shape = if value.is_parameter { "x,y,width,height" } else { "an array [x, y, width, height]" };
            fields.fault(path, value.must_be(shape));
            return None;
        };
        let x = read_part(x, 0, &self.corner, path, fields);
        let y = read_part(y, 1, &self.corner, path, fields);
        let width = read_part(width, 2, &self.side, path, fields);
        let height = read_part(height, 3, &self.side, path, fields);
        Some([x?, y?, width?, height?])
    }
}

/// One number of a cell or a rectangle. A parameter has no pointer to its parts, so its fault names the part.
#[inline]
fn read_part<T: Integer>(
    part: Value,
    index: usize,
    range: &RangeInclusive<T>,
    path: &dyn Display,
    fields: &mut RequestFields,
) -> Option<T> {
    const NAMES: [&str; 4] = ["x", "y", "width", "height"];
    let number = part.whole(range.clone());
    if !part.is_parameter {
        return fields.record(format_args!("{path}/{index}"), number);
    }
    number.map_err(|detail| fields.fault(path, Detail::Sentence(format!("{} {detail}", NAMES[index])))).ok()
}

/// An array. It may be long, so it is always deferred, and read item by item under the budget.
pub struct ListOf<D>(pub D);

impl<D: Describe> Describe for ListOf<D> {
    fn schema(&self, schemas: &mut Schemas) -> AnySchema {
        schema::array_of(self.0.schema(schemas)).into()
    }
}
