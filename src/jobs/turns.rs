//! Makes the requests of one caller take turns, so that together they hold one place in the queues.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::JobError;
use super::queues::LONGEST_WAIT;

/// Whose requests take turns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    /// Those of a game's player.
    Game(i64),
    /// Those for a game that come with a key. The player must not be able to hold them up.
    GameByKey(i64),
    /// Those that start games on a board by invitation.
    Board(i64),
}

/// It has a line only for a subject that has a request now.
#[derive(Clone, Default)]
pub struct Turns(Arc<Mutex<HashMap<Subject, Line>>>);

struct Line {
    turn: Arc<Semaphore>,
    requests: usize,
}

/// Dropping it lets the subject's next request go on.
pub struct OwnTurn {
    turns: Turns,
    subject: Subject,
    permit: Option<OwnedSemaphorePermit>,
}

impl Turns {
    fn lines(&self) -> MutexGuard<'_, HashMap<Subject, Line>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn take(&self, subject: Subject) -> Result<OwnTurn, JobError> {
        let turn = {
            let mut lines = self.lines();
            let line = lines.entry(subject).or_insert_with(|| Line { turn: Arc::new(Semaphore::new(1)), requests: 0 });
            line.requests += 1;
            line.turn.clone()
        };
        // It is made before the wait, so that a caller who leaves also leaves the line.
        let mut own = OwnTurn { turns: self.clone(), subject, permit: None };
        let permit = timeout(LONGEST_WAIT, turn.acquire_owned()).await.ok().and_then(Result::ok);
        own.permit = Some(permit.ok_or(JobError::NoTurn)?);
        Ok(own)
    }
}

impl Drop for OwnTurn {
    fn drop(&mut self) {
        let mut lines = self.turns.lines();
        let Some(line) = lines.get_mut(&self.subject) else { return };
        line.requests -= 1;
        if line.requests == 0 {
            lines.remove(&self.subject);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn only_requests_of_the_same_subject_wait_and_nothing_is_left_behind() {
        let turns = Turns::default();
        let first = turns.take(Subject::Game(1)).await.unwrap();
        let [mut gone, mut second] = [(); 2].map(|()| Box::pin(turns.take(Subject::Game(1))));
        assert!((&mut gone).now_or_never().is_none() && (&mut second).now_or_never().is_none());
        assert!(turns.take(Subject::Board(1)).now_or_never().is_some());
        drop((gone, first));
        drop(second.await.unwrap());
        assert!(turns.lines().is_empty());
    }
}
