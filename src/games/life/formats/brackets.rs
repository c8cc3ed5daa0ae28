//! A matrix in brackets, as JSON, Python or numpy prints it. Line breaks do not matter in it.

use super::error::{ReadError, SyntaxError};
use super::file::OpenFile;
use super::picture::{Drawing, cell_of_word};
use crate::games::budget::Budget;
use crate::games::life::pattern::Pattern;
use crate::games::text::Excerpt;

const WORD_COST: u64 = 20;

/// Numpy may wrap the brackets in `array(…)`.
fn after_call(text: &str) -> Option<&str> {
    ["array(", "np.array("].iter().find_map(|call| text.strip_prefix(call)).map(str::trim_start)
}

pub fn is_matrix(text: &str) -> bool {
    let text = text.trim_start();
    after_call(text).unwrap_or(text).starts_with('[')
}

fn is_separator(sign: char) -> bool {
    sign.is_whitespace() || sign == ','
}

pub fn read(file: &OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let text = file.source.text.trim();
    let matrix = after_call(text).unwrap_or(text);
    // Rows that were printed one by one have no brackets round them all.
    let within_outer = matrix.strip_prefix('[').map(str::trim_start).filter(|rows| rows.starts_with('['));
    let mut rest = within_outer.unwrap_or(matrix);
    let mut drawing = Drawing::default();
    while let Some(row) = rest.strip_prefix('[') {
        let after_row = read_row(file, row, &mut drawing, budget)?;
        drawing.end_row(|| file.position_of(rest), budget)?;
        rest = after_row.trim_start_matches(is_separator);
    }
    if within_outer.is_some() {
        rest = rest.strip_prefix(']').ok_or_else(|| file.error(rest, SyntaxError::MissingBracket))?;
    }
    let rest = rest.trim_start_matches(is_separator);
    let ends_the_call = after_call(text).is_some() && is_end_of_call(rest);
    if !rest.is_empty() && !ends_the_call {
        return Err(file.error(rest, SyntaxError::AfterMatrix(Excerpt::of(rest))));
    }
    Ok(drawing.finish(budget)?)
}

/// Such as `)` or `dtype=uint8)`.
fn is_end_of_call(rest: &str) -> bool {
    rest.ends_with(')') && !rest.contains(['[', ']'])
}

/// Adds the cells up to the `]`, and gives what follows it.
fn read_row<'a>(
    file: &OpenFile,
    row: &'a str,
    drawing: &mut Drawing,
    budget: &mut Budget,
) -> Result<&'a str, ReadError> {
    let mut rest = row.trim_start();
    loop {
        if let Some(after) = rest.strip_prefix(']') {
            return Ok(after);
        }
        if rest.is_empty() {
            return Err(file.error(rest, SyntaxError::MissingBracket));
        }
        budget.spend(WORD_COST)?;
        let (word, after) = rest.split_at(rest.find(|sign| is_separator(sign) || sign == ']').unwrap_or(rest.len()));
        let is_live = cell_of_word(word).ok_or_else(|| file.error(word, SyntaxError::NotABit(Excerpt::of(word))))?;
        drawing.add_cell(is_live, budget)?;
        let after = after.trim_start();
        rest = after.strip_prefix(',').unwrap_or(after).trim_start();
    }
}
