//! The lines above a grid that cannot be rows: titles, a size, and a header.

use super::notation::Notation;
use super::rows::Rows;
use super::separator::Separator;
use super::size::SizeLine;
use super::split::cell_texts;
use super::symbols::{self, is_blank, is_space, trim, whole_number};
use super::words::{has_word, is_value};
use crate::engines::text::{SourceText, is_line_end, lines};

pub struct Heading<'a> {
    pub size: Option<SizeLine<'a>>,
    pub header: Option<Header<'a>>,
    /// The text below the titles and the size. It starts with the header, if there is one.
    pub rest: &'a str,
}

impl<'a> Heading<'a> {
    pub fn find(text: &'a str, is_array: bool, notation: &Notation) -> Self {
        if is_array {
            let is_hint = |line: &&str| trim(line).trim_matches('"').to_ascii_lowercase().starts_with("sep=");
            let hint = lines(text).find(|line| !is_blank(line)).filter(is_hint);
            return Self { size: None, header: None, rest: hint.map_or(text, |hint| SourceText { text }.after(hint)) };
        }
        let heading = Self::below_titles(text, notation);
        match SizeLine::find(heading.rest, notation).filter(|_| heading.header.is_none()) {
            Some((size, rest)) => Self { size: Some(size), ..Self::below_titles(rest, notation) },
            None => heading,
        }
    }

    fn below_titles(text: &'a str, notation: &Notation) -> Self {
        let source = SourceText { text };
        let filled = lines(text).filter(|line| !is_blank(line));
        let last_title = filled.take_while(|line| (notation.is_comment)(line) || has_word(line, notation)).last();
        // Names that are words can pass for a title, unless an index lies beneath them.
        if let Some(rest) = last_title.map(|title| source.starting_at(title))
            && let Some(header) = Header::find(rest, notation).filter(|header| header.has_index)
        {
            return Self { size: None, header: Some(header), rest };
        }
        let rest = last_title.map_or(text, |title| source.after(title));
        Self { size: None, header: Header::find(rest, notation), rest }
    }
}

/// A field for each column: numbers that count up from 0 or 1, or names.
pub struct Header<'a> {
    /// The text below it.
    pub rest: &'a str,
    /// Whether each row starts with its own label.
    pub has_index: bool,
    /// The rows must have the same.
    pub separator: Separator,
}

impl<'a> Header<'a> {
    fn find(text: &'a str, notation: &Notation) -> Option<Self> {
        let rows = Rows::of(text, SourceText { text }, notation).ok().filter(|rows| !rows.are_in_brackets())?;
        let mut filled = rows.iter().filter(|row| !is_blank(row));
        let top = (filled.next()?, filled.next()?);
        // Some programs end every line with a separator.
        let (line, first_row) = top.0.strip_suffix([',', ';']).zip(top.1.strip_suffix([',', ';'])).unwrap_or(top);
        let separator = Some(Separator::of_row(line)).filter(|&separator| separator != Separator::None)?;
        let fields = |row| cell_texts(row, separator).map(|field| field.trim_matches('"'));
        // Numpy writes its header as a comment.
        let names = line.strip_prefix("# ").filter(|names| names.starts_with(char::is_alphabetic)).unwrap_or(line);
        let has_corner = fields(names).next() == Some("");
        let labels = || fields(names).skip(has_corner.into());
        let numbers = count_consecutive(labels());
        let columns = numbers.or_else(|| count_names(labels(), notation))?;
        let row_length = fields(first_row).count();

        let index = std::iter::once(first_row).chain(filled).filter_map(|row| fields(row).next());
        // Where the corner is not written, a title could have as many words. But pandas aligns names, and R quotes them.
        let ends_alike = numbers.is_some() || line.trim_end().len() == first_row.trim_end().len();
        let implies_corner = line.starts_with('"') || (line.starts_with(is_space) && ends_alike);
        let has_index = row_length == columns + 1
            && match (numbers, has_corner) {
                // `0,1,2` over a longer row is a header, but `0,1` may be a short row.
                (Some(3..), _) => has_corner || separator == Separator::Spaces,
                (Some(1), _) => false,
                (None, true) if columns > 1 => true,
                _ => (has_corner || implies_corner) && count_consecutive(index).is_some(),
            };
        let is_plain_header =
            row_length == columns && numbers.is_none_or(|count| count > notation.longest_counting_row);
        let rest = SourceText { text }.after(line).trim_start_matches(|character| !is_line_end(character));
        (has_index || is_plain_header).then_some(Self { rest, has_index, separator })
    }
}

fn count_consecutive<'a>(mut labels: impl Iterator<Item = &'a str>) -> Option<usize> {
    let first = whole_number(labels.next()?).filter(|&first| first <= 1)?;
    labels.try_fold(1, |count, label| (whole_number(label)? == first + count).then_some(count + 1))
}

/// Names start with a letter, and differ. A few may look like cells, as the `x` of `x,y,z` does.
fn count_names<'a>(labels: impl Iterator<Item = &'a str>, notation: &Notation) -> Option<usize> {
    let (mut count, mut cells, mut first) = (0, 0, None);
    for label in labels {
        if !label.starts_with(char::is_alphabetic) || is_value(label) || first == Some(label) {
            return None;
        }
        first = first.or(Some(label));
        count += 1;
        cells += usize::from(notation.is_cell(symbols::of_field(label)));
    }
    (count > 0 && 3 * cells <= count).then_some(count)
}
