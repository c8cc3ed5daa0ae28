//! The 32x32 leaves of the quadtree, and the kernel that steps four of them.

use fearless_simd::{Level, Simd, SimdBase, dispatch, u64x8};

use crate::games::life::kernel::{Circuit, Conway, Gates, Sum, add};

pub const LEVEL: u8 = 5;
pub const SIDE: usize = 1 << LEVEL;

/// Rows are stored in the order 0, 8, 16, 24, 1, 9, 17, 25, … so that the kernel's lanes each get
/// a band of eight rows without shuffling. Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Leaf([u32; SIDE]);

impl Leaf {
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 8 * 4 + y / 8]
    }

    pub fn add(&mut self, y: usize, bits: u32) {
        self.0[y % 8 * 4 + y / 8] |= bits;
    }

    /// Each row with live cells: its index and its bits.
    pub fn live_rows(&self) -> impl Iterator<Item = (usize, u32)> {
        (0..SIDE).map(|y| (y, self.row(y))).filter(|&(_, bits)| bits != 0)
    }
}

#[derive(Clone, Copy)]
pub struct LeafKernel {
    pub circuit: Circuit,
    pub vectors: Level,
}

impl LeafKernel {
    /// The middle of a 64x64 square after at most 16 generations, which is as long as nothing
    /// from outside can reach it.
    pub fn middle_after(&self, quarters: [&Leaf; 4], generations: u64) -> Leaf {
        match &self.circuit {
            Circuit::Conway => dispatch!(self.vectors, simd => run(simd, &Conway, quarters, generations)),
            Circuit::Other(gates) => dispatch!(self.vectors, simd => run(simd, gates, quarters, generations)),
        }
    }

    pub fn cost(&self, generations: u64) -> u64 {
        const LOADING_COST: u64 = 80;
        // The eight vectors stay in registers, so they cost what five would in a large grid.
        const VECTORS_PAID: u64 = 5;
        LOADING_COST + generations * VECTORS_PAID * self.circuit.cost()
    }
}

#[inline(always)]
fn sum<S: Simd>(row: u64x8<S>) -> Sum<u64x8<S>> {
    add(row << 1, row, row >> 1)
}

#[inline(always)]
fn run<S: Simd>(simd: S, gates: &impl Gates, [nw, ne, sw, se]: [&Leaf; 4], generations: u64) -> Leaf {
    let mut words = [[0; 8]; 8];
    for (index, words) in words.iter_mut().enumerate() {
        for band in 0..4 {
            let at = index * 4 + band;
            words[band] = u64::from(nw.0[at]) | u64::from(ne.0[at]) << 32;
            words[band + 4] = u64::from(sw.0[at]) | u64::from(se.0[at]) << 32;
        }
    }
    // Lane k of rows[j] is row 8k + j. The top and bottom wrap, too far out to matter.
    let mut rows = [u64x8::splat(simd, 0); 8];
    for (row, words) in rows.iter_mut().zip(&words) {
        *row = u64x8::from_slice(simd, words);
    }
    for _ in 0..generations {
        let after_last = sum(rows[0].slide::<1>(rows[0]));
        let mut above = sum(rows[7].slide::<7>(rows[7]));
        let mut level = sum(rows[0]);
        for index in 0..8 {
            let below = if index == 7 { after_last } else { sum(rows[index + 1]) };
            rows[index] = gates.next([above, level, below], rows[index]);
            (above, level) = (level, below);
        }
    }
    let mut middle = Leaf::default();
    for (index, row) in rows.into_iter().enumerate() {
        let shifted = row >> 16;
        for band in 0..4 {
            middle.0[index * 4 + band] = shifted[band + 2] as u32;
        }
    }
    middle
}
