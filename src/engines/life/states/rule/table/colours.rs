//! The `@COLORS` of a rule file.

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::cost;

const GRADIENT_STATE_COST: u64 = 10;

/// A line is a state and its colour, or two colours between which the states from 1 on are spread. Words may follow.
/// As in Golly, any other line is passed over, since it cannot change what the rule does.
pub fn read<'a>(
    lines: impl Iterator<Item = &'a str>,
    states: usize,
    budget: &mut Budget,
) -> Result<Vec<Option<[u8; 3]>>, BudgetError> {
    let mut colours = vec![None; states];
    for line in lines {
        budget.spend(2 * cost::LINE_OF_NUMBERS)?;
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<u8> = words.map_while(|word| word.parse().ok()).take(6).collect();
        match numbers.as_chunks() {
            (&[first, last], _) => {
                budget.spend(GRADIENT_STATE_COST * states as u64)?;
                for (step, colour) in colours[1..].iter_mut().enumerate() {
                    *colour = Some(between(first, last, step as f64 / (states - 2).max(1) as f64));
                }
            }
            (&[[state, red, green]], &[blue, ..]) if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    Ok(colours)
}

/// The colour that lies `share` of the way from `first` to `last`.
pub fn between(first: [u8; 3], last: [u8; 3], share: f64) -> [u8; 3] {
    let mix = |from: f64, to: f64| (from + share * (to - from)).round() as u8;
    std::array::from_fn(|channel| mix(first[channel].into(), last[channel].into()))
}
