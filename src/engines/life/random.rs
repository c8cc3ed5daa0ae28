//! Seeded random grids. What a seed gives is a promise: it must never change.

use super::area::Area;
use super::cells::{Cells, CellsBuilder};
use super::edges::{Bounds, Edges};
use super::rule::Rule;
use super::universe::Universe;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::seed::Seed;

const CELL_COST: u64 = 2;

/// The sides are at least 1, and `density` is from 0 to 1.
pub fn random_torus(
    [width, height]: [u64; 2],
    density: f64,
    seed: &Seed,
    budget: &mut Budget,
) -> Result<Universe, BudgetError> {
    let bounds = Bounds { edges: Edges::Torus, width, height };
    let cells = soup(bounds.area(), density, seed, budget)?;
    Universe::on_grid(&cells, Rule::LIFE, bounds, budget)
}

/// Cells are drawn in reading order, one 32-bit word each.
fn soup(area: Area, density: f64, seed: &Seed, budget: &mut Budget) -> Result<Cells, BudgetError> {
    let threshold = (density * 2f64.powi(32)) as u64;
    let mut rng = seed.rng("life");
    let mut cells = CellsBuilder::default();
    for y in 0..area.height {
        budget.spend(CELL_COST * area.width)?;
        for x in (0..area.width).step_by(64) {
            let mut bits = 0;
            for bit in 0..(area.width - x).min(64) {
                let is_live = u64::from(rng.word()) < threshold;
                bits |= u64::from(is_live) << bit;
            }
            cells.add([x as i64, y as i64], bits, budget)?;
        }
    }
    cells.finish(budget)
}
