//! What common steps cost, in the budget's units of about a nanosecond.
//!
//! A cost that belongs to one engine or format is named beside its loop. `benches/run budget`
//! holds all of them against the clock.

/// Looking at one byte of text in a reader.
pub const BYTE_READ: u64 = 8;

/// Writing one byte of a response, and sending it.
pub const BYTE_WRITTEN: u64 = 2;

/// Splitting a line into words and reading two or three numbers from it.
pub const LINE_OF_NUMBERS: u64 = 100;

/// Finding a run of cells in one state, and writing or comparing it.
pub const RUN_OF_STATES: u64 = 10;

/// One comparison and move, while sorting small items.
const SORT_STEP: u64 = 4;

/// Sorting this many small items.
pub fn sorting(items: usize) -> u64 {
    let rounds = u64::from(items.max(1).ilog2());
    items as u64 * rounds * SORT_STEP
}
