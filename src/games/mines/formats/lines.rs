//! The lines of a board's text, whether they came as one text or as a list of rows.

use super::error::{BoardError, TextFault};
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::minefield::MAX_SIDE;
use crate::games::text::{SourceText, TextPosition, is_delimiter_hint, lines};

/// More than the largest board has, with a line of its frame after each row.
pub const MOST_LINES: usize = 2 * MAX_SIDE as usize + 10;

const BYTE_COST: u64 = 3;

#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    /// What is left to read of it.
    pub text: &'a str,
    whole: &'a str,
    number: usize,
    /// A blank line of a text may be no row. A blank item of a list is always one.
    is_listed: bool,
}

impl<'a> TextLine<'a> {
    /// Leaves out empty lines, and those that only wrap a file. It stops after [`MOST_LINES`], which no board can have.
    pub fn of_text(text: &'a str, budget: &mut Budget) -> Result<Vec<Self>, BudgetError> {
        budget.spend(BYTE_COST * text.len() as u64)?;
        let numbered = (1..).zip(lines(SourceText::new(text).text));
        let all = numbered.filter(|(_, text)| !is_wrapping(text)).map(|(number, text)| Self {
            text,
            whole: text,
            number,
            is_listed: false,
        });
        let some: Vec<Self> = all.clone().filter(|line| !line.text.is_empty()).take(MOST_LINES).collect();
        if some.len() < MOST_LINES {
            return Ok(some);
        }
        // So many lines are a board only if the blank ones are not rows.
        Ok(all.filter(|line| !line.is_skippable()).take(MOST_LINES).collect())
    }

    pub fn of_rows(rows: impl Iterator<Item = &'a str>) -> Vec<Self> {
        (1..).zip(rows).map(|(number, text)| Self { text, whole: text, number, is_listed: true }).collect()
    }

    /// Whether it is no row where spaces are no cells.
    pub fn is_skippable(&self) -> bool {
        !self.is_listed && self.text.trim().is_empty()
    }

    /// `part` is a slice of it.
    pub fn narrowed(self, part: &'a str) -> Self {
        Self { text: part, ..self }
    }

    /// `part` is a slice of it.
    pub fn fault(&self, part: &str, fault: TextFault) -> BoardError {
        let column = SourceText { text: self.whole }.position_of(part).column;
        BoardError::At(TextPosition { line: self.number, column }, fault)
    }
}

/// A Markdown fence, or the line by which a spreadsheet names its delimiter.
fn is_wrapping(line: &str) -> bool {
    let is_fence = line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic));
    is_fence || is_delimiter_hint(line)
}

pub fn filled<'a>(lines: &[TextLine<'a>]) -> Vec<TextLine<'a>> {
    lines.iter().copied().filter(|line| !line.is_skippable()).collect()
}

pub fn any_has(lines: &[TextLine], signs: &[char]) -> bool {
    lines.iter().any(|line| line.text.contains(signs))
}

/// Each character, as a slice.
pub fn signs(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

pub fn signs_but_spaces(text: &str) -> impl Iterator<Item = &str> {
    signs(text).filter(|sign| !sign.starts_with(char::is_whitespace))
}

/// The fields of a row as a spreadsheet or a program prints it. With a delimiter, a field may be empty.
pub fn fields(text: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    let inside = text.trim_matches(' ').trim_start_matches(['[', ' ']);
    let inside = inside
        .split_once(']')
        .filter(|(_, after)| after.chars().all(|sign| "], ".contains(sign)))
        .map_or(inside, |(row, _)| row);
    match [',', ';', '|', '\t'].into_iter().find(|&delimiter| inside.contains(delimiter)) {
        Some(delimiter) => Box::new(inside.split(delimiter).map(|field| field.trim().trim_matches('"'))),
        None => Box::new(inside.split_whitespace()),
    }
}
