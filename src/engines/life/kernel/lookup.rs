//! Any rule, as its table of 512 next states, looked up by shuffling bytes.
//!
//! A shuffle finds an entry of a 16-byte table for every byte of a vector at once. Each byte holds
//! eight cells, so there are eight passes, and in each the nine cells find their bit like this:
//!
//! ```text
//! NW N NE, W    the entry of a table
//! C, E          one table of four
//! SW S SE       the bit of the entry
//! ```
//!
//! So the time is the same for every rule, however irregular.

use fearless_simd::{Select, Simd, SimdBase};

use super::rows::{Gates, RowWords, Words};
use crate::engines::bits::set_bits;
use crate::engines::life::area::Point;
use crate::engines::life::rule::Rule;
use crate::engines::life::rule::neighbours::{Neighbours, bit_at};

type ShuffleTable = [u8; 16];

/// The neighbours that number an entry and a bit, lowest bit first.
const ENTRY_CELLS: [Point; 4] = [[-1, -1], [0, -1], [1, -1], [-1, 0]];
const BIT_CELLS: [Point; 3] = [[-1, 1], [0, 1], [1, 1]];

/// The bit that an index's lowest three bits name.
const BIT_OF_INDEX: ShuffleTable = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
const TOPS_OF_NIBBLES: u64 = 0x8888_8888_8888_8888;

/// The tables, by the cell and then by its neighbour to the east.
#[derive(Clone, Copy)]
pub struct Lookup([[ShuffleTable; 2]; 2]);

impl Lookup {
    pub fn new(rule: &Rule) -> Self {
        let named = |cells: &[Point], index: usize| set_bits(index as u64).map(|bit| bit_at(cells[bit])).sum();
        let by_entry: [Neighbours; 16] = std::array::from_fn(|entry| named(&ENTRY_CELLS, entry));
        let by_bit: [Neighbours; 8] = std::array::from_fn(|bit| named(&BIT_CELLS, bit));
        let entry = |alive: bool, others: Neighbours| {
            (0..8).map(|bit| u8::from(rule.next(alive, others | by_bit[bit])) << bit).sum()
        };
        let table = |alive, east| by_entry.map(|others| entry(alive, others | east));
        Self([false, true].map(|alive| [table(alive, 0), table(alive, bit_at([1, 0]))]))
    }

    /// The next states of the cells at this place, from 0 to 3, in each nibble.
    #[inline(always)]
    fn pass<S: Simd, V: Words<S>>(&self, simd: S, [above, level, below]: [RowWords<V>; 3], place: u32) -> V {
        let entries = (triples(above, place) & !TOPS_OF_NIBBLES) | ((level.west << (3 - place)) & TOPS_OF_NIBBLES);
        let bits = triples(below, place);
        let low = self.look_up(simd, entries, bits, level, place);
        let high = self.look_up(simd, entries >> 4, bits >> 4, level, place + 4);
        (low << place) | (high << (place + 4))
    }

    /// For each byte, the next state of its cell at `place`, as 0 or 1.
    #[inline(always)]
    fn look_up<S: Simd, V: Words<S>>(&self, simd: S, entries: V, bits: V, level: RowWords<V>, place: u32) -> V {
        let east_is_alive = is_set(level.east, place);
        let [births, survivals] = &self.0;
        let if_dead = east_is_alive.select(shuffle(simd, &births[1], entries), shuffle(simd, &births[0], entries));
        let if_alive =
            east_is_alive.select(shuffle(simd, &survivals[1], entries), shuffle(simd, &survivals[0], entries));
        let entry = V::from_bytes(is_set(level.own, place).select(if_alive, if_dead));
        let next = entry & V::from_bytes(shuffle(simd, &BIT_OF_INDEX, bits));
        V::from_bytes(next.to_bytes().min(1))
    }
}

impl Gates for Lookup {
    #[inline(always)]
    fn next<S: Simd, V: Words<S>>(&self, simd: S, rows: [RowWords<V>; 3]) -> V {
        self.pass(simd, rows, 0) | self.pass(simd, rows, 1) | self.pass(simd, rows, 2) | self.pass(simd, rows, 3)
    }
}

/// Each nibble starts with its cell at `place` between that cell's two neighbours in the row.
///
/// Where a grid ends within a word, only `east` has the cell beyond the last one.
#[inline(always)]
fn triples<S: Simd, V: Words<S>>(row: RowWords<V>, place: u32) -> V {
    match place {
        0 => row.west | (row.east << 2),
        1 => row.own | (row.east << 1),
        _ => row.east >> (place - 2),
    }
}

/// The entries that the low nibble of each byte names.
#[inline(always)]
fn shuffle<S: Simd, V: Words<S>>(simd: S, table: &ShuffleTable, indices: V) -> V::ByteVector {
    let table = V::ByteVector::block_splat(SimdBase::from_slice(simd, table));
    table.swizzle_dyn_within_blocks((indices & LOW_NIBBLES).to_bytes())
}

/// Which bytes have this bit. It is moved to the top, where a blend instruction reads it.
#[inline(always)]
fn is_set<S: Simd, V: Words<S>>(words: V, place: u32) -> <V::ByteVector as SimdBase<S>>::Mask {
    (words << (7 - place)).to_bytes().simd_ge(0x80)
}
