//! Sends the requests that are waiting to the database together, as one statement or one commit.
//!
//! Nothing waits for a batch to fill. A request that is alone goes at once, and those that arrive meanwhile go next.

use std::sync::Arc;

use sea_orm::DbErr;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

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
}

struct Waiting<R: Batched> {
    request: R,
    deadline: Instant,
    caller: oneshot::Sender<Result<R::Reply, StoreError>>,
}

pub struct Batcher<R: Batched>(mpsc::UnboundedSender<Waiting<R>>);

impl<R: Batched> Batcher<R> {
    pub fn start(database: &Arc<Database>) -> Self {
        let (sender, queue) = mpsc::unbounded_channel();
        tokio::spawn(serve(database.clone(), queue));
        Self(sender)
    }

    pub async fn submit(&self, request: R) -> Result<R::Reply, StoreError> {
        let (caller, reply) = oneshot::channel();
        // If the task has ended, the sender is dropped with the request, which the reply then shows.
        _ = self.0.send(Waiting { request, deadline: Instant::now() + LONGEST_WAIT, caller });
        reply.await.map_err(|_| StoreError::Internal("a batch gave no reply".into()))?
    }
}

async fn serve<R: Batched>(database: Arc<Database>, mut queue: mpsc::UnboundedReceiver<Waiting<R>>) {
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
        let replies = execute(&database, &requests, deadline).await;
        for (caller, reply) in callers.into_iter().zip(replies) {
            _ = caller.send(reply);
        }
    }
}

/// If the database refuses a batch, each request is tried alone, so that one cannot fail the others.
async fn execute<R: Batched>(
    database: &Database,
    requests: &[R],
    deadline: Instant,
) -> Vec<Result<R::Reply, StoreError>> {
    let error = match database.until(deadline, R::execute(database, requests)).await {
        Ok(replies) => return replies.into_iter().map(Ok).collect(),
        Err(error) => error,
    };
    // After a lost connection the batch may have been committed, so it must not be sent again.
    if requests.len() == 1 || matches!(error, StoreError::Unavailable(Outage::Unreachable | Outage::ReadOnly, _)) {
        return requests.iter().map(|_| Err(error.clone())).collect();
    }
    let mut replies = Vec::new();
    for alone in requests.chunks(1) {
        match database.until(deadline, R::execute(database, alone)).await {
            Ok(reply) => replies.extend(reply.into_iter().map(Ok)),
            Err(error) => replies.push(Err(error)),
        }
    }
    replies
}
