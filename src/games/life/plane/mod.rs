//! The unbounded plane.
//!
//! One engine serves every pattern. Its leaves are large and are stepped by the vectorised
//! adders, 16 generations at a time: where nothing repeats it works as a sparse grid of tiles,
//! and where things do repeat, HashLife skips ahead.

mod hashlife;
pub mod leaf;
pub mod nodes;
pub mod quadtree;
pub mod summary;

use fearless_simd::Level;

use self::hashlife::Stride;
use self::leaf::LeafKernel;
use self::quadtree::Quadtree;
use self::summary::{SquareSummary, Summaries};
use super::cells::Cells;
use super::kernel::Circuit;
use super::rule::Rule;
use crate::games::budget::{Budget, BudgetError, Purpose};

/// What the kernel does in one go.
const SHORT_STRIDE: u64 = 16;

pub struct Plane {
    square: Quadtree,
    kernel: LeafKernel,
    summaries: Summaries,
    /// The number and length of the last stride.
    stride: (u32, u64),
}

impl Plane {
    /// `rule` has no B0.
    pub fn new(square: Quadtree, rule: Rule) -> Self {
        Self::with_kernel(square, LeafKernel { circuit: Circuit::new(rule), vectors: Level::new() })
    }

    fn with_kernel(square: Quadtree, kernel: LeafKernel) -> Self {
        Self { square, kernel, summaries: Summaries::default(), stride: (0, 0) }
    }

    pub fn square(&self) -> &Quadtree {
        &self.square
    }

    pub fn summary(&mut self, budget: &mut Budget) -> Result<SquareSummary, BudgetError> {
        self.square.summary(&mut self.summaries, budget)
    }

    pub fn cells(&mut self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        self.square.cells(&mut self.summaries, budget)
    }

    /// A copy that holds the pattern and nothing else.
    pub fn compacted(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let square = self.square.compacted();
        budget.spend(square.store.bytes() * 2 + self.square.store.bytes() / 32)?;
        Ok(Self::with_kernel(square, self.kernel))
    }

    /// Most runs take one stride. One that fills memory goes on in shorter ones, which lengthen
    /// as the pattern calms down; between them, what is no longer needed is dropped.
    pub fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        // The rest of the limit is for the copy that compacting makes.
        let room = budget.limit(Purpose::Engine) / 4 * 3;
        self.summaries.trim();
        if generations == 0 {
            return Ok(());
        }
        match self.stride(generations, room.min(self.square.store.bytes() + room / 4), budget) {
            Err(BudgetError::Memory) => {}
            outcome => return outcome,
        }
        let (mut left, mut length) = (generations, SHORT_STRIDE);
        let (mut is_compact, mut ran_out) = (false, false);
        while left > 0 {
            if ran_out || self.square.store.bytes() > room / 4 * 3 {
                *self = self.compacted(budget)?;
                is_compact = true;
            }
            let before = self.square.store.bytes();
            length = length.min(left);
            match self.stride(length, room, budget) {
                Ok(()) => {
                    left -= length;
                    (is_compact, ran_out) = (false, false);
                    if self.square.store.bytes() - before < room / 8 {
                        length *= 2;
                    }
                }
                Err(BudgetError::Memory) if !is_compact || length > SHORT_STRIDE => {
                    length = (length / 4).max(SHORT_STRIDE);
                    ran_out = true;
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Leaves the pattern as it was when it fails.
    fn stride(&mut self, generations: u64, room: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        if self.stride.1 != generations {
            self.stride = (self.stride.0.checked_add(1).ok_or(BudgetError::Work)?, generations);
        }
        let square = &mut self.square;
        // Nothing outruns a cell a generation, so this margin keeps the pattern in the middle.
        square.shrink();
        square.grow();
        square.grow();
        while 1 << (square.level - 3) < generations {
            square.grow();
        }
        budget.spend(u64::from(square.level) * 50)?;
        let quarters = square.store.quarters(square.root);
        let mut stride = Stride { store: &mut square.store, kernel: &self.kernel, budget, number: self.stride.0, room };
        square.root = stride.middle_after(square.level, quarters, generations)?;
        square.level -= 1;
        square.shrink();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::bounded::Bounded;
    use super::super::reference::{self, any_rule_without_b0, moved, soup, to_cells};
    use super::super::rule::{Bounds, Edges};
    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn agrees_with_a_plain_stepper_wherever_the_pattern_lies(
            rule in any_rule_without_b0(),
            seed: u64,
            place in prop_oneof![[-70..70i64, -70..70i64], [-1i64 << 49..1 << 49, -1i64 << 49..1 << 49]],
            strides in prop::collection::vec(0..24u64, 1..4),
        ) {
            let budget = &mut Budget::ample();
            let mut expected = moved(&soup(12, 9, seed), place);
            let square = Quadtree::from_cells(&to_cells(&expected), budget).unwrap();
            for _ in 0..strides.iter().sum() {
                expected = reference::step_plane(&expected, rule);
            }
            for vectors in reference::vector_levels() {
                let mut plane = Plane::with_kernel(square.clone(), LeafKernel { circuit: Circuit::new(rule), vectors });
                for &generations in &strides {
                    plane.advance(generations, budget).unwrap();
                }
                let summary = plane.summary(budget).unwrap();
                prop_assert_eq!(&reference::from_cells(&plane.cells(budget).unwrap()), &expected);
                prop_assert_eq!(summary.population, expected.len() as u64);
                prop_assert_eq!(summary.bounds, to_cells(&expected).bounds());
            }
        }
    }

    #[test]
    fn a_long_run_agrees_with_a_wide_box_however_little_memory_it_has() {
        let start = to_cells(&moved(&soup(100, 100, 7), [400, 400]));
        let bounds = Bounds { edges: Edges::Box, width: 900, height: 900 };
        let mut grid = Bounded::new(bounds, Rule::LIFE, &start, &mut Budget::ample()).unwrap();
        grid.advance(777, &mut Budget::ample()).unwrap();
        let expected = reference::from_cells(&grid.cells(&mut Budget::ample()).unwrap());
        for memory in [64 << 20, 100_000, 40_000] {
            let mut plane = Plane::new(Quadtree::from_cells(&start, &mut Budget::ample()).unwrap(), Rule::LIFE);
            plane.advance(777, &mut Budget::with_memory(memory)).unwrap();
            assert_eq!(reference::from_cells(&plane.cells(&mut Budget::ample()).unwrap()), expected, "{memory}");
        }
    }

    #[test]
    fn a_pattern_that_outgrows_memory_is_stopped() {
        let square = Quadtree::from_cells(&to_cells(&soup(20, 20, 1)), &mut Budget::ample()).unwrap();
        let mut plane = Plane::new(square, Rule::parse("B2/S").unwrap());
        assert_eq!(plane.advance(1 << 40, &mut Budget::with_memory(100_000)), Err(BudgetError::Memory));
    }
}
