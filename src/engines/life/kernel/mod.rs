//! A rule as a circuit, which steps every bit of a vector at once.

mod adders;
mod lookup;
mod rows;
mod ternary;

use fearless_simd::{Level, Simd, dispatch};

use self::adders::{Conway, DAY_AND_NIGHT, FewerCorners, FixedPolynomial, HIGH_LIFE, Polynomial, truth_table};
use self::lookup::Lookup;
pub use self::rows::{Gates, RowWords, Words, row_words};
use super::rule::Rule;
use super::rule::neighbours::Neighbourhood;

/// An engine's inner loop, which is compiled for each circuit and each set of vector instructions.
pub trait Sweep {
    type Output;

    /// Must be `#[inline(always)]`, or it is compiled without the vector instructions.
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) -> Self::Output;
}

#[derive(Clone, Copy)]
pub enum Circuit {
    Conway,
    HighLife,
    DayAndNight,
    Totalistic(Polynomial),
    FewerCorners(FewerCorners),
    Lookup(Lookup),
}

impl Circuit {
    /// The cheapest that does what the rule does, however that is spelt.
    pub fn new(rule: Rule) -> Self {
        if rule.is_life() {
            return Self::Conway;
        }
        match Neighbourhood::ALL.into_iter().find(|&neighbourhood| rule.is_totalistic(neighbourhood)) {
            Some(Neighbourhood::Moore) => match truth_table(&rule, Neighbourhood::Moore) {
                HIGH_LIFE => Self::HighLife,
                DAY_AND_NIGHT => Self::DayAndNight,
                _ => Self::Totalistic(Polynomial::new(&rule, Neighbourhood::Moore)),
            },
            Some(neighbourhood) => Self::FewerCorners(FewerCorners::new(&rule, neighbourhood)),
            None => Self::Lookup(Lookup::new(&rule)),
        }
    }

    #[inline]
    pub fn run<T: Sweep>(&self, vectors: Level, sweep: T) -> T::Output {
        // The terms are copied so that the compiler, sure that they cannot change, makes their vectors only once.
        match self {
            Self::Conway => dispatch!(vectors, simd => sweep.run(simd, &Conway)),
            Self::HighLife => dispatch!(vectors, simd => sweep.run(simd, &FixedPolynomial::<HIGH_LIFE>)),
            Self::DayAndNight => dispatch!(vectors, simd => sweep.run(simd, &FixedPolynomial::<DAY_AND_NIGHT>)),
            Self::Totalistic(gates) => dispatch!(vectors, simd => sweep.run(simd, &{ *gates })),
            Self::FewerCorners(gates) => dispatch!(vectors, simd => sweep.run(simd, &{ *gates })),
            Self::Lookup(gates) => dispatch!(vectors, simd => sweep.run(simd, gates)),
        }
    }

    /// The work of stepping eight words once.
    pub fn cost(&self) -> u64 {
        const CONWAY_COST: u64 = 5;
        const FIXED_POLYNOMIAL_COST: u64 = 7;
        const POLYNOMIAL_COST: u64 = 14;
        const LOOKUP_COST: u64 = 40;
        match self {
            Self::Conway => CONWAY_COST,
            Self::HighLife | Self::DayAndNight => FIXED_POLYNOMIAL_COST,
            Self::Totalistic(_) | Self::FewerCorners(_) => POLYNOMIAL_COST,
            Self::Lookup(_) => LOOKUP_COST,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::life::rule::notation;

    #[test]
    fn the_best_known_rules_get_circuits_of_their_own() {
        let circuit = |rule| Circuit::new(notation::parse(rule).unwrap());
        assert!(matches!(circuit("B36/S23"), Circuit::HighLife));
        assert!(matches!(circuit("B3678/S34678"), Circuit::DayAndNight));
        assert!(matches!(circuit("B368/S23"), Circuit::Totalistic(_)));
    }
}
