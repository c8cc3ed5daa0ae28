//! Finds an item's id by its content.
//!
//! In a large tree nearly every lookup misses the processor's cache. A library's table hides its slots, so they could
//! not be fetched ahead; this one lets several lookups wait for memory at the same time.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

const FIRST_SLOTS: usize = 64;

/// A smaller table grows to four times its size, and not twice, since its memory matters less than its copying.
const SMALL_SLOTS: usize = 1 << 14;

/// It grows when so many tenths of its slots are in use.
const FULLEST_TENTHS: usize = 7;

/// The id 0 marks a free slot. Hashes are kept, so that growing never visits the items.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    id: u32,
}

/// An open-addressed table, with linear probing.
pub struct Index {
    slots: Vec<Slot>,
    hasher: RandomState,
}

impl Default for Index {
    fn default() -> Self {
        Self { slots: vec![Slot::default(); FIRST_SLOTS], hasher: RandomState::default() }
    }
}

impl Index {
    #[inline]
    pub fn hash(&self, key: impl Hash) -> u32 {
        (self.hasher.hash_one(key) >> 32) as u32
    }

    /// Slots are in the order of their hashes, so growing copies them in order.
    #[inline]
    fn first_place(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn next_place(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }

    /// The id that a lookup will most likely find, or 0. It has no branch, so the processor need not wait for it.
    #[inline]
    pub fn likely_id(&self, hash: u32) -> u32 {
        let place = self.first_place(hash);
        let id_at = |place: usize| self.slots[place].id * u32::from(self.slots[place].hash == hash);
        id_at(place).max(id_at(self.next_place(place)))
    }

    /// The id of the item that `is_equal` accepts, which becomes `fresh` if there is none. Ids are given out from 1 up.
    #[inline]
    pub fn intern(&mut self, hash: u32, fresh: u32, is_equal: impl Fn(u32) -> bool) -> u32 {
        let mut place = self.first_place(hash);
        while self.slots[place].id != 0 {
            let slot = self.slots[place];
            if slot.hash == hash && is_equal(slot.id) {
                return slot.id;
            }
            place = self.next_place(place);
        }
        self.slots[place] = Slot { hash, id: fresh };
        if 10 * fresh as usize > FULLEST_TENTHS * self.slots.len() {
            self.grow();
        }
        fresh
    }

    #[cold]
    fn grow(&mut self) {
        let factor = if self.slots.len() < SMALL_SLOTS { 4 } else { 2 };
        let larger = vec![Slot::default(); factor * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.id != 0) {
            let mut place = self.first_place(slot.hash);
            while self.slots[place].id != 0 {
                place = self.next_place(place);
            }
            self.slots[place] = slot;
        }
    }
}
