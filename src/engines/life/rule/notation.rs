//! Reads and writes a rule. Most are in birth/survival notation, such as `B36/S23` or `B2-a/S12`.

use std::fmt::{self, Write};

use super::neighbours::{Arrangements, Neighbourhood};
use super::{Rule, RuleError, Spelling, families, hensel, map, names};
use crate::engines::text::Excerpt;

/// Endings that add states for marking cells, and leave the rule beneath as it is.
const EXTRA_STATES: [&str; 2] = ["history", "super"];

const NEIGHBOURHOOD_LETTERS: [(char, Neighbourhood); 2] =
    [('H', Neighbourhood::Hexagonal), ('V', Neighbourhood::VonNeumann)];

/// Why a text is not in birth/survival notation.
enum NotationError {
    Shape,
    CountTooHigh(Neighbourhood),
    NoSuchLetter(usize, char),
}

/// `text` has no suffix.
pub fn parse(text: &str) -> Result<Rule, RuleError> {
    let unspaced: String = text.split_whitespace().collect();
    let plain = unspaced.to_ascii_lowercase();
    if let Some(rule) = map::parse(&unspaced) {
        return Ok(rule);
    }
    let beneath = EXTRA_STATES.iter().find_map(|ending| plain.strip_suffix(ending)).unwrap_or(&plain);
    let parsed = match map::parse(&unspaced[..beneath.len()]) {
        Some(rule) => Ok(rule),
        None => from_counts(beneath).or_else(|error| names::notation_of(beneath).map_or(Err(error), from_counts)),
    };
    let error = match parsed {
        Ok(rule) => return Ok(Rule { has_extra_states: beneath.len() < plain.len(), ..rule }),
        Err(error) => error,
    };
    let rule = Excerpt::of(text.trim());
    if let Some(name) = names::nearest(beneath) {
        return Err(RuleError::MisspeltName(rule, name));
    }
    Err(match (families::recognise(&plain), error) {
        (_, NotationError::CountTooHigh(neighbourhood)) => RuleError::CountTooHigh(rule, neighbourhood),
        (Some(family), _) => RuleError::OtherFamily(rule, family),
        (None, NotationError::NoSuchLetter(count, letter)) => RuleError::NoSuchLetter { rule, count, letter },
        _ if unspaced.starts_with(map::PREFIX) => RuleError::BadMap { rule, has_spaces: text.trim().contains(' ') },
        _ if families::is_a_name(&plain) => RuleError::UnknownName(rule),
        _ => RuleError::NotARule(rule),
    })
}

fn from_counts(text: &str) -> Result<Rule, NotationError> {
    let (text, neighbourhood) = NEIGHBOURHOOD_LETTERS
        .iter()
        .find_map(|&(letter, neighbourhood)| Some((text.strip_suffix(letter.to_ascii_lowercase())?, neighbourhood)))
        .unwrap_or((text, Neighbourhood::Moore));
    let second_letter = text.rfind(['b', 's']).filter(|&at| at > 0 && text.starts_with(['b', 's']));
    let (first, second) = match (text.split_once(['/', '_']), second_letter) {
        (Some(halves), _) => halves,
        (None, Some(at)) => text.split_at(at),
        (None, None) if text.starts_with(['b', 's']) => (text, ""),
        (None, None) => return Err(NotationError::Shape),
    };
    // With no letters, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let birth = birth.strip_prefix('b').unwrap_or(birth);
    let survival = survival.strip_prefix('s').unwrap_or(survival);

    let is_a_letter =
        |character| neighbourhood == Neighbourhood::Moore && (character == '-' || hensel::ALPHABET.contains(character));
    if !birth.chars().chain(survival.chars()).all(|character| character.is_digit(9) || is_a_letter(character)) {
        return Err(NotationError::Shape);
    }
    let birth = read_half(birth, neighbourhood)?;
    let survival = read_half(survival, neighbourhood)?;
    Ok(Rule::new(birth, survival, Spelling::Counts(neighbourhood)))
}

/// Reads counts, each with the letters that follow it.
fn read_half(mut text: &str, neighbourhood: Neighbourhood) -> Result<Arrangements, NotationError> {
    let mut half = Arrangements::NONE;
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(NotationError::Shape)? as usize;
        let all = *neighbourhood.by_count().get(count).ok_or(NotationError::CountTooHigh(neighbourhood))?;
        let rest = &text[1..];
        let letters;
        (letters, text) = rest.split_at(rest.find(|character: char| character.is_ascii_digit()).unwrap_or(rest.len()));
        half = half.union(match letters.strip_prefix('-') {
            Some("") => return Err(NotationError::Shape),
            Some(missing) => all.without(read_letters(missing, count)?),
            None if letters.is_empty() => all,
            None => read_letters(letters, count)?,
        });
    }
    Ok(half)
}

fn read_letters(symbols: &str, count: usize) -> Result<Arrangements, NotationError> {
    let mut named = Arrangements::NONE;
    for character in symbols.chars() {
        match hensel::letters(count).iter().find(|letter| letter.character == character) {
            Some(letter) => named = named.union(letter.arrangements),
            None if character == '-' => return Err(NotationError::Shape),
            None => return Err(NotationError::NoSuchLetter(count, character)),
        }
    }
    Ok(named)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let neighbourhood = match self.spelling {
            Spelling::Counts(neighbourhood) => neighbourhood,
            Spelling::Map { neighbourhood, last_character } => {
                return map::write(self, neighbourhood, last_character, f);
            }
        };
        for (label, half) in [("B", self.birth), ("/S", self.survival)] {
            f.write_str(label)?;
            for (count, &all) in neighbourhood.by_count().iter().enumerate() {
                if half.includes(all) {
                    write!(f, "{count}")?;
                } else if half.meets(all) {
                    write!(f, "{count}{}", spell_letters(half, count))?;
                }
            }
        }
        match NEIGHBOURHOOD_LETTERS.iter().find(|&&(_, other)| other == neighbourhood) {
            Some(&(letter, _)) => f.write_char(letter),
            None => Ok(()),
        }
    }
}

/// Those present, unless those missing are shorter to write.
fn spell_letters(half: Arrangements, count: usize) -> String {
    let mut present = String::new();
    let mut missing = String::from("-");
    for letter in hensel::letters(count) {
        let list = if half.includes(letter.arrangements) { &mut present } else { &mut missing };
        list.push(letter.character);
    }
    if present.len() <= missing.len() { present } else { missing }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::error::Family;
    use super::*;
    use crate::engines::life::reference::any_rule_text;

    const LIFE_AS_A_MAP: &str =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

    #[test]
    fn every_spelling_comes_back_in_one_form() {
        for (spellings, expected) in [
            (&["B36/S23", "b36s23", "S23/B36", "s23b36", "23/36", " B63 / S32 ", "B36/23", "HighLife"][..], "B36/S23"),
            (&["Life", "23/3", "Conway's Life", "LifeHistory", "B3/S23Super", "B3aceijknqry_S23"], "B3/S23"),
            (&["B2/S", "B2", "/2", "b2s", "Seeds"], "B2/S"),
            (&["S012345678", "012345678/"], "B/S012345678"),
            (&["Day & Night", "day and night"], "B3678/S34678"),
            (&["B2-a/S12", "b2ceikn_s12", "12/2-a", "B2nk2iec/S1ce2", "B2-a/S12History"], "B2-a/S12"),
            (&["B2-ikn4-acei/S4-aceijk"], "B2ace4-acei/S4nqrtwyz"),
            (&["B2/S34H", "b2s34h", "34/2H", "B2/S34HHistory"], "B2/S34H"),
            (&["B31/S210v"], "B13/S012V"),
            (&["MAPAAD//w==", "mapAAD//w", "MAPAAD//wSuper"], "MAPAAD//w"),
            (&["MAPAAD//x"], "MAPAAD//x"),
        ] {
            for spelling in spellings {
                let rule = parse(spelling).unwrap();
                assert_eq!(rule.to_string(), expected, "{spelling}");
                assert_eq!(rule.has_extra_states, spelling.ends_with("History") || spelling.ends_with("Super"));
            }
        }
    }

    #[test]
    fn a_rule_is_judged_by_what_it_does() {
        assert!(parse(LIFE_AS_A_MAP).unwrap().is_life());
        for (text, is_isotropic) in [("B2-a/S12", true), ("B1/S1V", true), ("B2/S34H", false), ("MAPAAD//w", false)] {
            assert_eq!(parse(text).unwrap().is_isotropic(), is_isotropic, "{text}");
        }
    }

    #[test]
    fn real_rules_of_other_kinds_are_named() {
        for (texts, family) in [
            (&["B2o/S2m34H", "B2-p/S2H"][..], Family::HexagonalWithLetters),
            (&["B45/S34L"], Family::Triangular),
            (&["W30"], Family::OneDimensional),
        ] {
            for text in texts {
                assert_eq!(parse(text), Err(RuleError::OtherFamily(Excerpt::of(text), family)));
            }
        }
        for text in ["Langtons-Loops", "B3/S23Investigator", "Varlife", "JvN29", "2xLoop"] {
            assert_eq!(parse(text), Err(RuleError::UnknownName(Excerpt::of(text))));
        }
    }

    #[test]
    fn mistakes_are_told_apart() {
        for text in ["", "23", "B39/S23", "B3/B2", "B3/S2x", "é/ß", "B2-/S", "B2a-c/S", "Ba/S", "B2e/SV"] {
            assert!(matches!(parse(text), Err(RuleError::NotARule(_))), "{text}");
        }
        for text in ["B1k/S23", "B3/S8c", "B3-z/S"] {
            assert!(matches!(parse(text), Err(RuleError::NoSuchLetter { .. })), "{text}");
        }
        for text in ["B7/SH", "B1/S5V"] {
            assert!(matches!(parse(text), Err(RuleError::CountTooHigh(..))), "{text}");
        }
        for text in ["MAP", "MAPAAD//", "MAPAAD/*w", &LIFE_AS_A_MAP[..40]] {
            assert!(matches!(parse(text), Err(RuleError::BadMap { .. })), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn what_is_written_is_read_back(text in any_rule_text()) {
            let rule = parse(&text).unwrap();
            prop_assert_eq!(parse(&rule.to_string()), Ok(rule));
        }
    }
}
