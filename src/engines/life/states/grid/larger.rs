//! One generation of Larger than Life.
//!
//! The counts of a row are those of the row above, plus the live cells on the lower edge of the neighbourhood, less
//! those just over its upper edge. A square's edges are straight, so two rows are subtracted once, and the differences
//! are summed along the row: its cost hardly grows with the range. Other shapes are summed column by column.
//!
//! The loops over a strip have no branches, so the compiler turns them into vector instructions.

use std::num::Wrapping;
use std::ops::{AddAssign, Sub};

use fearless_simd::{Level, Simd, SimdBase, dispatch, i8x64};

use super::bytes::Layout;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::edges::Edges;
use crate::engines::life::states::cells::STRIP_WIDTH;
use crate::engines::life::states::rule::larger::{Counts, LargerThanLife, Shape};

/// For a strip of 64 cells: what any rule and what one span of counts take for each byte of a count; and one column of a square or of another shape.
const STRIP_COST: u64 = 4;
const SPAN_COST: u64 = 1;
const SQUARE_COLUMN_COST: u64 = 1;
const SHAPED_COLUMN_COST: u64 = 2;

/// The changes of so many columns add up to no more than a byte holds. A wider square is summed as it slides.
const COLUMNS_IN_A_BYTE: usize = 64;

/// Counts are kept in the narrowest type that holds a whole neighbourhood, since more of those go in a vector. On the
/// way from one row's counts to the next they may wrap.
trait Count: Copy + Default + Ord + Sub<Output = Self> + AddAssign {
    fn wrapped(number: i32) -> Self;
}

impl Count for Wrapping<u8> {
    fn wrapped(number: i32) -> Self {
        Self(number as u8)
    }
}

impl Count for Wrapping<u16> {
    fn wrapped(number: i32) -> Self {
        Self(number as u16)
    }
}

impl Count for Wrapping<u32> {
    fn wrapped(number: i32) -> Self {
        Self(number as u32)
    }
}

pub struct LargerStepper {
    is_square: bool,
    column_reaches: Vec<usize>,
    count_bytes: u64,
    /// In both, the cell itself is counted.
    birth: Counts,
    survival: Counts,
    last_state: u8,
    vectors: Level,
}

impl LargerStepper {
    pub fn new(rule: &LargerThanLife) -> Self {
        Self {
            is_square: rule.shape == Shape::Square,
            column_reaches: rule.column_reaches().collect(),
            count_bytes: u64::from(rule.cells().ilog2() / 8 + 1).next_power_of_two(),
            birth: rule.birth.clone(),
            survival: rule.survival_with_itself(),
            last_state: (rule.states - 1) as u8,
            vectors: Level::new(),
        }
    }

    pub fn step(&self, layout: Layout, cells: &[u8], next: &mut [u8], budget: &mut Budget) -> Result<(), BudgetError> {
        match self.count_bytes {
            1 => dispatch!(self.vectors, simd => self.sweep::<_, Wrapping<u8>>(simd, layout, cells, next, budget)),
            2 => dispatch!(self.vectors, simd => self.sweep::<_, Wrapping<u16>>(simd, layout, cells, next, budget)),
            _ => dispatch!(self.vectors, simd => self.sweep::<_, Wrapping<u32>>(simd, layout, cells, next, budget)),
        }
    }

    fn row_cost(&self, layout: Layout) -> u64 {
        let columns = self.column_reaches.len() as u64;
        let counting = if self.is_square {
            SQUARE_COLUMN_COST * columns.min(COLUMNS_IN_A_BYTE as u64)
        } else {
            SHAPED_COLUMN_COST * columns
        };
        let deciding = STRIP_COST + SPAN_COST * (self.birth.len() + self.survival.len()) as u64;
        let strips = (layout.padded_width() / STRIP_WIDTH) as u64;
        3 * columns + strips * (counting + deciding * self.count_bytes)
    }

    #[inline(always)]
    fn sweep<S: Simd, T: Count>(
        &self,
        simd: S,
        layout: Layout,
        cells: &[u8],
        next: &mut [u8],
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        let range = layout.halo as isize;
        let height = layout.height as isize;
        let stride = layout.stride();
        let _memory = budget.reserve((stride * (size_of::<T>() + 2)) as u64)?;
        let nothing = vec![0; stride];
        // The counts start where the neighbourhood is wholly above the rows that the first row sees.
        let row = |y: isize| {
            let y = match layout.edges {
                Edges::Torus if (-range..0).contains(&y) => y + height,
                Edges::Torus if y >= height => y - height,
                _ => y,
            };
            if (0..height).contains(&y) { &cells[(y as usize + 1) * stride..][..stride] } else { &nothing[..] }
        };
        let [birth, survival] = [&self.birth, &self.survival].map(|counts| narrowed::<T>(counts));
        let mut counts = vec![[T::default(); STRIP_WIDTH]; layout.padded_width() / STRIP_WIDTH];
        let mut changes = vec![0; stride];
        let mut edges = Vec::new();
        let row_cost = self.row_cost(layout);
        let first = if layout.edges == Edges::Torus { -2 * range } else { -range };
        // A turn decides the row above between writing the changes and summing them, since the processor is slow to
        // read at an offset what it has only just written.
        for y in first..=height {
            budget.spend(row_cost)?;
            if self.is_square {
                for ((change, &entering), &leaving) in changes.iter_mut().zip(row(y + range)).zip(row(y - range - 1)) {
                    *change = i8::from(entering == 1) - i8::from(leaving == 1);
                }
            }
            if let Ok(above) = usize::try_from(y - 1) {
                let states = &cells[layout.start_of(above)..];
                let next = &mut next[layout.start_of(above)..];
                // Most rules have one span of each kind, and get a loop in which those stay in registers.
                match (&birth[..], &survival[..]) {
                    (&[birth], &[survival]) => self.decide_row(&counts, &[birth], &[survival], states, next),
                    (birth, survival) => self.decide_row(&counts, birth, survival, states, next),
                }
            }
            if self.is_square {
                add_along_row(simd, &changes, self.column_reaches.len(), &mut counts);
            } else {
                edges.clear();
                for (column, &reach) in self.column_reaches.iter().enumerate() {
                    edges.push([&row(y + reach as isize)[column..], &row(y - reach as isize - 1)[column..]]);
                }
                add_by_column(&edges, &mut counts);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn decide_row<T: Count>(
        &self,
        counts: &[[T; STRIP_WIDTH]],
        birth: &[[T; 2]],
        survival: &[[T; 2]],
        states: &[u8],
        next: &mut [u8],
    ) {
        let last_state = self.last_state;
        let strips = states.as_chunks::<STRIP_WIDTH>().0.iter().zip(next.as_chunks_mut::<STRIP_WIDTH>().0);
        for (counts, (&states, next)) in counts.iter().zip(strips) {
            let is_born = are_among(counts, birth);
            let survives = are_among(counts, survival);
            for index in 0..STRIP_WIDTH {
                let state = states[index];
                let older = if state == last_state { 0 } else { state.wrapping_add(1) };
                let unless_dead = if (state == 1) & (survives[index] != 0) { 1 } else { older };
                next[index] = if state == 0 { is_born[index] & 1 } else { unless_dead };
            }
        }
    }
}

/// The least count of each span, and how many more it has.
fn narrowed<T: Count>(counts: &Counts) -> Vec<[T; 2]> {
    counts.iter().map(|span| [*span.start(), span.end() - span.start()].map(|count| T::wrapped(count as i32))).collect()
}

/// All ones for each count that lies in one of the spans.
#[inline(always)]
fn are_among<T: Count>(counts: &[T; STRIP_WIDTH], spans: &[[T; 2]]) -> [u8; STRIP_WIDTH] {
    let mut found = [0; STRIP_WIDTH];
    for &[least, more] in spans {
        for index in 0..STRIP_WIDTH {
            found[index] |= if counts[index] - least <= more { u8::MAX } else { 0 };
        }
    }
    found
}

#[inline(always)]
fn add_sums<T: Count>(sums: &[i8; STRIP_WIDTH], counts: &mut [T; STRIP_WIDTH]) {
    for index in 0..STRIP_WIDTH {
        counts[index] += T::wrapped(sums[index].into());
    }
}

/// Adds to each count the `columns` changes from its own place on.
#[inline(always)]
fn add_along_row<S: Simd, T: Count>(simd: S, changes: &[i8], columns: usize, counts: &mut [[T; STRIP_WIDTH]]) {
    if columns > COLUMNS_IN_A_BYTE {
        let mut sum = T::default();
        changes[..columns - 1].iter().for_each(|&change| sum += T::wrapped(change.into()));
        let mut left_behind = 0;
        for ((count, &first), &last) in counts.as_flattened_mut().iter_mut().zip(changes).zip(&changes[columns - 1..]) {
            sum += T::wrapped((last - left_behind).into());
            *count += sum;
            left_behind = first;
        }
        return;
    }
    for (strip, counts) in counts.iter_mut().enumerate() {
        let mut sums = i8x64::splat(simd, 0);
        for changes in changes[strip * STRIP_WIDTH..][..STRIP_WIDTH + columns - 1].array_windows::<STRIP_WIDTH>() {
            sums += i8x64::from_slice(simd, changes);
        }
        add_sums(&sums.into(), counts);
    }
}

/// `edges` has, for each column of the neighbourhood, the cells that enter it and those that leave it.
#[inline(always)]
fn add_by_column<T: Count>(edges: &[[&[u8]; 2]], counts: &mut [[T; STRIP_WIDTH]]) {
    for edges in edges.chunks(COLUMNS_IN_A_BYTE) {
        for (strip, counts) in counts.iter_mut().enumerate() {
            let mut sums = [0; STRIP_WIDTH];
            for [entering, leaving] in edges {
                let entering = &entering[strip * STRIP_WIDTH..][..STRIP_WIDTH];
                let leaving = &leaving[strip * STRIP_WIDTH..][..STRIP_WIDTH];
                for index in 0..STRIP_WIDTH {
                    sums[index] += i8::from(entering[index] == 1) - i8::from(leaving[index] == 1);
                }
            }
            add_sums(&sums, counts);
        }
    }
}
