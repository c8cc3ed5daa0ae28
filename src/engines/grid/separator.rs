//! Decides what stands between the cells. One separator holds for the whole grid.

use super::notation::Notation;
use super::rows::Rows;
use super::symbols::{self, FALSE, SymbolSet, TRUE, is_space, trim};
use super::words::has_word;

/// A comma is last, since beside any of the others it is a decimal comma.
const DELIMITERS: [u8; 4] = *b"\t;|,";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// A field is a cell, and may be blank.
    Delimiter(u8),
    /// A word is a cell.
    Spaces,
    /// A character is a cell, and spaces do not matter.
    None,
    /// A character is a cell, and so is a space.
    NoneWithBlanks,
}

impl Separator {
    /// The separator that one row shows by itself.
    pub fn of_row(row: &str) -> Self {
        let inside = trim(row);
        let is_word = || matches!(symbols::of_field(inside), TRUE | FALSE) || inside.contains("e+");
        match DELIMITERS.into_iter().find(|&delimiter| inside.as_bytes().contains(&delimiter)) {
            Some(delimiter) => Self::Delimiter(delimiter),
            None if inside.contains(is_space) || (inside.len() > 1 && is_word()) => Self::Spaces,
            None => Self::None,
        }
    }

    /// `characters` are those of all the rows.
    pub fn of_rows(rows: Rows, characters: &SymbolSet, notation: &Notation) -> Self {
        let has_only_cells = characters.has_only(&notation.kinds.concat());
        if has_only_cells && !characters.has(symbols::BLANK) && !rows.are_in_brackets() {
            return Self::None;
        }
        // A stray line of words is an error of its own, and says nothing of the rows.
        let shown =
            rows.iter().find(|row| Self::of_row(row) != Self::None && !has_word(row, notation)).map(Self::of_row);
        let may_have_blanks = has_only_cells && !(notation.has_empty_symbol)(characters);
        match shown {
            Some(Self::Delimiter(delimiter)) => Self::Delimiter(delimiter),
            _ if rows.are_in_brackets() => Self::Spaces,
            None if has_tabs_round_single_cells(rows, notation) => Self::Delimiter(b'\t'),
            _ if may_have_blanks && (notation.spaces_are_cells)(rows) => Self::NoneWithBlanks,
            Some(_) if has_only_cells && !characters.has_any(b"0123456789") && are_spaced_alike(rows) => Self::None,
            Some(_) => Self::Spaces,
            None => Self::None,
        }
    }
}

/// Tabs at the ends of a row mostly indent it. But a sheet with at most one cell in each row has no others.
fn has_tabs_round_single_cells(rows: Rows, notation: &Notation) -> bool {
    let is_single_cell = |row: &str| !row.contains(' ') && notation.is_cell(symbols::of_field(row));
    rows.iter().all(is_single_cell) && rows.iter().any(|row| row.contains('\t'))
}

fn spacing(row: &str) -> impl Iterator<Item = bool> {
    row.trim_end_matches(is_space).chars().map(is_space)
}

/// Then spaces only group the cells, as in `..#. .#..`.
fn are_spaced_alike(rows: Rows) -> bool {
    let first = rows.filled().next().map_or("", trim);
    rows.filled().all(|row| spacing(trim(row)).eq(spacing(first)))
}

/// Whether spaces split every row into equally many single cells, as in `1 1` over `? ?`.
pub fn are_aligned(rows: Rows) -> bool {
    let is_cell = |word| rows.notation.is_cell(symbols::of_field(word));
    let count_cells = |row| str::split_whitespace(row).try_fold(0, |count, word| is_cell(word).then_some(count + 1));
    let width = rows.filled().next().and_then(count_cells);
    width > Some(1) && rows.filled().all(|row| count_cells(row) == width)
}

/// Whether the rows are all the same evenly spaced cells. One line of cells with spaces on both sides is not.
pub fn is_full(rows: Rows) -> bool {
    // An empty line between spaced cells is a dead row, and shows that the spaces are dead cells too.
    let is_spaced = rows.filled().take(1).any(|row| trim(row).contains(is_space));
    let mut lines = rows.iter().skip_while(|row| row.is_empty()).filter(|row| is_spaced || !row.is_empty()).peekable();
    let Some(first) = lines.next().filter(|first| !trim(first).is_empty()) else { return false };
    let mut height = 1;
    let mut are_padded = first.starts_with(is_space) && first.ends_with(is_space);
    while let Some(row) = lines.next_if(|row| spacing(row).eq(spacing(first))) {
        height += 1;
        are_padded &= row.ends_with(is_space);
    }
    // A few spaces after the last row, as before a closing quote, are no row.
    if !lines.all(|line| trim(line).is_empty() && line.len() < first.trim_end().len()) {
        return false;
    }
    let mut gaps = trim(first).split(|character| !is_space(character));
    gaps.next();
    gaps.next_back();
    let gap = gaps.next();
    let is_one_line = gap.is_none_or(|gap| gap.is_empty() && height == 1);
    gaps.all(|other| Some(other) == gap) && !(is_one_line && are_padded)
}
