//! When PostgreSQL's connections are worth checking. A check is a round trip, so a healthy pool seldom makes one.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// After a sign of trouble, every connection is checked for this long.
const SUSPICIOUS_TIME: Duration = Duration::from_secs(10);

/// Otherwise one connection is checked this often.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Suspicion(Mutex<Times>);

#[derive(Default)]
struct Times {
    trouble: Option<Instant>,
    sample: Option<Instant>,
}

impl Suspicion {
    fn times(&self) -> MutexGuard<'_, Times> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn raise(&self) {
        self.times().trouble = Some(Instant::now());
    }

    pub fn is_raised(&self) -> bool {
        self.times().trouble.is_some_and(|time| time.elapsed() < SUSPICIOUS_TIME)
    }

    /// Says yes once in each interval.
    pub fn take_sample(&self) -> bool {
        let mut times = self.times();
        let is_due = times.sample.is_none_or(|time| time.elapsed() >= SAMPLE_INTERVAL);
        if is_due {
            times.sample = Some(Instant::now());
        }
        is_due
    }
}
