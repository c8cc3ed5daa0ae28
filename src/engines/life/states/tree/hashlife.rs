//! HashLife for a rule tree: the future of a square's middle is worked out once for each distinct square.

use super::store::{LEAF_LEVEL, LEAF_SIDE, SquareStore};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::plane::nodes::{EMPTY, Id, Quarters};
use crate::engines::life::states::rule::table::tree::RuleTree;

/// The work of a square that is not yet known: above the leaves, and beside the rule's own work among them.
const SQUARE_COST: u64 = 300;
const LEAVES_COST: u64 = 80;

/// In a store larger than this, look-ups miss the processor's cache and everything takes longer.
const CACHED_BYTES: u64 = 16 << 20;
const CACHE_MISS_COST: u64 = 300;

/// Four leaves are this many cells wide.
const BLOCK_SIDE: usize = 2 * LEAF_SIDE;

/// One advance of a whole pattern, of any length. At each level a square then advances either by the most that it can,
/// or by one remainder that is the same for the whole level.
pub struct Stride<'a, 'job> {
    pub store: &'a mut SquareStore,
    pub rule: &'a RuleTree,
    pub budget: &'a mut Budget<'job>,
    /// Shared only by strides of the same length. Never 0.
    pub number: u32,
    /// The stride ends with [`BudgetError::Memory`] when the store outgrows this many bytes.
    pub room: u64,
}

impl Stride<'_, '_> {
    /// The middle of a square after `generations`, which is from 1 to a quarter of its width.
    #[inline(always)]
    pub fn middle_after(&mut self, level: u8, id: Id, generations: u64) -> Result<Id, BudgetError> {
        let is_full = generations == 1 << (level - 2);
        let square = &self.store.squares[id as usize];
        match is_full {
            _ if id == EMPTY => return Ok(EMPTY),
            true if square.knows_full => return Ok(square.full),
            false if square.stride == self.number => return Ok(square.partial),
            _ => {}
        }
        let result = if level == LEAF_LEVEL + 1 {
            self.step_leaves(square.quarters, generations)?
        } else {
            self.work_out(level, square.quarters, generations)?
        };
        let square = &mut self.store.squares[id as usize];
        if is_full {
            square.full = result;
            square.knows_full = true;
        } else {
            square.partial = result;
            square.stride = self.number;
        }
        Ok(result)
    }

    /// `generations` is 1 or 2.
    fn step_leaves(&mut self, quarters: Quarters, generations: u64) -> Result<Id, BudgetError> {
        const INNER_SIDE: usize = BLOCK_SIDE - 2;
        let cells = LEAF_SIDE.pow(2) + if generations == 2 { INNER_SIDE.pow(2) } else { 0 };
        self.budget.spend(LEAVES_COST + self.rule.cost(cells as u64))?;
        let mut block = [[0; BLOCK_SIDE]; BLOCK_SIDE];
        for (index, &id) in quarters.iter().enumerate() {
            for (y, row) in self.store.leaf(id).iter().enumerate() {
                block[index / 2 * LEAF_SIDE + y][index % 2 * LEAF_SIDE..][..LEAF_SIDE].copy_from_slice(row);
            }
        }
        if generations == 2 {
            let before = block;
            for (y, row) in block.iter_mut().enumerate().skip(1).take(INNER_SIDE) {
                let states = self.rule.next_states::<INNER_SIDE>(before.as_flattened(), y * BLOCK_SIDE + 1, BLOCK_SIDE);
                row[1..=INNER_SIDE].copy_from_slice(&states);
            }
        }
        let row = |y: usize| self.rule.next_states(block.as_flattened(), (y + 2) * BLOCK_SIDE + 2, BLOCK_SIDE);
        Ok(self.store.add_leaf(std::array::from_fn(row)))
    }

    fn work_out(&mut self, level: u8, quarters: Quarters, generations: u64) -> Result<Id, BudgetError> {
        if self.store.bytes() > self.room {
            return Err(BudgetError::Memory);
        }
        self.store.reserve(self.budget)?;
        self.budget.spend(SQUARE_COST + if self.store.bytes() > CACHED_BYTES { CACHE_MISS_COST } else { 0 })?;

        // Nine overlapping squares go the first part of the way, then four made of their middles.
        let first = generations.min(1 << (level - 3));
        let [nw, ne, sw, se] = quarters;
        let [a, b, c, d] = std::array::from_fn(|index| self.store.quarters(quarters[index]));
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        let [north, west, centre, east, south] = self.store.join_all(level - 1, between);
        let mut middles = [nw, north, ne, west, centre, east, sw, south, se];
        for square in &mut middles {
            *square = self.middle_after(level - 1, *square, first)?;
        }

        let four_from = |at: usize| [middles[at], middles[at + 1], middles[at + 3], middles[at + 4]];
        let squares = [four_from(0), four_from(1), four_from(3), four_from(4)];
        if generations == first {
            let result = squares.map(|square| self.store.middle(level - 1, square));
            return Ok(self.store.join(level - 1, result));
        }
        let mut result = self.store.join_all(level - 1, squares);
        for quarter in &mut result {
            *quarter = self.middle_after(level - 1, *quarter, generations - first)?;
        }
        Ok(self.store.join(level - 1, result))
    }
}
