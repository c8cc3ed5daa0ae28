//! The unbounded plane.
//!
//! HashLife serves every pattern. Its leaves are large and are stepped by the vectorised adders,
//! 16 generations at a time, and where things repeat it skips ahead. Only a large soup starts on
//! plain tiles instead.

mod crop;
mod hashlife;
pub mod leaf;
pub mod nodes;
mod patch;
pub mod quadtree;
mod soup;
pub mod summary;
pub mod tiles;
mod zoom;

use self::hashlife::Stride;
use self::leaf::LeafKernel;
use self::quadtree::Quadtree;
use self::summary::{SquareSummary, Summaries};
use super::area::Area;
use super::cells::Cells;
use super::cells::raster::Raster;
use super::rule::Rule;
use crate::engines::budget::{Budget, BudgetError};

/// What the kernel does in one go.
const SHORT_STRIDE: u64 = 16;

/// A run of so many generations is seldom over in a fraction of a millisecond, so it is announced as long work.
const LONG_RUN: u64 = 4096;

/// Growing the root by a level and shrinking it again.
const LEVEL_COST: u64 = 50;

pub struct Plane {
    tree: Quadtree,
    kernel: LeafKernel,
    summaries: Summaries,
    /// Strides of one length in a row share a number, and so share what the nodes remember.
    stride_number: u32,
    stride_length: u64,
    has_run: bool,
}

impl Plane {
    /// `rule` has no B0.
    pub fn new(tree: Quadtree, rule: Rule) -> Self {
        Self::with_kernel(tree, LeafKernel::new(rule))
    }

    fn with_kernel(tree: Quadtree, kernel: LeafKernel) -> Self {
        Self { tree, kernel, summaries: Summaries::default(), stride_number: 0, stride_length: 0, has_run: false }
    }

    pub fn tree(&self) -> &Quadtree {
        &self.tree
    }

    pub fn summary(&mut self, budget: &mut Budget) -> Result<SquareSummary, BudgetError> {
        self.tree.summary(&mut self.summaries, budget)
    }

    pub fn cells(&mut self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        self.tree.cells(&mut self.summaries, budget)
    }

    /// The cells within `area`, where they are.
    pub fn cropped(&self, area: Area, budget: &mut Budget) -> Result<Quadtree, BudgetError> {
        crop::cropped(&self.tree, area, budget)
    }

    pub fn draw(&mut self, raster: &mut Raster, budget: &mut Budget) -> Result<(), BudgetError> {
        zoom::draw(&self.tree, &mut self.summaries, raster, budget)
    }

    /// A copy that holds the pattern and nothing else.
    pub fn compacted(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(Self { has_run: self.has_run, ..Self::with_kernel(self.tree.compacted(budget)?, self.kernel) })
    }

    pub fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        if generations >= LONG_RUN {
            budget.expect_long_work()?;
        }
        let mut left = generations;
        if generations > 0 && !self.has_run {
            self.has_run = true;
            left -= self.advance_as_a_soup(generations, budget)?;
        }
        self.advance_in_strides(left, budget)
    }

    /// Most runs take one stride. One that would fill memory goes on in shorter ones.
    ///
    /// Invariants:
    /// - A stride either moves the pattern by its whole length, or leaves it as it was. A failed
    ///   one only leaves more nodes in the store, and what those remember is still true.
    /// - The store stays within `room`. The rest of the memory is for the copy that compacting makes.
    /// - Every choice depends on counted bytes alone, so a run is accepted alike on every machine.
    fn advance_in_strides(&mut self, generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.summaries.trim();
        if generations == 0 {
            return Ok(());
        }
        let available = budget.free_bytes() + self.tree.store.reserved_bytes();
        let room = available.min(budget.allowance().engine_bytes) / 4 * 3;
        // The first try gets little room, since its work is mostly lost if it fails.
        let first_room = room.min(self.tree.store.bytes() + room / 4);
        match self.stride(generations, first_room, budget) {
            Err(BudgetError::Memory) => self.advance_in_parts(generations, room, budget),
            outcome => outcome,
        }
    }

    /// Strides lengthen while they add little to the store, and shorten when one does not fit.
    ///
    /// It ends, because each turn either lowers `left`, or fails and is followed by a shorter stride
    /// on a compact store. When the shortest fails there too, the pattern itself is too large.
    fn advance_in_parts(&mut self, generations: u64, room: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        let mut left = generations;
        let mut length = SHORT_STRIDE;
        let mut last_stride_failed = false;
        while left > 0 {
            let compacts = last_stride_failed || self.tree.store.bytes() > room / 4 * 3;
            if compacts {
                *self = self.compacted(budget)?;
            }
            let bytes_before = self.tree.store.bytes();
            length = length.min(left);
            match self.stride(length, room, budget) {
                Ok(()) => {
                    left -= length;
                    last_stride_failed = false;
                    if self.tree.store.bytes() - bytes_before < room / 8 {
                        length *= 2;
                    }
                }
                Err(BudgetError::Memory) if !compacts || length > SHORT_STRIDE => {
                    length = (length / 4).max(SHORT_STRIDE);
                    last_stride_failed = true;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn stride(&mut self, generations: u64, room: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        if self.stride_length != generations {
            self.stride_number = self.stride_number.checked_add(1).ok_or(BudgetError::Work)?;
            self.stride_length = generations;
        }
        let tree = &mut self.tree;
        // Nothing outruns a cell a generation, so this margin keeps the pattern in the middle.
        tree.shrink();
        tree.grow();
        tree.grow();
        while 1 << (tree.level - 3) < generations {
            tree.grow();
        }
        budget.spend(u64::from(tree.level) * LEVEL_COST)?;
        let quarters = tree.store.quarters(tree.root);
        let mut stride =
            Stride { store: &mut tree.store, kernel: &self.kernel, budget, number: self.stride_number, room };
        tree.root = stride.middle_after(tree.level, quarters, generations)?;
        tree.level -= 1;
        tree.shrink();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::bounded::Bounded;
    use super::super::edges::{Bounds, Edges};
    use super::super::kernel::Circuit;
    use super::super::reference::{self, any_rule_without_b0, moved, soup, to_cells};
    use super::super::rule::notation;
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
            let start = to_cells(&expected);
            for _ in 0..strides.iter().sum() {
                expected = reference::step_plane(&expected, rule);
            }
            for vectors in reference::vector_levels() {
                let tree = Quadtree::from_cells(&start, budget).unwrap();
                let mut plane = Plane::with_kernel(tree, LeafKernel { circuit: Circuit::new(rule), vectors });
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
            let budget = &mut Budget::with_memory(memory);
            let mut plane = Plane::new(Quadtree::from_cells(&start, budget).unwrap(), Rule::LIFE);
            plane.advance(777, budget).unwrap();
            assert_eq!(reference::from_cells(&plane.cells(&mut Budget::ample()).unwrap()), expected, "{memory}");
        }
    }

    #[test]
    fn a_pattern_that_outgrows_memory_is_stopped() {
        let budget = &mut Budget::with_memory(100_000);
        let tree = Quadtree::from_cells(&to_cells(&soup(20, 20, 1)), budget).unwrap();
        let mut plane = Plane::new(tree, notation::parse("B2/S").unwrap());
        assert_eq!(plane.advance(1 << 40, budget), Err(BudgetError::Memory));
    }
}
