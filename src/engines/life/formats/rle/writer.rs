//! Writes RLE that carries its rule, and its bounds or its position.

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::any_cells::AnyCells;
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::area::{Area, Point};
use crate::engines::life::edges::Bounds;
use crate::engines::life::formats::states::STATE_LETTERS;
use crate::engines::life::rule::suffix;
use crate::engines::output::Output;

const LINE_LENGTH: usize = 70;
const HEADER_BYTES: u64 = 200;

/// A live run and the dead one before it.
const USUAL_RUN_BYTES: u64 = 8;

pub fn write(
    cells: &AnyCells,
    area: Area,
    rule: &AnyRule,
    bounds: Option<Bounds>,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let Area { left, top, width, height } = area;
    out.charge(HEADER_BYTES, budget)?;
    if bounds.is_none() {
        out.text(&format!("#CXRLE Pos={left},{top}")).end_line();
    }
    let suffix = bounds.map(suffix::write).unwrap_or_default();
    out.text(&format!("x = {width}, y = {height}, rule = {rule}{suffix}")).end_line();
    let mut text = WrappedLines { line_start: out.bytes.len(), out, left, x: left, y: top };
    match cells {
        AnyCells::TwoState(cells) => {
            for run in cells.runs() {
                text.out.charge(USUAL_RUN_BYTES, budget)?;
                text.skip_to([run.x, run.y], run.length, b'b');
                text.add(run.length, [b'o']);
            }
        }
        AnyCells::States(cells) => {
            for run in cells.runs() {
                text.out.charge(USUAL_RUN_BYTES, budget)?;
                text.skip_to([run.x, run.y], run.length, b'.');
                let index = usize::from(run.state) - 1;
                let letter = b'A' + (index % STATE_LETTERS) as u8;
                match (index / STATE_LETTERS) as u8 {
                    0 => text.add(run.length, [letter]),
                    prefix => text.add(run.length, [b'p' + prefix - 1, letter]),
                }
            }
        }
    }
    text.add(1, [b'!']);
    out.end_line();
    Ok(())
}

/// Breaks lines between runs.
struct WrappedLines<'a> {
    out: &'a mut Output,
    line_start: usize,
    left: i64,
    /// Where the last run ended.
    x: i64,
    y: i64,
}

impl WrappedLines<'_> {
    /// Writes the ends of rows and the `dead` cells before a run of `length`.
    #[inline]
    fn skip_to(&mut self, [x, y]: Point, length: i64, dead: u8) {
        if y > self.y {
            self.add(y - self.y, [b'$']);
            self.x = self.left;
            self.y = y;
        }
        self.add(x - self.x, [dead]);
        self.x = x + length;
    }

    #[inline]
    fn add<const N: usize>(&mut self, count: i64, letters: [u8; N]) {
        if count == 0 {
            return;
        }
        let digits = if count < 10 { usize::from(count > 1) } else { count.ilog10() as usize + 1 };
        if self.out.bytes.len() - self.line_start + digits + N > LINE_LENGTH {
            self.out.end_line();
            self.line_start = self.out.bytes.len();
        }
        if count < 10 {
            // A count of 1 is written and taken back, which is quicker than a branch on it.
            self.out.bytes.push(b'0' + count as u8);
            self.out.bytes.truncate(self.out.bytes.len() + digits - 1);
        } else {
            self.out.number(count);
        }
        self.out.bytes.extend_from_slice(&letters);
    }
}
