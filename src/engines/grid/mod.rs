//! The one reader of drawn grids: Life pictures, boards and positions, as people type them and programs save them.
//!
//! It finds the cells, and a game's [`Notation`] says which symbols there are. The steps are:
//!
//! 1. [`fence`] drops what a forum put round the text.
//! 2. [`heading`] finds the titles, the [`size`] and the header above the grid.
//! 3. [`rows`] finds each row, inside any frame or brackets.
//! 4. [`separator`] decides what stands between cells, and [`split`] turns a row into [`symbols`].
//! 5. [`title`] checks that no title holds a row. A line is dropped only if it cannot be cells.
//!
//! The rows are split twice, once to check them and once for the game, so the cells are never all held as bytes.

mod error;
pub mod fence;
mod heading;
mod notation;
mod rows;
mod separator;
mod size;
mod split;
pub mod symbols;
#[cfg(test)]
mod tests;
mod title;
mod words;

use std::borrow::Cow;
use std::ops::Range;

pub use self::error::{GridError, Mistake, MistakeKind};
use self::heading::Heading;
pub use self::notation::Notation;
use self::rows::Rows;
use self::separator::Separator;
pub use self::separator::{are_aligned, is_full};
use self::split::{Splitter, cell_texts};
use self::symbols::{BLANK, Symbol, SymbolSet, trim};
pub use self::words::{has_word, note_coordinates};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::text::{SourceText, TextPosition};

/// For all the passes over the text together.
const BYTE_COST: u64 = 8;
const ROW_COST: u64 = 60;
const HEADING_BYTE_COST: u64 = 120;

const MOST_MISTAKES: usize = 20;

pub struct GridText<'a> {
    pub text: Cow<'a, str>,
    /// Whether it was sent as a JSON array, which has no heading.
    pub is_array: bool,
}

/// A rectangle of cells, counted from the first cell of the first row.
#[derive(Clone, Default)]
pub struct Rectangle {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// A drawing whose cells are all known to be symbols of its game.
pub struct Grid<'a> {
    /// The titles, comments and size above it.
    pub heading: &'a str,
    pub symbols: SymbolSet,
    /// The cells, without any margin.
    pub area: Rectangle,
    /// The smallest rectangle outside which all is blank.
    pub filled: Rectangle,
    /// The third number of a size above it, and where that size stands.
    pub stated_total: Option<(usize, TextPosition)>,
    /// Whether anything at all separates its cells.
    pub is_spaced: bool,
    notation: &'a Notation,
    source: SourceText<'a>,
    rows: Rows<'a>,
    separator: Separator,
    /// Whether its last empty cells may be missing from each row, so that an empty line is a row.
    is_trimmed: bool,
    /// 1 if each row starts with its own number.
    index_columns: usize,
}

impl<'a> Grid<'a> {
    pub fn read(sent: &'a GridText, notation: &'a Notation, budget: &mut Budget) -> Result<Self, GridError> {
        budget.spend(BYTE_COST * sent.text.len() as u64)?;
        let source = SourceText::new(&sent.text);
        let text = fence::unwrapped(source.text);
        let Heading { size, header, rest } = Heading::find(text, sent.is_array, notation);
        let heading = SourceText { text }.before(rest);
        budget.spend(HEADING_BYTE_COST * heading.len() as u64)?;
        let rows = Rows::of(header.as_ref().map_or(rest, |header| header.rest), source, notation)?;
        let characters = characters_of(rows, budget)?;
        let separator = match header
            .as_ref()
            .map_or_else(|| Separator::of_rows(rows, &characters, notation), |header| header.separator)
        {
            Separator::NoneWithBlanks if size.as_ref().is_some_and(|size| size.fits_without_spaces(rows)) => {
                Separator::Spaces
            }
            separator => separator,
        };
        let mut grid = Self {
            heading,
            symbols: SymbolSet::default(),
            area: Rectangle::default(),
            filled: Rectangle::default(),
            stated_total: size.as_ref().and_then(|size| Some((size.total?, source.position_of(size.line)))),
            is_spaced: rows.filled().next().is_some_and(|row| Separator::of_row(row) != Separator::None),
            notation,
            source,
            rows,
            separator,
            is_trimmed: false,
            index_columns: header.map_or(0, |header| header.has_index.into()),
        };
        grid.survey(budget)?;
        if !grid.symbols.has_only(&notation.kinds.concat()) {
            grid.check_one_grid(size.is_some())?;
            return Err(GridError::Mistakes(grid.unknown_cells(budget)?));
        }
        title::check_all(&grid)?;
        let [width, height] = grid.size();
        if let Some(size) = size.filter(|size| !size.fits(width, height)) {
            grid.check_one_grid(true)?;
            return Err(MistakeKind::WrongSize { width, height }.at(source.position_of(size.line)).into());
        }
        Ok(grid)
    }

    /// Finds which symbols there are, where they lie, and whether empty lines are rows.
    fn survey(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let mut splitter = Splitter::new(self.separator);
        let (mut symbols, mut filled) = (SymbolSet::default(), None::<Rectangle>);
        let (mut shortest, mut longest, mut height) = (usize::MAX, 0, 0);
        for (y, row) in self.row_texts().enumerate().filter(|(_, row)| !self.is_empty_line(row)) {
            let cells = splitter.split(row, budget)?.get(self.index_columns..).unwrap_or_default();
            symbols.add(cells);
            (shortest, longest, height) = (shortest.min(cells.len()), longest.max(cells.len()), y + 1);
            let is_filled = |&symbol: &Symbol| symbol != BLANK;
            if let Some((first, last)) = cells.iter().position(is_filled).zip(cells.iter().rposition(is_filled)) {
                let Rectangle { columns, rows } = filled.get_or_insert(Rectangle { columns: first..last, rows: y..y });
                *columns = columns.start.min(first)..columns.end.max(last + 1);
                rows.end = y + 1;
            }
        }
        (self.symbols, self.filled) = (symbols, filled.unwrap_or_default());
        let has_empty_symbol = (self.notation.has_empty_symbol)(&self.symbols);
        let whole = Rectangle { columns: 0..longest, rows: 0..height };
        self.area = if self.has_fields() && has_empty_symbol { self.filled.clone() } else { whole };

        let shows_trimming = shortest < self.area.columns.end || !has_empty_symbol;
        let is_trimmed = self.notation.is_trimmed.is_some_and(|by_format| shows_trimming || by_format(&self.symbols));
        let was_known = std::mem::replace(&mut self.is_trimmed, is_trimmed);
        // Empty lines then count, so the rows below one lie further down than they seemed to.
        let has_moved = is_trimmed && !was_known && self.row_texts().take(height).any(|row| self.is_empty_line(row));
        if has_moved { self.survey(budget) } else { Ok(()) }
    }

    /// The first rows are not to blame when a later line is another grid's size, or has a separator that they lack.
    fn check_one_grid(&self, has_size: bool) -> Result<(), Mistake> {
        let first = self.rows.filled().next().unwrap_or_default();
        let is_split = matches!(self.separator, Separator::Delimiter(_) | Separator::Spaces);
        let lacks_separator = is_split && !self.is_spaced && trim(first).chars().count() > 2;
        let below = || self.rows.filled().skip(1).take_while(|_| has_size || lacks_separator);
        if let Some(line) = size::find_another(first, below(), self.notation) {
            return Err(MistakeKind::SizeAmongRows.at(self.source.position_of(line)));
        }
        let is_separated = |row: &&str| Separator::of_row(row) != Separator::None && !has_word(row, self.notation);
        let separated = below().take_while(|_| lacks_separator).find(is_separated);
        separated.map_or(Ok(()), |row| Err(MistakeKind::OtherSeparator.at(self.source.position_of(row))))
    }

    fn unknown_cells(&self, budget: &mut Budget) -> Result<Vec<Mistake>, BudgetError> {
        let mut places = Vec::new();
        self.visit_rows(&self.area, budget, |y, cells, _| {
            let unknown = (self.area.columns.start..).zip(cells).filter(|&(_, &cell)| !self.notation.is_cell(cell));
            places.extend(unknown.take(MOST_MISTAKES - places.len()).map(|(x, _)| [x, y]));
            Ok(())
        })?;
        let mut mistakes = Vec::new();
        for [x, y] in places {
            // Finding a cell takes a few passes over all the text before it.
            let text = self.text_at([x, y]);
            let cost = BYTE_COST * self.source.before(text).len() as u64 + ROW_COST * y as u64;
            if budget.spend(2 * cost).is_err() && !mistakes.is_empty() {
                break;
            }
            let mut kind = self.notation.not_a_cell(text);
            let has_words = || self.row_texts().nth(y).is_some_and(|row| has_word(row, self.notation));
            if mistakes.is_empty() && self.needs_line_breaks() && has_words() {
                kind = MistakeKind::WordsAmongRows(kind.into());
            }
            mistakes.push(Mistake { position: self.source.position_of(text), indices: vec![y, x], kind });
        }
        Ok(mistakes)
    }

    pub fn size(&self) -> [usize; 2] {
        [self.area.columns.len(), self.area.rows.len()]
    }

    /// Whether commas, semicolons, tabs or bars separate its cells.
    pub fn has_fields(&self) -> bool {
        matches!(self.separator, Separator::Delimiter(_))
    }

    /// Whether it would be another grid if its line breaks were lost.
    pub fn needs_line_breaks(&self) -> bool {
        !self.rows.are_in_brackets()
    }

    /// Shows `visit` each row of `area`, with its `y`. A row may be shorter than the area.
    /// Returns the first row whose length is not that of the top one, if there is any.
    pub fn visit_rows(
        &self,
        area: &Rectangle,
        budget: &mut Budget,
        mut visit: impl FnMut(usize, &[Symbol], &mut Budget) -> Result<(), BudgetError>,
    ) -> Result<Option<Mistake>, BudgetError> {
        let mut splitter = Splitter::new(self.separator);
        let mut top_length = None;
        let mut ragged = None;
        for (y, row) in self.row_texts().enumerate().take(area.rows.end).skip(area.rows.start) {
            let cells = splitter.split(row, budget)?;
            let [start, end] = [area.columns.start, area.columns.end].map(|x| cells.len().min(x + self.index_columns));
            let length = end - start;
            let first_length = *top_length.get_or_insert(length);
            if length != first_length && ragged.is_none() {
                let mut position = self.source.position_of(row);
                position.column -= usize::from(self.rows.are_in_brackets());
                ragged =
                    Some(Mistake { position, indices: vec![y], kind: MistakeKind::Ragged { length, first_length } });
            }
            visit(y, &cells[start..end], budget)?;
        }
        Ok(ragged)
    }

    /// The first cell, in reading order, for which `is_wanted` holds.
    pub fn find(
        &self,
        budget: &mut Budget,
        is_wanted: impl Fn(Symbol) -> bool,
    ) -> Result<Option<[usize; 2]>, BudgetError> {
        let mut found = None;
        self.visit_rows(&self.area, budget, |y, cells, _| {
            let in_row = || Some([self.area.columns.start + cells.iter().position(|&symbol| is_wanted(symbol))?, y]);
            found = found.or_else(in_row);
            Ok(())
        })?;
        Ok(found)
    }

    /// It reads all the rows above, so it is for errors only, as is the next.
    pub fn mistake_at(&self, [x, y]: [usize; 2], kind: MistakeKind) -> Mistake {
        Mistake { position: self.source.position_of(self.text_at([x, y])), indices: vec![y, x], kind }
    }

    pub fn text_at(&self, [x, y]: [usize; 2]) -> &'a str {
        let row = self.row_texts().nth(y).unwrap_or(self.source.text);
        cell_texts(row, self.separator).nth(x + self.index_columns).unwrap_or(row)
    }

    /// The text of each cell, for each row of [`Grid::area`].
    pub fn cell_texts(&self) -> impl Iterator<Item = impl Iterator<Item = &'a str>> {
        let Rectangle { columns, rows } = &self.area;
        let rows = self.row_texts().take(rows.end).skip(rows.start);
        rows.map(|row| split::quoted_cell_texts(row, self.separator).skip(columns.start + self.index_columns))
    }

    fn row_texts(&self) -> impl Iterator<Item = &'a str> {
        let rows = self.rows.iter().skip_while(|row| self.is_empty_line(row));
        rows.filter(|row| self.is_trimmed || !self.is_empty_line(row))
    }

    fn is_empty_line(&self, row: &str) -> bool {
        match self.separator {
            _ if self.rows.are_in_brackets() => false,
            Separator::NoneWithBlanks => row.trim_matches('\t').is_empty(),
            Separator::Delimiter(b'\t') if row.contains('\t') => false,
            _ => trim(row).is_empty(),
        }
    }
}

fn characters_of(rows: Rows, budget: &mut Budget) -> Result<SymbolSet, BudgetError> {
    let mut characters = SymbolSet::default();
    let mut splitter = Splitter::new(Separator::NoneWithBlanks);
    for row in rows.iter() {
        budget.spend(ROW_COST)?;
        characters.add(splitter.split(row, budget)?);
        if row.starts_with('\t') || row.ends_with('\t') {
            characters.add(&[BLANK]);
        }
    }
    Ok(characters)
}
