//! The bytes of a response, charged before they are written.

use std::io;

use super::budget::{Budget, BudgetError, Reservation};
use super::cost;

pub struct Output {
    pub bytes: Vec<u8>,
    memory: Reservation,
}

impl Default for Output {
    fn default() -> Self {
        Self { bytes: Vec::new(), memory: Reservation::for_response() }
    }
}

impl Output {
    /// Reserves memory for `more` bytes. A response known to be too large is so refused at once.
    #[inline]
    pub fn reserve(&mut self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.memory.grow_to(more.saturating_add(self.bytes.len() as u64), budget)
    }

    /// Charges the memory and the work for about `more` bytes, which the caller then writes.
    #[inline]
    pub fn charge(&mut self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.reserve(more, budget)?;
        budget.spend(more.saturating_mul(cost::BYTE_WRITTEN))
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    pub fn end_line(&mut self) -> &mut Self {
        self.text("\n")
    }
}

/// For encoders, whose callers reserve the memory.
impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
