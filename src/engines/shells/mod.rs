//! The shell game: cups change places, and the ball travels with the cup it started under.
//!
//! A cup is known by the position at which it started. Only the ball and the cups with
//! constraints are followed, so memory does not depend on how large the positions are.

pub mod random;

use foldhash::{HashMap, HashSet};
use serde::Serialize;
use utoipa::ToSchema;

use super::budget::{Budget, BudgetError};

const SWAP_COST: u64 = 5;

/// Up to six look-ups, in a table that may be too large for the processor's cache.
const CONSTRAINED_SWAP_COST: u64 = 150;

/// A constrained cup's entry in that table, with the table's spare room.
const CUP_BYTES: u64 = 64;

pub type Swap = [u64; 2];

#[derive(Clone, Debug)]
pub struct Constraint {
    pub cup: u64,
    pub move_limit: Option<u64>,
    pub space_refusal: HashSet<u64>,
}

/// The constraint that the swap would have broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum BlockReason {
    MoveLimit,
    SpaceRefusal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocked {
    pub swap: usize,
    pub cup: u64,
    pub reason: BlockReason,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub position: u64,
    pub blocked: Vec<Blocked>,
}

/// A cup with a constraint, and how often it has moved.
struct Cup<'a> {
    constraint: &'a Constraint,
    moves: u64,
}

impl Cup<'_> {
    fn objection(&self, to: u64) -> Option<BlockReason> {
        if self.constraint.move_limit.is_some_and(|limit| self.moves >= limit) {
            return Some(BlockReason::MoveLimit);
        }
        self.constraint.space_refusal.contains(&to).then_some(BlockReason::SpaceRefusal)
    }
}

pub struct ShellGame {
    pub start: u64,
    pub swaps: Vec<Swap>,
    /// At most one a cup.
    pub constraints: Vec<Constraint>,
}

impl ShellGame {
    /// Enough cups for every position that the game names, and at least two.
    pub fn cups_needed(&self) -> u64 {
        let mut highest = self.swaps.as_flattened().iter().copied().fold(self.start.max(1), u64::max);
        for constraint in &self.constraints {
            highest = constraint.space_refusal.iter().copied().fold(highest.max(constraint.cup), u64::max);
        }
        highest + 1
    }

    pub fn play(&self, budget: &mut Budget) -> Result<Outcome, BudgetError> {
        let swap_cost = if self.constraints.is_empty() { SWAP_COST } else { CONSTRAINED_SWAP_COST };
        budget.spend((self.swaps.len() + self.constraints.len()) as u64 * swap_cost)?;
        let _memory = budget.reserve(self.constraints.len() as u64 * CUP_BYTES)?;

        let mut standing_at: HashMap<u64, Cup> =
            self.constraints.iter().map(|constraint| (constraint.cup, Cup { constraint, moves: 0 })).collect();
        let mut outcome = Outcome { position: self.start, blocked: Vec::new() };
        for (swap, &[first, second]) in self.swaps.iter().enumerate() {
            let objection = [(first, second), (second, first)].into_iter().find_map(|(from, to)| {
                let cup = standing_at.get(&from)?;
                Some(Blocked { swap, cup: cup.constraint.cup, reason: cup.objection(to)? })
            });
            if let Some(blocked) = objection {
                outcome.blocked.push(blocked);
                continue;
            }
            let lifted = [(standing_at.remove(&first), second), (standing_at.remove(&second), first)];
            for (cup, to) in lifted {
                if let Some(cup) = cup {
                    standing_at.insert(to, Cup { moves: cup.moves + 1, ..cup });
                }
            }
            if outcome.position == first {
                outcome.position = second;
            } else if outcome.position == second {
                outcome.position = first;
            }
        }
        Ok(outcome)
    }

    /// Shows `see` where each cup stands, before the first swap and after each.
    /// `cups` is at least [`Self::cups_needed`], and `outcome` is what [`Self::play`] gave.
    pub fn trace(
        &self,
        cups: usize,
        outcome: &Outcome,
        budget: &mut Budget,
        mut see: impl FnMut(&[usize], &mut Budget) -> Result<(), BudgetError>,
    ) -> Result<(), BudgetError> {
        let _memory = budget.reserve((2 * cups * size_of::<usize>()) as u64)?;
        let mut position_of: Vec<usize> = (0..cups).collect();
        let mut cup_at = position_of.clone();
        let mut blocked = outcome.blocked.iter().peekable();
        see(&position_of, budget)?;
        for (index, swap) in self.swaps.iter().enumerate() {
            if blocked.next_if(|blocked| blocked.swap == index).is_none() {
                let [first, second] = swap.map(|position| position as usize);
                position_of.swap(cup_at[first], cup_at[second]);
                cup_at.swap(first, second);
            }
            see(&position_of, budget)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Moves real cups on a real table.
    fn plainly(start: u64, swaps: &[Swap], constraints: &[Constraint]) -> (Outcome, Vec<u64>) {
        let mut table: Vec<u64> = (0..5).collect();
        let mut moves = [0; 5];
        let mut blocked = Vec::new();
        for (swap, &[a, b]) in swaps.iter().enumerate() {
            let mut objections = Vec::new();
            for (cup, to) in [(table[a as usize], b), (table[b as usize], a)] {
                for constraint in constraints.iter().filter(|constraint| constraint.cup == cup) {
                    if constraint.move_limit == Some(moves[cup as usize]) {
                        objections.push(Blocked { swap, cup, reason: BlockReason::MoveLimit });
                    }
                    if constraint.space_refusal.contains(&to) {
                        objections.push(Blocked { swap, cup, reason: BlockReason::SpaceRefusal });
                    }
                }
            }
            if let Some(&first) = objections.first() {
                blocked.push(first);
            } else {
                table.swap(a as usize, b as usize);
                moves[table[a as usize] as usize] += 1;
                moves[table[b as usize] as usize] += 1;
            }
        }
        let position = table.iter().position(|&cup| cup == start).unwrap() as u64;
        (Outcome { position, blocked }, table)
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn agrees_with_moving_real_cups(
            start in 0..5u64,
            swaps in prop::collection::vec((0..5u64, 1..5u64).prop_map(|(a, by)| [a, (a + by) % 5]), 0..20),
            rules in prop::collection::btree_map(0..5u64, (prop::option::of(0..4u64), prop::collection::vec(0..5u64, 0..3)), 0..4),
        ) {
            let constraints: Vec<_> = rules
                .into_iter()
                .map(|(cup, (move_limit, refused))| Constraint { cup, move_limit, space_refusal: refused.into_iter().collect() })
                .collect();
            let (expected, table) = plainly(start, &swaps, &constraints);
            let game = ShellGame { start, swaps, constraints };
            let mut last = Vec::new();
            game.trace(5, &expected, &mut Budget::ample(), |positions, _| {
                last = positions.to_vec();
                Ok(())
            }).unwrap();
            prop_assert_eq!(game.play(&mut Budget::ample()).unwrap(), expected);
            prop_assert!((0..5).all(|cup| table[last[cup]] == cup as u64));
        }
    }
}
