//! The shell game: cups change places, and the ball travels with the cup it started under.
//!
//! A cup is known by the position at which it started. Only the ball and the cups with
//! constraints are followed, so memory does not depend on how large the positions are.

use foldhash::{HashMap, HashSet};

pub type Swap = [u64; 2];

#[derive(Clone, Debug)]
pub struct Constraint {
    pub cup: u64,
    pub move_limit: Option<u64>,
    pub space_refusal: HashSet<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    MoveLimit,
    SpaceRefusal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocked {
    pub swap: usize,
    pub cup: u64,
    pub reason: Reason,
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
    fn objection(&self, to: u64) -> Option<Reason> {
        if self.constraint.move_limit.is_some_and(|limit| self.moves >= limit) {
            return Some(Reason::MoveLimit);
        }
        self.constraint.space_refusal.contains(&to).then_some(Reason::SpaceRefusal)
    }
}

pub fn play(start: u64, swaps: &[Swap], constraints: &[Constraint]) -> Outcome {
    let mut standing_at: HashMap<u64, Cup> =
        constraints.iter().map(|constraint| (constraint.cup, Cup { constraint, moves: 0 })).collect();
    let mut outcome = Outcome { position: start, blocked: Vec::new() };
    for (swap, &[first, second]) in swaps.iter().enumerate() {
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
    outcome
}

/// Shows `see` where each cup stands, before the first swap and after each.
/// Every position in `swaps` is below `cups`.
pub fn trace<E>(
    cups: usize,
    swaps: &[Swap],
    blocked: &[Blocked],
    mut see: impl FnMut(&[usize]) -> Result<(), E>,
) -> Result<(), E> {
    let mut position_of: Vec<usize> = (0..cups).collect();
    let mut cup_at = position_of.clone();
    let mut blocked = blocked.iter().peekable();
    see(&position_of)?;
    for (index, swap) in swaps.iter().enumerate() {
        if blocked.next_if(|blocked| blocked.swap == index).is_none() {
            let [first, second] = swap.map(|position| position as usize);
            position_of.swap(cup_at[first], cup_at[second]);
            cup_at.swap(first, second);
        }
        see(&position_of)?;
    }
    Ok(())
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
                        objections.push(Blocked { swap, cup, reason: Reason::MoveLimit });
                    }
                    if constraint.space_refusal.contains(&to) {
                        objections.push(Blocked { swap, cup, reason: Reason::SpaceRefusal });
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
            let mut last = Vec::new();
            trace(5, &swaps, &expected.blocked, |positions| {
                last = positions.to_vec();
                Ok::<(), ()>(())
            }).unwrap();
            prop_assert_eq!(play(start, &swaps, &constraints), expected);
            prop_assert!((0..5).all(|cup| table[last[cup]] == cup as u64));
        }
    }
}
