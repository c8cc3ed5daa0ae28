//! Reads the pattern of a request: a file, a text, rows, a matrix or a list of cells.

use std::fmt::Display;

use super::grid::GridFormat;
use super::wording;
use crate::api::input::kinds::{Kind, Pair};
use crate::api::input::{BodyFile, Deferred, RequestFields, Value};
use crate::api::problem::Detail;
use crate::games::budget::{Budget, BudgetError};
use crate::games::cost;
use crate::games::life::cells::CellsBuilder;
use crate::games::life::formats::error::{Alphabet, ReadError, SyntaxError};
use crate::games::life::formats::picture::Drawing;
use crate::games::life::formats::{self, PatternFile};
use crate::games::life::pattern::{Pattern, PatternKind};
use crate::games::text::TextPosition;

pub struct GivenPattern {
    pub pattern: Pattern,
    /// The format in which to answer, unless the request names one.
    pub format: GridFormat,
}

/// Each reader gives `None` only after it has noted a fault.
pub type Reading = Result<Option<GivenPattern>, ReadError>;

fn read_text(text: &str, budget: &mut Budget) -> Result<GivenPattern, ReadError> {
    let PatternFile { pattern, format } = formats::read(text, budget)?;
    Ok(GivenPattern { pattern, format: GridFormat::Text(format) })
}

pub fn read_file(file: BodyFile, fields: &mut RequestFields, budget: &mut Budget) -> Reading {
    let given = read_text(file.text, budget)?;
    let is_drawn = given.format.dense_bytes(given.pattern.area).is_some();
    if is_drawn && file.may_have_lost_line_breaks && file.has_curls_default_type {
        let sentence = format!("the picture has no line break; {}", wording::USE_DATA_BINARY);
        fields.fault("grid", Detail::at(TextPosition { line: 1, column: 1 }, sentence));
        return Ok(None);
    }
    Ok(Some(given))
}

pub fn read_grid(grid: Deferred, fields: &mut RequestFields, budget: &mut Budget) -> Reading {
    let Deferred { name, value } = grid;
    let Some(rows) = value.items() else {
        let text = value.text().map_err(|_| value.must_be("a matrix, an array of rows, or text"));
        return fields.record(name, text).map(|text| read_text(&text, budget)).transpose();
    };
    let starts_with_text = rows.clone().next().is_some_and(Value::is_text);
    let format = if starts_with_text { GridFormat::Rows } else { GridFormat::Matrix };
    let mut drawing = Drawing::default();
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
    Ok(Some(GivenPattern { pattern: drawing.finish(budget)?, format }))
}

fn add_signs(
    row: Value,
    y: usize,
    path: &dyn Display,
    drawing: &mut Drawing,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let Some(text) = fields.record(path, row.text()) else { return Ok(()) };
    let text = text.trim_end();
    let rest = drawing.add_signs(text, budget)?;
    if let Some(sign) = rest.chars().next() {
        let sentence = wording::syntax(&SyntaxError::StraySign(sign, Alphabet::Picture));
        fields.fault(path, Detail::at(TextPosition::in_row(y, text, rest), sentence));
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
