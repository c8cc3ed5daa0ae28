//! A board drawn with a sign for each cell.

use super::error::BoardError;
use super::lines::{TextLine, any_has, fields, filled, signs, signs_but_spaces};
use super::sketch::{self, CellMark};
use super::{Design, FormReading};
use crate::games::budget::Budget;

fn plain_mark(sign: &str) -> Option<CellMark> {
    match sign.as_bytes() {
        b"*" => Some(CellMark::Mine),
        b"." | b"-" | b" " => Some(CellMark::Safe),
        &[digit @ b'0'..=b'9'] => Some(CellMark::Count(digit - b'0')),
        _ => (sign == "\u{a0}").then_some(CellMark::Safe),
    }
}

pub fn lettered_mark(word: &str) -> Option<CellMark> {
    match word {
        "X" | "x" | "M" | "9" => Some(CellMark::Mine),
        "O" | "o" | "E" | "_" | "" => Some(CellMark::Safe),
        _ => plain_mark(word),
    }
}

/// Spaces are safe cells, unless the drawing has another sign for those.
pub fn read_plain(lines: &[TextLine], budget: &mut Budget) -> Result<Design, BoardError> {
    if any_has(lines, &['.', '-', '0']) {
        sketch::read(&filled(lines), signs_but_spaces, plain_mark, budget)
    } else {
        sketch::read(lines, signs, plain_mark, budget)
    }
}

/// With more signs, with delimiters, or with spaces that turn out to be only separators.
pub fn read_lettered(lines: &[TextLine], budget: &mut Budget) -> FormReading {
    if any_has(lines, &[',', ';', '|']) {
        return Some(sketch::read(&filled(lines), fields, lettered_mark, budget));
    }
    let separated = |budget: &mut Budget| sketch::read(&filled(lines), signs_but_spaces, lettered_mark, budget);
    if any_has(lines, &['.', '-', '0', 'O', 'o', 'E', '_']) {
        return Some(separated(budget));
    }
    let error = match sketch::read(lines, signs, lettered_mark, budget) {
        Ok(design) => return Some(Ok(design)),
        Err(error) => error,
    };
    if any_has(lines, &['\t'])
        && let Ok(design) = sketch::read(&filled(lines), fields, lettered_mark, budget)
    {
        return Some(Ok(design));
    }
    // Only numbers can show that spaces are separators. Mines alone would make any drawing a full one.
    let has_numbers = any_has(lines, &['1', '2', '3', '4', '5', '6', '7', '8']);
    Some(if has_numbers { separated(budget).or(Err(error)) } else { Err(error) })
}
