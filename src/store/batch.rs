//! Sends the requests that are waiting to the database together, as one statement or one commit.
//!
//! Nothing waits for a batch to fill. A request that is alone goes at once, and those that arrive meanwhile go next.
//! If a batch is refused or meets a lock, each of its callers tries alone, while the next batch goes on. So one request
//! can neither fail the others nor hold them up.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use sea_orm::DbErr;
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use super::database::{Database, LONGEST_WAIT};
use super::error::{Outage, StoreError};

const MOST_REQUESTS: usize = 64;

/// A batch ends with the request that takes it past this.
const MOST_BYTES: usize = 1 << 20;

/// A request that can be done together with others of its kind.
pub trait Batched: Sized + Send + Sync + 'static {
    type Reply: Send + 'static;

    /// Does all of them or none, and returns a reply for each, in order.
    fn execute(database: &Database, requests: &[Self]) -> impl Future<Output = Result<Vec<Self::Reply>, DbErr>> + Send;

    /// About how much it writes.
    fn bytes(&self) -> usize {
        0
    }

    /// The board whose row it locks, which many other requests may need too.
    fn locked_board(&self) -> Option<i64> {
        None
    }
}

struct Waiting<R: Batched> {
    request: R,
    deadline: Instant,
    caller: oneshot::Sender<Verdict<R>>,
}

enum Verdict<R: Batched> {
    Final(Result<R::Reply, StoreError>),
    /// Those that need the same board try one at a time, so that they cannot take every connection to wait on.
    TryAlone(R, Option<Arc<Semaphore>>),
}

pub struct Batcher<R: Batched> {
    database: Arc<Database>,
    queue: mpsc::UnboundedSender<Waiting<R>>,
}

impl<R: Batched> Batcher<R> {
    pub fn start(database: &Arc<Database>) -> Self {
        let (queue, waiting) = mpsc::unbounded_channel();
        tokio::spawn(serve(database.clone(), waiting));
        Self { database: database.clone(), queue }
    }

    pub async fn submit(&self, request: R) -> Result<R::Reply, StoreError> {
        let no_reply = || StoreError::Internal("a batch gave no reply".into());
        let (caller, verdict) = oneshot::channel();
        let deadline = Instant::now() + LONGEST_WAIT;
        // If the task has ended, the sender is dropped with the request, which the verdict then shows.
        _ = self.queue.send(Waiting { request, deadline, caller });
        let (alone, line) = match verdict.await.map_err(|_| no_reply())? {
            Verdict::Final(reply) => return reply,
            Verdict::TryAlone(request, line) => (Arc::new([request]), line),
        };
        let still_locked = |_| StoreError::Unavailable(Outage::Locked, "a board's row stayed locked".into());
        let _turn = match &line {
            Some(line) => Some(timeout_at(deadline, line.acquire()).await.map_err(still_locked)?),
            None => None,
        };
        let execute = |database: Arc<Database>| {
            let alone = alone.clone();
            async move { R::execute(&database, &*alone).await }
        };
        self.database.run_until(deadline, execute).await?.pop().ok_or_else(no_reply)
    }
}

async fn serve<R: Batched>(database: Arc<Database>, mut queue: mpsc::UnboundedReceiver<Waiting<R>>) {
    let mut lines = Lines::default();
    while let Some(first) = queue.recv().await {
        let deadline = first.deadline;
        let mut bytes = first.request.bytes();
        let mut requests = vec![first.request];
        let mut callers = vec![first.caller];
        while requests.len() < MOST_REQUESTS
            && bytes < MOST_BYTES
            && let Ok(next) = queue.try_recv()
        {
            bytes += next.request.bytes();
            requests.push(next.request);
            callers.push(next.caller);
        }
        let verdicts: Vec<Verdict<R>> = match database.until(deadline, R::execute(&database, &requests)).await {
            Ok(replies) => replies.into_iter().map(|reply| Verdict::Final(Ok(reply))).collect(),
            Err(error) if may_pass_alone(&error, requests.len()) => {
                requests.into_iter().map(|request| lines.send_alone(request)).collect()
            }
            Err(error) => requests.iter().map(|_| Verdict::Final(Err(error.clone()))).collect(),
        };
        for (caller, verdict) in callers.into_iter().zip(verdicts) {
            _ = caller.send(verdict);
        }
    }
}

/// A line for each board that has requests which are trying alone.
#[derive(Default)]
struct Lines(HashMap<i64, Weak<Semaphore>>);

impl Lines {
    fn send_alone<R: Batched>(&mut self, request: R) -> Verdict<R> {
        self.0.retain(|_, line| line.strong_count() > 0);
        let line = request.locked_board().map(|board| {
            let line = self.0.get(&board).and_then(Weak::upgrade).unwrap_or_else(|| Arc::new(Semaphore::new(1)));
            self.0.insert(board, Arc::downgrade(&line));
            line
        });
        Verdict::TryAlone(request, line)
    }
}

fn may_pass_alone(error: &StoreError, requests: usize) -> bool {
    match error {
        StoreError::Unavailable(Outage::Locked, _) => true,
        // After a lost connection the batch may have been committed, so it must not be sent again.
        StoreError::Unavailable(Outage::Unreachable | Outage::ReadOnly, _) => false,
        _ => requests > 1,
    }
}
