//! What the common objects of B3/S23 are called.

use crate::engines::life::rule::Rule;

/// An apgcode and a name on each line.
const NAMES: &str = include_str!("names.txt");

pub fn name_of(apgcode: &str, rule: &Rule) -> Option<&'static str> {
    if !rule.is_life() {
        return None;
    }
    NAMES.lines().find_map(|line| line.strip_prefix(apgcode)?.strip_prefix(' '))
}
