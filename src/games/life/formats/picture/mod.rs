//! Reads grids that are drawn cell by cell: pictures, spreadsheets, `.cells` files, and lists of rows.

mod blanks;
mod drawing;
mod marks;

pub use self::blanks::{Blanks, meaning_of_blanks};
pub use self::drawing::{Drawing, RowFault};
pub(super) use self::marks::cell_of_word;
use self::marks::{Mark, Marks, is_plain};
use super::TextFormat;
use super::error::ReadError;
use super::file::OpenFile;
use crate::games::budget::Budget;
use crate::games::life::pattern::{Pattern, PatternKind};
use crate::games::text::{is_delimiter_hint, is_gap, lines};

pub(super) fn is_picture(line: &str) -> bool {
    is_plain(line) || Marks::of(line).all(|(_, mark)| mark != Mark::Stray)
}

pub(super) fn read(file: &OpenFile, format: TextFormat, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let is_plaintext = format == TextFormat::Plaintext;
    let text = file.source.text;
    let hint_lines = usize::from(lines(text).next().is_some_and(is_delimiter_hint));
    let rows = lines(text).skip(hint_lines).filter(|line| !(is_plaintext && line.trim_start().starts_with('!')));
    let blanks = match text.trim_start() {
        "" => Blanks::Gaps,
        _ => meaning_of_blanks(rows.clone().filter(|row| !row.is_empty()), budget)?,
    };

    let mut drawing = Drawing::new(blanks);
    let mut empty_lines = 0;
    for row in rows {
        if is_empty(row, blanks) {
            empty_lines += 1;
            continue;
        }
        if is_plaintext {
            drawing.skip_rows(std::mem::take(&mut empty_lines));
        }
        if let Some(RowFault { rest, error }) = drawing.add_signs(row, budget)? {
            return Err(file.error(rest, error));
        }
        drawing.end_row(|| file.position_of(row), budget)?;
    }
    let picture = drawing.finish(budget)?;
    Ok(if is_plaintext { Pattern { kind: PatternKind::File, ragged: None, ..picture } } else { picture })
}

fn is_empty(line: &str, blanks: Blanks) -> bool {
    match blanks {
        Blanks::Gaps => line.chars().all(|sign| is_gap(sign) || sign == '"') && is_picture(line),
        Blanks::Spaces => line.is_empty(),
        Blanks::EmptyFields(delimiter) => line.trim().is_empty() && !line.contains(char::from(delimiter)),
    }
}

pub(super) fn format_of(text: &str) -> TextFormat {
    if text.trim_start().starts_with('!') || text.contains(['O', 'o']) {
        return TextFormat::Plaintext;
    }
    if !text.contains('@') && !text.contains('-') {
        return TextFormat::Display;
    }
    let row = lines(text).map(str::trim_start).find(|row| !row.is_empty() && !is_delimiter_hint(row));
    let is_spaced = row.unwrap_or_default().chars().nth(1).is_some_and(is_gap);
    if is_spaced { TextFormat::Snapshot } else { TextFormat::Compact }
}
