//! Tells a real rule of another kind from a typing mistake.

use super::error::Family;
use super::hensel;

/// `text` is in lower case, with no spaces.
pub(super) fn recognise(text: &str) -> Option<Family> {
    let has_only =
        |symbols: &str| text.chars().all(|character| character.is_ascii_digit() || symbols.contains(character));
    let digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_numbered = |letter: char| text.starts_with(letter) && digit_at(1);

    let has_counts = text.contains(|character: char| character.is_ascii_digit());
    let is_of_counts_and_letters = has_counts && has_only(&format!("{}bs/_-hvmop", hensel::ALPHABET));
    let is_rule_shaped = text.contains(['/', '_']) || is_numbered('b') || is_numbered('s');
    let has_letters = text.contains(|character| "mop".contains(character) || hensel::ALPHABET.contains(character));
    if is_rule_shaped && is_of_counts_and_letters && has_letters && text.ends_with('h') {
        return Some(Family::HexagonalWithLetters);
    }
    let is_triangular = ["l", "le", "lv", "li", "lo"].iter().any(|ending| text.ends_with(ending));
    if is_rule_shaped && is_triangular && has_only("bs/_xyzlevio") {
        return Some(Family::Triangular);
    }
    (is_numbered('w') && has_only("w")).then_some(Family::OneDimensional)
}

/// Whether a text that is no rule is a word, and so may name a table. `text` is in lower case, with no spaces.
pub(super) fn is_a_name(text: &str) -> bool {
    let is_foreign = |letter: &char| {
        letter.is_ascii_alphabetic() && !hensel::ALPHABET.contains(*letter) && !"bshv".contains(*letter)
    };
    let starts_with_letters = text.bytes().take_while(u8::is_ascii_alphabetic).count() >= 2 && !text.contains('/');
    let is_a_word = starts_with_letters || text.chars().filter(is_foreign).count() >= 2;
    is_a_word && text.ends_with(|last: char| last.is_ascii_alphanumeric())
}
