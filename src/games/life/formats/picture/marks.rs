//! What each thing in a row of a picture is: a cell, something between cells, or a fault.

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch, u8x64};

use crate::games::text::is_gap;

const LIVE_SIGNS: &[u8] = b"#*@OoXx1";
const DEAD_SIGNS: &[u8] = b".-_0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Live,
    Dead,
    /// Of any kind but a tab.
    Space,
    /// A comma, a semicolon or a tab.
    Delimiter(u8),
    /// A quote round a field, or a sign of no width.
    Nothing,
    Stray,
}

/// The meaning of each byte that has one by itself.
const MARKS: [Mark; 256] = {
    let mut marks = [Mark::Stray; 256];
    set_marks(&mut marks, LIVE_SIGNS, Mark::Live);
    set_marks(&mut marks, DEAD_SIGNS, Mark::Dead);
    set_marks(&mut marks, b" ", Mark::Space);
    set_marks(&mut marks, b",", Mark::Delimiter(b','));
    set_marks(&mut marks, b";", Mark::Delimiter(b';'));
    set_marks(&mut marks, b"\t", Mark::Delimiter(b'\t'));
    marks
};

const fn set_marks(marks: &mut [Mark; 256], mut signs: &[u8], mark: Mark) {
    while let [sign, rest @ ..] = signs {
        marks[*sign as usize] = mark;
        signs = rest;
    }
}

/// A bit for each of 64 signs that is live, if all of them are cells.
pub fn cells_of_signs(signs: &[u8; 64]) -> Option<u64> {
    let [live, dead] = dispatch!(Level::new(), simd => [find(simd, signs, LIVE_SIGNS), find(simd, signs, DEAD_SIGNS)]);
    (live | dead == u64::MAX).then_some(live)
}

#[inline(always)]
fn find<S: Simd>(simd: S, signs: &[u8; 64], wanted: &[u8]) -> u64 {
    let signs = u8x64::from_slice(simd, signs);
    let mut found = 0;
    for &sign in wanted {
        found |= signs.simd_eq(sign).to_bitmask();
    }
    found
}

impl Mark {
    #[inline]
    pub fn of_byte(byte: u8) -> Self {
        MARKS[usize::from(byte)]
    }

    #[inline]
    pub fn is_a_cell(self, spaces_are_cells: bool) -> bool {
        matches!(self, Self::Live | Self::Dead) || (spaces_are_cells && self == Self::Space)
    }
}

fn ends_a_word(sign: char) -> bool {
    is_gap(sign) || sign == '"'
}

/// A truth value in any letter case, or a number that is 0 or 1, such as `1.` or `0.000e+00`.
pub fn cell_of_word(word: &str) -> Option<bool> {
    match word.as_bytes() {
        b"0" => Some(false),
        b"1" => Some(true),
        [b'0' | b'1', b'.' | b'e' | b'E', ..] => {
            word.parse::<f64>().ok().filter(|&number| number == 0.0 || number == 1.0).map(|number| number == 1.0)
        }
        _ if word.eq_ignore_ascii_case("false") => Some(false),
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        _ => None,
    }
}

/// A row such as `0.0,1.0` or `0,1E+00`, as numeric tools save it. Taken sign by sign, `1.0` would be three cells.
/// It is one even with another number in it, such as `0.1`, which is then a fault.
fn is_decimals(row: &str) -> bool {
    let words = row.split(ends_a_word).filter(|word| !word.is_empty());
    let start = row.trim_start_matches(ends_a_word);
    start.strip_prefix('-').unwrap_or(start).starts_with(['0', '1'])
        && [".0", "e+", "E+"].iter().any(|part| row.contains(part))
        && (words.clone().nth(1).is_some() || row.contains([',', ';']))
        && words.clone().any(|word| word.len() > 1 && cell_of_word(word).is_some())
        && words.clone().all(|word| cell_of_word(word).is_some() || word.parse::<f64>().is_ok())
}

/// Whether each byte of the row is a mark by itself, and none is stray. Most rows are so.
pub fn is_plain(row: &str) -> bool {
    row.bytes().all(|byte| Mark::of_byte(byte) != Mark::Stray) && !is_decimals(row)
}

/// The marks of one row, each with the offset at which it starts. What follows a stray one means nothing.
#[derive(Clone)]
pub struct Marks<'a> {
    row: &'a str,
    at: usize,
    has_decimals: bool,
    is_in_quotes: bool,
}

impl<'a> Marks<'a> {
    pub fn of(row: &'a str) -> Self {
        Self { row, at: 0, has_decimals: is_decimals(row), is_in_quotes: false }
    }

    /// The mark that is more than one plain byte, and its length.
    fn long_mark(&mut self) -> (Mark, usize) {
        let (before, rest) = self.row.split_at(self.at);
        let sign = rest.chars().next().unwrap_or_default();
        let mark = match sign {
            '■' | '█' => Mark::Live,
            '□' | '░' => Mark::Dead,
            '\u{200b}' | '\u{feff}' => Mark::Nothing,
            '"' => self.quote(before, &rest[1..]),
            _ if is_gap(sign) => Mark::Space,
            _ => {
                let word = rest.split(ends_a_word).next().unwrap_or_default();
                match cell_of_word(word).filter(|_| before.chars().next_back().is_none_or(ends_a_word)) {
                    Some(true) => return (Mark::Live, word.len()),
                    Some(false) => return (Mark::Dead, word.len()),
                    None => return (Mark::Stray, rest.len()),
                }
            }
        };
        (mark, sign.len_utf8())
    }

    /// Quotes come in pairs round a field. Any other might have been meant as a cell.
    fn quote(&mut self, before: &str, after: &str) -> Mark {
        self.is_in_quotes = !self.is_in_quotes;
        let is_in_place = if self.is_in_quotes {
            before.chars().next_back().is_none_or(is_gap) && after.contains('"')
        } else {
            after.chars().next().is_none_or(is_gap)
        };
        if is_in_place { Mark::Nothing } else { Mark::Stray }
    }
}

impl Iterator for Marks<'_> {
    type Item = (usize, Mark);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let start = self.at;
        let (mark, length) = match Mark::of_byte(*self.row.as_bytes().get(start)?) {
            Mark::Live | Mark::Dead if self.has_decimals => self.long_mark(),
            Mark::Stray => self.long_mark(),
            mark => (mark, 1),
        };
        self.at += length;
        Some((start, mark))
    }
}
