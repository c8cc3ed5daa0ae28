//! What every drawn form comes down to: rows of marks, whose numbers must be the right counts.

use super::Design;
use super::error::{BoardError, TextFault};
use super::lines::TextLine;
use crate::games::budget::Budget;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::{MAX_SIDE, Minefield, Size};
use crate::games::text::Excerpt;

const BYTE_COST: u64 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellMark {
    Mine,
    Safe,
    Count(u8),
}

/// Reads equally long rows, into their size and their cells in reading order.
pub fn read_grid<'a, T, I: Iterator<Item = &'a str>>(
    rows: &[TextLine<'a>],
    split: impl Fn(&'a str) -> I,
    read_cell: impl Fn(&str) -> Result<T, TextFault>,
    budget: &mut Budget,
) -> Result<(Size, Vec<T>), BoardError> {
    let width = rows.first().map_or(0, |first| split(first.text).take(usize::from(MAX_SIDE) + 1).count());
    let size = Size::new(width, rows.len()).ok_or(BoardError::SizeOutOfRange)?;
    let mut cells = Vec::new();
    for row in rows {
        budget.spend(BYTE_COST * row.text.len() as u64)?;
        let mut length = 0;
        for word in split(row.text) {
            let cell = read_cell(word).map_err(|fault| row.fault(word, fault))?;
            length += 1;
            if length <= width {
                cells.push(cell);
            }
        }
        if length != width {
            return Err(row.fault(row.text, TextFault::Ragged { length, first_length: width }));
        }
    }
    Ok((size, cells))
}

/// `split` gives a row's words, and `mark_of` says what one stands for.
pub fn read<'a, I: Iterator<Item = &'a str>>(
    rows: &[TextLine<'a>],
    split: impl Fn(&'a str) -> I,
    mark_of: impl Fn(&str) -> Option<CellMark>,
    budget: &mut Budget,
) -> Result<Design, BoardError> {
    let read_cell = |word: &str| mark_of(word).ok_or_else(|| TextFault::NotACell(Excerpt::of(word)));
    let (size, marks) = read_grid(rows, &split, read_cell, budget)?;
    let mut next_marks = marks.iter();
    let field = Minefield::from_fn(size, |_| next_marks.next() == Some(&CellMark::Mine));
    let layout = Layout::of(&field, budget)?;
    for ((row, counts), marks) in rows.iter().zip(layout.rows()).zip(marks.chunks(size.width.into())) {
        for (x, (&count, &mark)) in counts.iter().zip(marks).enumerate() {
            if let CellMark::Count(shown) = mark
                && shown != count
            {
                return Err(
                    row.fault(split(row.text).nth(x).unwrap_or(row.text), TextFault::WrongCount { shown, count })
                );
            }
        }
    }
    Ok(field.into())
}
