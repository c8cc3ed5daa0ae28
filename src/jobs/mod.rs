//! Decides where work runs, so that small requests never wait behind large ones.
//!
//! A request's cost is not known in advance, so it is found by trying:
//!
//! 1. On the HTTP worker, for a fraction of a millisecond. Most requests end here.
//! 2. Again from the start, on a thread with a turn in the [`short_queue`], for a few milliseconds.
//! 3. On the same thread, once a slot of the [`heavy_queue`] is free.
//!
//! Memory comes from two pools, one for bodies and one for work and responses, so that waiting
//! bodies cannot starve running work. Jobs that do not fit in memory together take turns: one waits
//! where it is, and the others free what they hold and start again when it has finished.

mod heavy_queue;
mod memory;
mod queues;
mod short_queue;
mod supervisors;
mod turns;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use thiserror::Error;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{Instant, timeout, timeout_at};

use self::heavy_queue::HeavyQueue;
use self::memory::MemoryPool;
pub use self::memory::PoolShare;
use self::queues::{LONGEST_WAIT, Queues};
use self::short_queue::ShortQueue;
use self::supervisors::{InlineSupervisor, Restart, Stage, ThreadSupervisor};
pub use self::turns::Subject;
use self::turns::Turns;
use crate::config::Limits;
use crate::engines::budget::{Allowance, Budget};

/// Several of the largest jobs may be ahead.
const LONGEST_WAIT_FOR_MEMORY_TURN: Duration = Duration::from_secs(20);

#[derive(Debug, Error)]
pub enum JobError {
    #[error("the server is busy with other large requests; try again shortly")]
    Overloaded,
    #[error("earlier requests for this game or invitation are still being served; try again shortly")]
    NoTurn,
    #[error("panic: {0}")]
    Panic(String),
}

impl JobError {
    pub fn from_panic(panic: &(dyn Any + Send)) -> Self {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Self::Panic(message.unwrap_or("no message").to_owned())
    }
}

#[derive(Clone)]
pub struct Scheduler {
    pub turns: Turns,
    runtime: Handle,
    queues: Arc<Queues>,
    body_memory: &'static MemoryPool,
    work_memory: &'static MemoryPool,
}

pub struct Load {
    pub short_waiting: usize,
    pub heavy_running: usize,
    pub heavy_waiting: usize,
    pub memory_bytes: u64,
    pub work_done: u64,
    pub most_job_bytes: u64,
}

/// What a job gave, with the memory that its response may go on using.
pub struct Done<T> {
    pub value: T,
    pub memory: PoolShare,
    /// What is left of its allowance.
    pub work_left: u64,
}

impl<T: Send + 'static> Done<T> {
    /// Does work that the job has paid for, but that had to wait for the database. No queue can refuse it.
    pub async fn then<U, E>(self, work: impl FnOnce(T) -> Result<U, E> + Send + 'static) -> Result<Done<U>, E>
    where
        U: Send + 'static,
        E: From<JobError> + Send + 'static,
    {
        let Self { value, memory, work_left } = self;
        if memory.is_empty() {
            return Ok(Done { value: work(value)?, memory, work_left });
        }
        let on_a_thread = tokio::task::spawn_blocking(move || Ok(Done { value: work(value)?, memory, work_left }));
        on_a_thread.await.map_err(|failure| JobError::Panic(failure.to_string()))?
    }
}

enum Attempt<T, E, J> {
    Ended(Result<Done<T>, E>),
    Restart { job: J, reason: Restart, memory_turn: Option<OwnedSemaphorePermit> },
}

impl Scheduler {
    pub fn new(limits: &Limits) -> Self {
        let threads = limits.heavy_threads();
        let queues = Queues {
            short: ShortQueue::new(2 * threads, limits.short_queue.into()),
            heavy: HeavyQueue::new(threads, limits.heavy_queue.into()),
            memory_turn: Arc::new(Semaphore::new(1)),
            work_done: AtomicU64::new(0),
            most_job_bytes: AtomicU64::new(0),
        };
        Self {
            turns: Turns::default(),
            runtime: Handle::current(),
            queues: Arc::new(queues),
            body_memory: MemoryPool::new(limits.memory_in_flight / 4),
            work_memory: MemoryPool::new(limits.memory_in_flight / 4 * 3),
        }
    }

    pub fn load(&self) -> Load {
        Load {
            short_waiting: self.queues.short.waiting(),
            heavy_running: self.queues.heavy.running(),
            heavy_waiting: self.queues.heavy.waiting(),
            memory_bytes: self.body_memory.used() + self.work_memory.used(),
            work_done: self.queues.work_done.load(Relaxed),
            most_job_bytes: self.queues.most_job_bytes.load(Relaxed),
        }
    }

    pub fn room_for_body(&self) -> PoolShare {
        self.body_memory.empty_share()
    }

    /// `job` may be started several times, so it must have no effects. Dropping the future stops it.
    pub async fn run<T, E, J>(&self, allowance: Allowance, mut job: J) -> Result<Done<T>, E>
    where
        T: Send + 'static,
        E: From<JobError> + Send + 'static,
        J: Fn(&mut Budget) -> Result<T, E> + Send + 'static,
    {
        let mut inline = InlineSupervisor::default();
        let (outcome, work_left) = run_once(&job, Budget::new(allowance, Some(&mut inline)));
        let Some(work) = inline.stopped_at else {
            return outcome.map(|value| Done { value, memory: self.work_memory.empty_share(), work_left });
        };
        drop(outcome);
        self.queues.count(inline.permitted_work, 0);

        // A job that is already known to be heavy needs its turn only for a moment.
        let mut class = short_queue::class_of(work).unwrap_or(0);
        let mut deadline = Instant::now() + LONGEST_WAIT;
        let mut memory_turn = None;
        loop {
            let turn = timeout_at(deadline, self.queues.short.turn(class)).await.ok().flatten();
            let stage = Stage::Short { class, _turn: turn.ok_or(JobError::Overloaded)? };
            let reason;
            (job, reason, memory_turn) = match self.run_on_thread(allowance, job, stage, memory_turn).await {
                Ok(Attempt::Ended(outcome)) => return outcome,
                Ok(Attempt::Restart { job, reason, memory_turn }) => (job, reason, memory_turn),
                Err(_) => return Err(JobError::Overloaded.into()),
            };
            match reason {
                Restart::InClass(later) => class = later,
                Restart::WithMemoryTurn => {
                    memory_turn = Some(self.memory_turn().await.ok_or(JobError::Overloaded)?);
                    deadline = Instant::now() + LONGEST_WAIT;
                }
            }
        }
    }

    async fn memory_turn(&self) -> Option<OwnedSemaphorePermit> {
        timeout(LONGEST_WAIT_FOR_MEMORY_TURN, self.queues.memory_turn.clone().acquire_owned()).await.ok()?.ok()
    }

    fn run_on_thread<T, E, J>(
        &self,
        allowance: Allowance,
        job: J,
        stage: Stage,
        memory_turn: Option<OwnedSemaphorePermit>,
    ) -> oneshot::Receiver<Attempt<T, E, J>>
    where
        T: Send + 'static,
        E: From<JobError> + Send + 'static,
        J: Fn(&mut Budget) -> Result<T, E> + Send + 'static,
    {
        let (caller, attempt) = oneshot::channel();
        let mut supervisor = ThreadSupervisor {
            caller,
            stage,
            queues: self.queues.clone(),
            runtime: self.runtime.clone(),
            memory: self.work_memory.empty_share(),
            memory_turn,
            permitted_work: 0,
        };
        self.runtime.spawn_blocking(move || {
            let (outcome, work_left) = run_once(&job, Budget::new(allowance, Some(&mut supervisor)));
            let ThreadSupervisor { caller, stage, memory, memory_turn, .. } = supervisor;
            if let Stage::Stopped(reason) = stage {
                _ = caller.send(Attempt::Restart { job, reason, memory_turn });
                return;
            }
            drop(job);
            drop(stage);
            _ = caller.send(Attempt::Ended(outcome.map(|value| Done { value, memory, work_left })));
        });
        attempt
    }
}

/// Also gives the work that is left.
fn run_once<T, E: From<JobError>>(
    job: impl Fn(&mut Budget) -> Result<T, E>,
    mut budget: Budget,
) -> (Result<T, E>, u64) {
    let outcome = catch_unwind(AssertUnwindSafe(|| job(&mut budget)));
    (outcome.unwrap_or_else(|panic| Err(JobError::from_panic(&*panic).into())), budget.work_left())
}
