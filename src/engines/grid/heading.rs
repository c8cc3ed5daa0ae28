//! The lines above a grid that cannot be rows: titles, a size, and a header of column numbers.

use super::notation::Notation;
use super::rows::Rows;
use super::separator::Separator;
use super::split::cell_texts;
use super::symbols::{self, BLANK, is_space, trim};
use super::words::has_word;
use crate::engines::text::{SourceText, lines};

/// Splits the text after its last leading title, comment or `sep=;` line.
pub fn split_titles<'a>(text: &'a str, notation: &Notation) -> (&'a str, &'a str) {
    let is_comment = |line: &str| notation.comment.is_some_and(|mark| trim(line).starts_with(mark));
    let filled = lines(text).filter(|line| !is_blank(line));
    let last = filled.take_while(|line| is_comment(line) || has_word(line, notation)).last();
    let rest = last.map_or(text, |title| SourceText { text }.after(title));
    (&text[..text.len() - rest.len()], rest)
}

/// Nothing but spaces and empty fields.
fn is_blank(line: &str) -> bool {
    line.chars().all(|character| is_space(character) || ",;\"".contains(character))
}

/// Whether a title is more likely a row with a mistake in it, such as `0,1,n/a,0`.
pub fn is_damaged_row(title: &str, width: usize, separator: Separator, notation: &Notation) -> bool {
    let unframed = trim(title).strip_prefix('|').and_then(|rest| rest.strip_suffix('|')).unwrap_or(title);
    let cells = || cell_texts(unframed, separator).map(symbols::of_field);
    let is_comment = notation.comment.is_some_and(|mark| trim(title).starts_with(mark));
    let filled = || cells().filter(|&symbol| symbol != BLANK);
    let good_cells = || filled().filter(|&symbol| notation.is_cell(symbol)).count();
    // Blank fields round the grid may have been dropped as a margin, so a row may have more fields than that.
    let count = cells().count();
    let is_as_wide = count == width || (count > width && matches!(separator, Separator::Delimiter(_)));
    !is_comment && is_as_wide && 2 * good_cells() >= filled().count()
}

/// Two sides in either order, and perhaps a count: `16 30`, `30x16x99`, or the same on two or three lines.
pub struct SizeLine<'a> {
    pub line: &'a str,
    pub sides: [usize; 2],
    pub total: Option<usize>,
    /// Whether its first line could also be the first row.
    pub may_be_row: bool,
    /// The text after it.
    pub rest: &'a str,
}

impl<'a> SizeLine<'a> {
    pub fn find(text: &'a str, notation: &Notation) -> Option<Self> {
        let mut filled = lines(text).filter(|line| !is_blank(line)).peekable();
        let line = filled.next()?;
        let mut numbers = numbers_in(line)?;
        let mut last = line;
        if numbers.len() == 1 {
            last = filled.next()?;
            numbers.extend(numbers_in(last)?);
        }
        let mut next = filled.next()?;
        if let ([_, _], Some([total]), Some(&row)) = (&numbers[..], numbers_in(next).as_deref(), filled.peek())
            && !may_be_row(next, row, notation)
        {
            numbers.push(*total);
            (last, next) = (next, row);
        }
        let (sides, total) = match numbers[..] {
            [0, ..] | [_, 0, ..] => return None,
            [first, second] => ([first, second], None),
            [first, second, total] => ([first, second], Some(total)),
            _ => return None,
        };
        let may_be_row = may_be_row(line, next, notation);
        let is_written_as_row = Separator::of_row(line) == Separator::of_row(next);
        let size = Self { line, sides, total, may_be_row, rest: SourceText { text }.after(last) };
        (!may_be_row || !is_written_as_row || notation.prefers_size).then_some(size)
    }

    pub fn fits(&self, width: usize, height: usize) -> bool {
        self.sides == [width, height] || self.sides == [height, width]
    }

    /// The text after it without a last line `0 0`, which ends the input of many contests.
    pub fn rest_without_closing(&self) -> Option<&'a str> {
        let last = lines(self.rest).filter(|line| !is_blank(line)).last()?;
        (numbers_in(last)? == [0, 0]).then(|| SourceText { text: self.rest }.before(last))
    }
}

/// Up to three whole numbers, if the line has nothing else.
fn numbers_in(line: &str) -> Option<Vec<usize>> {
    let is_gap = |character| is_space(character) || ",;|\"xX×".contains(character);
    let words = line.split(is_gap).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words.take(4).map(whole_number).collect::<Option<_>>()?;
    let has_a_loose_x = line.matches(['x', 'X']).count() >= numbers.len();
    (numbers.len() <= 3 && !has_a_loose_x).then_some(numbers)
}

fn whole_number(word: &str) -> Option<usize> {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_digit()) && (word == "0" || !word.starts_with('0'));
    word.parse().ok().filter(|_| is_plain)
}

/// Whether `line` is all cells, and as many as `row` has.
fn may_be_row(line: &str, row: &str, notation: &Notation) -> bool {
    let fits = |own: Separator, of_row: Separator| {
        cell_texts(line, own).all(|cell| notation.is_cell(symbols::of_field(cell)))
            && cell_texts(line, own).count() == cell_texts(row, of_row).count()
    };
    let row_cells: Vec<_> = row.chars().take(line.len()).map(symbols::of_character).collect();
    let may_have_blanks = !(notation.has_empty_symbol)(&row_cells[..].into());
    fits(Separator::of_row(line), Separator::of_row(row))
        || (may_have_blanks && fits(Separator::NoneWithBlanks, Separator::NoneWithBlanks))
}

/// Column numbers as pandas writes them, counting from 0 or 1.
pub struct Header {
    /// How many lines to skip.
    pub lines: usize,
    /// Whether each row starts with its own number.
    pub has_index: bool,
    /// The rows must have the same.
    pub separator: Separator,
}

impl Header {
    pub fn find(rows: Rows) -> Option<Self> {
        let mut filled = rows.iter().enumerate().filter(|(_, row)| !is_blank(row));
        let (line_index, line) = filled.next()?;
        let (_, first_row) = filled.next()?;
        let separator = Some(Separator::of_row(line)).filter(|&separator| separator != Separator::None)?;
        let fields = |row| cell_texts(row, separator).map(|field| field.trim_matches('"'));
        let mut labels = fields(line).peekable();
        let has_corner = labels.next_if(|label| label.is_empty()).is_some() || separator == Separator::Spaces;
        let columns = count_consecutive(labels)?;

        let has_index = has_corner && fields(first_row).count() == columns + 1;
        let index = || rows.filled().skip_while(|row| is_blank(row)).skip(1).filter_map(|row| fields(row).next());
        // `0,1,2` is a row of no game, but `0,1` is one.
        let is_header = match columns {
            3.. => has_index || fields(first_row).count() == columns,
            2 => has_index && count_consecutive(index()).is_some(),
            _ => false,
        };
        (is_header && !rows.are_in_brackets()).then_some(Self { lines: line_index + 1, has_index, separator })
    }
}

fn count_consecutive<'a>(mut labels: impl Iterator<Item = &'a str>) -> Option<usize> {
    let first = whole_number(labels.next()?).filter(|&first| first <= 1)?;
    labels.try_fold(1, |count, label| (whole_number(label)? == first + count).then_some(count + 1))
}
