//! Gosper's HashLife: the future of a square's middle depends on the square alone, so it is
//! worked out once for each distinct square.

use super::leaf::{self, LeafKernel};
use super::nodes::{EMPTY, Id, NodeStore, Quarters};
use crate::engines::budget::{Budget, BudgetError};

/// The work of one node that is not yet known, which takes thirteen look-ups.
const NODE_COST: u64 = 300;

/// In a tree larger than this, look-ups miss the processor's cache and everything takes longer.
const CACHED_BYTES: u64 = 16 << 20;
const CACHE_MISS_COST: u64 = 300;

/// One advance of a whole pattern.
///
/// It may be of any length. At each level a square then advances either by the most that it can,
/// or by one remainder that is the same for the whole level. So a node remembers two results.
pub struct Stride<'a, 'job> {
    pub store: &'a mut NodeStore,
    pub kernel: &'a LeafKernel,
    pub budget: &'a mut Budget<'job>,
    /// Shared only by strides of the same length. Never 0.
    pub number: u32,
    /// The stride ends with [`BudgetError::Memory`] when the tree outgrows this many bytes.
    pub room: u64,
}

impl Stride<'_, '_> {
    /// The middle of a square after `generations`, which is from 1 to a quarter of its width.
    pub fn middle_after(&mut self, level: u8, quarters: Quarters, generations: u64) -> Result<Id, BudgetError> {
        let id = self.store.join(level, quarters);
        self.recall(level, id, generations)
    }

    /// The middle of a square as it is now.
    fn middle(&mut self, level: u8, quarters: Quarters) -> Result<Id, BudgetError> {
        if quarters == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        if level == leaf::LEVEL + 1 {
            return self.step_leaves(quarters, 0);
        }
        let inner = std::array::from_fn(|index| self.store.quarters(quarters[index])[3 - index]);
        Ok(self.store.join(level - 1, inner))
    }

    #[inline(always)]
    fn recall(&mut self, level: u8, id: Id, generations: u64) -> Result<Id, BudgetError> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        let is_full = generations == 1 << (level - 2);
        let node = self.store.node(id);
        if is_full && node.knows_full {
            return Ok(node.full);
        }
        if !is_full && node.stride == self.number {
            return Ok(node.partial);
        }
        let quarters = node.quarters;
        let result = self.work_out(level, quarters, generations)?;
        let node = self.store.node(id);
        if is_full {
            node.full = result;
            node.knows_full = true;
        } else {
            node.partial = result;
            node.stride = self.number;
        }
        Ok(result)
    }

    #[inline]
    fn spend(&mut self, units: u64) -> Result<(), BudgetError> {
        let misses = if self.store.bytes() > CACHED_BYTES { CACHE_MISS_COST } else { 0 };
        self.budget.spend(units + misses)
    }

    fn step_leaves(&mut self, quarters: Quarters, generations: u64) -> Result<Id, BudgetError> {
        self.spend(self.kernel.cost(generations))?;
        let middle =
            self.kernel.middle_after(std::array::from_fn(|index| self.store.leaf(quarters[index])), generations);
        Ok(self.store.add_leaf(&middle))
    }

    fn work_out(&mut self, level: u8, quarters: Quarters, generations: u64) -> Result<Id, BudgetError> {
        if level == leaf::LEVEL + 1 {
            return self.step_leaves(quarters, generations);
        }
        if self.store.bytes() > self.room {
            return Err(BudgetError::Memory);
        }
        self.store.reserve(self.budget)?;
        self.spend(NODE_COST)?;

        // Nine overlapping squares go the first part of the way, then four made of their middles.
        let first = generations.min(1 << (level - 3));
        let [nw, ne, sw, se] = quarters;
        let [a, b, c, d] = std::array::from_fn(|index| self.store.quarters(quarters[index]));
        let parts =
            [[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]], [c[0], c[1], d[0], d[1]], [c[2], c[3], d[2], d[3]]];
        let between = [
            window(&parts, 1, 0),
            window(&parts, 0, 1),
            window(&parts, 1, 1),
            window(&parts, 2, 1),
            window(&parts, 1, 2),
        ];
        let [north, west, centre, east, south] = self.store.join_all(level - 1, between);
        let mut middles = [[nw, north, ne], [west, centre, east], [sw, south, se]];
        for square in middles.as_flattened_mut() {
            *square = self.recall(level - 1, *square, first)?;
        }

        let squares = [window(&middles, 0, 0), window(&middles, 1, 0), window(&middles, 0, 1), window(&middles, 1, 1)];
        let mut result = [EMPTY; 4];
        if generations == first {
            for (quarter, square) in result.iter_mut().zip(squares) {
                *quarter = self.middle(level - 1, square)?;
            }
        } else {
            result = self.store.join_all(level - 1, squares);
            for quarter in &mut result {
                *quarter = self.recall(level - 1, *quarter, generations - first)?;
            }
        }
        Ok(self.store.join(level - 1, result))
    }
}

#[inline]
fn window<const N: usize>(squares: &[[Id; N]; N], x: usize, y: usize) -> Quarters {
    [squares[y][x], squares[y][x + 1], squares[y + 1][x], squares[y + 1][x + 1]]
}
