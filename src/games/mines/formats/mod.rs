//! Boards as people keep them: a file for each form, and here the choice among them.
//!
//! The plain drawing comes first, and keeps any text that it fits. Every other form is then tried,
//! and two that fit must agree.

mod drawing;
pub mod emoji;
pub mod error;
mod frame;
pub mod lines;
pub mod matrix;
pub mod mbf;
pub mod position;
mod size_line;
mod sketch;
pub mod tatham;
pub mod text;

use self::error::{BoardError, Form};
use self::lines::TextLine;
use super::minefield::{Cell, Minefield};
use crate::games::budget::Budget;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    pub field: Minefield,
    /// Some forms also give the first click.
    pub start: Option<Cell>,
}

impl From<Minefield> for Design {
    fn from(field: Minefield) -> Self {
        Self { field, start: None }
    }
}

/// `None` if the text does not look like the form at all.
type FormReading = Option<Result<Design, BoardError>>;
type FormReader = fn(&[TextLine], &mut Budget) -> FormReading;

/// The most distinctive first: of the forms that fail, the first one's error is reported.
const FORMS: [(Form, FormReader); 8] = [
    (Form::Tatham, tatham::read),
    (Form::Emoji, emoji::read),
    (Form::Frame, frame::read),
    (Form::SizeLine, size_line::read),
    (Form::MbfHex, mbf::read_hex),
    (Form::Counts, matrix::read_counts),
    (Form::Letters, drawing::read_lettered),
    (Form::Bits, matrix::read_bits),
];

pub fn read(lines: &[TextLine], budget: &mut Budget) -> Result<Design, BoardError> {
    if size_line::stands_over_unspaced_rows(lines)
        && let Some(Ok(design)) = size_line::read(lines, budget)
    {
        return Ok(design);
    }
    read_without(&[], lines, budget)
}

/// What is inside a frame or under a size line cannot have that again.
fn read_without(excluded: &[Form], lines: &[TextLine], budget: &mut Budget) -> Result<Design, BoardError> {
    let plain_error = match drawing::read_plain(lines, budget) {
        Err(error) if !matches!(error, BoardError::Budget(_)) => error,
        outcome => return outcome,
    };
    let mut fitting: Option<(Form, Design)> = None;
    let mut first_error = None;
    for (form, read) in FORMS.into_iter().filter(|(form, _)| !excluded.contains(form)) {
        match (read(lines, budget), &fitting) {
            (Some(Ok(design)), Some((other_form, other))) if design != *other => {
                return Err(BoardError::Ambiguous(*other_form, form));
            }
            (Some(Ok(design)), None) => fitting = Some((form, design)),
            (Some(Err(error @ BoardError::Budget(_))), _) => return Err(error),
            (Some(Err(error)), _) => first_error = first_error.or(Some(error)),
            _ => {}
        }
    }
    fitting.map(|(_, design)| design).ok_or(first_error.unwrap_or(plain_error))
}
