//! The runs of an RLE file, such as `bo$2bo$3o!`.

use crate::games::budget::Budget;
use crate::games::life::area::PLANE_SIDE;
use crate::games::life::cells::{Cells, CellsBuilder};
use crate::games::life::formats::error::{Alphabet, ReadError, SyntaxError};
use crate::games::life::formats::file::OpenFile;
use crate::games::text::lines;

/// Which signs stand for cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum States {
    /// `b` and `o`.
    Plain,
    /// Also `.` and `A`, as Golly writes them for some algorithms.
    Lettered,
}

pub fn is_runs(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|sign| sign.is_ascii_digit() || sign.is_whitespace() || "bo$".contains(sign))
}

/// The digits read so far, and the text from the first of them on.
#[derive(Clone, Copy)]
struct Count<'a> {
    number: u64,
    start: &'a str,
}

pub fn read(file: &OpenFile, body: &str, states: States, budget: &mut Budget) -> Result<Cells, ReadError> {
    let mut cells = CellsBuilder::default();
    let mut x: u64 = 0;
    let mut y: u64 = 0;
    let mut count: Option<Count> = None;
    'lines: for line in lines(body).filter(|line| !line.trim_start().starts_with('#')) {
        for (at, sign) in line.char_indices() {
            let here = &line[at..];
            if let Some(digit) = sign.to_digit(10) {
                let count = count.get_or_insert(Count { number: 0, start: here });
                count.number = count.number.saturating_mul(10).saturating_add(digit.into());
                continue;
            }
            let Count { number: length, start } = count.unwrap_or(Count { number: 1, start: here });
            match sign {
                '!' => break 'lines,
                'b' | 'o' => x = x.saturating_add(length),
                '.' | 'A' if states == States::Lettered => x = x.saturating_add(length),
                '$' => {
                    x = 0;
                    y = y.saturating_add(length);
                }
                _ if sign.is_whitespace() => continue,
                _ => return Err(file.stray_sign(here, Alphabet::Rle)),
            }
            if length == 0 {
                return Err(file.error(start, SyntaxError::ZeroCount));
            }
            if x.max(y) > PLANE_SIDE {
                return Err(file.error(start, SyntaxError::RunBeyondPlane));
            }
            if matches!(sign, 'o' | 'A') {
                cells.add_run([(x - length) as i64, y as i64], length, budget)?;
            }
            count = None;
        }
    }
    match count {
        Some(count) => Err(file.error(count.start, SyntaxError::DanglingCount)),
        None => Ok(cells.finish(budget)?),
    }
}
