//! Splits a row into its cells.

use std::collections::VecDeque;

use csv::{ByteRecord, ReaderBuilder, Terminator};

use super::separator::Separator;
use super::symbols::{self, BLANK, Symbol, UNKNOWN, is_space};
use crate::engines::budget::{Budget, BudgetError, Reservation};

/// For a row whose cells are not all single ASCII characters.
const SLOW_BYTE_COST: u64 = 15;

/// The `csv` crate holds a row twice, and eight bytes for each field.
const BYTES_PER_CSV_BYTE: u64 = 12;
const CSV_READER_COST: u64 = 20_000;

/// No UTF-8 text has this byte, whereas a row in brackets may have line breaks.
const END_OF_ROW: u8 = 0xff;

pub struct Splitter {
    separator: Separator,
    cells: Vec<Symbol>,
    /// Made when it is first needed, since that takes longer than reading a small grid.
    csv: Option<(csv::Reader<VecDeque<u8>>, ByteRecord)>,
    memory: Reservation,
}

impl Splitter {
    pub fn new(separator: Separator) -> Self {
        Self { separator, cells: Vec::new(), csv: None, memory: Reservation::default() }
    }

    pub fn split(&mut self, row: &str, budget: &mut Budget) -> Result<&[Symbol], BudgetError> {
        self.memory.grow_to(row.len() as u64, budget)?;
        self.cells.clear();
        if self.split_single_characters(row) {
            return Ok(&self.cells);
        }
        self.cells.clear();
        budget.spend(SLOW_BYTE_COST * row.len() as u64)?;
        match self.separator {
            // The `csv` crate would let a quote that is not closed pass.
            Separator::Delimiter(delimiter) if row.matches('"').count().is_multiple_of(2) => {
                self.split_fields(row, delimiter, budget)?;
            }
            _ => self.cells.extend(cells_of(row, self.separator)),
        }
        Ok(&self.cells)
    }

    /// The quick way, for the usual row in which each cell is one ASCII character. Says whether it was such a row.
    fn split_single_characters(&mut self, row: &str) -> bool {
        let bytes = row.as_bytes();
        // Unlike `all`, this has no branch, and so is vectorised.
        if bytes.iter().fold(true, |all, byte| all & byte.is_ascii_graphic()) && self.separator == Separator::None {
            self.cells.extend_from_slice(bytes);
            return true;
        }
        if !row.is_ascii() {
            return false;
        }
        match self.separator {
            Separator::NoneWithBlanks => self.cells.extend_from_slice(row.trim_matches('\t').as_bytes()),
            Separator::Spaces if bytes.windows(2).any(|pair| pair[0] > b' ' && pair[1] > b' ') => return false,
            Separator::Spaces | Separator::None => {
                self.cells.extend(row.bytes().filter(|byte| !byte.is_ascii_whitespace()))
            }
            Separator::Delimiter(delimiter) => {
                let mut cell = BLANK;
                for &byte in bytes {
                    if byte == delimiter {
                        self.cells.push(std::mem::replace(&mut cell, BLANK));
                    } else if cell == BLANK && byte > b' ' {
                        cell = byte;
                    } else if byte != b' ' {
                        return false;
                    }
                }
                self.cells.push(cell);
            }
        }
        true
    }

    fn split_fields(&mut self, row: &str, delimiter: u8, budget: &mut Budget) -> Result<(), BudgetError> {
        self.memory.grow_to(BYTES_PER_CSV_BYTE * row.len() as u64, budget)?;
        if self.csv.is_none() {
            budget.spend(CSV_READER_COST)?;
        }
        let (reader, record) = self.csv.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).terminator(Terminator::Any(END_OF_ROW)).has_headers(false).flexible(true);
            (builder.from_reader(VecDeque::new()), ByteRecord::new())
        });
        reader.get_mut().extend(row.as_bytes());
        reader.get_mut().push_back(END_OF_ROW);
        match reader.read_byte_record(record) {
            Ok(true) => {
                self.cells.extend(record.iter().map(|field| str::from_utf8(field).map_or(UNKNOWN, symbols::of_field)))
            }
            Ok(false) | Err(_) => self.cells.push(UNKNOWN),
        }
        Ok(())
    }
}

/// The text of each cell, as a slice of the row. It does not know that a delimiter may be in quotes.
pub fn cell_texts(row: &str, separator: Separator) -> Box<dyn Iterator<Item = &str> + '_> {
    let characters = row.trim_matches('\t').split_inclusive(|_| true);
    match separator {
        Separator::Delimiter(delimiter) => Box::new(row.split(char::from(delimiter)).map(symbols::trim)),
        Separator::Spaces => Box::new(row.split(is_space).filter(|word| !word.is_empty())),
        Separator::None => Box::new(characters.filter(|character| !character.starts_with(is_space))),
        Separator::NoneWithBlanks => {
            Box::new(characters.filter(|character| !character.starts_with(['\u{200b}', '\u{feff}'])))
        }
    }
}

pub fn cells_of(row: &str, separator: Separator) -> impl Iterator<Item = Symbol> {
    cell_texts(row, separator).map(symbols::of_field)
}

/// The same for a row whose quotes are all closed, where a delimiter may be in them.
pub fn quoted_cell_texts(row: &str, separator: Separator) -> Box<dyn Iterator<Item = &str> + '_> {
    let Separator::Delimiter(delimiter) = separator else { return cell_texts(row, separator) };
    let mut is_in_quotes = false;
    Box::new(row.split(move |character| {
        is_in_quotes ^= character == '"';
        character == char::from(delimiter) && !is_in_quotes
    }))
}
