//! The squares of a quadtree of states, in which equal ones are stored once.

use std::hint::black_box;

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::plane::nodes::index::Index;
use crate::engines::life::plane::nodes::{EMPTY, Id, Quarters};

/// About how many squares stay in a core's own cache.
const CACHED_SQUARES: usize = 15_000;

/// A leaf is 4x4 cells.
pub const LEAF_LEVEL: u8 = 2;
pub const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// The states of each row, from west to east.
pub type Leaf = [[u8; LEAF_SIDE]; LEAF_SIDE];

/// A square 2^level cells wide, with what HashLife remembers of its future.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Square {
    /// A leaf has its four rows here.
    pub quarters: Quarters,
    level: u8,
    /// Its middle after a quarter of its width in generations, if [`Square::knows_full`].
    pub full: Id,
    pub knows_full: bool,
    /// Its middle after fewer, as found during the stride numbered [`Square::stride`].
    pub partial: Id,
    pub stride: u32,
}

pub struct SquareStore {
    pub squares: Vec<Square>,
    index: Index,
    memory: Reservation,
}

impl Default for SquareStore {
    fn default() -> Self {
        Self { squares: vec![Square::default()], index: Index::default(), memory: Reservation::default() }
    }
}

impl SquareStore {
    /// Counted from the items, not measured, so that it is the same on every machine.
    pub fn bytes(&self) -> u64 {
        const INDEX_ENTRY: usize = 20;
        (self.squares.len() * (size_of::<Square>() + INDEX_ENTRY)) as u64
    }

    /// Counts what has been added since the last call. Call it after every few additions.
    #[inline]
    pub fn reserve(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        self.memory.grow_to(self.bytes(), budget)
    }

    pub fn reserved_bytes(&self) -> u64 {
        self.memory.bytes()
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.squares[id as usize].quarters
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> Leaf {
        let rows = self.quarters(id);
        std::array::from_fn(|y| rows[y].to_le_bytes())
    }

    #[inline]
    pub fn add_leaf(&mut self, leaf: Leaf) -> Id {
        self.join(LEAF_LEVEL, std::array::from_fn(|y| u32::from_le_bytes(leaf[y])))
    }

    /// The square at `level` made of four squares of the level below.
    #[inline(always)]
    pub fn join(&mut self, level: u8, quarters: Quarters) -> Id {
        self.join_hashed(level, quarters, self.hash(level, quarters))
    }

    /// The same for several at once, which in a large store is much quicker.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, level: u8, squares: [Quarters; N]) -> [Id; N] {
        let hashes: [u32; N] = std::array::from_fn(|index| self.hash(level, squares[index]));
        if self.squares.len() > CACHED_SQUARES {
            // These reads only bring the slots and their squares into the cache, all together.
            let levels = hashes.iter().map(|&hash| self.squares[self.index.likely_id(hash) as usize].level);
            black_box(levels.fold(0, |all, level| all | level));
        }
        let mut ids = [EMPTY; N];
        for (index, id) in ids.iter_mut().enumerate() {
            *id = self.join_hashed(level, squares[index], hashes[index]);
        }
        ids
    }

    #[inline(always)]
    fn hash(&self, level: u8, quarters: Quarters) -> u32 {
        let packed = quarters.iter().fold(0, |packed: u128, &id| packed << 32 | u128::from(id));
        self.index.hash(packed ^ u128::from(level) << 120)
    }

    #[inline(always)]
    fn join_hashed(&mut self, level: u8, quarters: Quarters, hash: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        let fresh = self.squares.len() as Id;
        let id = self.index.intern(hash, fresh, |id| {
            let square = &self.squares[id as usize];
            square.quarters == quarters && square.level == level
        });
        if id == fresh {
            self.squares.push(Square { quarters, level, ..Square::default() });
        }
        id
    }

    /// The middle of a square above the leaves, as it is now.
    #[inline]
    pub fn middle(&mut self, level: u8, quarters: Quarters) -> Id {
        if level > LEAF_LEVEL + 1 {
            return self.join(level - 1, std::array::from_fn(|index| self.quarters(quarters[index])[3 - index]));
        }
        let [nw, ne, sw, se] = std::array::from_fn(|index| self.quarters(quarters[index]));
        let row = |west: u32, east: u32| west >> 16 | east << 16;
        self.join(LEAF_LEVEL, [row(nw[2], ne[2]), row(nw[3], ne[3]), row(sw[0], se[0]), row(sw[1], se[1])])
    }
}
