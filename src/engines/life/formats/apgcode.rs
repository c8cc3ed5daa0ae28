//! Reads an apgcode such as `xq4_153`, the name by which Catagolue knows an object.
//!
//! After the `_` come strips of five rows, joined by `z`. Each character of a strip is a column, with its top
//! cell in the lowest bit, or else stands for some empty columns.

use super::error::{Alphabet, ReadError, SyntaxError};
use super::file::OpenFile;
use crate::engines::budget::Budget;
use crate::engines::life::cells::CellsBuilder;
use crate::engines::life::pattern::Pattern;

const STRIP_ROWS: i64 = 5;
const CHARACTER_COST: u64 = 10;

/// Splits `xs4_33` into `xs4` and `33`.
fn parts(code: &str) -> Option<(&str, &str)> {
    let number_on = code.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?;
    let after_number = number_on.trim_start_matches(|character: char| character.is_ascii_digit());
    let body = after_number.strip_prefix('_').filter(|_| after_number.len() < number_on.len())?;
    Some((&code[..code.len() - after_number.len()], body))
}

/// No other format starts so, and an error in the rest is best told as an apgcode's.
pub fn is_apgcode(text: &str) -> bool {
    parts(text.trim()).is_some_and(|(_, body)| !body.is_empty())
}

pub fn read(file: &OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let (prefix, body) = parts(file.source.text.trim()).unwrap_or_default();
    let mut cells = CellsBuilder::default();
    let mut strip = Some(body);
    let mut top = 0;
    while let Some(text) = strip {
        // A row at a time, since cells in reading order take the least memory.
        for row in 0..STRIP_ROWS {
            strip = read_row(file, text, top, row, &mut cells, budget)?;
        }
        top += STRIP_ROWS;
    }
    let cells = cells.finish(budget)?;
    // A still life's code states its population, which shows if it was cut short.
    if prefix.strip_prefix("xs").is_some_and(|stated| stated.parse() != Ok(cells.population())) {
        return Err(file.error(prefix, SyntaxError::WrongPopulation(cells.population())));
    }
    Ok(Pattern::from_top_left(cells, [0, 0]))
}

/// Adds one row of the strip with which `text` starts. Gives the text from the next strip on.
fn read_row<'a>(
    file: &OpenFile,
    text: &'a str,
    top: i64,
    row: i64,
    cells: &mut CellsBuilder,
    budget: &mut Budget,
) -> Result<Option<&'a str>, ReadError> {
    let number_of = |at: usize, character: char| {
        let number = character.to_digit(36).filter(|_| !character.is_ascii_uppercase());
        number.map(i64::from).ok_or_else(|| file.stray_character(&text[at..], Alphabet::Apgcode))
    };
    let mut symbols = text.char_indices();
    let mut x = 0;
    while let Some((at, character)) = symbols.next() {
        budget.spend(CHARACTER_COST)?;
        match character {
            'z' => return Ok(Some(symbols.as_str())),
            'w' => x += 2,
            'x' => x += 3,
            'y' => {
                let (at, length) = symbols.next().ok_or_else(|| file.error(&text[at..], SyntaxError::UnfinishedGap))?;
                x += 4 + number_of(at, length)?;
            }
            _ => {
                let column = number_of(at, character)?;
                cells.add([x, top + row], (column >> row & 1) as u64, budget)?;
                x += 1;
            }
        }
    }
    Ok(None)
}
