//! The fields that say which part of a pattern is exported, and at what scale.

use std::ops::RangeInclusive;

use garde::Validate;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::api::error::ApiError;
use crate::api::extract::Fields;
use crate::api::response::Content;
use crate::engines::life::area::{Area, MAX_COORDINATE, PLANE_SIDE};
use crate::engines::life::cells::raster::View;
use crate::engines::life::universe::Universe;
use crate::render::life::canvas::Style;

const CORNER: RangeInclusive<i64> = -MAX_COORDINATE..=MAX_COORDINATE;
const SIDE: RangeInclusive<i64> = 1..=PLANE_SIDE as i64;

#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
pub struct FramingFields {
    /// The rectangle to show: x, y, width and height. On a torus or box it counts from the top left, and must lie
    /// inside. As text it is a pattern on the plane, at its own position.
    #[schema(value_type = Option<Vec<i64>>, min_items = 4, max_items = 4)]
    viewport: Option<[i64; 4]>,
    /// For a picture: the pixels along a cell's side. By default it suits the grid.
    #[garde(range(min = 1, max = 64))]
    #[schema(minimum = 1, maximum = 64)]
    cell_size: Option<u32>,
    /// For a picture: the cells along a pixel's side, a power of two. A pixel is live if any of its cells is. Pixels
    /// start at multiples of it, and the view is widened to them. It and `cell_size` cannot both be above 1. With
    /// neither, a picture over the pixel limit is zoomed out to about 1,000 pixels a side.
    #[garde(range(min = 1, max = 1 << View::MAX_ZOOM), inner(custom(is_power_of_two)))]
    #[schema(minimum = 1, maximum = 4503599627370496u64)]
    cells_per_pixel: Option<u64>,
    /// For a `gif`: how long each frame shows, to the nearest 10 ms. The default is 100.
    #[garde(range(min = 20, max = 10_000))]
    #[schema(minimum = 20, maximum = 10000)]
    pub frame_ms: Option<u16>,
}

fn is_power_of_two(&number: &u64, _: &()) -> garde::Result {
    match number.checked_next_power_of_two() {
        Some(above) if above != number => {
            Err(garde::Error::new(format!("must be a power of two, such as {} or {above}", above / 2)))
        }
        _ => Ok(()),
    }
}

impl FramingFields {
    pub fn style(&self, max_pixels: u64, fields: &mut Fields) -> Style {
        if self.cell_size > Some(1) && self.cells_per_pixel > Some(1) {
            fields.add("cells_per_pixel", "cannot be above 1 together with cell_size; leave one of them out");
        }
        let numbers =
            self.viewport.and_then(|numbers| fields.all_within("viewport", numbers, &[CORNER, CORNER, SIDE, SIDE]));
        let viewport = numbers.map(|[x, y, width, height]| Area::sized(width as u64, height as u64).moved([x, y]));
        if viewport.is_some_and(|area| !area.is_on_the_plane()) {
            fields.add("viewport", format_args!("must lie within ±{MAX_COORDINATE}"));
        }
        let zoom = self.cells_per_pixel.map(|cells| cells.ilog2() as u8);
        Style { viewport, cell_size: self.cell_size.map(u64::from), zoom, max_pixels }
    }
}

pub fn check_viewport(viewport: Area, universe: &Universe, fields: &Fields) -> Result<(), ApiError> {
    let Some(grid) = universe.bounds().map(|bounds| bounds.area()) else { return Ok(()) };
    if grid.contains(viewport) {
        return Ok(());
    }
    let inside = grid.intersection(viewport);
    let fitting = written(if inside.is_empty() { grid } else { inside });
    let detail = format!("must lie inside the {}x{} grid, as {fitting} does", grid.width, grid.height);
    Err(fields.error("viewport", detail).into())
}

/// Tells the caller what a picture shows.
pub fn with_view(picture: Content, view: View) -> Content {
    picture
        .with_header("x-viewport", written(view.area()))
        .with_header("x-cells-per-pixel", view.cells_per_pixel().to_string())
}

fn written(Area { left, top, width, height }: Area) -> String {
    format!("{left},{top},{width},{height}")
}
