//! What the common objects of B3/S23 are called.

use super::shape::Shape;
use crate::engines::budget::{Allowance, Budget};
use crate::engines::grid::GridText;
use crate::engines::life::formats;
use crate::engines::life::formats::error::ReadError;
use crate::engines::life::rule::Rule;

/// An apgcode and a name on each line.
const NAMES: &str = include_str!("names.txt");

/// Ample for any named object. They are few and small, and are named even when a run has used all of its request's work.
const ALLOWANCE: Allowance = Allowance { work: 10_000_000, engine_bytes: 1 << 20, response_bytes: 0 };

/// An object keeps its name in any rule where it goes through the same phases.
pub fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    let name = NAMES.lines().find_map(|line| line.strip_prefix(apgcode)?.strip_prefix(' '))?;
    let is_the_same = rule.is_life() || behaves_as_in_life(apgcode, rule) == Ok(true);
    is_the_same.then_some(name)
}

/// `apgcode` is that of an object of B3/S23.
fn behaves_as_in_life(apgcode: &str, rule: &Rule) -> Result<bool, ReadError> {
    let budget = &mut Budget::new(ALLOWANCE, None);
    let text = GridText { text: apgcode.into(), is_array: false };
    let first: Shape = formats::read(&text, None, budget)?.pattern.cells.into_list(budget)?.points().collect();
    let mut phase = first.clone();
    loop {
        let next = phase.stepped(&Rule::LIFE, budget)?;
        if phase.stepped(rule, budget)? != next {
            return Ok(false);
        }
        if first.shift_to(&next).is_some() {
            return Ok(true);
        }
        phase = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::life::rule::notation;

    fn name(apgcode: &str, rule: &str) -> Option<&'static str> {
        name_of(apgcode, &notation::parse(rule).unwrap())
    }

    #[test]
    fn a_name_holds_only_where_the_phases_are_the_same() {
        assert_eq!(name("xs4_33", "HighLife"), Some("block"));
        assert_eq!(name("xq4_153", "HighLife"), Some("glider"));
        // The middle of a ship has six neighbours.
        assert_eq!(name("xs6_356", "HighLife"), None);
        assert_eq!(name("xp2_7", "B3/S3"), None);
    }

    #[test]
    fn every_named_object_can_be_read_and_recurs() {
        for (apgcode, _) in NAMES.lines().filter_map(|line| line.split_once(' ')) {
            assert_eq!(behaves_as_in_life(apgcode, &Rule::LIFE), Ok(true), "{apgcode}");
        }
    }
}
