//! A board as a file gave it.

use crate::engines::mines::minefield::{Cell, Minefield};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    pub field: Minefield,
    /// Some formats also give the first click.
    pub start: Option<Cell>,
    /// Whether it would be read as another board if its line breaks were lost.
    pub needs_line_breaks: bool,
}

impl From<Minefield> for Design {
    fn from(field: Minefield) -> Self {
        Self { field, start: None, needs_line_breaks: false }
    }
}
