//! Reads the pattern of a request: a file, a text, rows, a matrix or a list of cells.

use std::borrow::Cow;
use std::fmt::Display;

use super::grid::GridFormat;
use super::wording;
use crate::api::input::kinds::{Kind, Pair};
use crate::api::input::{BodyFile, Deferred, RequestFields, Value};
use crate::api::problem::Detail;
use crate::games::budget::{Budget, BudgetError};
use crate::games::cost;
use crate::games::life::cells::CellsBuilder;
use crate::games::life::formats::error::ReadError;
use crate::games::life::formats::picture::{Blanks, Drawing, RowFault, meaning_of_blanks};
use crate::games::life::formats::{self, PatternFile};
use crate::games::life::pattern::{Pattern, PatternKind};
use crate::games::life::rule::Rule;
use crate::games::text::{TextPosition, is_line_end};

pub struct GivenPattern {
    pub pattern: Pattern,
    /// The format in which to answer, unless the request names one.
    pub format: GridFormat,
}

/// Each reader gives `None` only after it has noted a fault.
pub type Reading = Result<Option<GivenPattern>, ReadError>;

impl From<PatternFile> for GivenPattern {
    fn from(file: PatternFile) -> Self {
        Self { pattern: file.pattern, format: GridFormat::Text(file.format) }
    }
}

/// `rule` is the request's, here and below.
pub fn read_file(file: BodyFile, rule: Option<Rule>, fields: &mut RequestFields, budget: &mut Budget) -> Reading {
    let read = formats::read(file.text, rule, budget)?;
    if read.needs_line_breaks && file.is_suspected_of_curl() {
        let sentence = format!("the picture has no line break; {}", wording::USE_DATA_BINARY);
        fields.fault("grid", Detail::at(TextPosition { line: 1, column: 1 }, sentence));
        return Ok(None);
    }
    Ok(Some(read.into()))
}

pub fn read_grid(grid: Deferred, rule: Option<Rule>, fields: &mut RequestFields, budget: &mut Budget) -> Reading {
    let Deferred { name, value } = grid;
    let Some(rows) = value.items() else {
        let text = value.text().map_err(|_| value.must_be("a matrix, an array of rows, or text"));
        return fields.record(name, text).map(|text| Ok(formats::read(&text, rule, budget)?.into())).transpose();
    };
    let starts_with_text = rows.clone().next().is_some_and(Value::is_text);
    let format = if starts_with_text { GridFormat::Rows } else { GridFormat::Matrix };
    let texts = rows.clone().map_while(|row| row_text(row).ok());
    let mut drawing = Drawing::new(if starts_with_text { meaning_of_blanks(texts, budget)? } else { Blanks::Gaps });
    for (y, row) in rows.enumerate() {
        let path = format_args!("{name}/{y}");
        if format == GridFormat::Matrix {
            add_bits(row, &path, &mut drawing, fields, budget)?;
        } else {
            add_signs(row, y, &path, &mut drawing, fields, budget)?;
        }
        if fields.is_full() {
            return Ok(None);
        }
        drawing.end_row(|| TextPosition { line: y + 1, column: 1 }, budget)?;
    }
    let mut pattern = drawing.finish(budget)?;
    if starts_with_text && value.source().contains(['O', 'o']) {
        pattern = Pattern { kind: PatternKind::File, ragged: None, ..pattern };
    }
    Ok(Some(GivenPattern { pattern, format }))
}

/// A row may still have the line end with which it was read from a file.
fn row_text(row: Value<'_>) -> Result<Cow<'_, str>, String> {
    let mut text = row.text()?;
    let filled = text.trim_end().len();
    if let Some(spaces) = text[filled..].find(is_line_end) {
        text.to_mut().truncate(filled + spaces);
    }
    Ok(text)
}

fn add_signs(
    row: Value,
    y: usize,
    path: &dyn Display,
    drawing: &mut Drawing,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let Some(text) = fields.record(path, row_text(row)) else { return Ok(()) };
    if let Some(RowFault { rest, error }) = drawing.add_signs(&text, budget)? {
        fields.fault(path, Detail::at(TextPosition::in_row(y, &text, rest), wording::syntax(&error)));
    }
    Ok(())
}

fn add_bits(
    row: Value,
    path: &dyn Display,
    drawing: &mut Drawing,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let Some(cells) = fields.record(path, row.items().ok_or_else(|| row.must_be("an array of 0 and 1"))) else {
        return Ok(());
    };
    for (x, cell) in cells.enumerate() {
        match fields.record(format_args!("{path}/{x}"), cell.bit()) {
            Some(is_live) => drawing.add_cell(is_live, budget)?,
            None if fields.is_full() => break,
            None => {}
        }
    }
    Ok(())
}

/// `cell` has the range of each coordinate.
pub fn read_cells(list: Deferred, cell: &Pair<i64>, fields: &mut RequestFields, budget: &mut Budget) -> Reading {
    let Deferred { name, value } = list;
    let Some(items) = fields.record(name, value.items().ok_or_else(|| value.must_be("an array of [x, y]"))) else {
        return Ok(None);
    };
    let mut cells = CellsBuilder::default();
    for (index, item) in items.enumerate() {
        budget.spend(cost::LINE_OF_NUMBERS)?;
        match cell.read(item, &format_args!("{name}/{index}"), fields) {
            Some(point) => cells.add(point, 1, budget)?,
            None if fields.is_full() => return Ok(None),
            None => {}
        }
    }
    let pattern = Pattern::scattered(PatternKind::CellList, cells.finish(budget)?);
    Ok(Some(GivenPattern { pattern, format: GridFormat::Matrix }))
}
