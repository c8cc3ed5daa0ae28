//! Writing answers as JSON.
//!
//! An answer is a struct declared with [`answer!`], which gives both its writer and its schema.
//! Its large fields, such as a [`ListWriter`], are written beforehand, while the budget is paid.

mod object;
mod value;
mod writer;

pub(super) use self::object::answer;
pub use self::object::{AnswerField, AnswerObject, Flattened, IfPresent};
pub use self::value::{JsonValue, ListWriter};
pub use self::writer::JsonWriter;
