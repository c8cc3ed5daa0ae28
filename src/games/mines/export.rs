//! A board written as text, as JSON and as an MBF file.

use super::layout::{Layout, MINE};
use super::minefield::Minefield;
use crate::games::budget::{Budget, BudgetError};
use crate::games::output::Output;

fn add_signs(row: &[u8], out: &mut Output) {
    out.bytes.extend(row.iter().map(|&shown| if shown == MINE { b'*' } else { b'0' + shown }));
}

pub fn text(layout: &Layout, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    out.pay(layout.padded.len() as u64, budget)?;
    for row in layout.rows() {
        add_signs(row, out);
        out.end_line();
    }
    Ok(())
}

/// A JSON array with a string for each row.
pub fn rows(layout: &Layout, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    out.pay(layout.padded.len() as u64, budget)?;
    out.text("[");
    for row in layout.rows() {
        add_signs(row, out.text("\""));
        out.text("\",");
    }
    out.close_array();
    Ok(())
}

/// A JSON array of arrays, with -1 for a mine.
pub fn matrix(layout: &Layout, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    out.pay(3 * layout.padded.len() as u64, budget)?;
    out.text("[");
    for row in layout.rows() {
        out.text("[");
        for &shown in row {
            out.number(if shown == MINE { -1 } else { shown.cast_signed() }).text(",");
        }
        out.close_array().text(",");
    }
    out.close_array();
    Ok(())
}

/// A JSON array of `[x, y]`.
pub fn positions(field: &Minefield, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    out.pay(10 * field.mines().len() as u64, budget)?;
    out.text("[");
    for &[x, y] in field.mines() {
        out.text("[").number(x).text(",").number(y).text("],");
    }
    out.close_array();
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
