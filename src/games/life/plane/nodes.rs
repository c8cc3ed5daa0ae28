//! A quadtree in which equal squares are stored once.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::leaf::{self, Leaf};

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

/// Finds an item's id by its content. Hashes are kept, so that growing never visits the items.
#[derive(Clone, Default)]
struct Index {
    table: HashTable<(u32, Id)>,
    hasher: RandomState,
}

impl Index {
    /// The id of the item equal to `key`, which becomes `fresh` if there is none.
    #[inline]
    fn intern(&mut self, key: impl Hash, fresh: Id, is_equal: impl Fn(Id) -> bool) -> Id {
        let hash = self.hasher.hash_one(key) as u32;
        // The table takes its bucket from the low bits and its tag from the high ones.
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let entry =
            self.table.entry(spread(hash), |&(other, id)| other == hash && is_equal(id), |&(hash, _)| spread(hash));
        entry.or_insert((hash, fresh)).get().1
    }
}

#[derive(Clone)]
pub struct NodeStore {
    leaves: Vec<Leaf>,
    nodes: Vec<Node>,
    leaf_index: Index,
    node_index: Index,
}

impl Default for NodeStore {
    fn default() -> Self {
        let (leaves, nodes) = (vec![Leaf::default()], vec![Node::default()]);
        Self { leaves, nodes, leaf_index: Index::default(), node_index: Index::default() }
    }
}

impl NodeStore {
    /// Counted from the items, not measured, so that it is the same on every machine.
    pub fn bytes(&self) -> u64 {
        const INDEX_ENTRY: usize = 20;
        (self.leaves.len() * (size_of::<Leaf>() + INDEX_ENTRY) + self.nodes.len() * (size_of::<Node>() + INDEX_ENTRY))
            as u64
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
        let id = self.leaf_index.intern(leaf, fresh, |id| self.leaves[id as usize] == *leaf);
        if id == fresh {
            self.leaves.push(*leaf);
        }
        id
    }

    /// The node at `level` made of four squares of the level below.
    #[inline]
    pub fn join(&mut self, level: u8, quarters: Quarters) -> Id {
        let packed = quarters.iter().fold(0, |packed: u128, &id| packed << 32 | u128::from(id));
        if packed == 0 {
            return EMPTY;
        }
        let fresh = self.nodes.len() as Id;
        let id = self.node_index.intern(packed ^ u128::from(level) << 120, fresh, |id| {
            let node = &self.nodes[id as usize];
            node.quarters == quarters && node.level == level
        });
        if id == fresh {
            self.nodes.push(Node { quarters, level, ..Node::default() });
        }
        id
    }

    /// A new tree with only one square in it, and that square's id there.
    pub fn extract(&self, level: u8, id: Id) -> (Self, Id) {
        let mut copy = Self::default();
        let mut copied = vec![EMPTY; self.nodes.len()];
        let id = self.copy_into(&mut copy, &mut copied, level, id);
        (copy, id)
    }

    fn copy_into(&self, copy: &mut Self, copied: &mut [Id], level: u8, id: Id) -> Id {
        if level == leaf::LEVEL {
            return copy.add_leaf(self.leaf(id));
        }
        if id != EMPTY && copied[id as usize] == EMPTY {
            let quarters = self.quarters(id).map(|quarter| self.copy_into(copy, copied, level - 1, quarter));
            copied[id as usize] = copy.join(level, quarters);
        }
        copied[id as usize]
    }
}

/// Where each quarter of a square at `level` starts, from the square's top left.
pub fn quarter_offsets(level: u8) -> [[i64; 2]; 4] {
    let half = 1 << (level - 1);
    [[0, 0], [half, 0], [0, half], [half, half]]
}
