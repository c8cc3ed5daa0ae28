//! Points Minesweeper's errors to their fields.

use crate::api::input::RequestFields;
use crate::api::problem::{Code, Problem};
use crate::games::mines::spec::{GenerateError, SpecError};

pub fn note_recipe_error(error: SpecError, fields: &mut RequestFields) {
    let field = match error {
        SpecError::NoMines | SpecError::TooManyMines { .. } => "mines",
        SpecError::SeedOnDesign => "seed",
        SpecError::StartIsMine(_) => "start",
    };
    fields.fault(field, error.to_string());
}

impl From<GenerateError> for Problem {
    fn from(error: GenerateError) -> Self {
        let problem = Self::new(Code::NoGuessUnreachable, error.to_string());
        match error {
            GenerateError::DesignNeedsGuess(position) | GenerateError::DesignTooTangled(position) => {
                problem.with_position(position.rows())
            }
            GenerateError::WrongDeduction => Self::internal(error.to_string()),
            GenerateError::Budget(error) => error.into(),
            _ => problem,
        }
    }
}
