//! A rule as a circuit, which steps every bit of a vector at once.

mod adders;
mod lookup;
mod rows;
mod ternary;

use fearless_simd::{Level, Simd, dispatch};

use self::adders::{Conway, FewerCorners, Polynomial};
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
            Some(Neighbourhood::Moore) => Self::Totalistic(Polynomial::new(&rule, Neighbourhood::Moore)),
            Some(neighbourhood) => Self::FewerCorners(FewerCorners::new(&rule, neighbourhood)),
            None => Self::Lookup(Lookup::new(&rule)),
        }
    }

    #[inline]
    pub fn run<T: Sweep>(&self, vectors: Level, sweep: T) -> T::Output {
        // The terms are copied so that the compiler, sure that they cannot change, makes their vectors only once.
        match self {
            Self::Conway => dispatch!(vectors, simd => sweep.run(simd, &Conway)),
            Self::Totalistic(gates) => dispatch!(vectors, simd => sweep.run(simd, &{ *gates })),
            Self::FewerCorners(gates) => dispatch!(vectors, simd => sweep.run(simd, &{ *gates })),
            Self::Lookup(gates) => dispatch!(vectors, simd => sweep.run(simd, gates)),
        }
    }

    /// The work of stepping eight words once.
    pub fn cost(&self) -> u64 {
        const CONWAY_COST: u64 = 5;
        const POLYNOMIAL_COST: u64 = 14;
        const LOOKUP_COST: u64 = 40;
        match self {
            Self::Conway => CONWAY_COST,
            Self::Totalistic(_) | Self::FewerCorners(_) => POLYNOMIAL_COST,
            Self::Lookup(_) => LOOKUP_COST,
        }
    }
}
