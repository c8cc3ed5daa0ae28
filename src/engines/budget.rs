//! What one request may cost.
//!
//! Work is counted, never timed, so a request is accepted or refused alike on every machine.
//! A unit is meant to take about a nanosecond on a current core.
//!
//! Memory is counted by its holders. Whatever grows with a caller's input keeps a [`Reservation`],
//! and the reservations that are alive together must fit the allowance.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use thiserror::Error;

/// The most that one request may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub work: u64,
    /// What an engine that can trade memory for time plans with.
    pub engine_bytes: u64,
    pub response_bytes: u64,
}

impl Allowance {
    /// For any one list of cells.
    pub fn list_bytes(self) -> u64 {
        self.engine_bytes / 2
    }

    /// For everything together: a full list of cells, beside a full engine or a full response. Or else a grid's text,
    /// beside the JSON that it is being copied into.
    pub fn total_bytes(self) -> u64 {
        let while_working = self.list_bytes().saturating_add(self.engine_bytes.max(self.response_bytes));
        while_working.max(self.response_bytes.saturating_mul(2))
    }
}

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum BudgetError {
    #[error("this needs more work than one request may have")]
    Work,
    #[error("this needs more memory than one request may have")]
    Memory,
    #[error("this needs a larger response than one request may have")]
    ResponseSize,
    /// The [`Supervisor`] said no. That says nothing about the request itself.
    #[error("the work was stopped")]
    Interrupted,
}

/// Whoever runs the work. It is asked as the totals grow, and may block or call the work off.
pub trait Supervisor {
    fn permits(&mut self, work: u64, peak_bytes: u64) -> bool;

    /// Asked before work that is likely to take a millisecond or more.
    fn permits_long_work(&mut self) -> bool {
        true
    }
}

const WORK_BETWEEN_CHECKS: u64 = 100_000;

/// The bytes that are reserved now. Reservations share it, so that dropping one needs no budget.
#[derive(Debug, Default)]
struct Ledger {
    total: AtomicU64,
    for_responses: AtomicU64,
}

pub struct Budget<'job> {
    allowance: Allowance,
    supervisor: Option<&'job mut dyn Supervisor>,
    spent: u64,
    next_check: u64,
    ledger: Arc<Ledger>,
    peak_bytes: u64,
}

impl<'job> Budget<'job> {
    pub fn new(allowance: Allowance, supervisor: Option<&'job mut dyn Supervisor>) -> Self {
        let next_check = WORK_BETWEEN_CHECKS.min(allowance.work);
        Self { allowance, supervisor, spent: 0, next_check, ledger: Arc::default(), peak_bytes: 0 }
    }

    pub fn allowance(&self) -> Allowance {
        self.allowance
    }

    /// Call before doing the work.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), BudgetError> {
        self.spent = self.spent.saturating_add(units);
        if self.spent <= self.next_check { Ok(()) } else { self.check() }
    }

    /// Call before allocating, and keep the result for as long as the memory.
    pub fn reserve(&mut self, bytes: u64) -> Result<Reservation, BudgetError> {
        let mut reservation = Reservation::default();
        reservation.grow_to(bytes, self)?;
        Ok(reservation)
    }

    pub fn work_left(&self) -> u64 {
        self.allowance.work.saturating_sub(self.spent)
    }

    /// Refuses at once work that is known to be coming, and known to be too much.
    pub fn estimate(&self, units: u64) -> Result<(), BudgetError> {
        if units <= self.work_left() { Ok(()) } else { Err(BudgetError::Work) }
    }

    /// Lets a supervisor that would stop long work do so now, before any of it has been done in vain.
    pub fn expect_long_work(&mut self) -> Result<(), BudgetError> {
        let is_permitted = self.supervisor.as_mut().is_none_or(|supervisor| supervisor.permits_long_work());
        if is_permitted { Ok(()) } else { Err(BudgetError::Interrupted) }
    }

    /// Runs `work` with at most `units` to spend. Running out of those leaves the rest of the budget usable.
    pub fn within<T>(&mut self, units: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.allowance.work;
        self.allowance.work = whole.min(self.spent.saturating_add(units));
        self.next_check = self.next_check.min(self.allowance.work);
        let outcome = work(self);
        // What was refused was never done.
        self.spent = self.spent.min(self.allowance.work);
        self.allowance.work = whole;
        outcome
    }

    /// Gives nothing if `work` needs more than `units`. It is an error only if the whole budget runs out first.
    pub fn attempt<T>(
        &mut self,
        units: u64,
        work: impl FnOnce(&mut Self) -> Result<T, BudgetError>,
    ) -> Result<Option<T>, BudgetError> {
        let has_all_units = units <= self.work_left();
        match self.within(units, work) {
            Err(BudgetError::Work) if has_all_units => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    pub fn free_bytes(&self) -> u64 {
        self.allowance.total_bytes().saturating_sub(self.ledger.total.load(Relaxed))
    }

    pub fn free_response_bytes(&self) -> u64 {
        self.allowance.response_bytes.saturating_sub(self.ledger.for_responses.load(Relaxed))
    }

    #[cold]
    fn check(&mut self) -> Result<(), BudgetError> {
        if self.spent > self.allowance.work {
            return Err(BudgetError::Work);
        }
        self.next_check = self.spent.saturating_add(WORK_BETWEEN_CHECKS).min(self.allowance.work);
        let is_permitted =
            self.supervisor.as_mut().is_none_or(|supervisor| supervisor.permits(self.spent, self.peak_bytes));
        if is_permitted { Ok(()) } else { Err(BudgetError::Interrupted) }
    }
}

/// Memory that counts against one budget until this is dropped.
#[derive(Debug, Default)]
pub struct Reservation {
    ledger: Option<Arc<Ledger>>,
    bytes: u64,
    is_for_response: bool,
}

impl Reservation {
    /// An empty reservation that also counts against the limit on responses.
    pub fn for_response() -> Self {
        Self { ledger: None, bytes: 0, is_for_response: true }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Call before allocating: `bytes` is all that the holder is about to have.
    #[inline]
    pub fn grow_to(&mut self, bytes: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        if bytes <= self.bytes { Ok(()) } else { self.grow_by(bytes - self.bytes, budget) }
    }

    /// For a holder that is easier to count piece by piece.
    pub fn add(&mut self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.take(more, 0, budget)
    }

    #[cold]
    fn grow_by(&mut self, needed: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        // A holder that grows item by item gets a little extra, so that it seldom comes here.
        self.take(needed, self.bytes / 16, budget)
    }

    fn take(&mut self, needed: u64, extra: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        let mut free = budget.free_bytes();
        if self.is_for_response {
            if needed > budget.free_response_bytes() {
                return Err(BudgetError::ResponseSize);
            }
            free = free.min(budget.free_response_bytes());
        }
        if needed > free {
            return Err(BudgetError::Memory);
        }
        let granted = needed + extra.min((free - needed) / 2);

        let ledger = self.ledger.get_or_insert_with(|| budget.ledger.clone());
        self.bytes += granted;
        if self.is_for_response {
            ledger.for_responses.fetch_add(granted, Relaxed);
        }
        let total = ledger.total.fetch_add(granted, Relaxed) + granted;
        if total <= budget.peak_bytes {
            return Ok(());
        }
        budget.peak_bytes = total;
        budget.check()
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let Some(ledger) = &self.ledger else { return };
        ledger.total.fetch_sub(self.bytes, Relaxed);
        if self.is_for_response {
            ledger.for_responses.fetch_sub(self.bytes, Relaxed);
        }
    }
}

#[cfg(test)]
impl Budget<'static> {
    pub fn ample() -> Self {
        Self::with_memory(64 << 20)
    }

    pub fn with_work(work: u64) -> Self {
        Self::new(Allowance { work, ..Self::ample().allowance }, None)
    }

    pub fn with_memory(engine_bytes: u64) -> Self {
        Self::new(Allowance { work: 4_000_000_000, engine_bytes, response_bytes: engine_bytes }, None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holders_that_are_alive_together_add_up() {
        let budget = &mut Budget::new(Allowance { work: 0, engine_bytes: 1000, response_bytes: 500 }, None);
        let first = budget.reserve(800).unwrap();
        let _second = budget.reserve(700).unwrap();
        assert_eq!(budget.reserve(1).err(), Some(BudgetError::Memory));
        drop(first);
        assert_eq!(budget.free_bytes(), 800);
    }

    #[test]
    fn the_parts_of_a_response_share_its_limit() {
        let budget = &mut Budget::with_memory(1000);
        let mut first = Reservation::for_response();
        first.grow_to(600, budget).unwrap();
        assert_eq!(Reservation::for_response().grow_to(401, budget), Err(BudgetError::ResponseSize));
        assert_eq!(Reservation::for_response().grow_to(400, budget), Ok(()));
    }
}
