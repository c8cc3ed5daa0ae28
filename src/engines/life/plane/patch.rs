//! A 64x64 square of cells that is stepped by itself.
//!
//! It knows nothing of what lies around it, so each generation spoils one more cell at every side.

use fearless_simd::{Simd, SimdBase, u64x4};

use crate::engines::life::kernel::{Gates, RowWords, Words, row_words};

pub const BANDS: usize = 8;
pub const BAND_HEIGHT: usize = 8;

/// The widest margin that is ever spoilt.
const WIDEST_MARGIN: usize = 16;

/// Most ash has this period. Once all that is still true has it, there is no need to step further.
const COMMON_PERIOD: usize = 2;
const COMPARISON_INTERVAL: usize = 4;

/// Half of a line holds the even bands, and half the odd ones.
pub const HALF: usize = BANDS / 2;

/// Where a band is in a line.
pub const fn lane_of(band: usize) -> usize {
    band % 2 * HALF + band / 2
}

/// Each line holds one row of every band, so that each lane of a vector gets a band without shuffling:
///
/// ```text
///           even bands       odd bands
/// line 0    0  16  32  48    8   24  40  56
/// ...
/// line 7    7  23  39  55    15  31  47  63
/// ```
///
/// A vector of four lanes goes down the left half and then on down the right, as if the bands were 16 rows high.
/// Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Patch(pub [[u64; BANDS]; BAND_HEIGHT]);

/// For each margin, the cells that lie inside it.
static INSIDE_MARGIN: [Patch; WIDEST_MARGIN + 1] = {
    let mut patches = [Patch([[0; BANDS]; BAND_HEIGHT]); WIDEST_MARGIN + 1];
    let mut margin = 0;
    while margin <= WIDEST_MARGIN {
        let mut y = margin;
        while y < BANDS * BAND_HEIGHT - margin {
            *patches[margin].row_mut(y) = (u64::MAX << margin) & (u64::MAX >> margin);
            y += 1;
        }
        margin += 1;
    }
    patches
};

impl Patch {
    pub fn row(&self, y: usize) -> u64 {
        self.0[y % BAND_HEIGHT][lane_of(y / BAND_HEIGHT)]
    }

    pub const fn row_mut(&mut self, y: usize) -> &mut u64 {
        &mut self.0[y % BAND_HEIGHT][lane_of(y / BAND_HEIGHT)]
    }

    /// Afterwards only the cells inside a margin of `generations`, at most 16, are true.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, gates: &impl Gates, generations: usize) {
        let mut earlier = *self;
        for done in 1..=generations {
            self.step(simd, gates);
            let left = generations - done;
            let is_worth_comparing = left > COMMON_PERIOD && left.is_multiple_of(COMMON_PERIOD);
            match done % COMPARISON_INTERVAL {
                0 => earlier = *self,
                COMMON_PERIOD if is_worth_comparing && self.is_alike(&earlier, done) => return,
                _ => {}
            }
        }
    }

    /// The top and the bottom wrap, which is as good as any other way of being spoilt.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, gates: &impl Gates) {
        let [first, last] = [self.0[0], self.0[BAND_HEIGHT - 1]];
        let mut before_first = [0; BANDS];
        u64x4::from_slice(simd, &last[HALF..]).rotate_elements_right::<1>().store_slice(&mut before_first[..HALF]);
        before_first[HALF..].copy_from_slice(&last[..HALF]);
        let mut after_last = [0; BANDS];
        after_last[..HALF].copy_from_slice(&first[HALF..]);
        u64x4::from_slice(simd, &first[..HALF]).rotate_elements_left::<1>().store_slice(&mut after_last[HALF..]);

        // Vectors wider than the processor's would not fit its registers.
        let width = S::u64s::LEN;
        let halves_in_turn = if width > HALF { 1 } else { 2 };
        for first_lane in (0..BANDS / halves_in_turn).step_by(width) {
            let mut above = with_neighbours(S::u64s::from_slice(simd, &before_first[first_lane..][..width]));
            let mut upper = with_neighbours(S::u64s::from_slice(simd, &self.0[0][first_lane..][..width]));
            for half in 0..halves_in_turn {
                let lane = first_lane + half * HALF;
                let lanes = lane..lane + width;
                for line in (0..BAND_HEIGHT).step_by(2) {
                    let lower = with_neighbours(S::u64s::from_slice(simd, &self.0[line + 1][lanes.clone()]));
                    let next_line = self.0.get(line + 2).unwrap_or(&after_last);
                    let below = with_neighbours(S::u64s::from_slice(simd, &next_line[lanes.clone()]));
                    let [next_upper, next_lower] = gates.next_two(simd, [above, upper, lower, below]);
                    next_upper.store_slice(&mut self.0[line][lanes.clone()]);
                    next_lower.store_slice(&mut self.0[line + 1][lanes.clone()]);
                    (above, upper) = (lower, below);
                }
            }
        }
    }

    /// Whether the two have the same cells inside a margin of at most 16.
    #[inline(always)]
    pub fn is_alike(&self, other: &Self, margin: usize) -> bool {
        let [own, other, inside] = [self, other, &INSIDE_MARGIN[margin]].map(|patch| patch.0.as_flattened());
        let mut changes = 0;
        for row in 0..BANDS * BAND_HEIGHT {
            changes |= (own[row] ^ other[row]) & inside[row];
        }
        changes == 0
    }
}

#[inline(always)]
fn with_neighbours<S: Simd, V: Words<S>>(row: V) -> RowWords<V> {
    row_words(row << 1, row, row >> 1)
}
