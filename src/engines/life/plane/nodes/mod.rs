//! The nodes and leaves of a quadtree, in which equal squares are stored once.

pub mod bookmark;
pub mod index;
pub mod populations;

use std::hint::black_box;

use self::index::Index;
use super::leaf::{self, Leaf};
use crate::engines::budget::{Budget, BudgetError, Reservation};

/// Looking a square up in one store, and adding it to another.
const COPY_COST: u64 = 150;

/// About how many nodes stay in a core's own cache.
const CACHED_NODES: usize = 30_000;

/// Names a leaf at the leaves' level, and a node above it.
pub type Id = u32;

/// The empty square of every level.
pub const EMPTY: Id = 0;

/// North-west, north-east, south-west, south-east.
pub type Quarters = [Id; 4];

/// A square 2^level cells wide, with what HashLife remembers of its future.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub quarters: Quarters,
    level: u8,
    /// Its middle after a quarter of its width in generations, if [`Node::knows_full`].
    pub full: Id,
    pub knows_full: bool,
    /// Its middle after fewer, as found during the stride numbered [`Node::stride`].
    pub partial: Id,
    pub stride: u32,
}

pub struct NodeStore {
    leaves: Vec<Leaf>,
    nodes: Vec<Node>,
    leaf_index: Index,
    node_index: Index,
    /// One more in each store that is extracted from another, where ids mean other squares.
    edition: u64,
    memory: Reservation,
}

impl Default for NodeStore {
    fn default() -> Self {
        Self {
            leaves: vec![Leaf::default()],
            nodes: vec![Node::default()],
            leaf_index: Index::default(),
            node_index: Index::default(),
            edition: 0,
            memory: Reservation::default(),
        }
    }
}

impl NodeStore {
    /// Counted from the items, not measured, so that it is the same on every machine.
    pub fn bytes(&self) -> u64 {
        const INDEX_ENTRY: usize = 20;
        let leaf_bytes = self.leaves.len() * (size_of::<Leaf>() + INDEX_ENTRY);
        let node_bytes = self.nodes.len() * (size_of::<Node>() + INDEX_ENTRY);
        (leaf_bytes + node_bytes) as u64
    }

    /// Counts what has been added since the last call. Call it after every few additions.
    #[inline]
    pub fn reserve(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        self.memory.grow_to(self.bytes(), budget)
    }

    pub fn reserved_bytes(&self) -> u64 {
        self.memory.bytes()
    }

    /// All but the empty one.
    pub fn live_leaves(&self) -> &[Leaf] {
        &self.leaves[1..]
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id as usize]
    }

    #[inline]
    pub fn node(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id as usize]
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.nodes[id as usize].quarters
    }

    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if *leaf == Leaf::default() {
            return EMPTY;
        }
        let fresh = self.leaves.len() as Id;
        let id = self.leaf_index.intern(self.leaf_index.hash(leaf), fresh, |id| self.leaves[id as usize] == *leaf);
        if id == fresh {
            self.leaves.push(*leaf);
        }
        id
    }

    /// The node at `level` made of four squares of the level below.
    #[inline]
    pub fn join(&mut self, level: u8, quarters: Quarters) -> Id {
        self.join_hashed(level, quarters, self.hash(level, quarters))
    }

    /// The same for several at once, which in a large store is much quicker.
    #[inline]
    pub fn join_all<const N: usize>(&mut self, level: u8, squares: [Quarters; N]) -> [Id; N] {
        let hashes: [u32; N] = std::array::from_fn(|index| self.hash(level, squares[index]));
        if self.nodes.len() > CACHED_NODES {
            // These reads only bring the slots and their nodes into the cache, all together.
            let levels = hashes.iter().map(|&hash| self.nodes[self.node_index.likely_id(hash) as usize].level);
            black_box(levels.fold(0, |all, level| all | level));
        }
        let mut ids = [EMPTY; N];
        for (index, id) in ids.iter_mut().enumerate() {
            *id = self.join_hashed(level, squares[index], hashes[index]);
        }
        ids
    }

    #[inline]
    fn hash(&self, level: u8, quarters: Quarters) -> u32 {
        let packed = quarters.iter().fold(0, |packed: u128, &id| packed << 32 | u128::from(id));
        self.node_index.hash(packed ^ u128::from(level) << 120)
    }

    #[inline(always)]
    fn join_hashed(&mut self, level: u8, quarters: Quarters, hash: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let fresh = self.nodes.len() as Id;
        let id = self.node_index.intern(hash, fresh, |id| {
            let node = &self.nodes[id as usize];
            node.quarters == quarters && node.level == level
        });
        if id == fresh {
            self.nodes.push(Node { quarters, level, ..Node::default() });
        }
        id
    }

    /// A new store with only one square in it, and that square's id there.
    pub fn extract(&self, level: u8, id: Id, budget: &mut Budget) -> Result<(Self, Id), BudgetError> {
        let _memory = budget.reserve((self.nodes.len() * size_of::<Id>()) as u64)?;
        budget.spend(self.nodes.len() as u64)?;
        let mut copy = Self { edition: self.edition + 1, ..Self::default() };
        let mut new_ids = vec![EMPTY; self.nodes.len()];
        let id = self.copy_into(&mut copy, &mut new_ids, level, id, budget)?;
        Ok((copy, id))
    }

    fn copy_into(
        &self,
        copy: &mut Self,
        new_ids: &mut [Id],
        level: u8,
        id: Id,
        budget: &mut Budget,
    ) -> Result<Id, BudgetError> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        if level == leaf::LEVEL {
            budget.spend(COPY_COST)?;
            return Ok(copy.add_leaf(self.leaf(id)));
        }
        if new_ids[id as usize] == EMPTY {
            budget.spend(COPY_COST)?;
            let mut quarters = self.quarters(id);
            for quarter in &mut quarters {
                *quarter = self.copy_into(copy, new_ids, level - 1, *quarter, budget)?;
            }
            new_ids[id as usize] = copy.join(level, quarters);
            copy.reserve(budget)?;
        }
        Ok(new_ids[id as usize])
    }
}

/// Where each quarter of a square at `level` starts, from the square's top left.
pub fn quarter_offsets(level: u8) -> [[i64; 2]; 4] {
    let half = 1 << (level - 1);
    [[0, 0], [half, 0], [0, half], [half, half]]
}
