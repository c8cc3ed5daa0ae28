//! Writes the formats that show every cell, live or dead.

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::Area;
use crate::engines::life::cells::Cells;
use crate::engines::output::Output;

const ROW_COST: u64 = 10;

#[derive(Clone, Copy)]
pub struct Symbols {
    dead: &'static str,
    live: u8,
    /// Where in `dead` the character stands that `live` replaces.
    live_at: usize,
}

impl Symbols {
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
    symbols: Symbols,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let bytes = area.cells().saturating_mul(symbols.bytes_per_cell()).saturating_add(area.height);
    out.reserve(bytes, budget)?;
    let dead_row = symbols.dead.repeat(area.width as usize) + "\n";
    for strips in cells.rows(area) {
        budget.spend(ROW_COST + dead_row.len() as u64)?;
        let first_character = out.bytes.len() + symbols.live_at;
        out.text(&dead_row);
        for x in strips.iter().flat_map(|strip| strip.columns()) {
            out.bytes[first_character + (x - area.left) as usize * symbols.dead.len()] = symbols.live;
        }
    }
    Ok(())
}
