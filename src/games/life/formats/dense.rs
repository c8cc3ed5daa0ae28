//! Writes the formats that show every cell, live or dead.

use super::Format;
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::cells::{Area, Cells};
use crate::games::output::Output;

pub struct Signs {
    dead: &'static str,
    live: u8,
    /// Where in `dead` the sign stands that `live` replaces.
    at: usize,
}

impl Signs {
    pub fn of(format: Format) -> Option<Self> {
        let (dead, live, at) = match format {
            Format::Matrix => ("0,", b'1', 0),
            Format::Rows => (".", b'#', 0),
            Format::Display => (" .", b'#', 1),
            Format::Snapshot => ("- ", b'@', 0),
            Format::Compact => ("-", b'@', 0),
            Format::Plaintext => (".", b'O', 0),
            Format::Rle | Format::Life106 | Format::Macrocell => return None,
        };
        Some(Self { dead, live, at })
    }

    pub fn bytes(&self, area: Area) -> u64 {
        area.cells().saturating_mul(self.dead.len() as u64).saturating_add(3 * area.height)
    }
}

/// `area` holds all the cells, and `format` is one that has [`Signs`].
pub fn write_dense(
    cells: &Cells,
    area: Area,
    format: Format,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let Some(signs) = Signs::of(format) else { return Ok(()) };
    out.expect(signs.bytes(area), budget)?;
    out.bytes.reserve(signs.bytes(area) as usize + 256);
    let dead_cells = signs.dead.repeat(area.width as usize);
    let (before, dead_row) = match format {
        Format::Matrix => ("[", format!("[{}],", dead_cells.trim_end_matches(','))),
        Format::Rows => ("\"", format!("\"{dead_cells}\",")),
        _ => ("", dead_cells + out.line_end()),
    };
    if !format.is_text() {
        out.text("[");
    }
    for strips in cells.rows(area) {
        budget.spend(10 + dead_row.len() as u64)?;
        let first_sign = out.bytes.len() + before.len() + signs.at;
        out.text(&dead_row);
        for x in strips.iter().flat_map(|strip| strip.columns()) {
            out.bytes[first_sign + (x - area.left) as usize * signs.dead.len()] = signs.live;
        }
    }
    if !format.is_text() {
        out.close_array();
    }
    Ok(())
}
