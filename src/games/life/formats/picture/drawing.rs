//! A grid that grows cell by cell and row by row.

use super::blanks::Blanks;
use super::marks::{Mark, Marks, cells_of_signs, is_plain};
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::area::Area;
use crate::games::life::cells::CellsBuilder;
use crate::games::life::formats::error::{Alphabet, SyntaxError};
use crate::games::life::pattern::{Pattern, PatternKind, RaggedRow};
use crate::games::text::TextPosition;

const ROW_COST: u64 = 10;

/// What is wrong with a row, and the row from there on.
pub struct RowFault<'a> {
    pub rest: &'a str,
    pub error: SyntaxError,
}

#[derive(Default)]
pub struct Drawing {
    blanks: Blanks,
    cells: CellsBuilder,
    area: Area,
    /// The length of the row so far, and its cells since the last multiple of 64.
    length: u64,
    bits: u64,
    first_length: Option<u64>,
    ragged: Option<RaggedRow>,
}

impl Drawing {
    pub fn new(blanks: Blanks) -> Self {
        Self { blanks, ..Self::default() }
    }

    #[inline]
    pub fn add_cell(&mut self, is_live: bool, budget: &mut Budget) -> Result<(), BudgetError> {
        self.bits |= u64::from(is_live) << (self.length % 64);
        self.length += 1;
        if self.length.is_multiple_of(64) { self.flush(self.length - 64, budget) } else { Ok(()) }
    }

    fn flush(&mut self, x: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.cells.add([x as i64, self.area.height as i64], std::mem::take(&mut self.bits), budget)
    }

    /// Adds the cells of `row`, as far as its first fault.
    pub fn add_signs<'a>(&mut self, row: &'a str, budget: &mut Budget) -> Result<Option<RowFault<'a>>, BudgetError> {
        if let Blanks::EmptyFields(delimiter) = self.blanks {
            return self.add_fields(row, delimiter, budget);
        }
        let spaces_are_cells = self.blanks == Blanks::Spaces;
        if is_plain(row) {
            self.add_plain_signs(row, spaces_are_cells, budget)?;
            return Ok(None);
        }
        for (at, mark) in Marks::of(row) {
            if mark.is_a_cell(spaces_are_cells) {
                self.add_cell(mark == Mark::Live, budget)?;
            } else if mark == Mark::Stray {
                let rest = &row[at..];
                let error = SyntaxError::StraySign(rest.chars().next().unwrap_or_default(), Alphabet::Picture);
                return Ok(Some(RowFault { rest, error }));
            }
        }
        Ok(None)
    }

    /// A whole row, with no branch on its cells, which no processor could foresee.
    fn add_plain_signs(&mut self, row: &str, spaces_are_cells: bool, budget: &mut Budget) -> Result<(), BudgetError> {
        for piece in row.as_bytes().chunks(64) {
            let (bits, cells) = match piece.as_array().and_then(cells_of_signs) {
                Some(bits) => (bits, 64),
                None => cells_among_gaps(piece, spaces_are_cells),
            };
            self.cells.add([self.length as i64, self.area.height as i64], bits, budget)?;
            self.length += cells;
        }
        Ok(())
    }

    /// The row has no dead sign and no stray one.
    fn add_fields<'a>(
        &mut self,
        row: &'a str,
        delimiter: u8,
        budget: &mut Budget,
    ) -> Result<Option<RowFault<'a>>, BudgetError> {
        let mut is_live = false;
        for (at, mark) in Marks::of(row) {
            if mark == Mark::Delimiter(delimiter) {
                self.add_cell(std::mem::take(&mut is_live), budget)?;
            } else if mark == Mark::Live && is_live {
                return Ok(Some(RowFault { rest: &row[at..], error: SyntaxError::CrowdedField }));
            } else if mark == Mark::Live {
                is_live = true;
            }
        }
        self.add_cell(is_live, budget)?;
        Ok(None)
    }

    /// `position` is asked only for the first row with another length.
    pub fn end_row(&mut self, position: impl FnOnce() -> TextPosition, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(ROW_COST)?;
        self.flush(self.length / 64 * 64, budget)?;
        let length = std::mem::take(&mut self.length);
        let first_length = *self.first_length.get_or_insert(length);
        // Blanks at the end of a row are easily lost, so there a short row is no fault.
        if length != first_length && self.ragged.is_none() && self.blanks == Blanks::Gaps {
            self.ragged = Some(RaggedRow { at: position(), length, first_length });
        }
        self.area = Area::sized(self.area.width.max(length), self.area.height + 1);
        Ok(())
    }

    /// Adds dead rows, unless there is no row above them.
    pub(super) fn skip_rows(&mut self, rows: u64) {
        if self.area.height > 0 {
            self.area.height += rows;
        }
    }

    pub fn finish(self, budget: &mut Budget) -> Result<Pattern, BudgetError> {
        let area = if self.area.is_empty() { Area::default() } else { self.area };
        let pattern = Pattern::new(PatternKind::Picture, self.cells.finish(budget)?, area);
        Ok(Pattern { ragged: self.ragged, ..pattern })
    }
}

/// The cells among at most 64 plain signs, as bits, and how many they are.
fn cells_among_gaps(signs: &[u8], spaces_are_cells: bool) -> (u64, u64) {
    let mut bits = 0;
    let mut cells = 0;
    for mark in signs.iter().copied().map(Mark::of_byte) {
        bits |= u64::from(mark == Mark::Live) << cells;
        cells += u64::from(mark.is_a_cell(spaces_are_cells));
    }
    (bits, cells)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_long_row_is_read_sign_by_sign(row in "#([#*@OoXx1._0-]{0,150}[ ,■□]{0,2}){1,3}") {
            let budget = &mut Budget::ample();
            let mut drawing = Drawing::new(Blanks::Gaps);
            prop_assert!(drawing.add_signs(&row, budget).unwrap().is_none());
            drawing.end_row(|| TextPosition { line: 1, column: 1 }, budget).unwrap();
            let pattern = drawing.finish(budget).unwrap();

            let cells: Vec<char> = row.chars().filter(|sign| !" ,".contains(*sign)).collect();
            let live = (0..).zip(&cells).filter(|(_, sign)| "#*@OoXx1■".contains(**sign)).map(|(x, _)| [x, 0]);
            prop_assert!(pattern.cells.into_list(budget).unwrap().points().eq(live));
            prop_assert_eq!(pattern.area, Area::sized(cells.len() as u64, 1));
        }
    }
}
