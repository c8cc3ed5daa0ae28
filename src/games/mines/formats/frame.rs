//! A board in a frame of `+`, `-` and `|`.

use super::error::{BoardError, Form, TextFault};
use super::lines::{TextLine, filled};
use super::{FormReading, read_without};
use crate::games::budget::Budget;

pub fn read(lines: &[TextLine], budget: &mut Budget) -> FormReading {
    let mut rows = filled(lines);
    rows.retain(|row| !is_border(row.text.trim()));
    let first = rows.first()?.text.trim();
    if !first.starts_with('|') || first.starts_with("||") {
        return None;
    }
    let insides: Result<Vec<TextLine>, BoardError> = rows.into_iter().map(inside).collect();
    Some(insides.and_then(|insides| read_without(&[Form::Frame, Form::SizeLine], &insides, budget)))
}

fn is_border(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|sign| "+-".contains(sign))
}

fn inside(row: TextLine) -> Result<TextLine, BoardError> {
    let text = row.text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    Ok(row.narrowed(text.ok_or_else(|| row.fault(row.text, TextFault::FrameNotClosed))?))
}
