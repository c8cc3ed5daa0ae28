//! Draws a quadtree zoomed out. The walk stays in the view, and ends at squares of a pixel's size.

use super::leaf::{self, Leaf};
use super::nodes::{EMPTY, Id, NodeStore, quarter_offsets};
use super::quadtree::Quadtree;
use super::summary::Summaries;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::Strip;
use crate::engines::life::cells::raster::Raster;

const VISIT_COST: u64 = 25;
const LEAF_COST: u64 = 40;

/// Looking up a square's summary, and marking its pixels.
const PIXEL_COST: u64 = 25;

struct ZoomedWalk<'a> {
    store: &'a NodeStore,
    summaries: &'a mut Summaries,
    raster: &'a mut Raster,
    shown: Area,
}

/// `summaries` may have been used before, but only on this tree.
pub fn draw(
    tree: &Quadtree,
    summaries: &mut Summaries,
    raster: &mut Raster,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let shown = raster.view().area();
    ZoomedWalk { store: &tree.store, summaries, raster, shown }.visit(tree.level, tree.root, tree.top_left(), budget)
}

impl ZoomedWalk<'_> {
    fn visit(&mut self, level: u8, id: Id, [x, y]: Point, budget: &mut Budget) -> Result<(), BudgetError> {
        let square = Area::sized(1 << level, 1 << level).moved([x, y]);
        if id == EMPTY || square.intersection(self.shown).is_empty() {
            return Ok(());
        }
        // The root alone is not aligned to its own side: it lies across the origin.
        let is_in_one_column = level <= self.raster.view().zoom && x.trailing_zeros() >= level.into();
        if is_in_one_column {
            return self.mark_square(level, id, [x, y], budget);
        }
        if level == leaf::LEVEL {
            return self.mark_leaf(self.store.leaf(id), [x, y], budget);
        }
        budget.spend(VISIT_COST)?;
        for (quarter, [dx, dy]) in self.store.quarters(id).into_iter().zip(quarter_offsets(level)) {
            self.visit(level - 1, quarter, [x + dx, y + dy], budget)?;
        }
        Ok(())
    }

    /// The rows that share a row of pixels are laid over each other first.
    fn mark_leaf(&mut self, leaf: &Leaf, [x, top]: Point, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(LEAF_COST)?;
        let zoom = self.raster.view().zoom;
        let mut bits = 0;
        for row in 0..leaf::SIDE {
            let y = top + row as i64;
            bits |= u64::from(leaf.row(row));
            let ends_a_pixel = (y + 1).trailing_zeros() >= zoom.into() || row + 1 == leaf::SIDE;
            if ends_a_pixel && bits != 0 {
                self.raster.mark_strip(Strip { x, y, bits: std::mem::take(&mut bits) }, budget)?;
            }
        }
        Ok(())
    }

    /// Squares start one row below a multiple of their side, so the last row of one may lie in the
    /// next pixel down. Its first and last live rows tell which of the two pixels are live.
    fn mark_square(&mut self, level: u8, id: Id, top_left: Point, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(PIXEL_COST)?;
        let live = self.summaries.summary(self.store, level, id, budget)?.bounds.moved(top_left);
        self.raster.mark(live.origin());
        self.raster.mark([live.left, live.end()[1] - 1]);
        Ok(())
    }
}
