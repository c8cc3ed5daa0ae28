//! A zoomed-out view, in which a pixel stands for a square of cells and is live if any of them is.

use super::{Cells, CellsBuilder, Strip};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::{Area, Point};

/// Clearing a word of pixels, and in the end looking at it.
const WORD_COST: u64 = 4;
const STRIP_COST: u64 = 6;
const PIXEL_COST: u64 = 3;

/// A rectangle of pixels. Pixel `[x, y]` starts at the cell `[x << zoom, y << zoom]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub pixels: Area,
    pub zoom: u8,
}

impl View {
    /// One pixel of this zoom is wider than the plane.
    pub const MAX_ZOOM: u8 = 52;

    /// The fewest pixels that show all of `area`, which is not empty.
    pub fn covering(area: Area, zoom: u8) -> Self {
        let first = area.origin().map(|at| at >> zoom);
        let end = area.end().map(|at| ((at - 1) >> zoom) + 1);
        Self { pixels: Area::between(first, end), zoom }
    }

    pub fn cells_per_pixel(self) -> u64 {
        1 << self.zoom
    }

    /// The cells that show.
    pub fn area(self) -> Area {
        let in_cells = |pixel: Point| pixel.map(|at| at << self.zoom);
        Area::between(in_cells(self.pixels.origin()), in_cells(self.pixels.end()))
    }
}

/// The pixels of a view, a bit each, marked in any order.
pub struct Raster {
    view: View,
    words_per_row: usize,
    words: Vec<u64>,
    _memory: Reservation,
}

impl Raster {
    pub fn new(view: View, budget: &mut Budget) -> Result<Self, BudgetError> {
        let words_per_row = view.pixels.width.div_ceil(64);
        let words = words_per_row.saturating_mul(view.pixels.height);
        let memory = budget.reserve(words.saturating_mul(size_of::<u64>() as u64))?;
        budget.spend(WORD_COST * words)?;
        Ok(Self { view, words_per_row: words_per_row as usize, words: vec![0; words as usize], _memory: memory })
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// Marks the pixel of a live cell, if it shows.
    #[inline]
    pub fn mark(&mut self, [x, y]: Point) {
        let View { pixels, zoom } = self.view;
        let column = (x >> zoom) - pixels.left;
        let row = (y >> zoom) - pixels.top;
        if (0..pixels.width as i64).contains(&column) && (0..pixels.height as i64).contains(&row) {
            self.words[row as usize * self.words_per_row + column as usize / 64] |= 1 << (column % 64);
        }
    }

    pub fn mark_strip(&mut self, strip: Strip, budget: &mut Budget) -> Result<(), BudgetError> {
        let zoom = self.view.zoom;
        let most_pixels = u64::from(strip.bits.count_ones()).min((64 >> zoom) + 1);
        budget.spend(STRIP_COST + PIXEL_COST * most_pixels)?;
        let mut bits = strip.bits;
        while bits != 0 {
            let x = strip.x + i64::from(bits.trailing_zeros());
            self.mark([x, strip.y]);
            let next_pixel = ((x >> zoom) + 1) << zoom;
            bits &= super::bits_from(next_pixel - strip.x);
        }
        Ok(())
    }

    /// The live pixels, as if each were a cell.
    pub fn finish(self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        let Area { left, top, .. } = self.view.pixels;
        let mut pixels = CellsBuilder::default();
        for (y, row) in (top..).zip(self.words.chunks_exact(self.words_per_row)) {
            for (x, &bits) in (left..).step_by(64).zip(row) {
                pixels.add([x, y], bits, budget)?;
            }
        }
        pixels.finish(budget)
    }
}
