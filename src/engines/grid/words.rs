//! Tells a line of words from a row of cells.

use super::notation::Notation;
use super::{rows, symbols};

/// Values that a program may write into a cell.
const NOT_WORDS: [&str; 5] = ["true", "false", "nan", "null", "none"];

/// One wrong letter among cells is no word, or a mistake in the first row would drop that row.
pub fn has_word(line: &str, notation: &Notation) -> bool {
    let is_foreign = |letter: char| !notation.is_cell(symbols::of_character(letter));
    let is_word = |word: &str| {
        let mut foreign = word.chars().filter(|&letter| is_foreign(letter));
        let Some(first) = foreign.next() else { return false };
        // Such as "Demo", whose other letters are all cells of a board.
        let is_capitalised = word.strip_prefix(first).filter(|_| first.is_uppercase()).is_some_and(|rest| {
            rest.chars().all(char::is_lowercase) && rest.contains(|letter| !rest.starts_with(letter))
        });
        (is_capitalised || foreign.any(|letter| letter != first))
            && !NOT_WORDS.iter().any(|value| value.eq_ignore_ascii_case(word))
    };
    // A printed matrix may have words round it, as in `array([[0]], dtype=int8)`.
    let before_rows = if rows::is_matrix(line) { line.split(['[', ']']).nth(1).unwrap_or_default() } else { line };
    before_rows.split(|character: char| !character.is_alphabetic()).any(is_word)
}
