//! The few slots for heavy jobs, and their short queue.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct HeavyQueue {
    slots: Arc<Semaphore>,
    queue: Semaphore,
    slot_count: usize,
    queue_places: usize,
}

impl HeavyQueue {
    pub fn new(slot_count: usize, queue_places: usize) -> Self {
        let slots = Arc::new(Semaphore::new(slot_count));
        Self { slots, queue: Semaphore::new(queue_places), slot_count, queue_places }
    }

    /// Gives `None` when the queue is full.
    pub async fn slot(&self) -> Option<OwnedSemaphorePermit> {
        if let Ok(slot) = self.slots.clone().try_acquire_owned() {
            return Some(slot);
        }
        let _place = self.queue.try_acquire().ok()?;
        self.slots.clone().acquire_owned().await.ok()
    }

    pub fn running(&self) -> usize {
        self.slot_count - self.slots.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.queue_places - self.queue.available_permits()
    }
}
