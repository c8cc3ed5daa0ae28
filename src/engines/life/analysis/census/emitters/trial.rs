//! Runs a part of a pattern alone, until all its cells are there again.

use std::ops::RangeInclusive;

use super::pieces::Part;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::analysis::shape::{Shape, minus, plus};
use crate::engines::life::area::Point;
use crate::engines::life::cells::Strip;
use crate::engines::life::plane::tiles::Tiles;
use crate::engines::life::rule::Rule;

const LISTED_TILE_COST: u64 = 100;
const LOOKUP_COST: u64 = 10;
const SORTED_CELL_COST: u64 = 100;

/// A part that has grown so many times, and by so many cells, is taken to be exploding.
const MOST_GROWTH: u64 = 10;
const MOST_NEW_CELLS: u64 = 5000;

pub struct Recurrence {
    pub period: u64,
    pub displacement: Point,
    /// The cells that are there beside the part.
    pub spare: Shape,
}

/// Finds the least of `periods` after which it is there again.
pub fn run(
    part: &Part,
    rule: Rule,
    periods: RangeInclusive<u64>,
    budget: &mut Budget,
) -> Result<Option<Recurrence>, BudgetError> {
    let mut tiles = Tiles::new(rule);
    for &[x, y] in &part.cells {
        tiles.toggle(Strip { x, y, bits: 1 }, budget)?;
    }
    let population = tiles.population();
    for period in 1..=*periods.end() {
        tiles.run_round(1, budget)?;
        if tiles.due() == 0 || tiles.population() > population * MOST_GROWTH + MOST_NEW_CELLS {
            break;
        }
        if tiles.population() < population || !periods.contains(&period) {
            continue;
        }
        if let Some(displacement) = find_again(part, &tiles, period, budget)? {
            budget.spend(tiles.population() * SORTED_CELL_COST)?;
            let again: Shape = part.cells.iter().map(|&cell| plus(cell, displacement)).collect();
            let spare = tiles.cells(budget)?.points().filter(|&cell| !again.has(cell)).collect();
            return Ok(Some(Recurrence { period, displacement, spare }));
        }
    }
    Ok(None)
}

/// The part's active cell was about to change, so wherever it is now, its tile is due or touched.
fn find_again(part: &Part, tiles: &Tiles, period: u64, budget: &mut Budget) -> Result<Option<Point>, BudgetError> {
    budget.spend(tiles.due() as u64 * LISTED_TILE_COST)?;
    for cell in tiles.cells_of_due_tiles() {
        let displacement = minus(cell, part.active_cell);
        if displacement.iter().any(|cells| cells.unsigned_abs() > period) {
            continue;
        }
        let found = part.cells.iter().take_while(|&&cell| tiles.is_alive(plus(cell, displacement))).count();
        budget.spend((found as u64 + 1) * LOOKUP_COST)?;
        if found == part.cells.len() {
            return Ok(Some(displacement));
        }
    }
    Ok(None)
}
