//! Writes RLE that carries its rule, and its bounds or its position.

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::Area;
use crate::engines::life::cells::Cells;
use crate::engines::life::edges::Bounds;
use crate::engines::life::rule::{Rule, suffix};
use crate::engines::output::Output;

const LINE_LENGTH: usize = 70;
const HEADER_BYTES: u64 = 200;

/// A live run and the dead one before it.
const USUAL_RUN_BYTES: u64 = 8;

pub fn write(
    cells: &Cells,
    area: Area,
    rule: Rule,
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
    let mut text = WrappedLines { line_start: out.bytes.len(), out };
    let mut x = left;
    let mut y = top;
    for run in cells.runs() {
        text.out.charge(USUAL_RUN_BYTES, budget)?;
        if run.y > y {
            text.add(run.y - y, b'$');
            x = left;
            y = run.y;
        }
        text.add(run.x - x, b'b');
        text.add(run.length, b'o');
        x = run.x + run.length;
    }
    text.add(1, b'!');
    out.end_line();
    Ok(())
}

/// Breaks lines between runs.
struct WrappedLines<'a> {
    out: &'a mut Output,
    line_start: usize,
}

impl WrappedLines<'_> {
    #[inline]
    fn add(&mut self, count: i64, character: u8) {
        if count == 0 {
            return;
        }
        let digits = if count < 10 { usize::from(count > 1) } else { count.ilog10() as usize + 1 };
        if self.out.bytes.len() - self.line_start + digits >= LINE_LENGTH {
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
        self.out.bytes.push(character);
    }
}
