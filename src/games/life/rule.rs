//! Birth/survival rules and Golly's bounded-grid suffixes, as people spell them.

use std::fmt;

use super::cells::{Area, Point};
use crate::games::refusal::{Refusal, quoted};

/// Bit `n` of each set is on when `n` live neighbours give a live cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub birth: u16,
    pub survival: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Torus,
    Box,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub edges: Edges,
    pub width: u64,
    pub height: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleError {
    Invalid(String),
    Unsupported(String),
}

impl RuleError {
    /// `place` says where in `field` the rule stands, when that is a file.
    pub fn at(self, field: &str, place: &str) -> Refusal {
        match self {
            Self::Invalid(why) => Refusal::invalid(field, format!("{place}{why}")),
            Self::Unsupported(why) => Refusal::UnsupportedRule { field: field.into(), detail: format!("{place}{why}") },
        }
    }
}

/// Splits `B3/S23:T8,6` into its rule and its suffix, which may be empty.
pub fn split(text: &str) -> (&str, &str) {
    text.split_once(':').unwrap_or((text, ""))
}

impl Rule {
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let plain = squeezed(text);
        let spelling = match plain.as_str() {
            "life" | "conway" | "conway'slife" | "conwayslife" => "b3/s23",
            other => other,
        };
        Self::from_digits(spelling).ok_or_else(|| match other_family(spelling) {
            Some(family) => RuleError::Unsupported(format!(
                "{} is {family}; Parlor runs two-state birth/survival rules over eight neighbours",
                quoted(text.trim())
            )),
            None => RuleError::Invalid(format!(
                "{} is not a rule; write one like B3/S23, with counts from 0 to 8",
                quoted(text.trim())
            )),
        })
    }

    fn from_digits(text: &str) -> Option<Self> {
        let second_letter = text.rfind(['b', 's']).filter(|&at| at > 0 && text.starts_with(['b', 's']));
        let (first, second) = match (text.split_once('/'), second_letter) {
            (Some(halves), _) => halves,
            (None, Some(at)) => text.split_at(at),
            (None, None) if text.starts_with(['b', 's']) => (text, ""),
            (None, None) => return None,
        };
        // With no letters, survival comes first.
        let birth_first = first.starts_with('b') || second.starts_with('s');
        let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
        Some(Self { birth: counts(birth, 'b')?, survival: counts(survival, 's')? })
    }

    pub fn next(self, alive: bool, neighbours: u32) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_ascii_lowercase()
}

fn counts(text: &str, letter: char) -> Option<u16> {
    let digits = text.strip_prefix(letter).unwrap_or(text);
    digits.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?))
}

/// Tells a real rule of another kind from a typing mistake.
fn other_family(text: &str) -> Option<&'static str> {
    const NAME_PARTS: &str = "banks bbm brain byl chou codd critters devore diamoeba history hpp hutton immigration \
        investigator jvn langton life loop margolus maze night nobili replicator seeds starwars super turmite \
        wireworld worm";
    let only = |signs: &str| text.chars().all(|sign| sign.is_ascii_digit() || signs.contains(sign));
    let digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let numbered = |letter: char| text.starts_with(letter) && digit_at(1);
    let letter_after_digit =
        (1..text.len()).any(|at| digit_at(at - 1) && b"-cekainyqjrtwz".contains(&text.as_bytes()[at]));
    let rule_shaped = text.contains('/') || numbered('b') || numbered('s');
    if text.strip_suffix(['h', 'v', 'l']).is_some_and(|rest| Rule::from_digits(rest).is_some()) {
        Some("a rule for another neighbourhood")
    } else if numbered('r') || (text.matches(',').count() == 4 && only(",")) {
        Some("a Larger than Life rule")
    } else if (text.matches('/').count() == 2 && only("bscg/hv"))
        || (text.contains('g') && only("bsg/") && text.contains('s'))
    {
        Some("a Generations rule")
    } else if text.starts_with("map") || (rule_shaped && letter_after_digit && only("bs/_-cekainyqjrtwzhmop")) {
        Some("a non-totalistic rule")
    } else if numbered('w') && only("w") {
        Some("a one-dimensional rule")
    } else {
        NAME_PARTS.split(' ').any(|part| text.contains(part)).then_some("a rule known by its name")
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, alive) in [("B", false), ("/S", true)] {
            f.write_str(label)?;
            (0..=8).filter(|&count| self.next(alive, count)).try_for_each(|count| write!(f, "{count}"))?;
        }
        Ok(())
    }
}

impl Bounds {
    pub fn area(self) -> Area {
        Area::sized(self.width, self.height)
    }

    /// Where a file's positions count from.
    pub fn middle(self) -> Point {
        [(self.width / 2) as i64, (self.height / 2) as i64]
    }

    /// Reads what follows a rule's colon.
    pub fn parse(suffix: &str) -> Result<Option<Self>, RuleError> {
        let plain = squeezed(suffix);
        let mut signs = plain.chars();
        let Some(letter) = signs.next() else { return Ok(None) };
        let size = signs.as_str();
        let shown = quoted(&format!(":{}", suffix.trim()));
        let unsupported = |what: &str| {
            Err(RuleError::Unsupported(format!("{shown} is {what}; Parlor runs the torus, the box and the plane")))
        };
        let invalid = || RuleError::Invalid(format!("{shown} is not a grid; write one like :T30,20 or :P30,20"));
        if !size.chars().all(|sign| sign.is_ascii_digit() || ",+-*".contains(sign)) {
            return Err(invalid());
        }
        let edges = match letter {
            't' if size.contains(['+', '-']) && !size.starts_with('-') => return unsupported("a shifted torus"),
            't' => Edges::Torus,
            'p' => Edges::Box,
            'k' => return unsupported("a Klein bottle"),
            'c' => return unsupported("a cross-surface"),
            's' => return unsupported("a sphere"),
            _ => return Err(invalid()),
        };
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        match (width.parse(), height.parse()) {
            (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => unsupported("a grid with an endless side"),
            (Ok(width), Ok(height)) => Ok(Some(Self { edges, width, height })),
            _ => Err(invalid()),
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.edges == Edges::Torus { 'T' } else { 'P' };
        write!(f, ":{letter}{},{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_comes_back_in_one_form() {
        for (spellings, expected) in [
            (&["B36/S23", "b36s23", "S23/B36", "s23b36", "23/36", " B63 / S32 ", "B36/23"][..], "B36/S23"),
            (&["Life", "23/3"], "B3/S23"),
            (&["B2/S", "B2", "/2", "b2s"], "B2/S"),
            (&["S012345678", "012345678/"], "B/S012345678"),
        ] {
            for spelling in spellings {
                assert_eq!(Rule::parse(spelling).unwrap().to_string(), expected, "{spelling}");
            }
        }
    }

    #[test]
    fn real_rules_of_other_kinds_are_told_from_mistakes() {
        for text in [
            "345/2/4",
            "B2/S/C3",
            "g4b2s345",
            "B2-a/S12",
            "B2cek3i_S12cei",
            "B2/S34H",
            "B13/S012V",
            "W30",
            "R5,C0,M1,S34..58,B34..45,NM",
            "LifeHistory",
            "WireWorld",
            "B3/S23Super",
            "MAPARYXfhZofugWaH7oaIDogBZofuhogOiA",
        ] {
            assert!(matches!(Rule::parse(text), Err(RuleError::Unsupported(_))), "{text}");
        }
        for text in ["", "23", "B39/S23", "B3/B2", "banana", "B3/S2x", "é/ß"] {
            assert!(matches!(Rule::parse(text), Err(RuleError::Invalid(_))), "{text}");
        }
    }

    #[test]
    fn suffixes_give_the_model_and_size() {
        assert_eq!(Bounds::parse("T8"), Ok(Some(Bounds { edges: Edges::Torus, width: 8, height: 8 })));
        assert_eq!(Bounds::parse("p3,2"), Ok(Some(Bounds { edges: Edges::Box, width: 3, height: 2 })));
        for text in ["T0,68", "T8+1,8", "K8*,8", "C8,8", "S8", "P0"] {
            assert!(matches!(Bounds::parse(text), Err(RuleError::Unsupported(_))), "{text}");
        }
        for text in ["Q8", "T8,8,8", "T-8,8", "torus", "T99999999999999999999"] {
            assert!(matches!(Bounds::parse(text), Err(RuleError::Invalid(_))), "{text}");
        }
    }
}
