//! Seeded random games. What a seed gives is a promise: it must never change.

use super::ShellGame;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::seed::Seed;

/// A position is drawn from one 32-bit word.
pub const MAX_RANDOM_CUPS: u64 = u32::MAX as u64;

const SWAP_COST: u64 = 20;

/// `cups` is from 2 to [`MAX_RANDOM_CUPS`], and the caller has reserved the memory of the swaps.
///
/// The start is drawn first and then each swap, so a longer game begins as a shorter one does.
pub fn random_game(cups: usize, swaps: usize, seed: &Seed, budget: &mut Budget) -> Result<ShellGame, BudgetError> {
    budget.spend(SWAP_COST.saturating_mul(swaps as u64))?;
    let mut rng = seed.rng("shells");
    let start = rng.below(cups) as u64;
    let draw_swap = |_| {
        let first = rng.below(cups);
        let among_the_others = rng.below(cups - 1);
        let second = among_the_others + usize::from(among_the_others >= first);
        [first as u64, second as u64]
    };
    Ok(ShellGame { start, swaps: (0..swaps).map(draw_swap).collect(), constraints: Vec::new() })
}
