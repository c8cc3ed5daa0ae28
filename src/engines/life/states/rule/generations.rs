//! Generations: a two-state rule in which a cell that dies goes through the later states first.

use std::fmt;

use super::table::tree::RuleTree;
use crate::engines::life::rule::{MOST_STATES, Rule, RuleError, map, notation};
use crate::engines::text::Excerpt;

const SEPARATORS: [char; 2] = ['/', '_'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generations {
    /// What happens to the states 0 and 1, with only the cells in state 1 as neighbours. It has no B0.
    pub live: Rule,
    pub states: usize,
}

impl Generations {
    pub fn tree(self) -> RuleTree {
        RuleTree::by_live_neighbours(self.states, |state, neighbours| match state {
            0 | 1 if self.live.next(state == 1, neighbours) => 1,
            0 => 0,
            _ => ((usize::from(state) + 1) % self.states) as u8,
        })
    }
}

/// `text` has no spaces. It is `None` if the text gives no number of states.
pub fn parse(text: &str) -> Result<Option<Generations>, RuleError> {
    let Some((two_states, digits)) = split_off_states(text) else { return Ok(None) };
    let whole = || Excerpt::of(text);
    let live = match notation::parse(&two_states) {
        Ok(rule) if !rule.has_extra_states => rule,
        Err(RuleError::CountTooHigh(_, neighbourhood)) => return Err(RuleError::CountTooHigh(whole(), neighbourhood)),
        Err(RuleError::NoSuchLetter { count, letter, .. }) => {
            return Err(RuleError::NoSuchLetter { rule: whole(), count, letter });
        }
        Err(RuleError::OtherFamily(_, family)) => return Err(RuleError::OtherFamily(whole(), family)),
        _ => return Ok(None),
    };
    match digits.parse() {
        Ok(3..=MOST_STATES) if live.has_b0() => Err(RuleError::GenerationsWithB0(whole())),
        Ok(2) => Ok(Some(Generations { live, states: 2 })),
        Ok(states @ 3..=MOST_STATES) => Ok(Some(Generations { live: map::in_other_hexagonal_order(live), states })),
        _ => Err(RuleError::StatesOutOfRange(whole())),
    }
}

/// The rule as it would be written with two states, and the digits of its number of states.
fn split_off_states(text: &str) -> Option<(String, &str)> {
    if map::has_prefix(text) {
        let (rule, digits) = text.rsplit_once('/').filter(|_| map::parse(text).is_none())?;
        return (map::parse(rule).is_some() && split_digits(digits)?.1.is_empty()).then(|| (rule.into(), digits));
    }
    // `345/2/4` and `B2/S345/C4` have the number in a third part. `g4b2s345` has it after a letter that counts lack.
    let (before, number) = if text.matches(SEPARATORS).count() == 2 {
        let (before, last) = text.rsplit_once(SEPARATORS)?;
        (before, last.strip_prefix(['C', 'c', 'G', 'g']).unwrap_or(last))
    } else {
        text.split_once(['G', 'g'])?
    };
    let (digits, after) = split_digits(number)?;
    let rule = format!("{before}{after}");
    let starts_like_counts = rule.starts_with(|first: char| first.is_ascii_digit() || "BbSs/_".contains(first));
    let has_more_counts = !before.is_empty() && after.contains(|character: char| character.is_ascii_digit());
    (starts_like_counts && !has_more_counts).then_some((rule, digits))
}

/// The digits at the start, if there are any, and the rest.
fn split_digits(text: &str) -> Option<(&str, &str)> {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    (length > 0).then(|| text.split_at(length))
}

/// Survival, birth and states, with no letters before them, since Golly reads no `C`.
impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let two_states = map::in_other_hexagonal_order(self.live).to_string();
        let states = self.states;
        let Some((birth, rest)) = two_states.strip_prefix('B').and_then(|counts| counts.split_once("/S")) else {
            return write!(f, "{two_states}/{states}");
        };
        let (survival, neighbourhood) = rest.split_at(rest.trim_end_matches(['H', 'V']).len());
        write!(f, "{survival}/{birth}/{states}{neighbourhood}")
    }
}
