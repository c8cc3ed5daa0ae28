//! Decides where work runs, so that small requests never wait behind large ones.
//!
//! A request's cost is not known in advance, so it is found by trying, in three lanes:
//!
//! 1. On the HTTP worker, for a fraction of a millisecond. Most requests end here.
//! 2. Again from the start, on a thread of the quick lane, for a few milliseconds.
//! 3. On the same thread, once one of the few heavy slots is free. Its queue is short.
//!
//! Memory comes from two pools, one for bodies and one for work and answers, so that waiting
//! bodies cannot starve running work. Nothing waits for memory, so nothing can deadlock on it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::problem::{Code, Problem};
use crate::config::Limits;
use crate::games::budget::{Allowance, Budget, Supervisor};

/// A holding this small is not counted, and so never refused.
const UNTRACKED_BYTES: u64 = 256 << 10;

/// The most that a job may use in a lane.
struct Ceiling {
    work: u64,
    bytes: u64,
}

const INLINE: Ceiling = Ceiling { work: 400_000, bytes: UNTRACKED_BYTES };
const QUICK: Ceiling = Ceiling { work: 10_000_000, bytes: 8 << 20 };

const LONGEST_WAIT: Duration = Duration::from_secs(10);

struct Pool {
    capacity: u64,
    used: AtomicU64,
}

/// Memory that is counted until this is dropped.
pub struct PoolShare {
    pool: Arc<Pool>,
    bytes: u64,
}

impl PoolShare {
    /// One holder may always have the whole pool, so whatever a request may do, it can do alone.
    pub fn resize(&mut self, bytes: u64) -> bool {
        let (old, capacity) = (self.bytes, self.pool.capacity);
        let new = if bytes <= UNTRACKED_BYTES { 0 } else { bytes.min(capacity) };
        let fitting = |used: u64| Some(used - old + new).filter(|&used| used <= capacity);
        let fits = new == old || self.pool.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, fitting).is_ok();
        if fits {
            self.bytes = new;
        }
        fits
    }
}

impl Drop for PoolShare {
    fn drop(&mut self) {
        self.resize(0);
    }
}

pub struct Admission {
    allowance: Allowance,
    runtime: Handle,
    quick: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
    queue: Arc<Semaphore>,
    heavy_slots: usize,
    queue_places: usize,
    bodies: Arc<Pool>,
    work: Arc<Pool>,
}

pub struct Load {
    pub running: usize,
    pub waiting: usize,
    pub memory_bytes: u64,
}

/// What a job gave, with the memory that its answer may go on using.
pub struct Done<T> {
    pub value: T,
    pub memory: PoolShare,
}

impl Admission {
    pub fn new(limits: &Limits) -> Self {
        let pool = |capacity| Arc::new(Pool { capacity, used: AtomicU64::new(0) });
        let (threads, queue) = (limits.heavy_threads(), usize::from(limits.queue));
        Self {
            allowance: limits.allowance(),
            runtime: Handle::current(),
            quick: Arc::new(Semaphore::new(2 * threads)),
            heavy: Arc::new(Semaphore::new(threads)),
            queue: Arc::new(Semaphore::new(queue)),
            heavy_slots: threads,
            queue_places: queue,
            bodies: pool(limits.memory_in_flight / 4),
            work: pool(limits.memory_in_flight / 4 * 3),
        }
    }

    pub fn load(&self) -> Load {
        Load {
            running: self.heavy_slots - self.heavy.available_permits(),
            waiting: self.queue_places - self.queue.available_permits(),
            memory_bytes: [&self.bodies, &self.work].iter().map(|pool| pool.used.load(Ordering::Relaxed)).sum(),
        }
    }

    pub fn room_for_body(&self) -> PoolShare {
        PoolShare { pool: self.bodies.clone(), bytes: 0 }
    }

    /// `job` may be started twice, so it must have no effects. Dropping the future stops it.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl Fn(&mut Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<Done<T>, Problem> {
        let memory = PoolShare { pool: self.work.clone(), bytes: 0 };
        let mut trial = Trial { is_too_large: false };
        let outcome = job(&mut Budget::new(self.allowance, Some(&mut trial)));
        if !trial.is_too_large {
            return outcome.map(|value| Done { value, memory });
        }
        drop(outcome);

        let slot = tokio::time::timeout(LONGEST_WAIT, self.quick.clone().acquire_owned()).await;
        let slot = slot.ok().and_then(Result::ok).ok_or(Code::Overloaded)?;
        let (caller, answer) = oneshot::channel();
        let (heavy, queue, runtime) = (self.heavy.clone(), self.queue.clone(), self.runtime.clone());
        let mut lane = Lane { caller, slot: Some(slot), is_heavy: false, heavy, queue, runtime, memory };
        let allowance = self.allowance;
        self.runtime.spawn_blocking(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| job(&mut Budget::new(allowance, Some(&mut lane)))));
            let outcome = outcome.unwrap_or_else(|panic| Err(Problem::of_panic(&*panic)));
            let Lane { caller, slot, memory, .. } = lane;
            drop((job, slot));
            _ = caller.send(outcome.map(|value| Done { value, memory }));
        });
        answer.await.unwrap_or_else(|_| Err(Code::Overloaded.into()))
    }
}

struct Trial {
    is_too_large: bool,
}

impl Supervisor for Trial {
    fn permits(&mut self, work: u64, bytes: u64) -> bool {
        self.is_too_large |= work > INLINE.work || bytes > INLINE.bytes;
        !self.is_too_large
    }
}

struct Lane<T> {
    caller: oneshot::Sender<T>,
    slot: Option<OwnedSemaphorePermit>,
    is_heavy: bool,
    heavy: Arc<Semaphore>,
    queue: Arc<Semaphore>,
    runtime: Handle,
    memory: PoolShare,
}

impl<T> Lane<T> {
    fn wait_for_heavy_slot(&mut self) -> Option<OwnedSemaphorePermit> {
        if let Ok(slot) = self.heavy.clone().try_acquire_owned() {
            return Some(slot);
        }
        let _place = self.queue.try_acquire().ok()?;
        self.runtime.block_on(async {
            tokio::select! {
                slot = tokio::time::timeout(LONGEST_WAIT, self.heavy.clone().acquire_owned()) => slot.ok()?.ok(),
                () = self.caller.closed() => None,
            }
        })
    }
}

impl<T> Supervisor for Lane<T> {
    /// A job that outgrows the quick lane gives up its slot there, and blocks here for a heavy one.
    fn permits(&mut self, work: u64, bytes: u64) -> bool {
        if !self.is_heavy && (work > QUICK.work || bytes > QUICK.bytes) {
            (self.slot, self.is_heavy) = (None, true);
            self.slot = self.wait_for_heavy_slot();
        }
        self.slot.is_some() && !self.caller.is_closed() && self.memory.resize(bytes)
    }
}
