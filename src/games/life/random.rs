//! Seeded random grids. What a seed gives is a promise: it must never change.

use super::cells::{Area, Cells, CellsBuilder};
use crate::games::budget::{Budget, BudgetError};
use crate::games::seed::Seed;

/// Cells are drawn in reading order, one 32-bit word each. `density` is from 0 to 1.
pub fn soup(area: Area, density: f64, seed: &Seed, budget: &mut Budget) -> Result<Cells, BudgetError> {
    let threshold = (density * 2f64.powi(32)) as u64;
    let mut rng = seed.rng("life");
    let mut cells = CellsBuilder::default();
    for y in 0..area.height {
        budget.spend(2 * area.width)?;
        for x in (0..area.width).step_by(64) {
            let bits = (0..(area.width - x).min(64))
                .fold(0, |bits, bit| bits | u64::from(u64::from(rng.word()) < threshold) << bit);
            cells.add([x as i64, y as i64], bits, budget)?;
        }
    }
    Ok(cells.finish())
}
