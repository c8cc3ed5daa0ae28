//! A board written as text and as an MBF file.

use super::layout::{Layout, MINE};
use super::minefield::Minefield;
use crate::games::budget::{Budget, BudgetError};
use crate::games::output::Output;

/// `*` for a mine, and else the cell's number.
pub fn signs(row: &[u8]) -> impl Iterator<Item = u8> {
    row.iter().map(|&shown| if shown == MINE { b'*' } else { b'0' + shown })
}

pub fn text(layout: &Layout, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    for row in layout.rows() {
        out.pay(row.len() as u64 + 1, budget)?;
        out.bytes.extend(signs(row));
        out.end_line();
    }
    Ok(())
}

/// The format of Minesweeper Arbiter and its kin. It cannot hold a side over 255.
pub fn mbf(field: &Minefield) -> Option<Vec<u8>> {
    let size = field.size();
    let mut bytes = vec![u8::try_from(size.width).ok()?, u8::try_from(size.height).ok()?];
    bytes.extend(u16::try_from(field.mines().len()).ok()?.to_be_bytes());
    bytes.extend(field.mines().as_flattened().iter().map(|&coordinate| coordinate as u8));
    Some(bytes)
}
