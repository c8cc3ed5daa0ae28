//! Reads grids that are drawn cell by cell: pictures, `.cells` files, and lists of rows.

use super::TextFormat;
use super::error::{Alphabet, ReadError};
use super::file::OpenFile;
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::area::Area;
use crate::games::life::cells::CellsBuilder;
use crate::games::life::pattern::{Pattern, PatternKind, RaggedRow};
use crate::games::text::{TextPosition, is_line_end, lines};

const ROW_COST: u64 = 10;

const DEAD: u8 = 0;
const LIVE: u8 = 1;
const OTHER: u8 = 2;

const MEANINGS: [u8; 256] = {
    let mut meanings = [OTHER; 256];
    let mut byte = 0;
    while byte < 256 {
        meanings[byte] = match byte as u8 {
            b'#' | b'*' | b'@' | b'O' | b'o' | b'X' | b'x' | b'1' => LIVE,
            b'.' | b'-' | b'_' | b'0' => DEAD,
            _ => OTHER,
        };
        byte += 1;
    }
    meanings
};

fn is_gap(sign: char) -> bool {
    (sign.is_whitespace() && !is_line_end(sign)) || matches!(sign, ',' | ';' | '\u{200b}' | '\u{feff}')
}

pub fn is_picture(line: &str) -> bool {
    line.chars().all(|sign| is_gap(sign) || (sign.is_ascii() && MEANINGS[sign as usize] != OTHER))
}

/// A row such as `0.0,1.0`, as numeric tools save it. Taken sign by sign, each cell would be three.
fn decimals(row: &str) -> Option<impl Iterator<Item = bool>> {
    let words = row.split(is_gap).filter(|word| !word.is_empty());
    let is_decimal = |word: &str| {
        ["0.0", "1.0"].iter().any(|start| word.starts_with(start))
            && word.parse::<f64>().is_ok_and(|number| number == 0.0 || number == 1.0)
    };
    let starts_so = matches!(row.trim_start().as_bytes(), [b'0' | b'1', b'.', b'0', ..]);
    (starts_so && words.clone().nth(1).is_some() && words.clone().all(is_decimal))
        .then(|| words.map(|word| word.starts_with('1')))
}

/// A grid that grows cell by cell and row by row.
#[derive(Default)]
pub struct Drawing {
    cells: CellsBuilder,
    area: Area,
    /// The length of the row so far, and its cells since the last multiple of 64.
    length: u64,
    bits: u64,
    first_length: Option<u64>,
    ragged: Option<RaggedRow>,
}

impl Drawing {
    #[inline]
    pub fn add_cell(&mut self, is_live: bool, budget: &mut Budget) -> Result<(), BudgetError> {
        self.bits |= u64::from(is_live) << (self.length % 64);
        self.length += 1;
        if self.length.is_multiple_of(64) { self.flush(self.length - 64, budget) } else { Ok(()) }
    }

    fn flush(&mut self, x: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.cells.add([x as i64, self.area.height as i64], std::mem::take(&mut self.bits), budget)
    }

    /// Adds the signs of `row`. Gives what is left of it, from the first thing that is no sign.
    pub fn add_signs<'a>(&mut self, row: &'a str, budget: &mut Budget) -> Result<&'a str, BudgetError> {
        if let Some(mut numbers) = decimals(row) {
            numbers.try_for_each(|is_live| self.add_cell(is_live, budget))?;
            return Ok("");
        }
        let mut at = 0;
        while let Some(&byte) = row.as_bytes().get(at) {
            let meaning = MEANINGS[usize::from(byte)];
            if meaning != OTHER {
                self.add_cell(meaning == LIVE, budget)?;
                at += 1;
            } else if let Some(gap) = row[at..].chars().next().filter(|&sign| is_gap(sign)) {
                at += gap.len_utf8();
            } else {
                break;
            }
        }
        Ok(&row[at..])
    }

    /// `position` is asked only for the first row with another length.
    pub fn end_row(&mut self, position: impl FnOnce() -> TextPosition, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(ROW_COST)?;
        self.flush(self.length / 64 * 64, budget)?;
        let length = std::mem::take(&mut self.length);
        let first_length = *self.first_length.get_or_insert(length);
        if length != first_length && self.ragged.is_none() {
            self.ragged = Some(RaggedRow { at: position(), length, first_length });
        }
        self.area = Area::sized(self.area.width.max(length), self.area.height + 1);
        Ok(())
    }

    pub fn finish(self, budget: &mut Budget) -> Result<Pattern, BudgetError> {
        let area = if self.area.is_empty() { Area::default() } else { self.area };
        let pattern = Pattern::new(PatternKind::Picture, self.cells.finish(budget)?, area);
        Ok(Pattern { ragged: self.ragged, ..pattern })
    }
}

pub(super) fn read(file: &OpenFile, format: TextFormat, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let mut drawing = Drawing::default();
    let mut empty_lines = 0;
    for line in lines(file.source.text) {
        if format == TextFormat::Plaintext && line.trim_start().starts_with('!') {
            continue;
        }
        if line.chars().all(is_gap) {
            empty_lines += 1;
            continue;
        }
        if format == TextFormat::Plaintext && drawing.area.height > 0 {
            drawing.area.height += empty_lines;
        }
        empty_lines = 0;
        let rest = drawing.add_signs(line, budget)?;
        if !rest.is_empty() {
            return Err(file.stray_sign(rest, Alphabet::Picture));
        }
        drawing.end_row(|| file.source.position_of(line), budget)?;
    }
    let picture = drawing.finish(budget)?;
    if format == TextFormat::Plaintext {
        return Ok(Pattern { kind: PatternKind::File, ragged: None, ..picture });
    }
    Ok(picture)
}

pub(super) fn format_of(text: &str) -> TextFormat {
    if text.trim_start().starts_with('!') || text.contains('O') {
        return TextFormat::Plaintext;
    }
    if !text.contains('@') && !text.contains('-') {
        return TextFormat::Display;
    }
    let row = lines(text).map(str::trim_start).find(|row| !row.is_empty()).unwrap_or_default();
    if row.chars().nth(1).is_some_and(is_gap) { TextFormat::Snapshot } else { TextFormat::Compact }
}
