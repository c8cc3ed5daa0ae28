//! Lines of users' text, and the place of an error in it.

use std::fmt::{self, Write};

const UNICODE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\u{1a}';

pub fn is_line_end(character: char) -> bool {
    character == '\n' || character == '\r' || UNICODE_LINE_ENDS.contains(&character)
}

/// Splits at `\n`, `\r\n`, `\r`, and the `\r\r\n` of a file converted twice. Unicode's line ends
/// count only in a text with no others, since a comment may hold one by accident.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let find_ascii_end = |text: &str| memchr::memchr2(b'\n', b'\r', text.as_bytes());
    let has_ascii_ends = find_ascii_end(text).is_some();
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = if has_ascii_ends { find_ascii_end(rest) } else { rest.find(UNICODE_LINE_ENDS) };
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = match after.as_bytes() {
            [b'\r', b'\n', ..] => &after[2..],
            [b'\r', b'\r', b'\n', ..] => &after[3..],
            _ => &after[after.ceil_char_boundary(1)..],
        };
        Some(line)
    })
}

/// The lines that are not blank, trimmed.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).map(str::trim).filter(|line| !line.is_empty())
}

/// Both count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextPosition {
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for TextPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// A whole text, which can say where a part of it stands.
#[derive(Clone, Copy)]
pub struct SourceText<'a> {
    pub text: &'a str,
}

impl<'a> SourceText<'a> {
    /// Drops the marks that a pasted or an old file may carry at its ends.
    pub fn new(text: &'a str) -> Self {
        Self { text: text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(DOS_END_OF_FILE) }
    }

    /// How many bytes come before `part`, which is a slice of the text.
    fn offset_of(self, part: &str) -> usize {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.text.floor_char_boundary(offset)
    }

    /// The text from the start of `part` to the end.
    pub fn starting_at(self, part: &str) -> &'a str {
        &self.text[self.offset_of(part)..]
    }

    /// The text from the end of `part` on.
    pub fn after(self, part: &str) -> &'a str {
        &self.starting_at(part)[part.len()..]
    }

    /// The text up to the start of `part`.
    pub fn before(self, part: &str) -> &'a str {
        &self.text[..self.offset_of(part)]
    }

    /// Where `part` starts. It reads all the text before that, so it is for errors only.
    pub fn position_of(self, part: &str) -> TextPosition {
        let before = &self.text[..self.offset_of(part)];
        let Some((index, last_line)) = lines(before).enumerate().last() else {
            return TextPosition { line: 1, column: 1 };
        };
        let last_line_has_ended = self.offset_of(last_line) + last_line.len() < before.len();
        if last_line_has_ended {
            return TextPosition { line: index + 2, column: 1 };
        }
        TextPosition { line: index + 1, column: last_line.chars().count() + 1 }
    }
}

/// The start of a user's text, short enough for an error to carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub start: String,
    pub is_cut: bool,
}

impl Excerpt {
    const LONGEST: usize = 40;

    pub fn of(text: &str) -> Self {
        let start: String = text.chars().take(Self::LONGEST).collect();
        Self { is_cut: start.len() < text.len(), start }
    }
}

/// Control characters are escaped, and an ellipsis shows a cut.
impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for character in self.start.chars() {
            if character.is_control() {
                write!(f, "{}", character.escape_default())?;
            } else {
                f.write_char(character)?;
            }
        }
        if self.is_cut { f.write_char('…') } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\nb\r\nc\rd\r\r\né\u{2028}\n\nxéz";
        assert_eq!(lines(text).collect::<Vec<_>>(), ["a", "b", "c", "d", "é\u{2028}", "", "xéz"]);
        assert_eq!(lines("a\u{85}b\u{2028}").collect::<Vec<_>>(), ["a", "b"]);
        for (character, line, column) in [('a', 1, 1), ('d', 4, 1), ('z', 7, 3)] {
            let part = &text[text.find(character).unwrap()..];
            assert_eq!(SourceText::new(text).position_of(part), TextPosition { line, column });
        }
    }
}
