//! The bytes of an answer, paid for before they are written.

use super::budget::{Budget, BudgetError, Purpose};

#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// Set while the text being written is the inside of a JSON string.
    pub in_json_string: bool,
}

impl Output {
    /// Refuses at once an answer that is known to grow by at least `more` bytes too many.
    pub fn expect(&self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.hold(Purpose::Answer, more.saturating_add(self.bytes.len() as u64))
    }

    /// Pays for about `more` bytes, which the caller then writes.
    #[inline]
    pub fn pay(&self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.expect(more, budget)?;
        budget.spend(more.saturating_mul(2))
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

    pub fn line_end(&self) -> &'static str {
        if self.in_json_string { "\\n" } else { "\n" }
    }

    pub fn end_line(&mut self) -> &mut Self {
        self.text(self.line_end())
    }

    /// Ends a JSON array whose items were each written with a comma after them.
    pub fn close_array(&mut self) -> &mut Self {
        self.bytes.pop_if(|last| *last == b',');
        self.text("]")
    }
}
