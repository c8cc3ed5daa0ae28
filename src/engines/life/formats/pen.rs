//! Draws runs of cells, each with the count that stood before it: what RLE, MCell and dblife share.

use std::hint::select_unpredictable;

use super::error::{ReadError, SyntaxError};
use super::file::OpenFile;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::PLANE_SIDE;
use crate::engines::life::cells::{CellsBuilder, Strip};
use crate::engines::life::pattern::LiveCells;
use crate::engines::life::states::cells::StateCellsBuilder;

/// The digits read so far, and the text from the first of them on.
#[derive(Clone, Copy)]
struct Count<'a> {
    number: u64,
    start: &'a str,
}

/// It starts at `[0, 0]`. Every `here` that its methods take is the text from the present character on.
pub struct Pen<'a> {
    file: &'a OpenFile<'a>,
    cells: CellsBuilder,
    /// The latest cells, which are not in `cells` yet. It may have none.
    strip: Strip,
    /// The cells that were drawn with a state. The others are in state 1.
    states: StateCellsBuilder,
    x: u64,
    y: u64,
    count: Option<Count<'a>>,
}

impl<'a> Pen<'a> {
    pub fn new(file: &'a OpenFile<'a>) -> Self {
        Self {
            file,
            cells: CellsBuilder::default(),
            strip: Strip { x: 0, y: 0, bits: 0 },
            states: StateCellsBuilder::default(),
            x: 0,
            y: 0,
            count: None,
        }
    }

    #[inline]
    pub fn add_digit(&mut self, digit: char, here: &'a str) {
        let count = self.count.get_or_insert(Count { number: 0, start: here });
        count.number = count.number.saturating_mul(10).saturating_add(u64::from(digit) - u64::from('0'));
    }

    #[inline]
    pub fn draw(&mut self, is_live: bool, here: &'a str, budget: &mut Budget) -> Result<(), ReadError> {
        let length = self.take_count(self.x, here)?;
        let [x, y] = [self.x as i64, self.y as i64];
        self.x += length;
        if y == self.strip.y && self.x as i64 - self.strip.x <= 64 {
            // Without a branch on the state, which no processor could predict.
            let run = (u64::MAX >> (64 - length)) * u64::from(is_live);
            self.strip.bits |= run << (x - self.strip.x);
            return Ok(());
        }
        self.start_a_strip(budget)?;
        if is_live {
            self.cells.add_run([x, y], length, budget)?;
        }
        Ok(())
    }

    /// `state` is not 0.
    #[inline]
    pub fn draw_state(&mut self, state: u8, here: &'a str, budget: &mut Budget) -> Result<(), ReadError> {
        let length = self.take_count(self.x, here)?;
        self.states.add_run([self.x as i64, self.y as i64], length, state, budget)?;
        self.x += length;
        Ok(())
    }

    /// Draws the runs of `b` and `o` at the start of `text` that fit the present strip, and returns the rest.
    ///
    /// They are nearly all of a large file. No processor could predict which character comes next, so this has no branch on it.
    #[inline]
    pub fn draw_short_runs(&mut self, text: &'a str) -> &'a str {
        let mut filled = self.x.wrapping_sub(self.strip.x as u64);
        if self.count.is_some() || self.y as i64 != self.strip.y || filled >= 64 || self.x + 64 > PLANE_SIDE {
            return text;
        }
        let mut bits = self.strip.bits;
        let mut count = 0;
        // Up to the end of the last whole run, so that a count which is not used is read again.
        let mut bytes_done = 0;
        for (index, byte) in text.bytes().enumerate() {
            let digit = u64::from(byte.wrapping_sub(b'0'));
            let is_digit = digit < 10;
            let is_live = byte == b'o';
            let length = select_unpredictable(is_digit, 0, count.max(1));
            count = select_unpredictable(is_digit, 10 * count + digit, 0);
            // A count that starts with 0 is left to the caller too.
            let is_usual = (count > 0) | is_live | (byte == b'b');
            if !is_usual | (filled + length + count > 64) {
                break;
            }
            let run = !u64::MAX.unbounded_shl(length as u32);
            bits |= select_unpredictable(is_live, run.wrapping_shl(filled as u32), 0);
            filled += length;
            bytes_done = select_unpredictable(is_digit, bytes_done, index + 1);
        }
        self.strip.bits = bits;
        self.x = self.strip.x as u64 + filled;
        &text[bytes_done..]
    }

    fn start_a_strip(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let next = Strip { x: self.x as i64, y: self.y as i64, bits: 0 };
        let Strip { x, y, bits } = std::mem::replace(&mut self.strip, next);
        self.cells.add([x, y], bits, budget)
    }

    #[inline]
    pub fn end_row(&mut self, here: &'a str) -> Result<(), ReadError> {
        self.y += self.take_count(self.y, here)?;
        self.x = 0;
        Ok(())
    }

    /// How far the present character goes, which starts at the coordinate `from`. Never 0.
    #[inline]
    fn take_count(&mut self, from: u64, here: &'a str) -> Result<u64, ReadError> {
        let Count { number, start } = self.count.take().unwrap_or(Count { number: 1, start: here });
        if number == 0 {
            return Err(self.file.error(start, SyntaxError::ZeroCount));
        }
        if from.saturating_add(number) > PLANE_SIDE {
            return Err(self.file.error(start, SyntaxError::RunBeyondPlane));
        }
        Ok(number)
    }

    /// A row counts once it has a run, or has been ended.
    pub fn rows_drawn(&self) -> u64 {
        self.y + u64::from(self.x > 0)
    }

    pub fn drop_count(&mut self) {
        self.count = None;
    }

    pub fn check_no_count_is_left(&self) -> Result<(), ReadError> {
        self.count.map_or(Ok(()), |count| Err(self.file.error(count.start, SyntaxError::DanglingCount)))
    }

    pub fn finish(mut self, budget: &mut Budget) -> Result<LiveCells, ReadError> {
        self.check_no_count_is_left()?;
        self.start_a_strip(budget)?;
        let live = self.cells.finish(budget)?;
        if self.states.is_empty() {
            return Ok(live.into());
        }
        self.states.add_live(&live, budget)?;
        Ok(self.states.finish(budget)?.into())
    }
}
