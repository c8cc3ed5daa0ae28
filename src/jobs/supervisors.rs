//! What watches a job as it runs: on the HTTP worker, and on a thread.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::memory::{PoolShare, UNTRACKED_BYTES};
use super::short_queue::{self, Turn};
use super::{LONGEST_WAIT, Queues};
use crate::games::budget::Supervisor;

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
}

pub enum Standing {
    Short {
        class: usize,
        _turn: Turn,
    },
    Heavy {
        _slot: OwnedSemaphorePermit,
    },
    /// It has given way to other jobs, and is to be started again in this class.
    GaveWay {
        class: usize,
    },
    Refused,
}

/// Moves a job on as it grows, counts its memory, and stops it when its caller has left.
pub struct ThreadSupervisor<T> {
    pub caller: oneshot::Sender<T>,
    pub standing: Standing,
    pub queues: Arc<Queues>,
    pub runtime: Handle,
    pub memory: PoolShare,
    pub permitted_work: u64,
}

impl<T> ThreadSupervisor<T> {
    fn move_on(&mut self, work: u64, peak_bytes: u64) {
        let Standing::Short { class, .. } = &mut self.standing else { return };
        match short_queue::class_of(work).filter(|_| peak_bytes <= MOST_SHORT_BYTES) {
            Some(needed) if needed <= *class => {}
            Some(needed) if self.queues.short.has_waiters_up_to(needed) => {
                self.standing = Standing::GaveWay { class: needed };
            }
            Some(needed) => *class = needed,
            None => {
                // The short turn is given up before the wait.
                self.standing = Standing::Refused;
                if let Some(slot) = self.wait_for_heavy_slot() {
                    self.standing = Standing::Heavy { _slot: slot };
                }
            }
        }
    }

    fn wait_for_heavy_slot(&mut self) -> Option<OwnedSemaphorePermit> {
        self.runtime.block_on(async {
            tokio::select! {
                slot = tokio::time::timeout(LONGEST_WAIT, self.queues.heavy.slot()) => slot.ok()?,
                () = self.caller.closed() => None,
            }
        })
    }
}

impl<T> Supervisor for ThreadSupervisor<T> {
    fn permits(&mut self, work: u64, peak_bytes: u64) -> bool {
        self.move_on(work, peak_bytes);
        let may_run = matches!(self.standing, Standing::Short { .. } | Standing::Heavy { .. });
        let is_permitted = may_run && !self.caller.is_closed() && self.memory.grow_to(peak_bytes);
        if is_permitted {
            self.queues.usage.note(work - self.permitted_work, peak_bytes);
            self.permitted_work = work;
        }
        is_permitted
    }
}
