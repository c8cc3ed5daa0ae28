//! A size above a grid: two sides in either order and perhaps a count, as in `16 30` and `30x16x99`, or a square's side.

use super::notation::Notation;
use super::rows::Rows;
use super::separator::{Separator, are_aligned};
use super::split::cells_of;
use super::symbols::{self, BLANK, Symbol, is_blank, is_space, trim};
use crate::engines::text::{SourceText, filled_lines, lines};

const MOST_NUMBERS: usize = 3;

/// A larger number is a row of digits.
const LONGEST_SIDE: usize = 65_536;

pub struct SizeLine<'a> {
    pub line: &'a str,
    sides: [usize; 2],
    pub total: Option<usize>,
}

impl<'a> SizeLine<'a> {
    /// Also gives the text below it, without a last line `0 0`, which ends the input of many contests.
    pub fn find(text: &'a str, notation: &Notation) -> Option<(Self, &'a str)> {
        let filled = |text| lines(text).filter(|line| !is_blank(line));
        let first = filled(text).next().filter(|line| numbers_in(line).is_some())?;
        let is_closing = |line: &&str| numbers_in(line) == Some(vec![0, 0]) && !line.contains(['x', 'X']);
        let closing = filled(text).skip(2).last().filter(is_closing);
        let unclosed = closing.map_or(text, |closing| SourceText { text }.before(closing));
        let top: Vec<&str> = filled(unclosed).take(MOST_NUMBERS + 1).collect();

        let (mut numbers, mut last, mut top) = (Vec::new(), first, &top[..]);
        while let [line, below @ ..] = top
            && let Some(more) = numbers_in(line).filter(|more| numbers.len() + more.len() <= MOST_NUMBERS)
            // A size may go on over several lines, so a lone number is compared with a line that is surely a row.
            && let Some(row) = below.iter().find(|row| more.len() > 1 || !is_lone_number(row)).or(below.last())
        {
            // A line that is shaped like a row is one, unless it gives the width and its counts are wrong.
            let may_be_size = |[cells, second]: [Vec<Symbol>; 2]| {
                numbers.is_empty() && more.contains(&cells.len()) && !(notation.counts_agree)(&cells, &second)
            };
            if !gives_width_of(row, line, &more) && !as_rows(line, row, notation).is_none_or(may_be_size) {
                break;
            }
            numbers.extend(more);
            (last, top) = (line, below);
        }
        let sides = [*numbers.first()?, *numbers.get(1).or(numbers.first())?];
        let size = Self { line: first, sides, total: numbers.get(2).copied() };
        let rest = SourceText { text }.after(last);
        // In a grid two cells wide, `0 0` may be the last row.
        let as_row = closing.zip(filled(rest).next()).and_then(|(closing, row)| as_rows(closing, row, notation));
        let keeps_closing =
            as_row.is_some_and(|[cells, _]| cells.len() == 2) && size.fits(2, filled_lines(rest).count());
        let rest = if keeps_closing { rest } else { SourceText { text: unclosed }.after(last) };
        // A lone 1 is far more often a short row than the side of a square.
        let is_one_cell = sides == [1, 1] && is_lone_number(first);
        (!is_one_cell && sides.iter().all(|side| (1..=LONGEST_SIDE).contains(side))).then_some((size, rest))
    }

    pub fn fits(&self, width: usize, height: usize) -> bool {
        self.sides == [width, height] || self.sides == [height, width]
    }

    /// Whether it shows that the spaces of rows such as `* 2 *` only separate.
    pub fn fits_without_spaces(&self, rows: Rows) -> bool {
        let width = rows.filled().next().map_or(0, |row| row.split_whitespace().count());
        self.fits(width, rows.filled().count()) && are_aligned(rows)
    }
}

/// The size of a second grid, among the rows below the `top` one.
pub fn find_another<'a>(top: &str, mut rows: impl Iterator<Item = &'a str>, notation: &Notation) -> Option<&'a str> {
    let fewest = if numbers_in(top).is_some() { 2 } else { 1 };
    let line = rows.find(|row| numbers_in(row).is_some_and(|numbers| numbers.len() >= fewest && !numbers.contains(&0)));
    line.filter(|line| as_rows(line, top, notation).is_none())
}

/// `3x2x1` is as long as `1 1 ?`, and `3 5` as `11?`. But each gives that row's width, and lacks its separator.
fn gives_width_of(row: &str, line: &str, numbers: &[usize]) -> bool {
    let separator = Separator::of_row(row);
    let width = cells_of(row, separator).take(LONGEST_SIDE + 1).count();
    numbers.len() > 1 && numbers.contains(&width) && Separator::of_row(line) != separator
}

fn is_lone_number(line: &str) -> bool {
    numbers_in(line).is_some_and(|numbers| numbers.len() == 1)
}

/// Up to three whole numbers, if the line has nothing else.
fn numbers_in(line: &str) -> Option<Vec<usize>> {
    let is_gap = |character| is_space(character) || ",;|\"xX×".contains(character);
    let words = line.split(is_gap).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words.take(MOST_NUMBERS + 1).map(symbols::whole_number).collect::<Option<_>>()?;
    let has_a_loose_x = line.matches(['x', 'X']).count() >= numbers.len();
    (numbers.len() <= MOST_NUMBERS && !has_a_loose_x).then_some(numbers)
}

/// The cells of both, if `line` is all cells, as many as `row` has and with the same separator.
fn as_rows(line: &str, row: &str, notation: &Notation) -> Option<[Vec<Symbol>; 2]> {
    let split = |texts: [&str; 2], separator| {
        let both = texts.map(|text| Vec::from_iter(cells_of(text, separator).take(line.len() + 2)));
        (both[0].len() == both[1].len() && both[0].iter().all(|&cell| notation.is_cell(cell))).then_some(both)
    };
    let separated = match [line, row].map(Separator::of_row) {
        [Separator::Spaces, Separator::None] => None,
        [separator @ Separator::Delimiter(_), _] | [_, separator] => split([line, row], separator),
    };
    // Rows with no separator may stand in a frame or in quotes, and may have spaces as cells.
    let bare = [line, row].map(|text| trim(text).strip_prefix(['|', '"']).unwrap_or(text));
    let is_row = |[top, next]: &[Vec<_>; 2]| !top.contains(&BLANK) || !(notation.has_empty_symbol)(&next[..].into());
    let bare = bare.map(|text| text.trim_end_matches(['|', '"', ',']));
    separated.or_else(|| split(bare, Separator::NoneWithBlanks).filter(is_row))
}
