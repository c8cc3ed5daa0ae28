//! Memory that all requests share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tokio::sync::Notify;

/// A share this small is not counted, and so never refused.
pub const UNTRACKED_BYTES: u64 = 256 << 10;

/// The largest holders leave one part in this many of a pool to smaller ones.
const PARTS_PER_KEPT_PART: u64 = 6;

pub struct MemoryPool {
    capacity: u64,
    used: AtomicU64,
    freed: Notify,
}

impl MemoryPool {
    /// A pool lasts as long as the process, so a share need not count references to it.
    pub fn new(capacity: u64) -> &'static Self {
        Box::leak(Box::new(Self { capacity, used: AtomicU64::new(0), freed: Notify::new() }))
    }

    pub fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    pub fn empty_share(&'static self) -> PoolShare {
        PoolShare { pool: self, bytes: 0 }
    }
}

/// Memory that is counted until this is dropped.
pub struct PoolShare {
    pool: &'static MemoryPool,
    bytes: u64,
}

impl PoolShare {
    /// A share may grow only if it leaves as much again free, or else a fixed part of the pool. So
    /// holders of any size, however many and however slow, leave room for smaller ones. A holder
    /// that is alone may have the whole pool, so whatever a request may do, it can do alone.
    #[must_use]
    pub fn grow_to(&mut self, bytes: u64) -> bool {
        let capacity = self.pool.capacity;
        let wanted = bytes.min(capacity);
        if bytes <= UNTRACKED_BYTES || wanted <= self.bytes {
            return true;
        }
        let kept_free = wanted.min(capacity / PARTS_PER_KEPT_PART);
        let grown = |used: u64| {
            let others = used - self.bytes;
            (others == 0 || others + wanted + kept_free <= capacity).then_some(others + wanted)
        };
        let fits = self.pool.used.fetch_update(Relaxed, Relaxed, grown).is_ok();
        if fits {
            self.bytes = wanted;
        }
        fits
    }

    /// Whether its holder has never had enough to be counted.
    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    /// Only one holder of a pool may wait at a time.
    pub async fn grow_when_free(&mut self, bytes: u64) {
        while !self.grow_to(bytes) {
            self.pool.freed.notified().await;
        }
    }

    pub fn shrink_to(&mut self, bytes: u64) {
        if bytes < self.bytes {
            self.pool.used.fetch_sub(self.bytes - bytes, Relaxed);
            self.bytes = bytes;
            self.pool.freed.notify_one();
        }
    }
}

impl Drop for PoolShare {
    fn drop(&mut self) {
        self.shrink_to(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    #[test]
    fn holders_of_any_size_leave_room_for_smaller_ones() {
        for size in [4 * MIB, 30 * MIB, 120 * MIB, 160 * MIB] {
            let pool = MemoryPool::new(480 * MIB);
            let mut held = Vec::new();
            loop {
                let mut share = pool.empty_share();
                if !share.grow_to(size) {
                    break;
                }
                held.push(share);
            }
            assert!(pool.empty_share().grow_to((size / 2).min(40 * MIB)), "{size}");
            drop(held);
            assert_eq!(pool.used(), 0);
        }
    }
}
