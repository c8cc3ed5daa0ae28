//! What a game tells the reader about its drawings.

use super::symbols::{BLANK, Symbol, SymbolSet};

#[derive(Clone, Copy)]
pub struct Notation {
    /// Every symbol that is a cell.
    pub symbols: &'static [Symbol],
    /// Names them for an error.
    pub expected: &'static str,
    /// Whether a drawing with these symbols has one of its own for what a blank would mean.
    pub has_empty_symbol: fn(&SymbolSet) -> bool,
    /// What spaces are in a drawing that has no such symbol, and no other separator.
    pub spaces: Spaces,
    /// Whether a drawing with these symbols counts an empty line between its rows as a row.
    pub keeps_empty_lines: fn(&SymbolSet) -> bool,
    /// A line that starts with it is dropped, wherever it stands.
    pub comment: Option<char>,
    /// Whether a first line that fits both as the size and as a row is the size.
    pub prefers_size: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spaces {
    Cells,
    /// Unless all rows are alike and evenly spaced, as in `@ @` over `@ @`.
    CellsUnlessFull,
    /// Unless they split every row into equally many single cells, as in `1 1` over `? ?`.
    CellsUnlessAligned,
    Separators,
}

impl Notation {
    pub fn is_cell(&self, symbol: Symbol) -> bool {
        symbol == BLANK || self.symbols.contains(&symbol)
    }
}
