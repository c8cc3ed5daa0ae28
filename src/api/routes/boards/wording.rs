//! Points Minesweeper's errors to their fields.

use crate::api::input::RequestFields;
use crate::api::problem::{Code, Problem};
use crate::games::mines::recipe::{MakeError, RecipeError};

pub fn note_recipe_error(error: RecipeError, fields: &mut RequestFields) {
    let field = match error {
        RecipeError::NoMines | RecipeError::TooManyMines { .. } => "mines",
        RecipeError::SeedOnDesign => "seed",
        RecipeError::StartIsMine(_) => "start",
    };
    fields.fault(field, error.to_string());
}

impl From<MakeError> for Problem {
    fn from(error: MakeError) -> Self {
        let problem = Self::new(Code::NoGuessUnreachable, error.to_string());
        match error {
            MakeError::DesignNeedsGuess(position) | MakeError::DesignTooTangled(position) => {
                problem.with_position(position.rows())
            }
            MakeError::WrongDeduction => Self::internal(error.to_string()),
            MakeError::Budget(error) => error.into(),
            _ => problem,
        }
    }
}
