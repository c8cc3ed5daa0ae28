//! The fields that say which part of a pattern is exported, and at what scale.

use std::fmt::Display;

use crate::api::answer::Answer;
use crate::api::input::kinds::{Describe, Kind, Viewport, Whole};
use crate::api::input::{RequestFields, Value, optional, request};
use crate::api::problem::{Code, Problem};
use crate::api::schema::{AnySchema, Schemas};
use crate::config::Limits;
use crate::games::life::area::{Area, MAX_COORDINATE, PLANE_SIDE};
use crate::games::life::cells::raster::View;
use crate::games::life::universe::Universe;
use crate::render::RenderError;
use crate::render::life::canvas::Style;

const ANY_VIEWPORT: Viewport = Viewport { corner: -MAX_COORDINATE..=MAX_COORDINATE, side: 1..=PLANE_SIDE as i64 };
const CELLS_PER_PIXEL: Whole<u64> = Whole(1..=1 << View::MAX_ZOOM);

request! {
    pub struct FramingFields {
        /// The rectangle to show: x, y, width and height. On a torus or box it counts from the top left,
        /// and must lie inside. As text it is a pattern on the plane, at its own position.
        viewport: Option<[i64; 4]> = optional(ANY_VIEWPORT).or_in_query(),
        /// For a picture: the pixels along a cell's side. By default it suits the grid.
        cell_size: Option<u64> = optional(Whole(1..=64)).or_in_query(),
        /// For a picture: the cells along a pixel's side, a power of two. A pixel is live if any of its cells
        /// is. Pixels start at multiples of it, and the view is widened to them. It and `cell_size` cannot both
        /// be above 1. With neither, a picture over the pixel limit is zoomed out to about 1,000 pixels a side.
        cells_per_pixel: Option<u64> = optional(PowerOfTwo(CELLS_PER_PIXEL)).or_in_query(),
    }
}

struct PowerOfTwo(Whole<u64>);

impl Describe for PowerOfTwo {
    fn schema(&self, schemas: &mut Schemas) -> AnySchema {
        self.0.schema(schemas)
    }
}

impl Kind for PowerOfTwo {
    type Output = u64;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<u64> {
        let number = self.0.read(value, path, fields)?;
        if number.is_power_of_two() {
            return Some(number);
        }
        let above = number.next_power_of_two();
        fields.fault(path, value.must_be(format_args!("a power of two, such as {} or {above}", above / 2)));
        None
    }
}

impl FramingFields {
    pub fn style(&self, limits: &Limits, fields: &mut RequestFields) -> Style {
        if self.cell_size > Some(1) && self.cells_per_pixel > Some(1) {
            fields.fault("cells_per_pixel", "cannot be above 1 together with cell_size; leave one of them out");
        }
        let viewport =
            self.viewport.map(|[x, y, width, height]| Area::sized(width as u64, height as u64).moved([x, y]));
        if viewport.is_some_and(|area| !area.is_on_the_plane()) {
            fields.fault("viewport", format!("must lie within ±{MAX_COORDINATE}"));
        }
        let zoom = self.cells_per_pixel.map(|cells| cells.ilog2() as u8);
        Style { viewport, cell_size: self.cell_size, zoom, max_pixels: limits.pixels }
    }
}

pub fn check_viewport(viewport: Area, universe: &Universe, fields: &RequestFields) -> Result<(), Problem> {
    let Some(grid) = universe.bounds().map(|bounds| bounds.area()) else { return Ok(()) };
    if grid.contains(viewport) {
        return Ok(());
    }
    let inside = grid.intersection(viewport);
    let fitting = written(if inside.is_empty() { grid } else { inside });
    let detail = format!("must lie inside the {}x{} grid, as {fitting} does", grid.width, grid.height);
    Err(fields.locate("viewport", detail).into())
}

/// Tells the caller what a picture shows.
pub fn with_view(picture: Answer, view: View) -> Answer {
    picture
        .with_header("x-viewport", written(view.area()))
        .with_header("x-cells-per-pixel", view.cells_per_pixel().to_string())
}

fn written(Area { left, top, width, height }: Area) -> String {
    format!("{left},{top},{width},{height}")
}

impl From<RenderError> for Problem {
    fn from(error: RenderError) -> Self {
        match error {
            RenderError::TooManyPixels(picture) => Self::new(Code::WorkLimitExceeded, picture.to_string()),
            RenderError::Run(error) => error.into(),
            RenderError::Encoder(cause) => Self::internal(cause),
        }
    }
}
