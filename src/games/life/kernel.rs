//! A rule as a circuit of bitwise adders, which steps every bit of a vector at once.
//!
//! Each row's cells are first summed in threes, side by side. Three such sums give a cell's
//! total, from 0 to 9, which includes the cell itself. So a row's sums serve three rows.

use fearless_simd::{Simd, SimdInt};

use super::rule::Rule;

/// A vector of 64-cell words.
pub trait Words<S: Simd>: SimdInt<S, Element = u64> {}
impl<S: Simd, V: SimdInt<S, Element = u64>> Words<S> for V {}

/// A number from 0 to 3 for each bit position.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    ones: V,
    twos: V,
}

#[inline(always)]
pub fn add<S: Simd, V: Words<S>>(a: V, b: V, c: V) -> Sum<V> {
    let half = a ^ b;
    Sum { ones: half ^ c, twos: a ^ (half & (a ^ c)) }
}

/// The bits of the total, lowest first.
#[inline(always)]
fn total<S: Simd, V: Words<S>>([above, level, below]: [Sum<V>; 3]) -> [V; 4] {
    let low = add(above.ones, level.ones, below.ones);
    let high = add(above.twos, level.twos, below.twos);
    let carry = low.twos & high.ones;
    [low.ones, low.twos ^ high.ones, carry ^ high.twos, carry & high.twos]
}

pub trait Gates {
    fn next<S: Simd, V: Words<S>>(&self, rows: [Sum<V>; 3], alive: V) -> V;
}

/// B3/S23: a total of 3, or of 4 with the cell alive.
#[derive(Clone, Copy)]
pub struct Conway;

impl Gates for Conway {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, rows: [Sum<V>; 3], alive: V) -> V {
        let [one, two, four, _] = total(rows);
        (one ^ four) & (two ^ four) & (one | alive)
    }
}

/// Any rule, as an exclusive-or of products of the cell and its total's bits.
///
/// Term `n` is all ones when the product of the variables in `n` is present. From the lowest bit
/// up they are: alive, one, two, four, eight. Eight never comes with two or four, so 20 are enough.
#[derive(Clone, Copy)]
pub struct Polynomial([u64; 20]);

impl Polynomial {
    fn new(rule: Rule) -> Self {
        let mut terms: [u64; 32] = std::array::from_fn(|index| {
            let total = index as u32 / 2;
            let alive = index as u32 % 2;
            let lives = total >= alive && rule.next(alive == 1, total - alive);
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
}

impl Gates for Polynomial {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, rows: [Sum<V>; 3], alive: V) -> V {
        let [one, two, four, eight] = total(rows);
        let below_four = self.group(0, alive, one) ^ (two & self.group(4, alive, one));
        let from_four = self.group(8, alive, one) ^ (two & self.group(12, alive, one));
        below_four ^ (four & from_four) ^ (eight & self.group(16, alive, one))
    }
}

#[derive(Clone, Copy)]
pub enum Circuit {
    Conway,
    Other(Polynomial),
}

impl Circuit {
    pub fn new(rule: Rule) -> Self {
        if rule == Rule::LIFE { Self::Conway } else { Self::Other(Polynomial::new(rule)) }
    }

    /// The work of stepping eight words once.
    pub fn cost(&self) -> u64 {
        const CONWAY_COST: u64 = 5;
        const POLYNOMIAL_COST: u64 = 12;
        match self {
            Self::Conway => CONWAY_COST,
            Self::Other(_) => POLYNOMIAL_COST,
        }
    }
}
