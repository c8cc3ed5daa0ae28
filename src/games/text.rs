//! Lines of users' text, and the place of a fault in it.

use super::refusal::{Refusal, quoted};

const UNICODE_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

pub fn is_line_end(sign: char) -> bool {
    sign == '\n' || sign == '\r' || UNICODE_LINE_ENDS.contains(&sign)
}

/// Splits at `\n`, `\r\n`, `\r`, and the `\r\r\n` of a file converted twice. Unicode's line ends
/// count only in a text with no others, since a comment may hold one by accident.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let find_ascii_end = |text: &str| text.bytes().position(|byte| byte == b'\n' || byte == b'\r');
    let (mut rest, has_ascii_ends) = (text, find_ascii_end(text).is_some());
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let end = if has_ascii_ends { find_ascii_end(rest) } else { rest.find(UNICODE_LINE_ENDS) };
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        let after_long_end = after.strip_prefix("\r\n").or(after.strip_prefix("\r\r\n"));
        rest = after_long_end.unwrap_or_else(|| &after[after.ceil_char_boundary(1)..]);
        Some(line)
    })
}

/// A whole text, which can say where a part of it stands.
#[derive(Clone, Copy)]
pub struct SourceText<'a> {
    pub text: &'a str,
    /// The request's field that holds the text.
    pub field: &'static str,
}

impl<'a> SourceText<'a> {
    /// Drops the byte-order mark that a pasted file may carry, and DOS's end-of-file mark.
    pub fn new(text: &'a str, field: &'static str) -> Self {
        Self { text: text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}'), field }
    }

    /// The text from the start of `part`, a slice of it, to the end.
    pub fn from(self, part: &str) -> &'a str {
        self.text.get(part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())..).unwrap_or_default()
    }

    /// `line 2, column 5: ` for a slice of the text that starts there.
    pub fn place(self, part: &str) -> String {
        let before = &self.text[..self.text.len() - self.from(part).len()];
        let (count, last) = lines(before).fold((0, ""), |(count, _), line| (count + 1, line));
        let starts_a_line = before.is_empty() || self.from(last).len() - last.len() > self.from(part).len();
        let (line, column) = if starts_a_line { (count + 1, 1) } else { (count, last.chars().count() + 1) };
        format!("line {line}, column {column}: ")
    }

    pub fn fault(self, part: &str, detail: impl AsRef<str>) -> Refusal {
        Refusal::invalid(self.field, self.place(part) + detail.as_ref())
    }

    /// The fault of the sign that starts `part`, where one of `expected` should stand.
    pub fn stray(self, part: &str, expected: &str) -> Refusal {
        if part.starts_with(['\0', char::REPLACEMENT_CHARACTER]) {
            return Refusal::NotText(format!("{}this is not UTF-8 text", self.place(part)));
        }
        self.fault(part, unexpected(part, expected))
    }
}

/// Like [`SourceText::place`], for an array of rows. `rest` is the end of `row`, whose index is `y`.
pub fn place_in_row(y: usize, row: &str, rest: &str) -> String {
    format!("line {}, column {}: ", y + 1, row[..row.len() - rest.len()].chars().count() + 1)
}

pub fn without_controls(text: &str) -> Result<String, String> {
    if text.chars().any(char::is_control) {
        Err("must not contain control characters".into())
    } else {
        Ok(text.to_owned())
    }
}

pub fn unexpected(part: &str, expected: &str) -> String {
    format!("{} is not {expected}", quoted(&part[..part.ceil_char_boundary(1)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\nb\r\nc\rd\r\r\né\u{2028}\n\nxéz";
        assert_eq!(lines(text).collect::<Vec<_>>(), ["a", "b", "c", "d", "é\u{2028}", "", "xéz"]);
        assert_eq!(lines("a\u{85}b\u{2028}").collect::<Vec<_>>(), ["a", "b"]);
        let place = |sign| SourceText::new(text, "grid").place(&text[text.find(sign).unwrap()..]);
        assert_eq!(['a', 'd', 'z'].map(place), ["line 1, column 1: ", "line 4, column 1: ", "line 7, column 3: "]);
    }
}
