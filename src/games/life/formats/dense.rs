//! Writes the formats that show every cell, live or dead.

use crate::games::budget::{Budget, BudgetError};
use crate::games::life::area::Area;
use crate::games::life::cells::Cells;
use crate::games::output::Output;

const ROW_COST: u64 = 10;

#[derive(Clone, Copy)]
pub struct Signs {
    dead: &'static str,
    live: u8,
    /// Where in `dead` the sign stands that `live` replaces.
    live_at: usize,
}

impl Signs {
    pub const DISPLAY: Self = Self { dead: " .", live: b'#', live_at: 1 };
    pub const SNAPSHOT: Self = Self { dead: "- ", live: b'@', live_at: 0 };
    pub const COMPACT: Self = Self { dead: "-", live: b'@', live_at: 0 };
    pub const PLAINTEXT: Self = Self { dead: ".", live: b'O', live_at: 0 };

    pub fn bytes_per_cell(self) -> u64 {
        self.dead.len() as u64
    }
}

/// `area` holds all the cells.
pub fn write(
    cells: &Cells,
    area: Area,
    signs: Signs,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let bytes = area.cells().saturating_mul(signs.bytes_per_cell()).saturating_add(area.height);
    out.reserve(bytes, budget)?;
    let dead_row = signs.dead.repeat(area.width as usize) + "\n";
    for strips in cells.rows(area) {
        budget.spend(ROW_COST + dead_row.len() as u64)?;
        let first_sign = out.bytes.len() + signs.live_at;
        out.text(&dead_row);
        for x in strips.iter().flat_map(|strip| strip.columns()) {
            out.bytes[first_sign + (x - area.left) as usize * signs.dead.len()] = signs.live;
        }
    }
    Ok(())
}
