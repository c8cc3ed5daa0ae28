//! Schemas for the values that are read and written by hand, and so have no Rust type to derive from.

use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::api::input::choices;
use crate::games::life::formats::Format;

fn of_type(kind: Type) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(kind)
}

fn array_of(items: impl Into<RefOr<Schema>>) -> ArrayBuilder {
    ArrayBuilder::new().items(items.into())
}

fn any_of<const N: usize>(description: &str, options: [RefOr<Schema>; N]) -> RefOr<Schema> {
    let any_of = options.into_iter().fold(AnyOfBuilder::new(), AnyOfBuilder::item);
    Schema::AnyOf(any_of.description(Some(description)).build()).into()
}

pub struct Pair;

impl ToSchema for Pair {}

impl PartialSchema for Pair {
    fn schema() -> RefOr<Schema> {
        let description = "Two whole numbers. A cell is `[x, y]`: column, then row, from 0 at the top left.";
        array_of(of_type(Type::Integer)).min_items(Some(2)).max_items(Some(2)).description(Some(description)).into()
    }
}

pub struct SeedValue;

impl ToSchema for SeedValue {}

impl PartialSchema for SeedValue {
    fn schema() -> RefOr<Schema> {
        let text = of_type(Type::String).min_length(Some(1)).max_length(Some(128));
        any_of(
            "Any text with no control characters. An integer stands for its decimal text.",
            [text.into(), of_type(Type::Integer).into()],
        )
    }
}

pub struct Drawing;

impl ToSchema for Drawing {}

impl PartialSchema for Drawing {
    fn schema() -> RefOr<Schema> {
        let description = "Equally long rows, as an array or as one text. `*` is a mine. Safe are `.`, `-`, and a digit, \
            which must be the right count. Spaces are safe cells, unless there is a `.`, `-` or `0`: then they only separate.";
        any_of(description, [array_of(of_type(Type::String)).into(), of_type(Type::String).into()])
    }
}

pub struct Grid;

impl ToSchema for Grid {}

impl PartialSchema for Grid {
    fn schema() -> RefOr<Schema> {
        let description = "A matrix of 0 and 1 (or false and true), an array of rows, or the text of a picture or pattern file. \
            The format is recognised from the content.";
        let text = || of_type(Type::String);
        any_of(description, [text().into(), array_of(text()).into(), array_of(array_of(of_type(Type::Integer))).into()])
    }
}

pub struct GridFormat;

impl ToSchema for GridFormat {}

impl PartialSchema for GridFormat {
    fn schema() -> RefOr<Schema> {
        let description = "`matrix` and `rows` are JSON arrays, and the others text. `macrocell` is for the plane only. \
            Later releases may add more.";
        of_type(Type::String)
            .enum_values(Some(choices::<Format>().iter().copied()))
            .description(Some(description))
            .into()
    }
}

pub struct Binary;

impl ToSchema for Binary {}

impl PartialSchema for Binary {
    fn schema() -> RefOr<Schema> {
        let binary = utoipa::openapi::SchemaFormat::KnownFormat(utoipa::openapi::KnownFormat::Binary);
        of_type(Type::String).format(Some(binary)).into()
    }
}
