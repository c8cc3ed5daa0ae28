//! All that jobs wait for, and what is counted of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::Semaphore;

use super::heavy_queue::HeavyQueue;
use super::short_queue::ShortQueue;

/// For a short turn, for a heavy slot, and for memory to be freed.
pub const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct Queues {
    pub short: Arc<ShortQueue>,
    pub heavy: HeavyQueue,
    /// The right to wait for memory. It has one permit, so no two jobs can wait for each other's memory.
    pub memory_turn: Arc<Semaphore>,
    /// The work of all jobs that needed a thread, in all their attempts.
    pub work_done: AtomicU64,
    pub most_job_bytes: AtomicU64,
}

impl Queues {
    pub fn count(&self, more_work: u64, peak_bytes: u64) {
        self.work_done.fetch_add(more_work, Relaxed);
        self.most_job_bytes.fetch_max(peak_bytes, Relaxed);
    }
}
