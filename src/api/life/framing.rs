//! The fields that say which part of a pattern is exported, and at what scale.

use std::ops::RangeInclusive;

use crate::api::error::ApiError;
use crate::api::extract::Fields;
use crate::api::response::Content;
use crate::api::values::{Numbers, Whole};
use crate::engines::life::area::{Area, MAX_COORDINATE, PLANE_SIDE};
use crate::engines::life::cells::raster::View;
use crate::engines::life::universe::Universe;
use crate::render::life::canvas::Style;

const CORNER: RangeInclusive<i64> = -MAX_COORDINATE..=MAX_COORDINATE;
const SIDE: RangeInclusive<i64> = 1..=PLANE_SIDE as i64;

pub struct FramingFields {
    pub viewport: Option<Numbers<4>>,
    pub cell_size: Option<Whole>,
    pub cells_per_pixel: Option<Whole>,
    pub margin: Option<Whole>,
}

pub fn is_power_of_two(number: &Whole, _: &()) -> garde::Result {
    let number = number.get();
    match number.checked_next_power_of_two() {
        Some(above) if above != number => {
            Err(garde::Error::new(format!("must be a power of two, such as {} or {above}", above / 2)))
        }
        _ => Ok(()),
    }
}

impl FramingFields {
    pub fn style(&self, max_pixels: u64, fields: &mut Fields) -> Style {
        let cell_size = fields.if_valid("cell_size", self.cell_size).map(Whole::get);
        let cells_per_pixel = fields.if_valid("cells_per_pixel", self.cells_per_pixel).map(Whole::get);
        if cell_size > Some(1) && cells_per_pixel > Some(1) {
            fields.add("cells_per_pixel", "cannot be above 1 together with cell_size; leave one of them out");
        }
        let numbers = self
            .viewport
            .and_then(|Numbers(numbers)| fields.all_within("viewport", numbers, &[CORNER, CORNER, SIDE, SIDE]));
        let viewport = numbers.map(|[x, y, width, height]| Area::sized(width as u64, height as u64).moved([x, y]));
        if viewport.is_some_and(|area| !area.is_on_the_plane()) {
            fields.add("viewport", format_args!("must lie within ±{MAX_COORDINATE}"));
        }
        let margin = fields.if_valid("margin", self.margin).map_or(0, Whole::get);
        if margin > 0 && self.viewport.is_some() {
            fields.add("margin", "cannot be given together with viewport; widen the viewport instead");
        }
        let zoom = cells_per_pixel.map(|cells| cells.ilog2() as u8);
        Style { viewport, margin, cell_size, zoom, max_pixels }
    }
}

pub fn check_margin(margin: u64, universe: &Universe, fields: &Fields) -> Result<(), ApiError> {
    if margin == 0 || universe.bounds().is_none() {
        return Ok(());
    }
    Err(fields.error("margin", "is only for the plane; send model=plane, or a larger width and height").into())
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
