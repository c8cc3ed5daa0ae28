//! A board as a matrix: of counts with -1 or 9 for a mine, or of 0 and 1 with 1 for a mine.

use super::FormReading;
use super::lines::{TextLine, fields, filled, signs};
use super::sketch::{self, CellMark};
use crate::games::budget::Budget;

/// A whole number, perhaps printed as a float. A leading zero would be a sign of some other form.
fn number(word: &str) -> Option<i8> {
    let digits = word.trim_start_matches('-').as_bytes();
    if !digits.first()?.is_ascii_digit() || digits.get(1).is_some_and(u8::is_ascii_digit) {
        return None;
    }
    let value: f64 = word.parse().ok()?;
    (value.fract() == 0.0 && value.abs() <= 9.0).then_some(value as i8)
}

fn count_mark(word: &str) -> Option<CellMark> {
    match number(word)? {
        -1 | 9 => Some(CellMark::Mine),
        count => u8::try_from(count).ok().map(CellMark::Count),
    }
}

fn bit_mark(word: &str) -> Option<CellMark> {
    match number(word) {
        Some(1) => Some(CellMark::Mine),
        Some(0) => Some(CellMark::Safe),
        _ if word.eq_ignore_ascii_case("true") => Some(CellMark::Mine),
        _ => word.eq_ignore_ascii_case("false").then_some(CellMark::Safe),
    }
}

fn first_row_has_only(rows: &[TextLine], mark_of: fn(&str) -> Option<CellMark>) -> bool {
    rows.first().is_some_and(|row| fields(row.text).all(|word| mark_of(word).is_some()))
}

pub(super) fn read_counts(lines: &[TextLine], budget: &mut Budget) -> FormReading {
    let rows = filled(lines);
    first_row_has_only(&rows, count_mark).then(|| sketch::read(&rows, fields, count_mark, budget))
}

pub(super) fn read_bits(lines: &[TextLine], budget: &mut Budget) -> FormReading {
    let rows = filled(lines);
    if first_row_has_only(&rows, bit_mark) {
        return Some(sketch::read(&rows, fields, bit_mark, budget));
    }
    let is_unspaced = rows.first()?.text.trim().bytes().all(|sign| sign == b'0' || sign == b'1');
    is_unspaced.then(|| sketch::read(&rows, |row| signs(row.trim()), bit_mark, budget))
}

/// For rows that are known to be a matrix's, each with commas between its values.
pub fn read(rows: &[TextLine], budget: &mut Budget) -> Result<super::Design, super::BoardError> {
    let has_only_bits = rows.iter().all(|row| fields(row.text).all(|word| bit_mark(word).is_some()));
    let has_booleans = rows.iter().any(|row| row.text.contains(['t', 'f']));
    sketch::read(rows, fields, if has_only_bits || has_booleans { bit_mark } else { count_mark }, budget)
}
