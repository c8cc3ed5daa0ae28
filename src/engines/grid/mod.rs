//! The one reader of drawn grids: Life pictures, boards and positions, as people type them and programs save them.
//!
//! It finds the cells, and a game's [`Notation`] says which symbols there are. The steps are:
//!
//! 1. [`fence`] drops what a forum put round the text.
//! 2. [`heading`] finds the titles, the size and the column numbers above the grid.
//! 3. [`rows`] finds each row, inside any frame or brackets.
//! 4. [`separator`] decides what stands between cells, and [`split`] turns a row into [`symbols`].
//!
//! The rows are split twice, once to check them and once for the game, so the cells are never all held as bytes.

mod error;
pub mod fence;
mod heading;
mod notation;
mod rows;
mod separator;
mod split;
pub mod symbols;
#[cfg(test)]
mod tests;
mod words;

use std::ops::Range;

pub use self::error::{GridError, Mistake, MistakeKind};
use self::heading::{Header, SizeLine};
pub use self::notation::{Notation, Spaces};
use self::rows::Rows;
use self::separator::Separator;
use self::split::{Splitter, cell_texts};
use self::symbols::{BLANK, Symbol, SymbolSet, trim};
pub use self::words::has_word;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::text::{Excerpt, SourceText, TextPosition, filled_lines};

/// For all the passes over the text together.
const BYTE_COST: u64 = 8;
const ROW_COST: u64 = 60;
const HEADING_BYTE_COST: u64 = 30;

const MOST_MISTAKES: usize = 20;

/// A rectangle of cells, counted from the first cell of the first row.
#[derive(Clone, Default)]
pub struct Rectangle {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// A drawing whose cells are all known to be symbols of its game.
pub struct Grid<'a> {
    /// The titles and comments above it.
    pub titles: &'a str,
    pub symbols: SymbolSet,
    /// The cells, without any margin.
    pub area: Rectangle,
    /// The smallest rectangle outside which all is blank.
    pub filled: Rectangle,
    /// The third number of a size above it, and where that size stands.
    pub stated_total: Option<(usize, TextPosition)>,
    source: SourceText<'a>,
    rows: Rows<'a>,
    separator: Separator,
    keeps_empty_lines: bool,
    /// 1 if each row starts with its own number.
    index_columns: usize,
}

impl<'a> Grid<'a> {
    pub fn read(text: &'a str, notation: &'a Notation, budget: &mut Budget) -> Result<Self, GridError> {
        budget.spend(BYTE_COST * text.len() as u64)?;
        let source = SourceText::new(text);
        let (titles, text) = heading::split_titles(fence::unwrapped(source.text), notation);
        budget.spend(HEADING_BYTE_COST * titles.len() as u64)?;
        let grid = match SizeLine::find(text, notation) {
            None => Self::of_rows(text, source, notation, budget)?,
            Some(size) => match Self::under_size(&size, source, notation, budget) {
                Err(GridError::Mistakes(_))
                    if size.may_be_row || Header::find(Rows::of(text, source, notation)?).is_some() =>
                {
                    Self::of_rows(text, source, notation, budget)?
                }
                read => read?,
            },
        };
        grid.check_titles(titles, notation)?;
        Ok(Self { titles, ..grid })
    }

    fn under_size(
        size: &SizeLine<'a>,
        source: SourceText<'a>,
        notation: &'a Notation,
        budget: &mut Budget,
    ) -> Result<Self, GridError> {
        let position = source.position_of(size.line);
        let mut read = |text| {
            let (titles, text) = heading::split_titles(text, notation);
            let grid = Self::of_rows(text, source, notation, budget)?;
            grid.check_titles(titles, notation)?;
            let [width, height] = grid.size();
            if !size.fits(width, height) {
                return Err(MistakeKind::WrongSize { width, height }.at(position).into());
            }
            Ok(Self { stated_total: size.total.map(|total| (total, position)), ..grid })
        };
        match size.rest_without_closing() {
            // In a grid two cells wide, `0 0` may be a row.
            Some(rows) => read(rows).or_else(|error| read(size.rest).map_err(|_| error)),
            None => read(size.rest),
        }
    }

    fn of_rows(
        text: &'a str,
        source: SourceText<'a>,
        notation: &'a Notation,
        budget: &mut Budget,
    ) -> Result<Self, GridError> {
        let mut rows = Rows::of(text, source, notation)?;
        let header = Header::find(rows);
        rows.skipped = header.as_ref().map_or(0, |header| header.lines);
        let characters = characters_of(rows, budget)?;
        let mut grid = Self {
            titles: "",
            symbols: SymbolSet::default(),
            area: Rectangle::default(),
            filled: Rectangle::default(),
            stated_total: None,
            source,
            rows,
            separator: header
                .as_ref()
                .map_or_else(|| Separator::of_rows(rows, &characters, notation), |header| header.separator),
            keeps_empty_lines: (notation.keeps_empty_lines)(&characters),
            index_columns: header.map_or(0, |header| header.has_index.into()),
        };
        grid.survey(budget)?;
        if !grid.symbols.has_only(notation.symbols) {
            grid.check_one_separator()?;
            return Err(GridError::Mistakes(grid.unknown_cells(notation, budget)?));
        }
        if grid.has_fields() && (notation.has_empty_symbol)(&grid.symbols) {
            grid.area = grid.filled.clone();
        }
        Ok(grid)
    }

    /// Finds which symbols there are, and where they lie.
    fn survey(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let mut splitter = Splitter::new(self.separator);
        let mut filled: Option<Rectangle> = None;
        for (y, row) in self.row_texts().enumerate() {
            if self.is_empty_line(row) {
                continue;
            }
            let cells = splitter.split(row, budget)?.get(self.index_columns..).unwrap_or_default();
            self.symbols.add(cells);
            self.area = Rectangle { columns: 0..self.area.columns.end.max(cells.len()), rows: 0..y + 1 };
            let is_filled = |&symbol: &Symbol| symbol != BLANK;
            if let Some((first, last)) = cells.iter().position(is_filled).zip(cells.iter().rposition(is_filled)) {
                let Rectangle { columns, rows } = filled.get_or_insert(Rectangle { columns: first..last, rows: y..y });
                *columns = columns.start.min(first)..columns.end.max(last + 1);
                rows.end = y + 1;
            }
        }
        self.filled = filled.unwrap_or_default();
        Ok(())
    }

    /// Rows with no separator are not to blame when a later line has one.
    fn check_one_separator(&self) -> Result<(), Mistake> {
        let mut rows = self.rows.filled();
        let has_none = |row: &&str| Separator::of_row(row) == Separator::None;
        let is_split = matches!(self.separator, Separator::Delimiter(_) | Separator::Spaces);
        if !is_split || !rows.next().is_some_and(|first| has_none(&first) && trim(first).chars().count() > 2) {
            return Ok(());
        }
        rows.find(|row| !has_none(row))
            .map_or(Ok(()), |row| Err(MistakeKind::OtherSeparator.at(self.source.position_of(row))))
    }

    fn unknown_cells(&self, notation: &Notation, budget: &mut Budget) -> Result<Vec<Mistake>, BudgetError> {
        let mut places = Vec::new();
        self.visit_rows(&self.area, budget, |y, cells, _| {
            let unknown = (0..).zip(cells).filter(|&(_, &symbol)| !notation.is_cell(symbol));
            places.extend(unknown.take(MOST_MISTAKES - places.len()).map(|(x, _)| [x, y]));
            Ok(())
        })?;
        let mut mistakes = Vec::new();
        let mut rows = self.row_texts().enumerate().peekable();
        for [x, y] in places {
            while rows.next_if(|&(index, _)| index < y).is_some() {}
            let text = self.text_in_row(rows.peek().map(|&(_, row)| row), x);
            // Finding a cell's line takes a pass over all the text before it.
            let distance = self.source.before(text).len() as u64;
            if budget.spend(BYTE_COST * distance).is_err() && !mistakes.is_empty() {
                break;
            }
            let kind = MistakeKind::NotACell { found: Excerpt::of(text), expected: notation.expected };
            mistakes.push(Mistake { position: self.source.position_of(text), indices: vec![y, x], kind });
        }
        Ok(mistakes)
    }

    fn check_titles(&self, titles: &str, notation: &Notation) -> Result<(), Mistake> {
        let [width, height] = self.size();
        for title in filled_lines(titles) {
            if height == 0 {
                return Err(MistakeKind::NoRows.at(self.source.position_of(title)));
            }
            if heading::is_damaged_row(title, width, self.separator, notation) {
                let is_unknown = |cell: &&str| !notation.is_cell(symbols::of_field(cell));
                let cell = cell_texts(title, self.separator).find(is_unknown).unwrap_or(title);
                let kind = MistakeKind::NotACell { found: Excerpt::of(cell), expected: notation.expected };
                return Err(kind.at(self.source.position_of(cell)));
            }
        }
        Ok(())
    }

    pub fn size(&self) -> [usize; 2] {
        [self.area.columns.len(), self.area.rows.len()]
    }

    /// Whether commas, semicolons, tabs or bars separate its cells.
    pub fn has_fields(&self) -> bool {
        matches!(self.separator, Separator::Delimiter(_))
    }

    /// Whether anything at all separates them.
    pub fn is_spaced(&self) -> bool {
        self.rows.filled().next().is_some_and(|row| Separator::of_row(row) != Separator::None)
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

    pub fn excerpt_at(&self, place: [usize; 2]) -> Excerpt {
        Excerpt::of(self.text_at(place))
    }

    fn text_at(&self, [x, y]: [usize; 2]) -> &'a str {
        self.text_in_row(self.row_texts().nth(y), x)
    }

    fn text_in_row(&self, row: Option<&'a str>, x: usize) -> &'a str {
        let row = row.unwrap_or(self.source.text);
        cell_texts(row, self.separator).nth(x + self.index_columns).unwrap_or(row)
    }

    fn row_texts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (rows, separator, keeps_empty_lines) = (self.rows, self.separator, self.keeps_empty_lines);
        let is_empty = move |row: &&str| is_empty_line(row, separator) && !rows.are_in_brackets();
        rows.iter().skip_while(is_empty).filter(move |row| keeps_empty_lines || !is_empty(row))
    }

    fn is_empty_line(&self, row: &str) -> bool {
        is_empty_line(row, self.separator) && !self.rows.are_in_brackets()
    }
}

fn is_empty_line(row: &str, separator: Separator) -> bool {
    match separator {
        Separator::NoneWithBlanks => row.trim_matches('\t').is_empty(),
        Separator::Delimiter(b'\t') if row.contains('\t') => false,
        _ => trim(row).is_empty(),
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
