//! Boards as people keep them. A format is chosen by its signature, and a text with none is a drawing.

mod cells;
pub mod design;
mod drawing;
pub mod emoji;
pub mod error;
pub mod mbf;
pub mod position;
pub mod tatham;
pub mod text;

use self::design::Design;
use self::error::BoardError;
use crate::engines::budget::Budget;
use crate::engines::grid::{GridText, fence};
use crate::engines::text::SourceText;

/// Looking for all the signatures.
const BYTE_COST: u64 = 4;

pub fn read(sent: &GridText, budget: &mut Budget) -> Result<Design, BoardError> {
    let text = &*sent.text;
    budget.spend(BYTE_COST * text.len() as u64)?;
    let source = SourceText::new(text);
    let file = fence::unwrapped(source.text).trim();
    if let Some(id) = tatham::GameId::find(file) {
        return id.read(source, budget);
    }
    if let Some(bytes) = mbf::bytes_in_hex(file) {
        return Ok(mbf::read(&bytes, budget)?.into());
    }
    if emoji::has_emoji(file) {
        let _memory = budget.reserve(text.len() as u64)?;
        let drawn = GridText { text: emoji::as_drawing(text, budget)?.into(), ..*sent };
        return Ok(drawing::read(&drawn, budget)?);
    }
    Ok(drawing::read(sent, budget)?)
}
