//! The 32x32 leaves of the quadtree, and the kernel that steps four of them.

use fearless_simd::{Level, Simd};

use super::patch::{Patch, lane_of};
use crate::engines::life::kernel::{Circuit, Gates, Sweep};
use crate::engines::life::rule::Rule;

pub const LEVEL: u8 = 5;
pub const SIDE: usize = 1 << LEVEL;

/// Rows are stored in the order 0, 16, 8, 24, 1, 17, 9, 25, … so that they go into a [`Patch`] in
/// pairs, without shuffling. Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Leaf([u32; SIDE]);

#[inline(always)]
fn index_of(y: usize) -> usize {
    let band = y / 8;
    y % 8 * 4 + band % 2 * 2 + band / 2
}

impl Leaf {
    pub fn row(&self, y: usize) -> u32 {
        self.0[index_of(y)]
    }

    pub fn add(&mut self, y: usize, bits: u32) {
        self.0[index_of(y)] |= bits;
    }

    #[inline(always)]
    pub fn population(&self) -> u64 {
        self.0.iter().map(|row| u64::from(row.count_ones())).sum()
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
    pub fn new(rule: Rule) -> Self {
        Self { circuit: Circuit::new(rule), vectors: Level::new() }
    }

    /// The middle of a 64x64 square after at most 16 generations, which is as long as nothing
    /// from outside can reach it.
    pub fn middle_after(&self, quarters: [&Leaf; 4], generations: u64) -> Leaf {
        self.circuit.run(self.vectors, MiddleSweep { quarters, generations })
    }

    /// The population of that middle now, and in the fifteen generations that follow.
    pub fn middle_populations(&self, quarters: [&Leaf; 4]) -> [u64; SIDE / 2] {
        self.circuit.run(self.vectors, CountingSweep { quarters })
    }

    pub fn cost(&self, generations: u64) -> u64 {
        const LOADING_COST: u64 = 80;
        // A patch has no columns beside it to read, so its eight lines cost less than in a large grid.
        const VECTORS_CHARGED: u64 = 5;
        LOADING_COST + generations * VECTORS_CHARGED * self.circuit.cost()
    }
}

struct MiddleSweep<'a> {
    quarters: [&'a Leaf; 4],
    generations: u64,
}

impl Sweep for MiddleSweep<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) -> Leaf {
        let mut patch = joined(self.quarters);
        patch.advance(simd, gates, self.generations as usize);
        middle_of(&patch)
    }
}

struct CountingSweep<'a> {
    quarters: [&'a Leaf; 4],
}

impl Sweep for CountingSweep<'_> {
    type Output = [u64; SIDE / 2];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) -> Self::Output {
        let mut patch = joined(self.quarters);
        let mut populations = [0; SIDE / 2];
        for population in &mut populations {
            *population = middle_of(&patch).population();
            patch.step(simd, gates);
        }
        populations
    }
}

#[inline(always)]
fn joined([nw, ne, sw, se]: [&Leaf; 4]) -> Patch {
    let mut patch = Patch::default();
    for (line, rows) in patch.0.iter_mut().enumerate() {
        for band in 0..4 {
            let at = index_of(8 * band + line);
            rows[lane_of(band)] = u64::from(nw.0[at]) | u64::from(ne.0[at]) << 32;
            rows[lane_of(band + 4)] = u64::from(sw.0[at]) | u64::from(se.0[at]) << 32;
        }
    }
    patch
}

#[inline(always)]
fn middle_of(patch: &Patch) -> Leaf {
    let mut middle = Leaf::default();
    for (line, rows) in patch.0.iter().enumerate() {
        for band in 0..4 {
            middle.0[index_of(8 * band + line)] = (rows[lane_of(band + 2)] >> 16) as u32;
        }
    }
    middle
}
