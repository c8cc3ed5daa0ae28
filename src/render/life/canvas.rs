//! Chooses what a picture shows, and at what scale.

use thiserror::Error;

use crate::engines::life::any_cells::AnyCells;
use crate::engines::life::area::Area;
use crate::engines::life::cells::raster::View;

/// An animation may have as many pixels in all as this many of the largest pictures.
const ANIMATION_IN_PICTURES: u64 = 4;

/// Many viewers refuse a PNG with a longer side.
const LONGEST_STILL_SIDE: u64 = 1_000_000;

/// Unless told otherwise, a small grid is enlarged towards the first, and a huge one shrunk to the second.
const ENLARGED_SIDE: u64 = 640;
const ZOOMED_OUT_SIDE: u64 = 1024;
const LARGEST_DEFAULT_CELL: u64 = 24;

/// What the caller asks for. A `cell_size` above 1 does not come with a `zoom` above 0.
#[derive(Clone, Copy)]
pub struct Style {
    pub viewport: Option<Area>,
    /// Dead cells at every side. It is 0 with a viewport, and off the plane.
    pub margin: u64,
    pub cell_size: Option<u64>,
    pub zoom: Option<u8>,
    pub max_pixels: u64,
}

/// The most pixels that one picture, or one frame, may have.
#[derive(Clone, Copy, Debug)]
pub struct PixelLimit {
    pub in_all: u64,
    pub side: u64,
    /// The most in all for a scale that Parlor chooses or advises.
    advised: u64,
}

impl PixelLimit {
    pub fn of_still(style: Style) -> Self {
        Self { in_all: style.max_pixels, side: LONGEST_STILL_SIDE, advised: style.max_pixels }
    }

    /// `affordable` is an estimate of how many pixels a frame the work that is left can draw.
    pub fn of_frame(style: Style, frames: u64, affordable: u64) -> Self {
        let share = style.max_pixels.saturating_mul(ANIMATION_IN_PICTURES) / frames;
        let in_all = style.max_pixels.min(share);
        Self { in_all, side: u16::MAX.into(), advised: in_all.min(affordable) }
    }

    /// 0 when the view is too large even as it is.
    fn largest_cell_size(self, view: View) -> u64 {
        (self.in_all / view.pixels.cells()).isqrt().min(self.side / view.pixels.longest_side())
    }

    fn closest_view(self, area: Area) -> Option<View> {
        (0..=View::MAX_ZOOM).map(|zoom| View::covering(area, zoom)).find(|&view| self.largest_cell_size(view) > 0)
    }
}

/// The nearest scale at which a picture would fit.
#[derive(Clone, Copy, Debug)]
pub enum FittingScale {
    CellSize(u64),
    CellsPerPixel(u64),
}

#[derive(Clone, Copy, Debug, Error)]
#[error(
    "{}x{} pixels are over the limit of {} a frame and {} a side; {}",
    canvas.pixels()[0],
    canvas.pixels()[1],
    limit.in_all,
    limit.side,
    self.remedy()
)]
pub struct TooManyPixels {
    pub canvas: Canvas,
    pub limit: PixelLimit,
    pub fitting: Option<FittingScale>,
}

impl TooManyPixels {
    fn remedy(&self) -> String {
        match self.fitting {
            Some(FittingScale::CellSize(size)) => format!("lower cell_size to {size}"),
            Some(FittingScale::CellsPerPixel(cells)) if self.canvas.cell_size > 1 => {
                format!("leave out cell_size and raise cells_per_pixel to {cells}, or show a smaller viewport")
            }
            Some(FittingScale::CellsPerPixel(cells)) => {
                format!("raise cells_per_pixel to {cells}, or show a smaller viewport")
            }
            None => "show a smaller viewport, or for a gif raise every".into(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    pub view: View,
    pub cell_size: u64,
}

impl Canvas {
    /// An empty plane is drawn as one dead cell, since a picture cannot be empty.
    pub(super) fn new(area: Area, style: Style, limit: PixelLimit) -> Result<Self, TooManyPixels> {
        let area = if area.is_empty() { Area::sized(1, 1) } else { area };
        let area = area.widened(style.margin as i64);
        let view = View::covering(area, style.zoom.unwrap_or(0));
        let largest = limit.largest_cell_size(view);
        let suited = (ENLARGED_SIDE / area.longest_side()).min(largest).clamp(1, LARGEST_DEFAULT_CELL);
        let cell_size = style.cell_size.unwrap_or(if view.zoom == 0 { suited } else { 1 });
        let canvas = Self { view, cell_size };
        if cell_size <= largest {
            return Ok(canvas);
        }
        let advised = PixelLimit { in_all: limit.advised, ..limit };
        let has_no_scale = style.cell_size.is_none() && style.zoom.is_none();
        if has_no_scale && let Some(view) = (PixelLimit { side: ZOOMED_OUT_SIDE, ..advised }).closest_view(area) {
            return Ok(Self { view, cell_size: 1 });
        }
        let fitting = match advised.largest_cell_size(view) {
            0 => advised.closest_view(area).map(|view| FittingScale::CellsPerPixel(view.cells_per_pixel())),
            size => Some(FittingScale::CellSize(size)),
        };
        Err(TooManyPixels { canvas, limit, fitting })
    }

    pub(super) fn pixels(&self) -> [u64; 2] {
        self.view.pixels.size().map(|side| side * self.cell_size)
    }

    /// Gives each pixel its state. `row` counts from the top of the view, whose pixels are `cells`.
    pub(super) fn draw_line(&self, cells: &AnyCells, row: u64, pixels: &mut [u8]) {
        let size = self.cell_size as usize;
        let Area { left, top, width, .. } = self.view.pixels;
        let y = top + row as i64;
        match cells {
            AnyCells::TwoState(cells) => {
                pixels.fill(0);
                for x in cells.row(y).iter().flat_map(|strip| strip.columns()) {
                    pixels[(x - left) as usize * size..][..size].fill(1);
                }
            }
            AnyCells::States(cells) => {
                cells.draw_row([left, y], &mut pixels[..width as usize]);
                // The cells are widened in place, from the last, so that none is overwritten before it is read.
                for column in (0..width as usize).rev().filter(|_| size > 1) {
                    let state = pixels[column];
                    pixels[column * size..][..size].fill(state);
                }
            }
        }
    }
}
