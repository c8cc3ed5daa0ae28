//! Reads a board or a position that is drawn: in a field, or as the whole body.

use std::borrow::Cow;

use super::wording;
use crate::api::input::{BodyFile, Deferred, RequestFields, Value};
use crate::api::problem::{Detail, Problem};
use crate::games::budget::Budget;
use crate::games::mines::formats::error::BoardError;
use crate::games::mines::formats::lines::{MOST_LINES, TextLine};
use crate::games::mines::formats::{self, Design, matrix, mbf};

pub type LineReader<T> = fn(&[TextLine], &mut Budget) -> Result<T, BoardError>;

/// `None` once a fault has been noted.
type MaybeRead<T> = Result<Option<T>, Problem>;

/// A sign that is an item of an array by itself.
const ITEM_BYTE_COST: u64 = 15;

const USE_DATA_BINARY: &str = "the drawing has no line break; curl -d strips them, so send the file with --data-binary";

pub fn is_surely_a_board(bytes: &[u8]) -> bool {
    mbf::fits(bytes) || is_an_array_of_rows(bytes)
}

pub fn is_an_array_of_rows(bytes: &[u8]) -> bool {
    let inside = bytes.trim_ascii_start().strip_prefix(b"[").unwrap_or_default();
    matches!(inside.trim_ascii_start().first(), Some(b'[' | b'"'))
}

pub fn design_of_file(file: BodyFile, fields: &mut RequestFields, budget: &mut Budget) -> MaybeRead<Design> {
    const NAME: &str = "layout";
    let has_control_signs = file.text.bytes().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
    if mbf::fits(file.bytes) || has_control_signs {
        return wording::drawn(mbf::read(file.bytes, budget).map(Design::from), NAME, false, fields);
    }
    if let Some(value) = json_rows(file) {
        return design(Deferred { name: NAME, value }, fields, budget);
    }
    let lines = TextLine::of_text(file.text, budget)?;
    let design = wording::drawn(formats::read(&lines, budget), NAME, false, fields)?;
    // A game id and MBF in hex are one line by nature, and give their own size.
    let is_one_row = design.as_ref().is_none_or(|design| design.field.size().height == 1 && design.start.is_none());
    if is_one_row && file.is_suspected_of_curl() && !mbf::is_in_hex(&lines, budget) {
        blame_curl(NAME, fields);
    }
    Ok(design)
}

pub fn design(layout: Deferred, fields: &mut RequestFields, budget: &mut Budget) -> MaybeRead<Design> {
    let first_value = layout.value.items().and_then(|mut rows| rows.next()?.items()?.next());
    let is_matrix = first_value.is_some_and(|value| !value.is_text());
    of_field(layout, if is_matrix { matrix::read } else { formats::read }, fields, budget)
}

pub fn of_file<T>(
    file: BodyFile,
    name: &'static str,
    read: LineReader<T>,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> MaybeRead<T> {
    if let Some(value) = json_rows(file) {
        return of_field(Deferred { name, value }, read, fields, budget);
    }
    if file.is_suspected_of_curl() {
        blame_curl(name, fields);
    }
    of_text(file.text, name, read, fields, budget)
}

pub fn of_field<T>(
    field: Deferred,
    read: LineReader<T>,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> MaybeRead<T> {
    let Deferred { name, value } = field;
    let Some(items) = value.items() else {
        let text = value.text().map_err(|_| value.must_be("an array of rows, or one text"));
        let Some(text) = fields.record(name, text) else { return Ok(None) };
        return of_text(&text, name, read, fields, budget);
    };
    let _memory = budget.reserve(value.byte_length())?;
    let mut rows = Vec::new();
    for (y, row) in items.take(MOST_LINES).enumerate() {
        if !row.is_text() {
            budget.spend(ITEM_BYTE_COST * row.byte_length())?;
        }
        let Some(row) = fields.record(format_args!("{name}/{y}"), row_text(row)) else { return Ok(None) };
        rows.push(row);
    }
    let lines = TextLine::of_rows(rows.iter().map(AsRef::as_ref));
    wording::drawn(read(&lines, budget), name, true, fields)
}

fn of_text<T>(
    text: &str,
    name: &str,
    read: LineReader<T>,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> MaybeRead<T> {
    let lines = TextLine::of_text(text, budget)?;
    wording::drawn(read(&lines, budget), name, false, fields)
}

fn json_rows(file: BodyFile) -> Option<Value> {
    is_an_array_of_rows(file.text.as_bytes()).then(|| Value::parse(file.text).ok())?
}

/// A row is text, an array of numbers, or an array of signs.
fn row_text(row: Value) -> Result<Cow<str>, String> {
    let Some(items) = row.items() else { return row.text() };
    if !items.clone().any(Value::is_text) {
        return Ok(row.source().into());
    }
    let signs = items.map(|item| item.text().unwrap_or(item.source().into()));
    let separator = if signs.clone().all(|sign| sign.len() == 1) { "" } else { " " };
    let mut text = String::new();
    for sign in signs {
        text.push_str(&sign);
        text.push_str(separator);
    }
    Ok(text.into())
}

fn blame_curl(name: &str, fields: &mut RequestFields) {
    fields.fault(name, Detail::Sentence(USE_DATA_BINARY.into()));
}
