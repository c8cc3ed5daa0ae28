//! What a game tells the reader about its drawings.

use super::error::MistakeKind;
use super::rows::Rows;
use super::symbols::{BLANK, Symbol, SymbolSet};
use crate::engines::text::Excerpt;

#[derive(Clone, Copy)]
pub struct Notation {
    /// Every symbol that is a cell, in groups that mean the same, such as all those for a mine.
    pub kinds: &'static [&'static [Symbol]],
    /// Names them for an error.
    pub expected: &'static str,
    /// Whether a drawing with these symbols has one of its own for what a blank would mean.
    pub has_empty_symbol: fn(&SymbolSet) -> bool,
    /// Whether spaces are cells in a drawing that has no such symbol, and no other separator.
    pub spaces_are_cells: fn(Rows) -> bool,
    /// If rows may lack their last empty cells: whether a drawing with these symbols is of a format that trims them.
    pub is_trimmed: Option<fn(&SymbolSet) -> bool>,
    /// Such a line is dropped, wherever it stands.
    pub is_comment: fn(&str) -> bool,
    /// Whether a top row of numbers can stand above the second row.
    pub counts_agree: fn(&[Symbol], &[Symbol]) -> bool,
    /// A first line of at most so many numbers that count up is a row. A longer one is a header.
    pub longest_counting_row: usize,
}

impl Notation {
    pub fn is_cell(&self, symbol: Symbol) -> bool {
        symbol == BLANK || self.kinds.iter().any(|kind| kind.contains(&symbol))
    }

    pub fn not_a_cell(&self, text: &str) -> MistakeKind {
        MistakeKind::NotACell { found: Excerpt::of(text), expected: self.expected }
    }
}
