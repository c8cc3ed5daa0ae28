//! Why a picture cannot be drawn.

use thiserror::Error;

use super::life::canvas::TooManyPixels;
use crate::engines::budget::BudgetError;
use crate::engines::life::universe::RunError;

#[derive(Debug, Error)]
pub enum RenderError {
    #[error(transparent)]
    TooManyPixels(#[from] TooManyPixels),
    #[error(transparent)]
    Run(#[from] RunError),
    /// An encoder rejected what it was given, which is a bug.
    #[error("{0}")]
    Encoder(String),
}

impl From<BudgetError> for RenderError {
    fn from(error: BudgetError) -> Self {
        Self::Run(error.into())
    }
}

pub(super) fn encoder_failed(error: impl std::error::Error) -> RenderError {
    RenderError::Encoder(error.to_string())
}
