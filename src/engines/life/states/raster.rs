//! A zoomed-out view, in which a pixel has the least state above 0 among its cells.

use super::cells::{StateCells, StateCellsBuilder};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::raster::View;

/// The lesser of two states, unless that is 0.
#[inline]
pub fn least_live(a: u8, b: u8) -> u8 {
    a.wrapping_sub(1).min(b.wrapping_sub(1)).wrapping_add(1)
}

/// The pixels of a view, a byte each, marked in any order.
pub struct StateRaster {
    pub view: View,
    pixels: Vec<u8>,
    _memory: Reservation,
}

impl StateRaster {
    pub fn new(view: View, budget: &mut Budget) -> Result<Self, BudgetError> {
        let memory = budget.reserve(view.pixels.cells())?;
        budget.spend(view.pixels.cells())?;
        Ok(Self { view, pixels: vec![0; view.pixels.cells() as usize], _memory: memory })
    }

    /// Marks the pixel of a cell, if it shows.
    #[inline]
    pub fn mark(&mut self, [x, y]: Point, state: u8) {
        let View { pixels, zoom } = self.view;
        let column = (x >> zoom) - pixels.left;
        let row = (y >> zoom) - pixels.top;
        if (0..pixels.width as i64).contains(&column) && (0..pixels.height as i64).contains(&row) {
            let pixel = &mut self.pixels[(row * pixels.width as i64 + column) as usize];
            *pixel = least_live(*pixel, state);
        }
    }

    /// The pixels, as if each were a cell.
    pub fn finish(self, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        let Area { left, top, width, .. } = self.view.pixels;
        let mut pixels = StateCellsBuilder::default();
        for (y, row) in (top..).zip(self.pixels.chunks_exact(width as usize)) {
            pixels.add([left, y], row, budget)?;
        }
        pixels.finish(budget)
    }
}
