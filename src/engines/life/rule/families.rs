//! Tells a real rule of another kind from a typing mistake.

use super::error::Family;
use super::{hensel, map};

/// Parts of the names of well-known rule tables.
const NAME_PARTS: &str = "banks bbm brain byl chou codd critters devore history hpp hutton immigration \
    investigator jvn langton life loop margolus maze night nobili replicator seeds super turmite wireworld worm";

/// `text` is in lower case, with no spaces.
pub(super) fn recognise(text: &str) -> Option<Family> {
    let has_only =
        |symbols: &str| text.chars().all(|character| character.is_ascii_digit() || symbols.contains(character));
    let digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_numbered = |letter: char| text.starts_with(letter) && digit_at(1);

    let has_five_numbers = text.matches(',').count() == 4 && has_only(",");
    if is_numbered('r') || has_five_numbers {
        return Some(Family::LargerThanLife);
    }
    let has_counts = text.contains(|character: char| character.is_ascii_digit());
    let is_of_counts_and_letters = has_counts && has_only(&format!("{}bsg/_-hvmop", hensel::ALPHABET));
    let has_three_parts = text.matches(['/', '_']).count() == 2;
    let counts_its_states =
        has_three_parts || (text.contains('s') && text.match_indices('g').any(|(at, _)| digit_at(at + 1)));
    let is_known_by_name = matches!(text, "starwars" | "brian'sbrain" | "briansbrain");
    if (is_of_counts_and_letters && counts_its_states) || is_map_with_states(text) || is_known_by_name {
        return Some(Family::Generations);
    }
    let is_rule_shaped = text.contains(['/', '_']) || is_numbered('b') || is_numbered('s');
    let has_letters = text.contains(|character| "mop".contains(character) || hensel::ALPHABET.contains(character));
    if is_rule_shaped && is_of_counts_and_letters && has_letters && text.ends_with('h') {
        return Some(Family::HexagonalWithLetters);
    }
    let is_triangular = ["l", "le", "lv", "li", "lo"].iter().any(|ending| text.ends_with(ending));
    if is_rule_shaped && is_triangular && has_only("bs/_xyzlevio") {
        return Some(Family::Triangular);
    }
    if is_numbered('w') && has_only("w") {
        return Some(Family::OneDimensional);
    }
    let is_a_name = text.ends_with(|character: char| character.is_ascii_alphanumeric());
    (is_a_name && NAME_PARTS.split(' ').any(|part| text.contains(part))).then_some(Family::Table)
}

fn is_map_with_states(text: &str) -> bool {
    text.rsplit_once('/').is_some_and(|(rule, states)| states.parse::<u16>().is_ok() && map::parse(rule).is_some())
}
