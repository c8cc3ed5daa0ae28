//! Decides where work runs, so that small requests never wait behind large ones.
//!
//! A request's cost is not known in advance, so it is found by trying:
//!
//! 1. On the HTTP worker, for a fraction of a millisecond. Most requests end here.
//! 2. Again from the start, on a thread with a turn in the [`short_queue`], for a few milliseconds.
//! 3. On the same thread, once a slot of the [`heavy_queue`] is free.
//!
//! Memory comes from two pools, one for bodies and one for work and answers, so that waiting
//! bodies cannot starve running work.

mod heavy_queue;
mod memory;
mod short_queue;
mod supervisors;

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use thiserror::Error;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

use self::heavy_queue::HeavyQueue;
use self::memory::MemoryPool;
pub use self::memory::PoolShare;
use self::short_queue::ShortQueue;
use self::supervisors::{InlineSupervisor, Standing, ThreadSupervisor};
use crate::config::Limits;
use crate::games::budget::{Allowance, Budget};

#[derive(Debug, Error)]
pub enum JobError {
    #[error("the server is busy with other large requests; try again shortly")]
    Overloaded,
    #[error("panic: {0}")]
    Panic(String),
}

impl JobError {
    pub fn from_panic(panic: &(dyn Any + Send)) -> Self {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Self::Panic(message.unwrap_or("no message").to_owned())
    }
}

/// In each of the two queues.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// What has been counted for the jobs that needed a thread, in all their attempts.
#[derive(Default)]
struct Usage {
    work: AtomicU64,
    most_bytes: AtomicU64,
}

impl Usage {
    fn note(&self, more_work: u64, peak_bytes: u64) {
        self.work.fetch_add(more_work, Relaxed);
        self.most_bytes.fetch_max(peak_bytes, Relaxed);
    }
}

struct Queues {
    short: Arc<ShortQueue>,
    heavy: HeavyQueue,
    usage: Usage,
}

pub struct Scheduler {
    runtime: Handle,
    queues: Arc<Queues>,
    body_memory: Arc<MemoryPool>,
    work_memory: Arc<MemoryPool>,
}

pub struct Load {
    pub short_waiting: usize,
    pub heavy_running: usize,
    pub heavy_waiting: usize,
    pub memory_bytes: u64,
    pub work_done: u64,
    pub most_job_bytes: u64,
}

/// What a job gave, with the memory that its answer may go on using.
pub struct Done<T> {
    pub value: T,
    pub memory: PoolShare,
    /// What is left of its allowance.
    pub work_left: u64,
}

enum Attempt<T, E, J> {
    Ended(Result<Done<T>, E>),
    GaveWay { job: J, class: usize },
}

impl Scheduler {
    pub fn new(limits: &Limits) -> Self {
        let threads = limits.heavy_threads();
        let queues = Queues {
            short: ShortQueue::new(2 * threads, limits.short_queue.into()),
            heavy: HeavyQueue::new(threads, limits.heavy_queue.into()),
            usage: Usage::default(),
        };
        Self {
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
            work_done: self.queues.usage.work.load(Relaxed),
            most_job_bytes: self.queues.usage.most_bytes.load(Relaxed),
        }
    }

    pub fn room_for_body(&self) -> PoolShare {
        self.body_memory.empty_share()
    }

    /// For a value that took no work to speak of.
    pub fn without_work<T>(&self, value: T, allowance: Allowance) -> Done<T> {
        Done { value, memory: self.work_memory.empty_share(), work_left: allowance.work }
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
        self.queues.usage.note(inline.permitted_work, 0);

        // A job that is already known to be heavy needs its turn only for a moment.
        let mut class = short_queue::class_of(work).unwrap_or(0);
        let deadline = Instant::now() + LONGEST_WAIT;
        loop {
            let turn = timeout_at(deadline, self.queues.short.turn(class)).await.ok().flatten();
            let standing = Standing::Short { class, _turn: turn.ok_or(JobError::Overloaded)? };
            match self.run_on_thread(allowance, job, standing).await.map_err(|_| JobError::Overloaded)? {
                Attempt::Ended(outcome) => return outcome,
                Attempt::GaveWay { job: returned, class: later } => {
                    job = returned;
                    class = later;
                }
            }
        }
    }

    fn run_on_thread<T, E, J>(
        &self,
        allowance: Allowance,
        job: J,
        standing: Standing,
    ) -> oneshot::Receiver<Attempt<T, E, J>>
    where
        T: Send + 'static,
        E: From<JobError> + Send + 'static,
        J: Fn(&mut Budget) -> Result<T, E> + Send + 'static,
    {
        let (caller, attempt) = oneshot::channel();
        let mut supervisor = ThreadSupervisor {
            caller,
            standing,
            queues: self.queues.clone(),
            runtime: self.runtime.clone(),
            memory: self.work_memory.empty_share(),
            permitted_work: 0,
        };
        self.runtime.spawn_blocking(move || {
            let (outcome, work_left) = run_once(&job, Budget::new(allowance, Some(&mut supervisor)));
            let ThreadSupervisor { caller, standing, memory, .. } = supervisor;
            if let Standing::GaveWay { class } = standing {
                _ = caller.send(Attempt::GaveWay { job, class });
                return;
            }
            drop(job);
            drop(standing);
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
