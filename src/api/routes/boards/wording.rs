//! Words Minesweeper's errors for callers, and points each to its field.

use crate::api::input::RequestFields;
use crate::api::problem::{Code, Detail, Problem, quoted};
use crate::games::mines::drawing::DrawingError;
use crate::games::mines::minefield::{MAX_SIDE, Minefield, Size};
use crate::games::mines::recipe::{MakeError, RecipeError};
use crate::games::text::TextPosition;

/// Gives the board, or notes why the drawing is none. `path_of` names the field that holds a position.
pub fn drawn(
    read: Result<Minefield, DrawingError>,
    path_of: impl Fn(TextPosition) -> String,
    fields: &mut RequestFields,
) -> Result<Option<Minefield>, Problem> {
    let (at, sentence) = match read {
        Ok(field) => return Ok(Some(field)),
        Err(DrawingError::Budget(error)) => return Err(fields.faults_or(error)),
        Err(DrawingError::SizeOutOfRange) => {
            fields.fault("layout", format!("must have 1 to {MAX_SIDE} rows of 1 to {MAX_SIDE} cells"));
            return Ok(None);
        }
        Err(DrawingError::StraySign(at, sign)) => {
            let sign = quoted(&sign.to_string());
            (at, format!("{sign} is not a cell; a mine is *, and safe are ., -, a digit or a space"))
        }
        Err(DrawingError::Ragged { at, length, first_length }) => {
            (at, format!("this row has {length} cells, but the first row has {first_length}"))
        }
        Err(DrawingError::WrongCount { at, shown, count }) => {
            (at, format!("this cell shows {shown}, but its count of mines is {count}"))
        }
    };
    fields.fault(path_of(at), Detail::at(at, sentence));
    Ok(None)
}

pub fn note_recipe_error(error: RecipeError, fields: &mut RequestFields) {
    match error {
        RecipeError::NoMines => fields.fault("mines", "must be at least 1 on a random board"),
        RecipeError::TooManyMines { most, size: Size { width, height }, start } => {
            let opening = start.map(|[x, y]| format!(" that opens at [{x}, {y}]")).unwrap_or_default();
            fields.fault("mines", format!("must be at most {most} on a {width}x{height} board{opening}"));
        }
        RecipeError::SeedOnDesign => fields.fault("seed", "is only for random boards, not for a design"),
        RecipeError::StartIsMine([x, y]) => {
            fields.fault("start", format!("must be a safe cell, but [{x}, {y}] is a mine"));
        }
    }
}

impl From<MakeError> for Problem {
    fn from(error: MakeError) -> Self {
        let detail = match error {
            MakeError::NoBoardFound => "no board that needs no guess was found; lower mines, or move start",
            MakeError::DesignNotProven => "deduction alone did not clear this design from start",
            MakeError::WrongDeduction => return Self::internal("the solver made a wrong deduction"),
            MakeError::Budget(error) => return error.into(),
        };
        Self::new(Code::NoGuessUnreachable, detail)
    }
}
