//! Turns for short jobs, which go to the shortest first.
//!
//! A job's length is not known in advance, so every job starts in the first class. One that outlasts
//! its class goes on while nobody waits, and else gives up its turn and waits again in a later class.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;

/// The most work for a job of each class.
const CLASS_LIMITS: [u64; 3] = [1_500_000, 4_000_000, 10_000_000];

/// Which class a job with this much work is in. `None` is a heavy job.
pub fn class_of(work: u64) -> Option<usize> {
    CLASS_LIMITS.iter().position(|&limit| work <= limit)
}

pub struct ShortQueue {
    waiters: Mutex<Waiters>,
    places_per_class: usize,
}

struct Waiters {
    free_turns: usize,
    waiting: [VecDeque<oneshot::Sender<Turn>>; CLASS_LIMITS.len()],
}

/// The right to run. Dropping it passes it on.
pub struct Turn {
    queue: Option<Arc<ShortQueue>>,
}

impl ShortQueue {
    pub fn new(turns: usize, places_per_class: usize) -> Arc<Self> {
        let waiters = Mutex::new(Waiters { free_turns: turns, waiting: Default::default() });
        Arc::new(Self { waiters, places_per_class })
    }

    fn waiters(&self) -> MutexGuard<'_, Waiters> {
        self.waiters.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives `None` when the class's queue is full.
    pub async fn turn(self: &Arc<Self>, class: usize) -> Option<Turn> {
        let (sender, receiver) = oneshot::channel();
        {
            let mut waiters = self.waiters();
            if waiters.free_turns > 0 {
                waiters.free_turns -= 1;
                return Some(Turn { queue: Some(self.clone()) });
            }
            let queue = &mut waiters.waiting[class];
            if queue.len() >= self.places_per_class {
                queue.retain(|waiter| !waiter.is_closed());
            }
            if queue.len() >= self.places_per_class {
                return None;
            }
            queue.push_back(sender);
        }
        receiver.await.ok()
    }

    /// Whether a job waits that would go before a newcomer to this class.
    pub fn has_waiters_up_to(&self, class: usize) -> bool {
        self.waiters().waiting[..=class].iter().any(|queue| !queue.is_empty())
    }

    pub fn waiting(&self) -> usize {
        self.waiters().waiting.iter().flatten().filter(|waiter| !waiter.is_closed()).count()
    }

    /// Frees the turn if nobody waits.
    fn next_waiter(&self) -> Option<oneshot::Sender<Turn>> {
        let mut waiters = self.waiters();
        let next = waiters.waiting.iter_mut().find_map(VecDeque::pop_front);
        if next.is_none() {
            waiters.free_turns += 1;
        }
        next
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let Some(queue) = self.queue.take() else { return };
        while let Some(waiter) = queue.next_waiter() {
            match waiter.send(Self { queue: Some(queue.clone()) }) {
                Ok(()) => return,
                // That waiter has left. This loop passes the turn on, so its copy must not.
                Err(mut unwanted) => unwanted.queue = None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_turn_goes_to_the_shortest_job_that_still_waits() {
        let queue = ShortQueue::new(1, 2);
        let running = queue.turn(0).now_or_never().unwrap();
        let [mut long, mut gone, mut short] = [2, 0, 0].map(|class| Box::pin(queue.turn(class)));
        for waiter in [&mut long, &mut gone, &mut short] {
            assert!(waiter.now_or_never().is_none());
        }
        assert!(matches!(queue.turn(0).now_or_never(), Some(None)), "the first class is full");
        drop(gone);
        drop(running);

        assert!((&mut long).now_or_never().is_none());
        drop(short.now_or_never().unwrap().unwrap());
        drop(long.now_or_never().unwrap().unwrap());
        assert_eq!(queue.waiters().free_turns, 1);
    }
}
