//! Facts about a square of the quadtree, found without listing its cells.

use std::num::NonZeroU32;

use super::leaf::{self, Leaf, SIDE};
use super::nodes::{EMPTY, Id, NodeStore, quarter_offsets};
use crate::engines::bits::set_bits;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::{Area, Point};

const LEAF_COST: u64 = 400;
const NODE_COST: u64 = 150;

/// Summaries are forgotten between runs once they take more than this.
const KEPT_BYTES: u64 = 8 << 20;

/// The hash of a pattern is the sum of `BASES[0]^x * BASES[1]^y` over its cells, modulo 2^64.
/// Moving a pattern multiplies it by a known number, so it can be found again elsewhere.
const BASES: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4b];

/// `SQUARES[axis][n]` is that axis's base to the power 2^n.
const SQUARES: [[u64; 64]; 2] = [series(BASES[0], None), series(BASES[1], None)];

/// `POWERS[axis][n]` is that axis's base to the power n.
const POWERS: [[u64; SIDE]; 2] = [series(1, Some(BASES[0])), series(1, Some(BASES[1]))];

/// The hash of each row of eight cells.
const BYTE_HASHES: [u64; 256] = {
    let mut hashes = [0u64; 256];
    let mut byte = 1;
    while byte < hashes.len() {
        hashes[byte] = hashes[byte / 2].wrapping_mul(BASES[0]).wrapping_add(byte as u64 % 2);
        byte += 1;
    }
    hashes
};

/// Each term is the one before times `factor`, or else squared.
const fn series<const N: usize>(first: u64, factor: Option<u64>) -> [u64; N] {
    let mut terms = [first; N];
    let mut index = 1;
    while index < N {
        let before = terms[index - 1];
        terms[index] = before.wrapping_mul(if let Some(factor) = factor { factor } else { before });
        index += 1;
    }
    terms
}

/// What moving by `offset` multiplies a hash by. The bases are odd, so exponents may wrap.
pub fn factor(offset: Point) -> u64 {
    let mut product = 1u64;
    for (squares, distance) in SQUARES.iter().zip(offset) {
        for bit in set_bits(distance as u64) {
            product = product.wrapping_mul(squares[bit]);
        }
    }
    product
}

/// The counts saturate.
#[derive(Clone, Copy, Default)]
pub struct SquareSummary {
    pub bounds: Area,
    pub population: u64,
    pub leaves: u64,
    /// Rows of leaves with a live cell in them.
    pub rows: u64,
    hash: u64,
}

impl SquareSummary {
    /// The leaf is not empty.
    fn of_leaf(leaf: &Leaf) -> Self {
        let mut summary = Self { leaves: 1, population: leaf.population(), ..Self::default() };
        let mut live_columns = 0;
        let mut live_rows = 0u32;
        for (y, &row_factor) in POWERS[1].iter().enumerate() {
            let bits = leaf.row(y);
            let bytes = bits.to_le_bytes().into_iter().enumerate();
            let byte_hashes =
                bytes.map(|(index, byte)| BYTE_HASHES[usize::from(byte)].wrapping_mul(POWERS[0][8 * index]));
            let row_hash = byte_hashes.fold(0, u64::wrapping_add);
            summary.hash = summary.hash.wrapping_add(row_hash.wrapping_mul(row_factor));
            live_columns |= bits;
            live_rows |= u32::from(bits != 0) << y;
        }
        let first = [live_columns, live_rows].map(|bits| i64::from(bits.trailing_zeros()));
        let [width, height] = [live_columns, live_rows].map(|bits| u64::from(bits.ilog2() + 1 - bits.trailing_zeros()));
        summary.bounds = Area::sized(width, height).moved(first);
        summary.rows = live_rows.count_ones().into();
        summary
    }

    pub fn placed_at(self, offset: Point) -> Self {
        if self.population == 0 {
            return self;
        }
        Self { bounds: self.bounds.moved(offset), hash: self.hash.wrapping_mul(factor(offset)), ..self }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            population: self.population.saturating_add(other.population),
            leaves: self.leaves.saturating_add(other.leaves),
            rows: self.rows.saturating_add(other.rows),
            hash: self.hash.wrapping_add(other.hash),
        }
    }

    /// Equal for patterns that differ only in where they are.
    pub fn fingerprint(self) -> u64 {
        let Area { left, top, width, height } = self.bounds;
        self.placed_at([-left, -top]).hash ^ self.population.rotate_left(40) ^ width.rotate_left(20) ^ height
    }
}

/// Remembers the summary of each square that it has seen in one store.
#[derive(Default)]
pub struct Summaries {
    known: Vec<SquareSummary>,
    /// Where in `known` each leaf is, and each node, by its id and counting from 1. Squares that are near
    /// each other have near ids, so this misses the processor's cache far less than a table of hashes would.
    leaf_places: Vec<Option<NonZeroU32>>,
    node_places: Vec<Option<NonZeroU32>>,
    memory: Reservation,
}

impl Summaries {
    /// Twice the items, since a list has spare room.
    fn known_bytes(&self) -> u64 {
        (2 * self.known.len() * size_of::<SquareSummary>()) as u64
    }

    /// Forgets everything once it has grown large.
    pub fn trim(&mut self) {
        if self.known_bytes() > KEPT_BYTES {
            *self = Self::default();
        }
    }

    /// Measured from the square's top left.
    pub fn summary(
        &mut self,
        store: &NodeStore,
        level: u8,
        id: Id,
        budget: &mut Budget,
    ) -> Result<SquareSummary, BudgetError> {
        if id == EMPTY {
            return Ok(SquareSummary::default());
        }
        if let Some(&Some(place)) = self.places(level).get(id as usize) {
            return Ok(self.known[place.get() as usize - 1]);
        }
        budget.spend(if level == leaf::LEVEL { LEAF_COST } else { NODE_COST })?;
        let mut summary = SquareSummary::default();
        if level == leaf::LEVEL {
            summary = SquareSummary::of_leaf(store.leaf(id));
        } else {
            for (quarter, offset) in store.quarters(id).into_iter().zip(quarter_offsets(level)) {
                summary = summary.plus(self.summary(store, level - 1, quarter, budget)?.placed_at(offset));
            }
        }
        self.remember(level, id, summary, budget)?;
        Ok(summary)
    }

    fn places(&mut self, level: u8) -> &mut Vec<Option<NonZeroU32>> {
        if level == leaf::LEVEL { &mut self.leaf_places } else { &mut self.node_places }
    }

    fn remember(&mut self, level: u8, id: Id, summary: SquareSummary, budget: &mut Budget) -> Result<(), BudgetError> {
        let missing = (id as usize + 1).saturating_sub(self.places(level).len());
        let all_places = self.leaf_places.len() + self.node_places.len() + missing;
        budget.spend(missing as u64)?;
        self.memory.grow_to(self.known_bytes() + (all_places * size_of::<u32>()) as u64, budget)?;
        self.known.push(summary);
        let place = NonZeroU32::new(self.known.len() as u32);
        let places = self.places(level);
        places.resize(places.len() + missing, None);
        places[id as usize] = place;
        Ok(())
    }
}
