//! Decides what the blanks of a picture are. Where it has no dead sign they are its dead cells,
//! unless it is a full grid whose blanks only separate or indent.

use super::marks::{Mark, Marks};
use crate::games::budget::{Budget, BudgetError, Reservation};

const ROW_COST: u64 = 60;

/// Looking through a row a few times, and comparing it with the first.
const BYTE_COST: u64 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blanks {
    /// They do not matter.
    #[default]
    Gaps,
    /// Each space is a dead cell.
    Spaces,
    /// Each empty field is a dead cell. It carries the delimiter.
    EmptyFields(u8),
}

/// `rows` leaves out comments and empty lines. It is read only as far as the first dead sign.
pub fn meaning_of_blanks(
    rows: impl Iterator<Item = impl AsRef<str>>,
    budget: &mut Budget,
) -> Result<Blanks, BudgetError> {
    let mut survey = BlankSurvey::default();
    for row in rows {
        let text = row.as_ref();
        if Marks::of(text).any(|(_, mark)| matches!(mark, Mark::Dead | Mark::Stray)) {
            return Ok(Blanks::Gaps);
        }
        budget.spend(ROW_COST + BYTE_COST * text.len() as u64)?;
        survey.note_delimiters(text);
        survey.note_shape(text, budget)?;
    }
    Ok(survey.meaning())
}

/// What has been seen of a picture with no dead sign.
#[derive(Default)]
struct BlankSurvey {
    /// The first row with a live cell, and how many such rows there are.
    first: Option<FirstRow>,
    live_rows: u64,
    /// Whether two of them differ, or a row of blanks stands above one.
    rows_differ: bool,
    /// The length of the longest row of blanks so far.
    longest_blank_row: Option<usize>,
    a_row_ends_in_a_cell: bool,

    /// The delimiter that ranks highest, the tabs that start a row aside.
    delimiter: Option<u8>,
    /// The fewest and the most tabs that start a row.
    leading_tabs: Option<[usize; 2]>,
    has_spaces: bool,
    /// Whether two cells have no delimiter between them.
    has_crowded_field: bool,
}

struct FirstRow {
    shape: Vec<Mark>,
    /// In bytes, without the spaces at the end.
    length: usize,
    _memory: Reservation,
}

/// The marks that take room, without the spaces at the end.
fn shape(row: &str) -> impl Iterator<Item = Mark> {
    Marks::of(row.trim_end()).map(|(_, mark)| mark).filter(|&mark| mark != Mark::Nothing)
}

impl BlankSurvey {
    fn note_delimiters(&mut self, row: &str) {
        let rank = |delimiter: &u8| b"\t;,".iter().position(|known| known == delimiter);
        let indented = row.trim_start_matches('\t');
        let tabs = row.len() - indented.len();
        let [fewest, most] = self.leading_tabs.unwrap_or([tabs; 2]);
        self.leading_tabs = Some([fewest.min(tabs), most.max(tabs)]);
        let mut field_is_filled = false;
        for (_, mark) in Marks::of(indented) {
            match mark {
                Mark::Live => self.has_crowded_field |= std::mem::replace(&mut field_is_filled, true),
                Mark::Space => self.has_spaces = true,
                Mark::Delimiter(delimiter) => {
                    field_is_filled = false;
                    self.delimiter = self.delimiter.into_iter().chain([delimiter]).max_by_key(rank);
                }
                Mark::Dead | Mark::Nothing | Mark::Stray => {}
            }
        }
    }

    fn note_shape(&mut self, row: &str, budget: &mut Budget) -> Result<(), BudgetError> {
        if !shape(row).any(|mark| mark == Mark::Live) {
            self.longest_blank_row = self.longest_blank_row.max(Some(row.len()));
            return Ok(());
        }
        self.live_rows += 1;
        self.a_row_ends_in_a_cell |= !row.ends_with(char::is_whitespace);
        self.rows_differ |= self.longest_blank_row.is_some();
        if let Some(first) = &self.first {
            self.rows_differ |= !shape(row).eq(first.shape.iter().copied());
        } else {
            let memory = budget.reserve((row.len() * size_of::<Mark>()) as u64)?;
            self.first = Some(FirstRow { shape: shape(row).collect(), length: row.trim_end().len(), _memory: memory });
        }
        Ok(())
    }

    fn meaning(&self) -> Blanks {
        let repeated_row = self.repeated_row();
        if repeated_row.is_some_and(|row| self.is_full_grid(row)) {
            return Blanks::Gaps;
        }
        let [fewest_tabs, most_tabs] = self.leading_tabs.unwrap_or_default();
        let tabs_only_indent = fewest_tabs == most_tabs && (self.has_spaces || self.has_crowded_field);
        match self.delimiter {
            None if most_tabs == 0 || tabs_only_indent => Blanks::Spaces,
            // No spreadsheet has two cells in a field, so these delimiters only group the cells.
            Some(_) if self.has_crowded_field && repeated_row.is_some() => Blanks::Gaps,
            delimiter => Blanks::EmptyFields(delimiter.unwrap_or(b'\t')),
        }
    }

    /// The row that all rows are like. A few spaces after the last, as before a closing quote, are no row.
    fn repeated_row(&self) -> Option<&[Mark]> {
        let first = self.first.as_ref()?;
        let ends_in_a_blank_row = self.longest_blank_row.is_some_and(|length| length >= first.length);
        (!self.rows_differ && !ends_in_a_blank_row).then_some(&first.shape)
    }

    /// A spreadsheet that is full needs no exception, since it has no empty fields.
    fn is_full_grid(&self, row: &[Mark]) -> bool {
        let mut gaps = row.split(|&mark| mark == Mark::Live);
        let indentation = gaps.next().unwrap_or_default();
        let after_last_cell = gaps.next_back().unwrap_or_default();
        let separator = gaps.next();
        let is_evenly_spaced = after_last_cell.is_empty() && gaps.all(|gap| Some(gap) == separator);

        let is_tab = |mark: &&Mark| **mark == Mark::Delimiter(b'\t');
        let has_empty_fields = separator.is_some_and(|gap| gap.iter().filter(is_tab).count() > 1);
        let is_a_spreadsheet = has_empty_fields || matches!(self.delimiter, Some(b',' | b';'));

        let is_a_line = separator.is_none_or(|gap| gap.is_empty() && self.live_rows == 1);
        let is_a_framed_line = is_a_line && !indentation.is_empty() && !self.a_row_ends_in_a_cell;
        is_evenly_spaced && !is_a_spreadsheet && !is_a_framed_line
    }
}
