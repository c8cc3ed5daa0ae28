//! A drawn grid in a request: one text, an array of rows, a matrix, or the whole body.

use std::borrow::Cow;

use crate::api::input::{BodyFile, Deferred, RequestFields, Value};
use crate::api::problem::{Detail, Problem};
use crate::games::grid::{GridError, Mistake};
use crate::games::text::is_line_end;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Text,
    Rows,
    Matrix,
}

pub struct Drawing<'a> {
    pub text: Cow<'a, str>,
    pub shape: Shape,
    pub name: &'static str,
    file: Option<BodyFile<'a>>,
}

pub fn is_an_array_of_rows(bytes: &[u8]) -> bool {
    let inside = bytes.trim_ascii_start().strip_prefix(b"[").unwrap_or_default();
    matches!(inside.trim_ascii_start().first(), Some(b'[' | b'"'))
}

impl<'a> Drawing<'a> {
    pub fn of_file(file: BodyFile<'a>, name: &'static str, fields: &mut RequestFields) -> Option<Self> {
        match Value::parse(file.text) {
            Ok(value) if is_an_array_of_rows(file.text.as_bytes()) => Self::of_field(Deferred { name, value }, fields),
            _ => Some(Self { text: file.text.into(), shape: Shape::Text, name, file: Some(file) }),
        }
    }

    pub fn of_field(Deferred { name, value }: Deferred<'a>, fields: &mut RequestFields) -> Option<Self> {
        let Some(rows) = value.items() else {
            let text = value.text().map_err(|_| value.must_be("a matrix, an array of rows, or text"));
            return Some(Self { text: fields.record(name, text)?, shape: Shape::Text, name, file: None });
        };
        if !rows.clone().next().is_some_and(Value::is_text) {
            return Some(Self { text: value.source().into(), shape: Shape::Matrix, name, file: None });
        }
        let mut text = String::new();
        for (y, row) in rows.enumerate() {
            let row = fields.record(format_args!("{name}/{y}"), row.text())?;
            let row = row.trim_end_matches(is_line_end);
            if row.contains(is_line_end) {
                fields.fault(format_args!("{name}/{y}"), "must be one line");
                return None;
            }
            text.extend([row, "\n"]);
        }
        Some(Self { text: text.into(), shape: Shape::Rows, name, file: None })
    }

    pub fn refuse(&self, error: GridError, fields: &mut RequestFields) -> Problem {
        match error {
            GridError::Budget(error) => return fields.faults_or(error),
            GridError::Mistakes(mistakes) if self.shape == Shape::Matrix => {
                mistakes.iter().for_each(|mistake| self.note(mistake, fields))
            }
            GridError::Mistakes(mistakes) => self.note(&mistakes[0], fields),
        }
        fields.problem()
    }

    pub fn note(&self, mistake: &Mistake, fields: &mut RequestFields) {
        let indices = match self.shape {
            Shape::Rows if !mistake.indices.is_empty() => &vec![mistake.position.line - 1],
            Shape::Matrix => &mistake.indices,
            _ => &Vec::new(),
        };
        let path = indices.iter().fold(self.name.to_owned(), |path, index| format!("{path}/{index}"));
        fields.fault(path, self.explained(mistake.to_string(), false));
    }

    pub fn explained(&self, mut sentence: String, may_come_of_joined_lines: bool) -> Detail {
        if self.file.is_some_and(|file| {
            file.is_suspected_of_curl() || (file.may_have_lost_line_breaks && may_come_of_joined_lines)
        }) {
            sentence += "; if curl sent this file, use --data-binary: -d strips the line breaks";
        }
        Detail::Sentence(sentence)
    }

    pub fn require_line_breaks(&self, fields: &mut RequestFields) {
        if self.file.is_some_and(BodyFile::is_suspected_of_curl) {
            fields.fault(self.name, self.explained("line 1, column 1: the drawing has no line break".into(), true));
        }
    }
}
