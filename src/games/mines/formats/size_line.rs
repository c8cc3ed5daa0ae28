//! A board under a line that gives its size, in either order, and perhaps its count of mines.

use super::error::{Form, TextFault};
use super::lines::TextLine;
use super::{Design, FormReading, read_without};
use crate::games::budget::Budget;
use crate::games::mines::minefield::Size;

/// Two or three numbers, such as `16 30`, `30 16 99` or `30x16x99`.
pub struct SizeLine {
    pub sides: [usize; 2],
    pub mines: Option<usize>,
}

impl SizeLine {
    pub fn parse(line: &str) -> Option<Self> {
        let words =
            line.split(|sign: char| sign.is_whitespace() || ",x".contains(sign)).filter(|word| !word.is_empty());
        let numbers: Vec<usize> = words.take(4).map(|word| word.parse().ok()).collect::<Option<_>>()?;
        match numbers[..] {
            [first, second] => Some(Self { sides: [first, second], mines: None }),
            [first, second, mines] => Some(Self { sides: [first, second], mines: Some(mines) }),
            _ => None,
        }
    }

    pub fn fits(&self, size: Size) -> bool {
        let [width, height] = [size.width, size.height].map(usize::from);
        self.sides == [width, height] || self.sides == [height, width]
    }
}

/// The first line that is not blank, and those under it. A last line `0 0` ends the input of many contests.
fn split<'a, 'text>(lines: &'a [TextLine<'text>]) -> Option<(&'a TextLine<'text>, [&'a [TextLine<'text>]; 2])> {
    let start = lines.iter().position(|line| !line.is_skippable())?;
    let (first, rows) = lines[start..].split_first()?;
    let last = rows.iter().rposition(|line| !line.is_skippable())?;
    let is_closed = rows[last].text.split_whitespace().eq(["0", "0"]);
    Some((first, [if is_closed { &rows[..last] } else { rows }, rows]))
}

/// Then the first line is a size line even where it could be a row of a plain drawing.
pub fn stands_over_unspaced_rows(lines: &[TextLine]) -> bool {
    let is_spaced = |line: &TextLine| line.text.trim().contains(char::is_whitespace);
    split(lines).is_some_and(|(first, [rows, _])| is_spaced(first) && !rows.iter().any(is_spaced))
}

pub fn read(lines: &[TextLine], budget: &mut Budget) -> FormReading {
    let (first, [rows, rows_with_closing]) = split(lines)?;
    let stated = SizeLine::parse(first.text)?;
    let mut read_rows = |rows| {
        let design: Design = read_without(&[Form::SizeLine], rows, budget)?;
        let size = design.field.size();
        let mines = design.field.mines().len();
        if stated.fits(size) && stated.mines.is_none_or(|stated| stated == mines) {
            return Ok(design);
        }
        Err(first.fault(first.text, TextFault::WrongSizeLine { size, mines: Some(mines) }))
    };
    let mut reading = read_rows(rows);
    // In a matrix two cells wide, `0 0` may be a row.
    if reading.is_err() && rows.len() < rows_with_closing.len() {
        reading = read_rows(rows_with_closing).or(reading);
    }
    // A first line that fits nothing is more likely a row, whose own form has the better error.
    let could_be_a_row =
        stated.sides.iter().chain(&stated.mines).all(|&number| number <= 9) && !stands_over_unspaced_rows(lines);
    (reading.is_ok() || !could_be_a_row).then_some(reading)
}
