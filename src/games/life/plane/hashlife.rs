//! Gosper's HashLife: the future of a square's middle depends on the square alone, so it is
//! worked out once for each distinct square.

use super::leaf::{self, LeafKernel};
use super::nodes::{EMPTY, Id, NodeStore, Quarters};
use crate::games::budget::{Budget, BudgetError};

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
    /// The middle of a square after `generations`, which is at most a quarter of its width.
    #[inline]
    pub fn middle_after(&mut self, level: u8, quarters: Quarters, generations: u64) -> Result<Id, BudgetError> {
        if quarters == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        if generations == 0 && level > leaf::LEVEL + 1 {
            let inner = std::array::from_fn(|index| self.store.quarters(quarters[index])[3 - index]);
            return Ok(self.store.join(level - 1, inner));
        }
        if generations == 0 {
            return self.step_leaves(quarters, 0);
        }
        let id = self.store.join(level, quarters);
        self.recall(level, id, generations)
    }

    #[inline]
    fn recall(&mut self, level: u8, id: Id, generations: u64) -> Result<Id, BudgetError> {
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
        let middle = self.kernel.middle_after(quarters.map(|id| self.store.leaf(id)), generations);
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
        let [nw, ne, sw, se] = quarters.map(|id| self.store.quarters(id));
        let parts = [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ];
        let mut middles = [[EMPTY; 3]; 3];
        for (y, row) in middles.iter_mut().enumerate() {
            for (x, middle) in row.iter_mut().enumerate() {
                let is_a_quarter = x % 2 == 0 && y % 2 == 0;
                *middle = match quarters[y / 2 * 2 + x / 2] {
                    EMPTY if is_a_quarter => EMPTY,
                    quarter if is_a_quarter => self.recall(level - 1, quarter, first)?,
                    _ => self.middle_after(level - 1, window(&parts, x, y), first)?,
                };
            }
        }
        let mut result = [EMPTY; 4];
        for (index, quarter) in result.iter_mut().enumerate() {
            *quarter = self.middle_after(level - 1, window(&middles, index % 2, index / 2), generations - first)?;
        }
        Ok(self.store.join(level - 1, result))
    }
}

#[inline]
fn window<const N: usize>(squares: &[[Id; N]; N], x: usize, y: usize) -> Quarters {
    [squares[y][x], squares[y][x + 1], squares[y + 1][x], squares[y + 1][x + 1]]
}
