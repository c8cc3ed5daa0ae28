//! The inner loop, which walks down each column of the grid.

use fearless_simd::{Simd, SimdBase};

use super::bands::{BANDS, Bands, Line};
use crate::engines::life::edges::Edges;
use crate::engines::life::kernel::{Gates, RowWords, Sweep, row_words};

/// A column and the two beside it, with the bit at which each meets its neighbour.
struct Columns<'a> {
    west: &'a [Line],
    own: &'a [Line],
    east: &'a [Line],
    last_bit_of_west: u32,
    last_bit: u32,
}

impl Columns<'_> {
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, line: usize, lane: usize) -> RowWords<S::u64s> {
        let lanes = lane..lane + S::u64s::LEN;
        let west = S::u64s::from_slice(simd, &self.west[line].0[lanes.clone()]);
        let own = S::u64s::from_slice(simd, &self.own[line].0[lanes.clone()]);
        let east = S::u64s::from_slice(simd, &self.east[line].0[lanes]);
        row_words((own << 1) | (west >> self.last_bit_of_west), own, (own >> 1) | (east << self.last_bit))
    }
}

/// One generation of the whole grid.
pub struct GridSweep<'a> {
    pub bands: &'a Bands,
    pub lines: &'a [Line],
    pub next: &'a mut [Line],
}

impl Sweep for GridSweep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) {
        step(simd, gates, self.bands, self.lines, self.next);
    }
}

#[inline(always)]
fn step<S: Simd>(simd: S, gates: &impl Gates, bands: &Bands, lines: &[Line], next: &mut [Line]) {
    let height = bands.column_lines();
    let column = |index: usize| &lines[index * height..][..height];
    let last = bands.columns - 1;
    let last_bit = |index: usize| if index == last { (bands.bounds.width as u32 - 1) % 64 } else { 63 };
    let dead_column = bands.columns;
    let beyond = |wrapped: usize| match bands.bounds.edges {
        Edges::Torus => wrapped,
        Edges::Box => dead_column,
    };
    for index in 0..=last {
        let west = if index == 0 { beyond(last) } else { index - 1 };
        let east = if index == last { beyond(0) } else { index + 1 };
        let columns = Columns {
            west: column(west),
            own: column(index),
            east: column(east),
            last_bit_of_west: last_bit(west),
            last_bit: last_bit(index),
        };
        let inside = u64::MAX >> (63 - columns.last_bit);
        let next = &mut next[index * height..][..height];
        for lane in (0..BANDS).step_by(S::u64s::LEN) {
            let lanes = lane..lane + S::u64s::LEN;
            let mut above = columns.read(simd, 0, lane);
            let mut upper = columns.read(simd, 1, lane);
            // The first and the last line are only read.
            for pair in 0..(height - 2) / 2 {
                let line = 1 + 2 * pair;
                let lower = columns.read(simd, line + 1, lane);
                let below = columns.read(simd, line + 2, lane);
                let [next_upper, next_lower] = gates.next_two(simd, [above, upper, lower, below]);
                (next_upper & inside).store_slice(&mut next[line].0[lanes.clone()]);
                (next_lower & inside).store_slice(&mut next[line + 1].0[lanes.clone()]);
                (above, upper) = (lower, below);
            }
            if height % 2 == 1 {
                let odd_line = gates.next(simd, [above, upper, columns.read(simd, height - 1, lane)]);
                (odd_line & inside).store_slice(&mut next[height - 2].0[lanes]);
            }
        }
    }
}
