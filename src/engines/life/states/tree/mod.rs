//! A pattern with states on the plane, as a quadtree.

mod hashlife;
mod listing;
pub mod store;
mod summaries;

use self::hashlife::Stride;
use self::store::{LEAF_LEVEL, SquareStore};
use self::summaries::Summaries;
use super::rule::table::tree::RuleTree;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::Point;
use crate::engines::life::plane::nodes::{EMPTY, Id};
use crate::engines::life::plane::quadtree::CENTRE;

/// The least level at which a root's quarters have quarters of their own.
const MIN_LEVEL: u8 = LEAF_LEVEL + 2;

/// Growing the root by a level and shrinking it again.
const LEVEL_COST: u64 = 50;

/// Looking a square up in one store, and adding it to another.
const COPY_COST: u64 = 120;

/// A run of so many generations is seldom over in a fraction of a millisecond, so it is announced as long work.
const LONG_RUN: u64 = 1024;

pub struct StateTree {
    pub store: SquareStore,
    pub root: Id,
    pub level: u8,
    summaries: Summaries,
    /// Strides of one length in a row share a number, and so share what the squares remember.
    stride_number: u32,
    stride_length: u64,
    /// It is lowered when a stride does not fit in memory.
    longest_stride: u64,
}

impl Default for StateTree {
    fn default() -> Self {
        Self::new(SquareStore::default(), EMPTY, MIN_LEVEL)
    }
}

impl StateTree {
    /// `level` is above that of the leaves.
    pub fn new(store: SquareStore, root: Id, level: u8) -> Self {
        let summaries = Summaries::default();
        let mut tree =
            Self { store, root, level, summaries, stride_number: 0, stride_length: 0, longest_stride: u64::MAX };
        tree.grow();
        tree.shrink();
        tree
    }

    fn top_left(&self) -> Point {
        CENTRE.map(|middle| middle - (1 << (self.level - 1)))
    }

    /// Doubles the side, with empty space all round.
    fn grow(&mut self) {
        let old = self.store.quarters(self.root);
        let quarters = std::array::from_fn(|index| {
            let mut corner = [EMPTY; 4];
            corner[3 - index] = old[index];
            self.store.join(self.level, corner)
        });
        self.level += 1;
        self.root = self.store.join(self.level, quarters);
    }

    /// Halves the side for as long as only empty space is lost.
    fn shrink(&mut self) {
        while self.level > MIN_LEVEL {
            let quarters = self.store.quarters(self.root);
            let parts = quarters.map(|quarter| self.store.quarters(quarter));
            if (0..4).any(|outer| (0..4).any(|inner| inner != 3 - outer && parts[outer][inner] != EMPTY)) {
                return;
            }
            self.root = self.store.middle(self.level, quarters);
            self.level -= 1;
        }
    }

    /// Makes one stride, and gives its length. That is 0 if it did not fit in memory, and then the next is shorter.
    ///
    /// A failed stride leaves the pattern as it was. Every choice depends on counted bytes alone, so a run is
    /// accepted alike on every machine.
    pub fn advance(&mut self, rule: &RuleTree, generations: u64, budget: &mut Budget) -> Result<u64, BudgetError> {
        if generations >= LONG_RUN {
            budget.expect_long_work()?;
        }
        self.summaries.trim();
        // The rest of the memory is for the copy that compacting makes.
        let room = (budget.free_bytes() + self.store.reserved_bytes()).min(budget.allowance().engine_bytes) / 4 * 3;
        if self.store.bytes() > room / 4 * 3 {
            *self = self.compacted(budget)?;
        }
        let was_compact = self.stride_number == 0;
        let bytes_before = self.store.bytes();
        let length = generations.min(self.longest_stride);
        match self.stride(rule, length, room, budget) {
            Ok(()) => {
                if length == self.longest_stride && self.store.bytes() - bytes_before < room / 8 {
                    self.longest_stride *= 2;
                }
                Ok(length)
            }
            Err(BudgetError::Memory) if length > 1 || !was_compact => {
                // A first failure says little of how far a stride may go, so the strides start again from short ones.
                self.longest_stride =
                    if self.longest_stride == u64::MAX { 1 } else { (length / 4).next_power_of_two() };
                *self = self.compacted(budget)?;
                Ok(0)
            }
            Err(error) => Err(error),
        }
    }

    fn stride(&mut self, rule: &RuleTree, generations: u64, room: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        if self.stride_length != generations {
            self.stride_number = self.stride_number.checked_add(1).ok_or(BudgetError::Work)?;
            self.stride_length = generations;
        }
        // Nothing outruns a cell a generation, so this margin keeps the pattern in the middle.
        self.shrink();
        self.grow();
        self.grow();
        while 1 << (self.level - 3) < generations {
            self.grow();
        }
        budget.spend(u64::from(self.level) * LEVEL_COST)?;
        let mut stride = Stride { store: &mut self.store, rule, budget, number: self.stride_number, room };
        self.root = stride.middle_after(self.level, self.root, generations)?;
        self.level -= 1;
        self.shrink();
        Ok(())
    }

    /// The same pattern, without all that earlier generations left in the store.
    pub fn compacted(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let count = self.store.squares.len();
        let _memory = budget.reserve((count * size_of::<Id>()) as u64)?;
        budget.spend(count as u64)?;
        let mut copy = SquareStore::default();
        let root = self.copy_into(&mut copy, &mut vec![EMPTY; count], self.level, self.root, budget)?;
        Ok(Self { longest_stride: self.longest_stride, ..Self::new(copy, root, self.level) })
    }

    fn copy_into(
        &self,
        copy: &mut SquareStore,
        new_ids: &mut [Id],
        level: u8,
        id: Id,
        budget: &mut Budget,
    ) -> Result<Id, BudgetError> {
        if id != EMPTY && new_ids[id as usize] == EMPTY {
            budget.spend(COPY_COST)?;
            let mut quarters = self.store.quarters(id);
            if level > LEAF_LEVEL {
                for quarter in &mut quarters {
                    *quarter = self.copy_into(copy, new_ids, level - 1, *quarter, budget)?;
                }
            }
            new_ids[id as usize] = copy.join(level, quarters);
            copy.reserve(budget)?;
        }
        Ok(new_ids[id as usize])
    }
}
