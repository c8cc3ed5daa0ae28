//! A rule of any family, and the choice among them.

use std::fmt;
use std::sync::Arc;

use super::rule::{Rule, RuleError, names, notation};
use super::states::rule::table::RuleTable;
use super::states::rule::{StateRule, generations, larger};
use crate::engines::text::Excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyRule {
    TwoState(Rule),
    States(StateRule),
}

impl AnyRule {
    /// `text` has no suffix. If a table was sent, it must be that table's name, or empty.
    pub fn parse(text: &str, table: Option<&Arc<RuleTable>>) -> Result<Self, RuleError> {
        if let Some(table) = table {
            if !text.trim().is_empty() && !table.has_name(text.trim()) {
                return Err(RuleError::NotTheTable { rule: Excerpt::of(text.trim()), table: Excerpt::of(&table.name) });
            }
            return Ok(table.clone().into());
        }
        let unspaced: String = text.split_whitespace().collect();
        let spelt_out = names::notation_of(&unspaced).unwrap_or(&unspaced);
        if spelt_out == names::WIREWORLD {
            return Ok(RuleTable::wireworld().into());
        }
        if let Some(rule) = larger::parse(spelt_out)? {
            return Ok(Self::States(StateRule::LargerThanLife(Arc::new(rule))));
        }
        match generations::parse(spelt_out)? {
            Some(rule) if rule.states == 2 => Ok(Self::TwoState(rule.live)),
            Some(rule) => Ok(Self::States(StateRule::Generations(rule))),
            None => notation::parse(text).map(Self::TwoState),
        }
    }

    pub fn two_state(&self) -> Option<Rule> {
        match self {
            Self::TwoState(rule) => Some(*rule),
            Self::States(_) => None,
        }
    }

    pub fn table(&self) -> Option<&Arc<RuleTable>> {
        match self {
            Self::States(StateRule::Table(table)) => Some(table),
            _ => None,
        }
    }

    /// From 2 to 256.
    pub fn states(&self) -> usize {
        match self {
            Self::TwoState(_) => 2,
            Self::States(rule) => rule.states(),
        }
    }

    pub fn fills_empty_space(&self) -> bool {
        match self {
            Self::TwoState(rule) => rule.has_b0(),
            Self::States(rule) => rule.fills_empty_space(),
        }
    }

    /// Whether it is B3/S23, which a file need not state.
    pub fn is_life(&self) -> bool {
        self.two_state().is_some_and(|rule| rule.is_life())
    }
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        Self::TwoState(rule)
    }
}

impl From<Arc<RuleTable>> for AnyRule {
    fn from(table: Arc<RuleTable>) -> Self {
        Self::States(StateRule::Table(table))
    }
}

impl fmt::Display for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TwoState(rule) => rule.fmt(f),
            Self::States(StateRule::Generations(rule)) => rule.fmt(f),
            Self::States(StateRule::LargerThanLife(rule)) => rule.fmt(f),
            Self::States(StateRule::Table(table)) => f.write_str(&table.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_comes_back_as_golly_spells_it() {
        for (spellings, expected, states) in [
            (
                &["345/2/4", "B2/S345/4", "B2/S345/C4", "S345/B2/G4", "g4b2s345", "b2s345g4", "Star Wars"][..],
                "345/2/4",
                4,
            ),
            (&["/2/3", "B2/S/C3", "_2_3", "g3b2s", "Brian's Brain", "BriansBrain"], "/2/3", 3),
            (&["12/2-a/3", "B2-a/S12/C3", "g3b2-as12"], "12/2-a/3", 3),
            (&["34/2/5H", "B2/S34/C5H", "B2/S34H/5", "g5b2s34h"], "34/2/5H", 5),
            (&["13/2/256v"], "13/2/256V", 256),
            (&["MAPAAD//w/4", "MAPAAD//w==/4"], "MAPAAD//w/4", 4),
            (&["MAPCjh+8uuBE+ZPgmBlPiCERw/8"], "MAPCjh+8uuBE+ZPgmBlPiCERw/8", 8),
            (&["23/3/2", "B3/S23/C2"], "B3/S23", 2),
            (
                &["R5,C0,M1,S34..58,B34..45,NM", "r5, c2, m1, s34..58, b34..45, nm", "5,34,45,34,58", "Bosco's Rule"],
                "R5,C0,M1,S34..58,B34..45,NM",
                2,
            ),
            (&["R10,C255,M0,S2..3,B3..3,NC"], "R10,C255,M0,S2..3,B3..3,NC", 255),
            (&["R5,C2,S33-57,B34-45", "R5,C0,S33-40,41-57,B34..45,NM"], "R5,C2,S33-57,B34-45", 2),
            (&["R3,C4,S24,0,7-12,B,NN"], "R3,C4,S0,7-12,24,B,NN", 4),
            (&["WireWorld", "wire world"], "WireWorld", 4),
        ] {
            for spelling in spellings {
                let rule = AnyRule::parse(spelling, None).unwrap();
                assert_eq!((rule.to_string().as_str(), rule.states()), (expected, states), "{spelling}");
                assert_eq!(AnyRule::parse(expected, None), Ok(rule));
            }
        }
    }

    #[test]
    fn a_mistake_is_told_from_a_rule_that_is_not_run() {
        for (text, is_unsupported, words) in [
            ("345/2/1", false, "from 2 to 256 states"),
            ("345/2/257", false, "from 2 to 256 states"),
            ("345/1k/4", false, "\"345/1k/4\" has 1k"),
            ("7/2/4H", false, "over 6"),
            ("345/2/", false, "is not a rule"),
            ("R0,C0,M1,S1..2,B1..2,NM", false, "from 1 to 500"),
            ("R501,C2,S1,B1", false, "from 1 to 500"),
            ("R1,C0,M0,S1..9,B1..2,NM", false, "over 8"),
            ("R2,C0,M1,S5..3,B3..4,NM", false, "lower count first"),
            ("R2,C0,M2,S3..5,B3..4,NM", false, "R5,C0,M1"),
            ("R2,C300,S3,B3", false, "from 2 to 256 states"),
            ("WireWorls", false, "\"WireWorld\""),
            ("Star War", false, "\"Star Wars\""),
            ("345/02/4", true, "B0"),
            ("2m34/2o/4H", true, "hexagonal"),
            ("R2,C2,S3,B3,N+", true, "cross"),
            ("R2,C2,S3,B3,N@891891", true, "custom"),
            ("Langtons-Loops", true, "rule_table"),
            ("banana", true, "rule_table"),
        ] {
            let error = AnyRule::parse(text, None).unwrap_err();
            assert_eq!(error.is_unsupported(), is_unsupported, "{error}");
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}
