//! The population of every generation, counted sixteen generations at a time.
//!
//! The next sixteen populations of a region depend only on the cells around it, so they are worked
//! out once for each distinct block of four squares. A block stands for a region the size of one
//! square that starts 16 cells in from its top left. For leaves that is the middle, and four such
//! regions make up the region of the level above.

use foldhash::HashMap;

use super::bookmark::Bookmark;
use super::{EMPTY, Quarters};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::plane::{Plane, leaf};

pub const BATCH: usize = leaf::SIDE / 2;

/// The counts saturate.
pub type Batch = [u64; BATCH];

const BLOCK_COST: u64 = 200;
const COUNTING_COST: u64 = 300;

/// Three times an entry: the table has spare room, and two tables exist while it grows.
const ENTRY_BYTES: u64 = 3 * size_of::<((u8, Quarters), Batch)>() as u64;

/// What is known is forgotten between batches once it takes more than this.
const KEPT_BYTES: u64 = 24 << 20;

#[derive(Default)]
pub struct PopulationCounter {
    known: HashMap<(u8, Quarters), Batch>,
    /// Tells whether the ids in `known` still mean the same.
    last_seen: Option<Bookmark>,
    memory: Reservation,
}

impl PopulationCounter {
    /// The populations of the present generation and the next fifteen. The pattern stays as it is.
    pub fn next_batch(&mut self, plane: &mut Plane, budget: &mut Budget) -> Result<Batch, BudgetError> {
        let is_stale = self.last_seen.is_some_and(|bookmark| !plane.has(bookmark));
        if is_stale || self.known.len() as u64 * ENTRY_BYTES > KEPT_BYTES {
            self.known.clear();
        }
        self.last_seen = Some(plane.bookmark());
        // The margin keeps all that can be born inside the region.
        plane.tree.grow();
        plane.tree.store.reserve(budget)?;
        self.count(plane, plane.tree.level, [plane.tree.root, EMPTY, EMPTY, EMPTY], budget)
    }

    /// `level` is that of the four squares.
    fn count(&mut self, plane: &Plane, level: u8, block: Quarters, budget: &mut Budget) -> Result<Batch, BudgetError> {
        let mut batch = [0u64; BATCH];
        if block == [EMPTY; 4] {
            return Ok(batch);
        }
        if let Some(&known) = self.known.get(&(level, block)) {
            return Ok(known);
        }
        budget.spend(BLOCK_COST)?;
        let store = &plane.tree.store;
        if level == leaf::LEVEL {
            budget.spend(plane.kernel.cost(BATCH as u64) + COUNTING_COST)?;
            batch = plane.kernel.middle_populations(block.map(|id| store.leaf(id)));
        } else {
            let [nw, ne, sw, se] = block.map(|id| store.quarters(id));
            for part in [nw, [nw[1], ne[0], nw[3], ne[2]], [nw[2], nw[3], sw[0], sw[1]], [nw[3], ne[2], sw[1], se[0]]] {
                for (sum, count) in batch.iter_mut().zip(self.count(plane, level - 1, part, budget)?) {
                    *sum = sum.saturating_add(count);
                }
            }
        }
        self.memory.grow_to(self.known.len() as u64 * ENTRY_BYTES, budget)?;
        self.known.insert((level, block), batch);
        Ok(batch)
    }
}
