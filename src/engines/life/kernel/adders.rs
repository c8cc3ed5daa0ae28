//! Totalistic rules as circuits of bitwise adders.
//!
//! Each row's cells are first summed in threes, side by side. The sums above and below a cell, and
//! the two cells beside it, give the count of its neighbours. So a row's sums serve two rows.

use fearless_simd::Simd;

use super::rows::{Gates, RowWords, Sum, Words, add, add_two};
use super::ternary::{self, A, B, C};
use crate::engines::life::rule::Rule;
use crate::engines::life::rule::neighbours::Neighbourhood;

/// The bits of the count, lowest first.
#[inline(always)]
fn count<S: Simd, V: Words<S>>([above, level, below]: [Sum<V>; 3]) -> [V; 4] {
    let low = add(above.ones, level.ones, below.ones);
    let high = add(above.twos, level.twos, below.twos);
    let carry = low.twos & high.ones;
    [low.ones, low.twos ^ high.ones, carry ^ high.twos, carry & high.twos]
}

/// B3/S23: the neighbours' count has just one two in it, and either a one or a live cell beside that.
pub struct Conway;

impl Gates for Conway {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, _: S, [above, level, below]: [RowWords<V>; 3]) -> V {
        let beside = level.beside;
        let low = add(above.sum.ones, below.sum.ones, beside.ones);
        let has_odd_twos = above.sum.twos ^ below.sum.twos ^ beside.twos ^ low.twos;
        let has_twos_in_one_pair = (above.sum.twos | below.sum.twos) ^ (beside.twos | low.twos);
        has_odd_twos & has_twos_in_one_pair & (low.ones | level.own)
    }

    #[inline(always)]
    fn next_two<S: Simd, V: Words<S>>(&self, _: S, [above, upper, lower, below]: [RowWords<V>; 4]) -> [V; 2] {
        let low = add_two(upper.sum.ones, lower.sum.ones);
        let high = add(upper.sum.twos, lower.sum.twos, low.twos);
        let six_cells = [low.ones, high.ones, high.twos];
        [conway_of_sums(six_cells, above.sum, upper.own), conway_of_sums(six_cells, below.sum, lower.own)]
    }
}

/// A cell lives if its nine cells add up to 3, or to 4 with itself among them.
///
/// The nine are two sums. The first is of six cells, the cell itself among them, as its bits from the lowest up. The second
/// is of the other row. Their total is 3 or 4 if half of it, rounded up, is 2.
#[inline(always)]
fn conway_of_sums<S: Simd, V: Words<S>>(six_cells: [V; 3], other_row: Sum<V>, own: V) -> V {
    if let Some(next) = conway_in_ternary_logic(six_cells, other_row, own) {
        return next;
    }
    let [ones, twos, fours] = six_cells;
    let rounded_ones = ones | other_row.ones;
    let half_is_odd = twos ^ other_row.twos ^ rounded_ones;
    let even_half_is_two = fours ^ (other_row.twos | rounded_ones);
    let total_is_odd = ones ^ other_row.ones;
    !half_is_odd & even_half_is_two & (total_is_odd | own)
}

/// The same in four instructions. The cell lives in just these cases:
///
/// ```text
/// the two ones add up to          and the rest adds up to
/// 1, or 2 with the cell alive     2: there is one two, and no four
/// 0, with the cell alive          4: there are two twos or none, and the first sum is not 6
/// ```
///
/// In the second case the rest cannot be 0, since the cell is counted in it.
#[inline(always)]
fn conway_in_ternary_logic<S: Simd, V: Words<S>>([ones, twos, fours]: [V; 3], other_row: Sum<V>, own: V) -> Option<V> {
    const A_XOR_B_OR_B_AND_C: i32 = (A ^ B) | (B & C);
    const NOT_A_BUT_B_OR_C: i32 = !A & (B | C);
    const EITHER_CASE: i32 = (A & !B & !C) | (!A & B);
    let has_one_two_or_a_six = ternary::apply::<A_XOR_B_OR_B_AND_C, S, V>(other_row.twos, twos, fours)?;
    let is_first_case = ternary::apply::<A_XOR_B_OR_B_AND_C, S, V>(other_row.ones, ones, own)?;
    // In the first case this says that the twos are wrong, and otherwise that the cell lives.
    let verdict = ternary::apply::<NOT_A_BUT_B_OR_C, S, V>(has_one_two_or_a_six, is_first_case, own)?;
    ternary::apply::<EITHER_CASE, S, V>(is_first_case, verdict, fours)
}

/// Any totalistic rule, as an exclusive-or of products of the cell and its count's bits.
///
/// Term `n` is all ones when the product of the variables in `n` is present. From the lowest bit
/// up they are: alive, one, two, four, eight. Eight comes with no other bit, so 18 are enough.
#[derive(Clone, Copy)]
pub struct Polynomial([u64; 18]);

/// A totalistic rule's next states. Bit `2n` is for a dead cell with `n` live neighbours, and the next for a live one.
pub type TruthTable = u32;

/// `rule` is totalistic in `neighbourhood`.
pub fn truth_table(rule: &Rule, neighbourhood: Neighbourhood) -> TruthTable {
    let lives =
        |index: &u32| neighbourhood.example_of(index / 2).is_some_and(|around| rule.next(index % 2 == 1, around));
    (0..TruthTable::BITS).filter(lives).map(|index| 1 << index).sum()
}

impl Polynomial {
    /// `rule` is totalistic in `neighbourhood`.
    pub fn new(rule: &Rule, neighbourhood: Neighbourhood) -> Self {
        Self::of_table(truth_table(rule, neighbourhood))
    }

    const fn of_table(table: TruthTable) -> Self {
        // The Möbius transform turns the truth table into the terms, one variable at a time.
        let mut present = table;
        present ^= (present & 0x5555_5555) << 1;
        present ^= (present & 0x3333_3333) << 2;
        present ^= (present & 0x0f0f_0f0f) << 4;
        present ^= (present & 0x00ff_00ff) << 8;
        present ^= present << 16;
        let mut terms = [0; 18];
        let mut index = 0;
        while index < terms.len() {
            terms[index] = if present >> index & 1 == 1 { u64::MAX } else { 0 };
            index += 1;
        }
        Self(terms)
    }

    /// The two terms from `first` on, which differ only in `alive`.
    #[inline(always)]
    fn pair<S: Simd, V: Words<S>>(&self, first: usize, alive: V) -> V {
        (alive & self.0[first + 1]) ^ self.0[first]
    }

    /// The four terms from `first` on, which differ only in `alive` and `one`.
    #[inline(always)]
    fn group<S: Simd, V: Words<S>>(&self, first: usize, alive: V, one: V) -> V {
        self.pair(first, alive) ^ (one & self.pair(first + 2, alive))
    }

    #[inline(always)]
    fn of_count<S: Simd, V: Words<S>>(&self, [one, two, four, eight]: [V; 4], alive: V) -> V {
        let below_four = self.group(0, alive, one) ^ (two & self.group(4, alive, one));
        let from_four = self.group(8, alive, one) ^ (two & self.group(12, alive, one));
        below_four ^ (four & from_four) ^ (eight & self.pair(16, alive))
    }
}

impl Gates for Polynomial {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, _: S, [above, level, below]: [RowWords<V>; 3]) -> V {
        self.of_count(count([above.sum, level.beside, below.sum]), level.own)
    }
}

/// A polynomial whose terms are constants, so that the compiler drops those that are absent. That halves the time, but
/// each such rule is one more copy of every sweep, so only the best-known have one.
pub struct FixedPolynomial<const TABLE: TruthTable>;

// The pairs of bits are for 8 neighbours down to 0, with survival on the left and birth on the right.
pub const HIGH_LIFE: TruthTable = 0b00_00_01_00_00_11_10_00_00;
pub const DAY_AND_NIGHT: TruthTable = 0b11_11_11_00_10_11_00_00_00;

impl<const TABLE: TruthTable> Gates for FixedPolynomial<TABLE> {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, simd: S, rows: [RowWords<V>; 3]) -> V {
        const { Polynomial::of_table(TABLE) }.next(simd, rows)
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
        let [one, two, four, _] = count([above, level.beside, below]);
        self.polynomial.of_count([one, two, four, V::splat(simd, 0)], level.own)
    }
}
