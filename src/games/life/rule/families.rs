//! Tells a real rule of another kind from a typing mistake.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    OtherNeighbourhood,
    LargerThanLife,
    Generations,
    NonTotalistic,
    OneDimensional,
    Named,
}

/// Parts of the names of well-known rules and rule tables.
const NAME_PARTS: &str = "banks bbm brain byl chou codd critters devore diamoeba history hpp hutton immigration \
    investigator jvn langton life loop margolus maze night nobili replicator seeds starwars super turmite \
    wireworld worm";

/// `text` is in lower case, with no spaces.
pub(super) fn recognise(text: &str) -> Option<Family> {
    let has_only = |signs: &str| text.chars().all(|sign| sign.is_ascii_digit() || signs.contains(sign));
    let digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_numbered = |letter: char| text.starts_with(letter) && digit_at(1);

    let has_five_numbers = text.matches(',').count() == 4 && has_only(",");
    if is_numbered('r') || has_five_numbers {
        return Some(Family::LargerThanLife);
    }
    let has_three_parts = text.matches('/').count() == 2 && has_only("bscg/hv");
    if has_three_parts || (text.contains('g') && text.contains('s') && has_only("bsg/")) {
        return Some(Family::Generations);
    }
    let has_letters = (1..text.len()).any(|at| digit_at(at - 1) && b"-cekainyqjrtwz".contains(&text.as_bytes()[at]));
    let is_rule_shaped = text.contains('/') || is_numbered('b') || is_numbered('s');
    if text.starts_with("map") || (is_rule_shaped && has_letters && has_only("bs/_-cekainyqjrtwzhmop")) {
        return Some(Family::NonTotalistic);
    }
    if is_numbered('w') && has_only("w") {
        return Some(Family::OneDimensional);
    }
    NAME_PARTS.split(' ').any(|part| text.contains(part)).then_some(Family::Named)
}
