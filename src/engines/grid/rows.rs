//! Finds the text of each row, without the frame, brackets or quotes round it.

use super::error::{Mistake, MistakeKind};
use super::notation::Notation;
use super::symbols::{self, is_space, trim};
use crate::engines::text::{Excerpt, SourceText, lines};

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    text: &'a str,
    wrapping: Wrapping,
    pub notation: &'a Notation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wrapping {
    None,
    /// Every row stands between two bars.
    Frame,
    /// A matrix as JSON, Python or numpy prints it. Line breaks do not matter in it.
    Brackets,
}

impl<'a> Rows<'a> {
    /// `text` is a part of `source`.
    pub fn of(text: &'a str, source: SourceText, notation: &'a Notation) -> Result<Self, Mistake> {
        if let Some((matrix, is_in_call)) = from_first_bracket(text) {
            return Ok(Self { text: matrix_rows(matrix, is_in_call, source)?, wrapping: Wrapping::Brackets, notation });
        }
        let mut rows = lines(text).map(trim).filter(|line| !line.is_empty() && !is_border(line, true)).peekable();
        let is_framed = text.contains('|') && rows.peek().is_some() && rows.all(|row| between_bars(row).is_some());
        Ok(Self { text, wrapping: if is_framed { Wrapping::Frame } else { Wrapping::None }, notation })
    }

    pub fn are_in_brackets(self) -> bool {
        self.wrapping == Wrapping::Brackets
    }

    /// Empty lines too.
    pub fn iter(self) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        if self.are_in_brackets() {
            // The brackets have been checked, so they open and close in turn.
            let mut brackets = memchr::memchr2_iter(b'[', b']', self.text.as_bytes());
            return Box::new(std::iter::from_fn(move || Some(&self.text[brackets.next()? + 1..brackets.next()?])));
        }
        let is_framed = self.wrapping == Wrapping::Frame;
        let rows =
            lines(self.text).filter(move |line| !(self.notation.is_comment)(line) && !is_border(line, is_framed));
        let unwrap = move |line| if is_framed { between_bars(line) } else { self.between_quotes(line) }.unwrap_or(line);
        Box::new(rows.map(unwrap))
    }

    /// The rows that are more than spaces.
    pub fn filled(self) -> impl Iterator<Item = &'a str> {
        self.iter().filter(|row| !trim(row).is_empty())
    }

    /// A whole row in quotes, perhaps with a comma after it, as in a program's source.
    fn between_quotes(self, line: &'a str) -> Option<&'a str> {
        let inside = line.trim_start().strip_prefix('"')?.trim_end().trim_end_matches(',').strip_suffix('"')?;
        let is_one_field = self.notation.is_cell(symbols::of_field(inside)) && !inside.contains(' ');
        (!inside.contains('"') && !is_one_field).then_some(inside)
    }
}

fn between_bars(line: &str) -> Option<&str> {
    trim(line).strip_prefix('|')?.strip_suffix('|')
}

/// `+---+`, the `|---|---|` of a Markdown table, and in a frame also `-----`.
fn is_border(line: &str, is_framed: bool) -> bool {
    if !line.bytes().all(|byte| b"+-|: ".contains(&byte)) || !line.contains('-') {
        return false;
    }
    let line = line.trim();
    if !line.contains('|') {
        return is_framed || line.starts_with('+');
    }
    let columns = line.trim_matches('|');
    columns.contains(['|', '+']) && columns.split('|').all(|column| column.trim().len() > 1)
}

/// The text from a matrix's first bracket on, after any `grid =` and numpy's `array(`. Says too if that call is there.
pub fn from_first_bracket(text: &str) -> Option<(&str, bool)> {
    let text = trim(text);
    let after_name = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || "_. ".contains(letter));
    let assigned = after_name.strip_prefix('=').filter(|_| text.starts_with(char::is_alphabetic));
    let value = assigned.map_or(text, str::trim_start);
    let argument = ["array(", "np.array("].iter().find_map(|call| value.strip_prefix(call)).map(str::trim_start);
    Some((argument.unwrap_or(value), argument.is_some())).filter(|(matrix, _)| matrix.starts_with('['))
}

/// Checks the brackets, and returns the rows without the pair round them all.
fn matrix_rows<'a>(matrix: &'a str, is_in_call: bool, source: SourceText) -> Result<&'a str, Mistake> {
    let is_gap = |character| is_space(character) || character == ',';
    let missing = |bracket, rest: &str| MistakeKind::MissingBracket(bracket).at(source.position_of(rest));
    // Rows that were printed one by one have no brackets round them all.
    let within_outer = matrix.strip_prefix('[').map(str::trim_start).filter(|rows| rows.starts_with('['));
    let rows = within_outer.unwrap_or(matrix);

    let mut rest = rows;
    while let Some(row) = rest.strip_prefix('[') {
        let end = &row[memchr::memchr2(b'[', b']', row.as_bytes()).unwrap_or(row.len())..];
        rest = end.strip_prefix(']').ok_or_else(|| missing(']', end))?.trim_start_matches(is_gap);
    }
    let rows = &rows[..rows.len() - rest.len()];
    if within_outer.is_some() {
        rest = rest.strip_prefix(']').ok_or_else(|| missing(if rest.is_empty() { ']' } else { '[' }, rest))?;
    }
    let rest = rest.trim_start_matches(is_gap).trim_end_matches(';');
    let ends_the_call = is_in_call && rest.ends_with(')') && !rest.contains(['[', ']']);
    if rest.is_empty() || ends_the_call {
        return Ok(rows);
    }
    Err(MistakeKind::AfterMatrix(Excerpt::of(rest)).at(source.position_of(rest)))
}
