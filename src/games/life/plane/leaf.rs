//! The 32x32 leaves of the quadtree, and the kernel that steps four of them.

use fearless_simd::{Level, Simd, SimdBase, u64x8};

use crate::games::life::kernel::{Circuit, Gates, RowWords, Sweep, row_words};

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
        self.circuit.run(self.vectors, MiddleSweep { quarters, generations })
    }

    /// The population of that middle now, and in the fifteen generations that follow.
    pub fn middle_populations(&self, quarters: [&Leaf; 4]) -> [u64; SIDE / 2] {
        self.circuit.run(self.vectors, CountingSweep { quarters })
    }

    pub fn cost(&self, generations: u64) -> u64 {
        const LOADING_COST: u64 = 80;
        // The eight vectors stay in registers, so they cost what five would in a large grid.
        const VECTORS_PAID: u64 = 5;
        LOADING_COST + generations * VECTORS_PAID * self.circuit.cost()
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
        let mut square = FourLeaves::load(simd, self.quarters);
        for _ in 0..self.generations {
            square.step(simd, gates);
        }
        square.middle()
    }
}

struct CountingSweep<'a> {
    quarters: [&'a Leaf; 4],
}

impl Sweep for CountingSweep<'_> {
    type Output = [u64; SIDE / 2];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) -> Self::Output {
        let mut square = FourLeaves::load(simd, self.quarters);
        let mut populations = [0; SIDE / 2];
        for population in &mut populations {
            for row in square.middle().0 {
                *population += u64::from(row.count_ones());
            }
            square.step(simd, gates);
        }
        populations
    }
}

/// A 64x64 square. Lane k of item j is row 8k + j. The top and bottom wrap, too far out to matter.
struct FourLeaves<S: Simd>([u64x8<S>; 8]);

impl<S: Simd> FourLeaves<S> {
    #[inline(always)]
    fn load(simd: S, [nw, ne, sw, se]: [&Leaf; 4]) -> Self {
        let mut words = [[0; 8]; 8];
        for (index, words) in words.iter_mut().enumerate() {
            for band in 0..4 {
                let at = index * 4 + band;
                words[band] = u64::from(nw.0[at]) | u64::from(ne.0[at]) << 32;
                words[band + 4] = u64::from(sw.0[at]) | u64::from(se.0[at]) << 32;
            }
        }
        let mut rows = [u64x8::splat(simd, 0); 8];
        for (row, words) in rows.iter_mut().zip(&words) {
            *row = u64x8::from_slice(simd, words);
        }
        Self(rows)
    }

    #[inline(always)]
    fn step(&mut self, simd: S, gates: &impl Gates) {
        let rows = &mut self.0;
        let after_last = with_neighbours(rows[0].slide::<1>(rows[0]));
        let mut above = with_neighbours(rows[7].slide::<7>(rows[7]));
        let mut level = with_neighbours(rows[0]);
        for index in 0..8 {
            let below = if index == 7 { after_last } else { with_neighbours(rows[index + 1]) };
            rows[index] = gates.next(simd, [above, level, below]);
            (above, level) = (level, below);
        }
    }

    #[inline(always)]
    fn middle(&self) -> Leaf {
        let mut middle = Leaf::default();
        for (index, &row) in self.0.iter().enumerate() {
            let shifted = row >> 16;
            for band in 0..4 {
                middle.0[index * 4 + band] = shifted[band + 2] as u32;
            }
        }
        middle
    }
}

#[inline(always)]
fn with_neighbours<S: Simd>(row: u64x8<S>) -> RowWords<u64x8<S>> {
    row_words(row << 1, row, row >> 1)
}
