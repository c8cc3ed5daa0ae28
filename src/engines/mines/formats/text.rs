//! A board written as text.

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::layout::{Layout, MINE};
use crate::engines::output::Output;

/// `*` for a mine, and else the cell's number.
pub fn symbols(row: &[u8]) -> impl Iterator<Item = u8> {
    row.iter().map(|&shown| if shown == MINE { b'*' } else { b'0' + shown })
}

pub fn write(layout: &Layout, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    for row in layout.rows() {
        out.charge(row.len() as u64 + 1, budget)?;
        out.bytes.extend(symbols(row));
        out.end_line();
    }
    Ok(())
}
