//! What watches a job as it runs: on the HTTP worker, and on a thread.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::memory::{PoolShare, UNTRACKED_BYTES};
use super::queues::{LONGEST_WAIT, Queues};
use super::short_queue::{self, Turn};
use crate::engines::budget::Supervisor;

const MOST_INLINE_WORK: u64 = 400_000;

/// A job that holds more is heavy, however little work it has done.
const MOST_SHORT_BYTES: u64 = 8 << 20;

/// Stops a job that is too large for the HTTP worker.
#[derive(Default)]
pub struct InlineSupervisor {
    /// The work that the job had asked for when it was stopped.
    pub stopped_at: Option<u64>,
    pub permitted_work: u64,
}

impl Supervisor for InlineSupervisor {
    fn permits(&mut self, work: u64, peak_bytes: u64) -> bool {
        if work > MOST_INLINE_WORK || peak_bytes > UNTRACKED_BYTES {
            self.stopped_at = Some(work);
        } else {
            self.permitted_work = work;
        }
        self.stopped_at.is_none()
    }

    fn permits_long_work(&mut self) -> bool {
        self.stopped_at.get_or_insert(self.permitted_work);
        false
    }
}

pub enum Stage {
    Short {
        class: usize,
        _turn: Turn,
    },
    Heavy {
        _slot: OwnedSemaphorePermit,
    },
    /// It has made way for other jobs, and is to be started again.
    Stopped(Restart),
    Refused,
}

pub enum Restart {
    InClass(usize),
    WithMemoryTurn,
}

/// Moves a job on as it grows, counts its memory, and stops it when its caller has left.
pub struct ThreadSupervisor<T> {
    pub caller: oneshot::Sender<T>,
    pub stage: Stage,
    pub queues: Arc<Queues>,
    pub runtime: Handle,
    pub memory: PoolShare,
    pub memory_turn: Option<OwnedSemaphorePermit>,
    pub permitted_work: u64,
}

impl<T> ThreadSupervisor<T> {
    fn move_on(&mut self, work: u64, peak_bytes: u64) {
        let Stage::Short { class, .. } = &mut self.stage else { return };
        match short_queue::class_of(work).filter(|_| peak_bytes <= MOST_SHORT_BYTES) {
            Some(needed) if needed <= *class => {}
            Some(needed) if self.queues.short.has_waiters_up_to(needed) => {
                self.stage = Stage::Stopped(Restart::InClass(needed));
            }
            Some(needed) => *class = needed,
            None => {
                // The short turn is given up before the wait.
                self.stage = Stage::Refused;
                if let Some(slot) = self.wait_for_heavy_slot() {
                    self.stage = Stage::Heavy { _slot: slot };
                }
            }
        }
    }

    fn wait_for_heavy_slot(&mut self) -> Option<OwnedSemaphorePermit> {
        wait_for(self.queues.heavy.slot(), &mut self.caller, &self.runtime)?
    }

    fn grow_memory(&mut self, bytes: u64) -> bool {
        if self.memory.grow_to(bytes) {
            return true;
        }
        if self.memory_turn.is_none() {
            self.memory_turn = self.queues.memory_turn.clone().try_acquire_owned().ok();
        }
        if self.memory_turn.is_none() {
            self.stage = Stage::Stopped(Restart::WithMemoryTurn);
            return false;
        }
        let has_grown = wait_for(self.memory.grow_when_free(bytes), &mut self.caller, &self.runtime).is_some();
        if !has_grown {
            self.stage = Stage::Refused;
        }
        has_grown
    }
}

/// Blocks the job's thread. Returns `None` if the wait is too long, or the caller leaves.
fn wait_for<T, U>(event: impl Future<Output = T>, caller: &mut oneshot::Sender<U>, runtime: &Handle) -> Option<T> {
    runtime.block_on(async {
        tokio::select! {
            outcome = tokio::time::timeout(LONGEST_WAIT, event) => outcome.ok(),
            () = caller.closed() => None,
        }
    })
}

impl<T> Supervisor for ThreadSupervisor<T> {
    fn permits(&mut self, work: u64, peak_bytes: u64) -> bool {
        self.move_on(work, peak_bytes);
        let may_run = matches!(self.stage, Stage::Short { .. } | Stage::Heavy { .. });
        let is_permitted = may_run && !self.caller.is_closed() && self.grow_memory(peak_bytes);
        if is_permitted {
            self.queues.count(work.saturating_sub(self.permitted_work), peak_bytes);
            self.permitted_work = work;
        }
        is_permitted
    }
}
