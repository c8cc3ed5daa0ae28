//! What one request may cost.
//!
//! Work is counted, never timed, so a request is accepted or refused alike on every machine.
//! A unit is meant to take about a nanosecond on a current core.

/// The most that one request may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub work: u64,
    /// For the engine. Lists of cells, and saved states, may each take half as much again.
    pub memory_bytes: u64,
    pub answer_bytes: u64,
}

/// What memory is held for. Each purpose counts at the most it has needed so far.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The body, unpacked and decoded. The limit on bodies bounds it.
    Input,
    Cells,
    Engine,
    Saved,
    Answer,
}

/// Why work ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BudgetError {
    Work,
    Memory,
    AnswerSize,
    /// The [`Supervisor`] said no. That says nothing about the request itself.
    Interrupted,
}

/// Whoever runs the work. It is asked as the totals grow, and may block or call the work off.
pub trait Supervisor {
    fn permits(&mut self, work: u64, bytes: u64) -> bool;
}

const WORK_BETWEEN_CHECKS: u64 = 100_000;

pub struct Budget<'job> {
    allowance: Allowance,
    supervisor: Option<&'job mut dyn Supervisor>,
    spent: u64,
    next_check: u64,
    held: [u64; 5],
}

impl<'job> Budget<'job> {
    pub fn new(allowance: Allowance, supervisor: Option<&'job mut dyn Supervisor>) -> Self {
        let next_check = WORK_BETWEEN_CHECKS.min(allowance.work);
        Self { allowance, supervisor, spent: 0, next_check, held: [0; 5] }
    }

    /// Call before doing the work.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), BudgetError> {
        self.spent = self.spent.saturating_add(units);
        if self.spent <= self.next_check { Ok(()) } else { self.check() }
    }

    /// Call before allocating: `bytes` is all that this purpose is about to hold.
    #[inline]
    pub fn hold(&mut self, purpose: Purpose, bytes: u64) -> Result<(), BudgetError> {
        if bytes <= self.held[purpose as usize] {
            return Ok(());
        }
        if bytes > self.limit(purpose) {
            return Err(match purpose {
                Purpose::Answer => BudgetError::AnswerSize,
                _ => BudgetError::Memory,
            });
        }
        // Rounded up, so that a list growing item by item does not ask the supervisor each time.
        self.held[purpose as usize] = bytes.saturating_add(bytes / 16).min(self.limit(purpose));
        self.check()
    }

    pub fn limit(&self, purpose: Purpose) -> u64 {
        match purpose {
            Purpose::Input => u64::MAX,
            Purpose::Cells | Purpose::Saved => self.allowance.memory_bytes / 2,
            Purpose::Engine => self.allowance.memory_bytes,
            Purpose::Answer => self.allowance.answer_bytes,
        }
    }

    #[cold]
    fn check(&mut self) -> Result<(), BudgetError> {
        if self.spent > self.allowance.work {
            return Err(BudgetError::Work);
        }
        self.next_check = self.spent.saturating_add(WORK_BETWEEN_CHECKS).min(self.allowance.work);
        let bytes = self.held.iter().fold(0, |sum: u64, &held| sum.saturating_add(held));
        let permitted = self.supervisor.as_mut().is_none_or(|supervisor| supervisor.permits(self.spent, bytes));
        if permitted { Ok(()) } else { Err(BudgetError::Interrupted) }
    }
}

#[cfg(test)]
impl Budget<'static> {
    pub fn ample() -> Self {
        Self::with_memory(64 << 20)
    }

    pub fn with_memory(memory_bytes: u64) -> Self {
        Self::new(Allowance { work: 4_000_000_000, memory_bytes, answer_bytes: 64 << 20 }, None)
    }
}
