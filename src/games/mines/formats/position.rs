//! Reads a position: a digit for an open cell, and `?`, `H`, `#` or `F` for a covered one.

use super::error::{BoardError, TextFault};
use super::lines::{TextLine, any_has, filled, signs, signs_but_spaces};
use super::size_line::SizeLine;
use super::sketch::read_grid;
use crate::games::budget::Budget;
use crate::games::mines::position::Position;
use crate::games::text::Excerpt;

/// A position, and the count of mines if its first line gives one.
pub struct StatedPosition {
    pub position: Position,
    pub mines: Option<usize>,
}

pub fn read(lines: &[TextLine], budget: &mut Budget) -> Result<StatedPosition, BoardError> {
    let lines = filled(lines);
    let size_line =
        lines.first().filter(|first| first.text.contains('x')).and_then(|first| SizeLine::parse(first.text));
    let rows = &lines[usize::from(size_line.is_some())..];

    let dots_are_zeros = any_has(rows, &['?', 'H', '#']);
    let has_zeros = any_has(rows, &['0']);
    let read_cell = |sign: &str| match sign.as_bytes() {
        b"?" | b"H" | b"#" | b"F" => Ok(None),
        b"." if !dots_are_zeros => Ok(None),
        b"." if has_zeros => Err(TextFault::DotBesideZero),
        b"." => Ok(Some(0)),
        &[digit @ b'0'..=b'8'] => Ok(Some(digit - b'0')),
        _ => Err(TextFault::NotACellOfAPosition(Excerpt::of(sign))),
    };
    // Some programs leave a zero blank. So spaces are passed over only where they cannot be cells.
    let is_spaced = |row: &TextLine| row.text.trim().split(' ').all(|word| word.len() == 1);
    let has_a_sign_for_zero = has_zeros || (dots_are_zeros && any_has(rows, &['.']));
    let (size, cells) = if has_a_sign_for_zero || rows.iter().all(is_spaced) {
        read_grid(rows, signs_but_spaces, read_cell, budget)?
    } else {
        read_grid(rows, |row| signs(row.trim_end()), read_cell, budget)?
    };
    if size_line.as_ref().is_some_and(|stated| !stated.fits(size)) {
        return Err(lines[0].fault(lines[0].text, TextFault::WrongSizeLine { size, mines: None }));
    }
    let mut cells = cells.into_iter();
    let position = Position::from_fn(size, |_| cells.next().flatten());
    Ok(StatedPosition { position, mines: size_line.and_then(|stated| stated.mines) })
}
