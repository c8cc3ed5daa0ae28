//! Seeds, and the random numbers that follow from them.
//!
//! Seeded results must stay the same in every release, and `rand` may change its ranges and
//! shuffles. So only raw ChaCha words are taken from it, and the rest is defined here.

use std::fmt;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};
use thiserror::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seed(String);

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum SeedError {
    #[error("must be 1 to {} characters long", Seed::LONGEST)]
    Length,
    #[error("must not contain control characters")]
    ControlCharacter,
}

impl Seed {
    /// In characters.
    pub const LONGEST: usize = 128;

    pub fn parse(text: &str) -> Result<Self, SeedError> {
        if !(1..=Self::LONGEST).contains(&text.chars().count()) {
            return Err(SeedError::Length);
        }
        if text.chars().any(char::is_control) {
            return Err(SeedError::ControlCharacter);
        }
        Ok(Self(text.to_owned()))
    }

    pub fn from_entropy(entropy: u64) -> Self {
        Self(format!("{entropy:016x}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `purpose` keeps the games' streams apart when they are given the same seed.
    pub fn rng(&self, purpose: &str) -> SeededRng {
        let key = Sha256::new().chain_update(purpose).chain_update([0]).chain_update(&self.0);
        SeededRng(ChaCha8Rng::from_seed(key.finalize().into()))
    }
}

pub struct SeededRng(ChaCha8Rng);

impl SeededRng {
    #[inline]
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Exactly uniform in `0..bound`, by Lemire's method. `bound` is from 1 to `u32::MAX`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let product = u64::from(self.word()) * u64::from(bound);
            let fraction = product as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }
}
