//! How a grid lies in memory.
//!
//! The grid is cut into eight bands of rows, one for each lane of a vector, and into columns 64
//! cells wide. A column's rows lie together in memory, between two halo rows:
//!
//! ```text
//!            lane 0    lane 1         lane 7
//! halo       row -1    row r-1        row 7r-1
//! 1          row 0     row r     ...  row 7r
//! ...
//! r          row r-1   row 2r-1       row 8r-1
//! halo       row r     row 2r         row 8r
//! ```
//!
//! So the kernel walks down a column with whole vectors and never moves data between lanes,
//! whatever the width. Where eight does not divide the height, the last bands overlap.

use crate::engines::life::edges::{Bounds, Edges};

pub const BANDS: usize = 8;

/// The same row and column of each band: one cache line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(64))]
pub struct Line(pub [u64; BANDS]);

#[derive(Clone)]
pub struct Bands {
    pub bounds: Bounds,
    pub columns: usize,
    pub band_height: usize,
    /// The halo words that are not always dead.
    halo: Vec<HaloWord>,
}

/// Where a word lies in its column.
#[derive(Clone, Copy)]
pub struct Slot {
    pub line: usize,
    pub lane: usize,
}

#[derive(Clone, Copy)]
struct HaloWord {
    slot: Slot,
    source: Slot,
}

impl Bands {
    pub fn new(bounds: Bounds) -> Self {
        let height = bounds.height as usize;
        let columns = bounds.width.div_ceil(64) as usize;
        let mut bands = Self { bounds, columns, band_height: height.div_ceil(BANDS), halo: Vec::new() };
        for band in 0..BANDS {
            for line in [0, bands.band_height + 1] {
                let row_plus_one = bands.first_row(band) + line;
                let has_a_source = match bounds.edges {
                    Edges::Torus => true,
                    Edges::Box => (1..=height).contains(&row_plus_one),
                };
                if has_a_source {
                    let source = bands.find((row_plus_one + height - 1) % height);
                    bands.halo.push(HaloWord { slot: Slot { line, lane: band }, source });
                }
            }
        }
        bands
    }

    pub fn column_lines(&self) -> usize {
        self.band_height + 2
    }

    /// One more column than the grid has: it stays dead, and stands beyond the sides of a box.
    pub fn lines(&self) -> usize {
        (self.columns + 1) * self.column_lines()
    }

    pub fn first_row(&self, band: usize) -> usize {
        (band * self.band_height).min(self.bounds.height as usize - self.band_height)
    }

    pub fn find(&self, row: usize) -> Slot {
        let band = row / self.band_height;
        Slot { line: row - self.first_row(band) + 1, lane: band }
    }

    pub fn fill_halo(&self, lines: &mut [Line]) {
        for column in lines.chunks_exact_mut(self.column_lines()).take(self.columns) {
            for &HaloWord { slot, source } in &self.halo {
                column[slot.line].0[slot.lane] = column[source.line].0[source.lane];
            }
        }
    }
}
