//! Birth/survival notation, such as `B36/S23`.

use std::fmt;

use super::{Rule, RuleError, families, squeezed};
use crate::games::text::Excerpt;

/// `text` has no suffix.
pub fn parse(text: &str) -> Result<Rule, RuleError> {
    let plain = squeezed(text);
    if matches!(plain.as_str(), "life" | "conway" | "conway'slife" | "conwayslife") {
        return Ok(Rule::LIFE);
    }
    if let Some(rule) = from_digits(&plain) {
        return Ok(rule);
    }
    let excerpt = Excerpt::of(text.trim());
    let has_another_neighbourhood = plain.strip_suffix(['h', 'v', 'l']).is_some_and(|rest| from_digits(rest).is_some());
    if has_another_neighbourhood {
        return Err(RuleError::OtherFamily(excerpt, families::Family::OtherNeighbourhood));
    }
    match families::recognise(&plain) {
        Some(family) => Err(RuleError::OtherFamily(excerpt, family)),
        None => Err(RuleError::NotARule(excerpt)),
    }
}

fn from_digits(text: &str) -> Option<Rule> {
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
    Some(Rule { birth: counts(birth, 'b')?, survival: counts(survival, 's')? })
}

fn counts(text: &str, letter: char) -> Option<u16> {
    let digits = text.strip_prefix(letter).unwrap_or(text);
    digits.chars().try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?))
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
                assert_eq!(parse(spelling).unwrap().to_string(), expected, "{spelling}");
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
            assert!(parse(text).unwrap_err().is_unsupported(), "{text}");
        }
        for text in ["", "23", "B39/S23", "B3/B2", "banana", "B3/S2x", "é/ß"] {
            assert!(matches!(parse(text), Err(RuleError::NotARule(_))), "{text}");
        }
    }
}
