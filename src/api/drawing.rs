//! A drawn grid or a pattern file in a request: one text, an array of rows, a matrix, or the whole body.

use std::borrow::Cow;
use std::fmt::Display;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::error::{ApiError, FieldError};
use super::extract::{Fields, visit_items};
use crate::engines::grid::{GridError, GridText, Mistake};
use crate::engines::text::is_line_end;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DrawingShape {
    Text,
    Rows,
    Matrix,
}

pub struct Drawing<'a> {
    pub text: GridText<'a>,
    pub shape: DrawingShape,
    /// The field that it is, or that the body stands for.
    name: &'static str,
}

impl<'a> Drawing<'a> {
    /// The body if that is a file, or else the field's JSON. It is `None` if there is neither, or after an error.
    pub fn find<'f: 'a>(name: &'static str, json: Option<&'a RawValue>, fields: &mut Fields<'f>) -> Option<Self> {
        let json = match fields.file {
            Some(file) if is_json_array(file.text) => file.text.trim(),
            Some(file) => return Some(Self::new(file.text.into(), DrawingShape::Text, name)),
            None => json?.get(),
        };
        let (text, shape) = match json.strip_prefix('[').map(str::trim_start) {
            Some(rows) if rows.starts_with('"') => (join_rows(json, name, fields)?.into(), DrawingShape::Rows),
            Some(_) => (json.into(), DrawingShape::Matrix),
            None if json.starts_with('"') => (fields.parse::<String>(name, json)?.into(), DrawingShape::Text),
            None => {
                fields.add(name, "must be a matrix, an array of rows, or text");
                return None;
            }
        };
        Some(Self::new(text, shape, name))
    }

    fn new(text: Cow<'a, str>, shape: DrawingShape, name: &'static str) -> Self {
        Self { text: GridText { text, is_array: shape != DrawingShape::Text }, shape, name }
    }

    /// The request's errors, with those of the drawing. A matrix has a pointer to each wrong cell.
    pub fn refuse(&self, error: GridError, fields: &mut Fields) -> ApiError {
        if let GridError::Mistakes(mistakes) = &error {
            let count = if self.shape == DrawingShape::Matrix { mistakes.len() } else { 1 };
            mistakes.iter().take(count).for_each(|mistake| fields.push(self.locate(mistake, fields)));
        }
        match error {
            GridError::Budget(error) => fields.errors_or(error),
            GridError::Mistakes(_) => fields.errors_or(self.error(error, false, fields)),
        }
    }

    pub fn locate(&self, mistake: &Mistake, fields: &Fields) -> FieldError {
        let indices = match self.shape {
            DrawingShape::Rows if !mistake.indices.is_empty() => &[mistake.position.line - 1][..],
            DrawingShape::Matrix => &mistake.indices,
            _ => &[],
        };
        let mut error = self.error(mistake, false, fields);
        error.pointer = Some(indices.iter().fold(format!("/{}", self.name), |path, index| format!("{path}/{index}")));
        error
    }

    /// An error in the drawing. This is the one place that warns of `curl -d`, which strips a file's line breaks.
    pub fn error(&self, sentence: impl Display, may_come_of_joined_lines: bool, fields: &Fields) -> FieldError {
        let one_line_file =
            fields.file.filter(|file| file.may_have_lost_line_breaks && self.shape == DrawingShape::Text);
        let is_suspect = one_line_file.is_some_and(|file| file.has_curls_default_type || may_come_of_joined_lines);
        let advice =
            if is_suspect { "; if curl sent this file, use --data-binary: -d strips the line breaks" } else { "" };
        fields.error(self.name, format_args!("{sentence}{advice}")).sentence()
    }

    /// For a drawing that would be another one without its line breaks.
    pub fn require_line_breaks(&self, fields: &mut Fields) {
        let is_suspect = fields.file.is_some_and(|file| file.may_have_lost_line_breaks && file.has_curls_default_type);
        if is_suspect && self.shape == DrawingShape::Text {
            fields.push(self.error("line 1, column 1: the drawing has no line break", true, fields));
        }
    }
}

/// An array of rows or a matrix, and not a matrix as numpy prints it or a single row in brackets.
fn is_json_array(text: &str) -> bool {
    let first_row = text.trim_start().strip_prefix('[').map(str::trim_start);
    first_row.is_some_and(|row| row.starts_with(['[', '"'])) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn join_rows(array: &str, name: &str, fields: &mut Fields) -> Option<String> {
    let mut text = Some(String::with_capacity(array.len()));
    visit_items(array, |y, row: &RawValue| {
        let row: Option<String> = fields.parse(format_args!("{name}/{y}"), row.get());
        match (row.as_ref().map(|row| row.trim_end_matches(is_line_end)), &mut text) {
            (Some(row), Some(text)) if !row.contains(is_line_end) => text.extend([row, "\n"]),
            _ => {
                fields.add(format_args!("{name}/{y}"), "must be one line");
                text = None;
            }
        }
        text.is_some()
    });
    text
}
