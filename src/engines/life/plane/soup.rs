//! Runs the first generations of a soup on [`Tiles`].
//!
//! Nothing in a soup repeats, so HashLife would step each cell four times over and remember it all
//! in vain. These choices decide how long a run takes, and never what it gives.

use super::Plane;
use super::leaf::SIDE;
use super::tiles::{ROUND, Tiles};
use crate::engines::budget::{Budget, BudgetError};

/// Anything shorter or smaller does not repay the change to tiles and back.
const LEAST_GENERATIONS: u64 = 128;
const LEAST_LEAVES: u64 = 16;

/// A twelfth of a leaf. Ash has about a third of this, and so have the things that people build.
const LEAST_MEAN_POPULATION: u64 = (SIDE * SIDE / 12) as u64;

/// Below this many changed columns for each tile that changes, what moves is mostly gliders, at which HashLife is far better.
const LEAST_MEAN_CHANGE: usize = 16;

/// The change is counted once in so many generations.
const CHECK_INTERVAL: u64 = 4 * ROUND;

/// What is still lively after so long, or has grown so many times, may well be doing so in an orderly way.
const MOST_GENERATIONS: u64 = 4096;
const MOST_GROWTH: usize = 4;

const LEAF_COST: u64 = 30;

impl Plane {
    /// Goes a part of the way if the pattern is a soup, and says how far. The plane has not run yet.
    pub(super) fn advance_as_a_soup(&mut self, generations: u64, budget: &mut Budget) -> Result<u64, BudgetError> {
        match self.try_tiles(generations, budget) {
            // The tree is as it was, and HashLife can make do with less memory.
            Err(BudgetError::Memory) => Ok(0),
            outcome => outcome,
        }
    }

    fn try_tiles(&mut self, generations: u64, budget: &mut Budget) -> Result<u64, BudgetError> {
        if generations < LEAST_GENERATIONS || !self.is_a_soup(budget)? {
            return Ok(0);
        }
        let mut tiles = Tiles::with_kernel(self.kernel);
        for &strip in self.cells(budget)?.strips() {
            tiles.toggle(strip, budget)?;
        }
        let most_tiles = tiles.due() * MOST_GROWTH;
        let mut done = 0;
        while done + ROUND <= generations.min(MOST_GENERATIONS) && tiles.due() <= most_tiles {
            tiles.run_round(ROUND, budget)?;
            done += ROUND;
            if done % CHECK_INTERVAL == 0 && tiles.changed_columns() <= tiles.due() * LEAST_MEAN_CHANGE {
                break;
            }
        }
        let cells = tiles.cells(budget)?;
        drop(tiles);
        self.tree.set_cells(&cells, budget)?;
        Ok(done)
    }

    /// Whether it is dense, and most of its leaves are unlike any other.
    fn is_a_soup(&mut self, budget: &mut Budget) -> Result<bool, BudgetError> {
        let leaves = self.tree.store.live_leaves();
        let distinct = leaves.len() as u64;
        budget.spend(distinct * LEAF_COST)?;
        let population: u64 = leaves.iter().map(|leaf| leaf.population()).sum();
        if distinct < LEAST_LEAVES || population < distinct * LEAST_MEAN_POPULATION {
            return Ok(false);
        }
        Ok(self.summary(budget)?.leaves <= 2 * distinct)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::life::plane::quadtree::Quadtree;
    use crate::engines::life::reference::{Live, soup, to_cells};
    use crate::engines::life::rule::notation;

    fn generations_on_tiles(live: &Live, rule: &str, generations: u64) -> u64 {
        let budget = &mut Budget::ample();
        let tree = Quadtree::from_cells(&to_cells(live), budget).unwrap();
        Plane::new(tree, notation::parse(rule).unwrap()).advance_as_a_soup(generations, budget).unwrap()
    }

    #[test]
    fn a_soup_stays_on_tiles_only_while_it_is_lively_and_of_its_size() {
        let live = soup(160, 160, 1);
        assert_eq!(generations_on_tiles(&live, "B3/S23", 205), 200);
        for (rule, most) in [("B3/S23", MOST_GENERATIONS), ("B45/S", 50), ("B1357/S1357", 500)] {
            assert!((1..most).contains(&generations_on_tiles(&live, rule, 1 << 40)), "{rule}");
        }
    }

    #[test]
    fn what_is_sparse_or_repeats_is_left_to_hashlife() {
        let sparse = soup(80, 80, 1).into_iter().map(|cell| cell.map(|at| at * 3)).collect();
        let piece = soup(160, 160, 1);
        let repeated = (0..4).flat_map(|copy| piece.iter().map(move |[x, y]| [x + copy * 192, *y])).collect();
        for live in [sparse, repeated] {
            assert_eq!(generations_on_tiles(&live, "B3/S23", 1000), 0);
        }
    }
}
