//! Reads a board that someone has drawn.

use super::layout::Layout;
use super::minefield::{MAX_SIDE, Minefield, Size};
use crate::games::budget::{Budget, BudgetError};
use crate::games::text::{SourceText, TextPosition, lines};

const BYTE_COST: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawingError {
    SizeOutOfRange,
    StraySign(TextPosition, char),
    Ragged { at: TextPosition, length: usize, first_length: usize },
    WrongCount { at: TextPosition, shown: char, count: u8 },
    Budget(BudgetError),
}

impl From<BudgetError> for DrawingError {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spaces {
    AreSafeCells,
    OnlySeparate,
}

impl Spaces {
    fn in_drawing(parts: &[&str]) -> Self {
        if parts.iter().any(|part| part.contains(['.', '-', '0'])) { Self::OnlySeparate } else { Self::AreSafeCells }
    }

    fn is_cell(self, sign: char) -> bool {
        self == Self::AreSafeCells || !sign.is_whitespace()
    }
}

pub fn read_text(text: &str, budget: &mut Budget) -> Result<Minefield, DrawingError> {
    let source = SourceText::new(text);
    let spaces = Spaces::in_drawing(&[source.text]);
    let rows = lines(source.text).filter(|line| line.chars().any(|sign| spaces.is_cell(sign)));
    let rows: Vec<&str> = rows.take(usize::from(MAX_SIDE) + 1).collect();
    read(&rows, spaces, budget, |_, part| source.position_of(part))
}

pub fn read_rows(rows: &[&str], budget: &mut Budget) -> Result<Minefield, DrawingError> {
    read(rows, Spaces::in_drawing(rows), budget, |y, part| TextPosition::in_row(y, rows[y], part))
}

/// `position` is given a row's index, and the rest of that row from a fault on.
fn read(
    rows: &[&str],
    spaces: Spaces,
    budget: &mut Budget,
    position: impl Fn(usize, &str) -> TextPosition,
) -> Result<Minefield, DrawingError> {
    budget.spend(rows.iter().map(|row| BYTE_COST * row.len() as u64).sum())?;
    let cells = |y: usize| rows[y].char_indices().filter(move |&(_, sign)| spaces.is_cell(sign));
    let width = if rows.is_empty() { 0 } else { cells(0).count() };
    let size = Size::new(width, rows.len()).ok_or(DrawingError::SizeOutOfRange)?;
    for (y, row) in rows.iter().enumerate() {
        let is_known = |sign: char| matches!(sign, '*' | '.' | '-' | '0'..='9' | ' ' | '\u{a0}');
        if let Some((at, sign)) = cells(y).find(|&(_, sign)| !is_known(sign)) {
            return Err(DrawingError::StraySign(position(y, &row[at..]), sign));
        }
        let length = cells(y).count();
        if length != width {
            return Err(DrawingError::Ragged { at: position(y, row), length, first_length: width });
        }
    }
    let mut signs = (0..rows.len()).flat_map(cells);
    let field = Minefield::from_fn(size, |_| signs.next().is_some_and(|(_, sign)| sign == '*'));
    for (y, counts) in Layout::of(&field, budget)?.rows().enumerate() {
        for ((at, shown), &count) in cells(y).zip(counts) {
            if shown.to_digit(10).is_some_and(|digit| digit != u32::from(count)) {
                return Err(DrawingError::WrongCount { at: position(y, &rows[y][at..]), shown, count });
            }
        }
    }
    Ok(field)
}
