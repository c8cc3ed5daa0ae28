//! Tells words, and lists of coordinates, from rows of cells.

use super::notation::Notation;
use super::{GridError, MistakeKind, fence, rows, symbols};
use crate::engines::text::lines;

/// What a program may write into a cell is no word.
pub fn is_value(word: &str) -> bool {
    ["true", "false", "nan", "null", "none"].iter().any(|value| value.eq_ignore_ascii_case(word))
}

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
        (is_capitalised || foreign.any(|letter| letter != first)) && !is_value(word)
    };
    // A printed matrix may have words round it, as in `array([[0]], dtype=int8)`.
    let in_brackets = rows::from_first_bracket(line).and_then(|(matrix, _)| matrix.split(['[', ']']).nth(1));
    in_brackets.unwrap_or(line).split(|character: char| !character.is_alphabetic()).any(is_word)
}

/// If a text that was refused is a list of coordinates, the error says so, and how to send one.
pub fn note_coordinates(mut error: GridError, text: &str, notation: &Notation, remedy: &'static str) -> GridError {
    if let GridError::Mistakes(mistakes) = &mut error
        && are_coordinates(fence::unwrapped(text), notation)
    {
        mistakes[0].kind = MistakeKind::Coordinates(remedy, mistakes[0].kind.clone().into());
    }
    error
}

/// Whether all below the first line is pairs of whole numbers, a line or a pair of brackets each. Titles do not count.
fn are_coordinates(text: &str, notation: &Notation) -> bool {
    let is_pair = |part: &str| {
        let words = part.split(|character| symbols::is_space(character) || ",;\"([{".contains(character));
        let mut are_numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse::<i64>().is_ok());
        [(); 3].map(|()| are_numbers.next()) == [Some(true), Some(true), None]
    };
    let parts = lines(text).skip_while(|line| has_word(line, notation)).flat_map(|line| line.split([')', ']', '}']));
    let mut parts = parts.filter(|part| !symbols::is_blank(part));
    let starts_with_pair = parts.next().is_some_and(is_pair);
    parts.try_fold(starts_with_pair, |_, part| is_pair(part).then_some(true)) == Some(true)
}
