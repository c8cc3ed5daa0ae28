//! Life as a picture: exactly the grid or the viewport, with no margin unless one is asked for.

pub mod canvas;

use self::canvas::{Canvas, PixelLimit, Style};
use super::encode::{Rgb, hex, open_svg, write_png};
use super::error::{RenderError, encoder_failed};
use crate::engines::budget::Budget;
use crate::engines::life::area::Area;
use crate::engines::life::cells::raster::View;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::universe::{RunError, Universe};
use crate::engines::output::Output;

/// Dead, then live.
const PALETTE: [Rgb; 2] = [[0xff, 0xff, 0xff], [0x14, 0x14, 0x14]];

/// XML parsers refuse very long attributes, so a drawing is split into paths of this many runs.
const RUNS_PER_PATH: usize = 2000;
const USUAL_RUN_BYTES: u64 = 24;

const FRAME_COST: u64 = 10_000;
const FRAME_PIXEL_COST: u64 = 8;

/// Runs the universe on to its picture, which shows the viewport, or the whole torus or box, or else
/// what `area_on_plane` gives. One that is known to be too large is refused before the run.
fn canvas_after(
    universe: &mut Universe,
    generations: u64,
    style: Style,
    limit: impl Fn(&Budget) -> PixelLimit,
    budget: &mut Budget,
    area_on_plane: impl FnOnce(&mut Universe, &mut Budget) -> Result<Area, RunError>,
) -> Result<Canvas, RenderError> {
    let known_area = style.viewport.or(universe.bounds().map(|bounds| bounds.area()));
    let known_canvas = known_area.map(|area| Canvas::new(area, style, limit(budget))).transpose()?;
    universe.advance(generations, budget)?;
    match known_canvas {
        Some(canvas) => Ok(canvas),
        None => Ok(Canvas::new(area_on_plane(universe, budget)?, style, limit(budget))?),
    }
}

fn still_canvas(
    universe: &mut Universe,
    generations: u64,
    style: Style,
    budget: &mut Budget,
) -> Result<Canvas, RenderError> {
    canvas_after(universe, generations, style, |_| PixelLimit::of_still(style), budget, Universe::area)
}

pub fn png(
    universe: &mut Universe,
    generations: u64,
    style: Style,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<View, RenderError> {
    let canvas = still_canvas(universe, generations, style, budget)?;
    let live = universe.pixels(canvas.view, budget)?;
    let mut lines = live.rows(canvas.view.pixels).flat_map(|row| std::iter::repeat_n(row, canvas.cell_size as usize));
    write_png(canvas.pixels(), &PALETTE, out, budget, |pixels| {
        canvas.draw_line(lines.next().unwrap_or_default(), pixels);
    })?;
    Ok(canvas.view)
}

pub fn svg(
    universe: &mut Universe,
    generations: u64,
    style: Style,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<View, RenderError> {
    let Canvas { view, cell_size } = still_canvas(universe, generations, style, budget)?;
    let area = view.pixels;
    open_svg(area.size(), cell_size, PALETTE[0], out);
    out.text(&format!("<g shape-rendering=\"crispEdges\" fill=\"{}\"><path d=\"", hex(PALETTE[1])));
    for (index, run) in universe.pixels(view, budget)?.runs().enumerate() {
        out.charge(USUAL_RUN_BYTES, budget)?;
        if index > 0 && index % RUNS_PER_PATH == 0 {
            out.text("\"/>\n<path d=\"");
        }
        out.text("M").number(run.x - area.left).text(" ").number(run.y - area.top);
        out.text("h").number(run.length).text("v1h-").number(run.length).text("z");
    }
    out.text("\"/></g></svg>\n");
    Ok(view)
}

/// The schedule counts from `first_generation`.
pub fn gif(
    universe: &mut Universe,
    first_generation: u64,
    schedule: Schedule,
    frame_ms: u16,
    style: Style,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<View, RenderError> {
    let canvas = canvas_of_run(universe, first_generation, schedule, style, budget)?;
    let [width, height] = canvas.pixels();
    let frame_cost = FRAME_COST + FRAME_PIXEL_COST * width * height;
    budget.estimate(frame_cost.saturating_mul(schedule.frames()))?;
    // A frame's pixels, and at worst half as much again once they are compressed.
    let _frame_memory = budget.reserve(width * height / 2 * 3)?;
    let mut frame = gif::Frame {
        width: width as u16,
        height: height as u16,
        delay: (frame_ms + 5) / 10,
        buffer: vec![0; (width * height) as usize].into(),
        ..gif::Frame::default()
    };
    let mut encoder =
        gif::Encoder::new(out, frame.width, frame.height, PALETTE.as_flattened()).map_err(encoder_failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(encoder_failed)?;
    schedule.play(universe, budget, |_, universe, budget| {
        budget.spend(frame_cost)?;
        encoder.get_mut().reserve(width * height / 4, budget)?;
        let bands = frame.buffer.to_mut().chunks_exact_mut((width * canvas.cell_size) as usize);
        for (band, strips) in bands.zip(universe.pixels(canvas.view, budget)?.rows(canvas.view.pixels)) {
            let (first, rest) = band.split_at_mut(width as usize);
            canvas.draw_line(strips, first);
            rest.chunks_exact_mut(width as usize).for_each(|line| line.copy_from_slice(first));
        }
        encoder.write_frame(&frame).map_err(encoder_failed)
    })?;
    encoder.into_inner().map_err(encoder_failed)?;
    Ok(canvas.view)
}

/// Runs the universe on to the first frame. On the plane the rest of the run is then rehearsed, to
/// find an area that holds every frame.
fn canvas_of_run(
    universe: &mut Universe,
    first_generation: u64,
    schedule: Schedule,
    style: Style,
    budget: &mut Budget,
) -> Result<Canvas, RenderError> {
    let work_at_first = budget.work_left();
    let limit = |budget: &Budget| {
        // A rehearsed run is still to be made, and half of the rest is kept for finding the pixels.
        let for_the_run = work_at_first - budget.work_left();
        let for_a_frame = budget.work_left().saturating_sub(for_the_run) / 2 / schedule.frames();
        PixelLimit::of_frame(style, schedule.frames(), for_a_frame.saturating_sub(FRAME_COST) / FRAME_PIXEL_COST)
    };
    canvas_after(universe, first_generation, style, limit, budget, |universe, budget| {
        let mut area = Area::default();
        schedule.play(&mut universe.saved(budget)?, budget, |_, universe, budget| -> Result<(), RunError> {
            area = area.union(universe.area(budget)?);
            Ok(())
        })?;
        Ok(area)
    })
}
