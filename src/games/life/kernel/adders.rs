//! Totalistic rules as circuits of bitwise adders.
//!
//! Each row's cells are first summed in threes, side by side. Three such sums give a cell's
//! total, from 0 to 9, which includes the cell itself. So a row's sums serve three rows.

use fearless_simd::Simd;

use super::{Gates, RowWords, Words};
use crate::games::life::rule::Rule;
use crate::games::life::rule::neighbours::Neighbourhood;

/// A number from 0 to 3 for each bit position.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    ones: V,
    twos: V,
}

#[inline(always)]
pub fn add<S: Simd, V: Words<S>>(a: V, b: V, c: V) -> Sum<V> {
    let half = add_two(a, b);
    Sum { ones: half.ones ^ c, twos: half.twos | (half.ones & c) }
}

/// The bits of the total, lowest first.
#[inline(always)]
fn total<S: Simd, V: Words<S>>([above, level, below]: [Sum<V>; 3]) -> [V; 4] {
    let low = add(above.ones, level.ones, below.ones);
    let high = add(above.twos, level.twos, below.twos);
    let carry = low.twos & high.ones;
    [low.ones, low.twos ^ high.ones, carry ^ high.twos, carry & high.twos]
}

/// The sum of two cells.
#[inline(always)]
fn add_two<S: Simd, V: Words<S>>(a: V, b: V) -> Sum<V> {
    Sum { ones: a ^ b, twos: a & b }
}

/// B3/S23: the neighbours' count has just one two in it, and either a one or a live cell beside that.
pub struct Conway;

impl Gates for Conway {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, _: S, [above, level, below]: [RowWords<V>; 3]) -> V {
        let beside = add_two(level.west, level.east);
        let low = add(above.sum.ones, below.sum.ones, beside.ones);
        let has_odd_twos = above.sum.twos ^ below.sum.twos ^ beside.twos ^ low.twos;
        let has_twos_in_one_pair = (above.sum.twos | below.sum.twos) ^ (beside.twos | low.twos);
        has_odd_twos & has_twos_in_one_pair & (low.ones | level.own)
    }
}

/// Any totalistic rule, as an exclusive-or of products of the cell and its total's bits.
///
/// Term `n` is all ones when the product of the variables in `n` is present. From the lowest bit
/// up they are: alive, one, two, four, eight. Eight never comes with two or four, so 20 are enough.
#[derive(Clone, Copy)]
pub struct Polynomial([u64; 20]);

impl Polynomial {
    /// `rule` is totalistic in `neighbourhood`.
    pub fn new(rule: &Rule, neighbourhood: Neighbourhood) -> Self {
        let mut terms: [u64; 32] = std::array::from_fn(|index| {
            let total = index as u32 / 2;
            let alive = index as u32 % 2;
            let neighbours = total.checked_sub(alive).and_then(|count| neighbourhood.example_of(count));
            let lives = neighbours.is_some_and(|neighbours| rule.next(alive == 1, neighbours));
            if lives { u64::MAX } else { 0 }
        });
        // The Möbius transform turns the truth table into the terms.
        for variable in [1, 2, 4, 8, 16] {
            for index in (0..32).filter(|index| index & variable != 0) {
                terms[index] ^= terms[index ^ variable];
            }
        }
        Self(std::array::from_fn(|index| terms[index]))
    }

    /// The four terms from `first` on, which differ only in `alive` and `one`.
    #[inline(always)]
    fn group<S: Simd, V: Words<S>>(&self, first: usize, alive: V, one: V) -> V {
        let terms = &self.0[first..first + 4];
        ((alive & terms[1]) ^ terms[0]) ^ (one & ((alive & terms[3]) ^ terms[2]))
    }

    #[inline(always)]
    fn of_total<S: Simd, V: Words<S>>(&self, [one, two, four, eight]: [V; 4], alive: V) -> V {
        let below_four = self.group(0, alive, one) ^ (two & self.group(4, alive, one));
        let from_four = self.group(8, alive, one) ^ (two & self.group(12, alive, one));
        below_four ^ (four & from_four) ^ (eight & self.group(16, alive, one))
    }
}

impl Gates for Polynomial {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, _: S, [above, level, below]: [RowWords<V>; 3]) -> V {
        self.of_total(total([above.sum, level.sum, below.sum]), level.own)
    }
}

/// A totalistic rule that leaves out NE and SW, and perhaps the other two corners.
#[derive(Clone, Copy)]
pub struct FewerCorners {
    polynomial: Polynomial,
    /// All ones if NW and SE count.
    corners: u64,
}

impl FewerCorners {
    pub fn new(rule: &Rule, neighbourhood: Neighbourhood) -> Self {
        let corners = if neighbourhood == Neighbourhood::Hexagonal { u64::MAX } else { 0 };
        Self { polynomial: Polynomial::new(rule, neighbourhood), corners }
    }
}

impl Gates for FewerCorners {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, simd: S, [above, level, below]: [RowWords<V>; 3]) -> V {
        let above = add_two(above.west & self.corners, above.own);
        let below = add_two(below.own, below.east & self.corners);
        let [one, two, four, _] = total([above, level.sum, below]);
        self.polynomial.of_total([one, two, four, V::splat(simd, 0)], level.own)
    }
}
