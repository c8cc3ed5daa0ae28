//! What every circuit is given: rows of cells as vectors, with the sums of each cell and the two beside it.

use fearless_simd::{Simd, SimdInt};

use super::ternary::{self, A, B, C};

/// A vector of 64-cell words.
pub trait Words<S: Simd>: SimdInt<S, Element = u64> {}
impl<S: Simd, V: SimdInt<S, Element = u64>> Words<S> for V {}

/// A number from 0 to 3 for each bit position.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub(super) ones: V,
    pub(super) twos: V,
}

const ODD: i32 = A ^ B ^ C;
const MAJORITY: i32 = (A & B) | (A & C) | (B & C);

#[inline(always)]
pub fn add<S: Simd, V: Words<S>>(a: V, b: V, c: V) -> Sum<V> {
    let pair = add_two(a, b);
    Sum {
        ones: ternary::apply::<ODD, S, V>(a, b, c).unwrap_or(pair.ones ^ c),
        twos: ternary::apply::<MAJORITY, S, V>(a, b, c).unwrap_or(pair.twos | (pair.ones & c)),
    }
}

/// The sum of two cells.
#[inline(always)]
pub fn add_two<S: Simd, V: Words<S>>(a: V, b: V) -> Sum<V> {
    Sum { ones: a ^ b, twos: a & b }
}

/// Cells of a row, with their neighbours in that row at the same bits. All is inlined, so what a
/// circuit does not read is never worked out.
#[derive(Clone, Copy)]
pub struct RowWords<V> {
    pub(super) west: V,
    pub(super) own: V,
    pub(super) east: V,
    /// West and east; and then all three.
    pub(super) beside: Sum<V>,
    pub(super) sum: Sum<V>,
}

#[inline(always)]
pub fn row_words<S: Simd, V: Words<S>>(west: V, own: V, east: V) -> RowWords<V> {
    RowWords { west, own, east, beside: add_two(west, east), sum: add(west, east, own) }
}

pub trait Gates {
    /// The next generation of the middle row.
    fn next<S: Simd, V: Words<S>>(&self, simd: S, rows: [RowWords<V>; 3]) -> V;

    /// The same for the middle two of four rows, for which a circuit may share some work.
    #[inline(always)]
    fn next_two<S: Simd, V: Words<S>>(&self, simd: S, [above, upper, lower, below]: [RowWords<V>; 4]) -> [V; 2] {
        [self.next(simd, [above, upper, lower]), self.next(simd, [upper, lower, below])]
    }
}
