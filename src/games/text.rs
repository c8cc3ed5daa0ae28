//! Lines of users' text, and the place of a fault in it.

use super::refusal::{Refusal, quoted};

/// Splits at `\n`, `\r\n`, `\r`, the `\r\r\n` of a file converted twice, and Unicode's line ends.
pub fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (length, end) = first_line(rest.as_bytes());
        let line = &rest[..length];
        rest = &rest[length + end..];
        Some(line)
    })
}

/// The lengths of the first line and of its line end.
fn first_line(bytes: &[u8]) -> (usize, usize) {
    let mut from = 0;
    while let Some(found) = bytes[from..].iter().position(|&byte| byte <= b'\r' || byte >= 0xc2) {
        let at = from + found;
        match bytes[at..] {
            [b'\r', b'\r', b'\n', ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..] => return (at, 3),
            [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => return (at, 2),
            [b'\r' | b'\n', ..] => return (at, 1),
            _ => from = at + 1,
        }
    }
    (bytes.len(), 0)
}

/// A whole text, which can say where a part of it stands.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    /// The request's field that holds the text.
    pub field: &'static str,
}

impl<'a> Source<'a> {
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

pub fn unexpected(part: &str, expected: &str) -> String {
    format!("{} is not {expected}", quoted(&part[..part.ceil_char_boundary(1)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\nb\r\nc\rd\r\r\né\u{2028}\nxéz";
        assert_eq!(lines(text).collect::<Vec<_>>(), ["a", "b", "c", "d", "é", "", "xéz"]);
        let place = |sign| Source::new(text, "grid").place(&text[text.find(sign).unwrap()..]);
        assert_eq!(['a', 'd', 'z'].map(place), ["line 1, column 1: ", "line 4, column 1: ", "line 7, column 3: "]);
    }
}
