//! Life as a picture: exactly the grid or the viewport, with no margin unless one is asked for.

pub mod canvas;
pub mod palette;

use self::canvas::{Canvas, PixelLimit, Style};
use super::encode::{Rgb, hex, open_svg, write_png};
use super::error::{RenderError, encoder_failed};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::any_cells::AnyCells;
use crate::engines::life::area::Area;
use crate::engines::life::cells::Run;
use crate::engines::life::cells::raster::View;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::states::cells::StateRun;
use crate::engines::life::universe::{RunError, Universe};
use crate::engines::output::Output;

/// XML parsers refuse very long attributes, so a drawing is split into paths of this many runs.
const RUNS_PER_PATH: usize = 2000;
const USUAL_RUN_BYTES: u64 = 24;

const FRAME_COST: u64 = 10_000;

/// The more states there are, the shorter are the strings that a GIF's compression finds.
fn frame_pixel_cost(states: usize) -> u64 {
    if states == 2 { 8 } else { 16 }
}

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
    let cells = universe.pixels(canvas.view, budget)?;
    let mut line = 0;
    write_png(canvas.pixels(), &palette::of(&universe.rule), out, budget, |pixels| {
        if line % canvas.cell_size == 0 {
            canvas.draw_line(&cells, line / canvas.cell_size, pixels);
        }
        line += 1;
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
    let palette = palette::of(&universe.rule);
    open_svg(area.size(), cell_size, palette[0], out);
    out.text("<g shape-rendering=\"crispEdges\">");
    match universe.pixels(view, budget)? {
        AnyCells::TwoState(cells) => {
            let runs = cells.runs().map(|Run { x, y, length }| StateRun { x, y, length, state: 1 });
            write_paths(runs, area, &palette, out, budget)?;
        }
        AnyCells::States(cells) => write_paths(cells.runs(), area, &palette, out, budget)?,
    }
    out.text("</g></svg>\n");
    Ok(view)
}

/// A path has one colour, so the runs of each state wait until there are enough for one.
fn write_paths(
    runs: impl Iterator<Item = StateRun>,
    area: Area,
    palette: &[Rgb],
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let mut write = |runs: &mut Vec<StateRun>, budget: &mut Budget| {
        out.charge(USUAL_RUN_BYTES * (runs.len() as u64 + 1), budget)?;
        out.text(&format!("<path fill=\"{}\" d=\"", hex(palette[usize::from(runs[0].state)])));
        for run in runs.drain(..) {
            out.text("M").number(run.x - area.left).text(" ").number(run.y - area.top);
            out.text("h").number(run.length).text("v1h-").number(run.length).text("z");
        }
        out.text("\"/>\n");
        Ok(())
    };
    let most_waiting = area.cells().min(((palette.len() - 1) * RUNS_PER_PATH) as u64);
    let _memory = budget.reserve(most_waiting * size_of::<StateRun>() as u64)?;
    let mut by_state = vec![Vec::new(); palette.len()];
    for run in runs {
        let waiting = &mut by_state[usize::from(run.state)];
        waiting.push(run);
        if waiting.len() == RUNS_PER_PATH {
            write(waiting, budget)?;
        }
    }
    by_state.iter_mut().filter(|runs| !runs.is_empty()).try_for_each(|runs| write(runs, budget))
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
    let palette = palette::of(&universe.rule);
    let frame_cost = FRAME_COST + frame_pixel_cost(palette.len()) * width * height;
    // At worst, compressing makes the bits of the pixels' states twice as many.
    let most_frame_bytes = width * height * u64::from(palette.len().next_power_of_two().ilog2()) / 4;
    budget.estimate(frame_cost.saturating_mul(schedule.frames()))?;
    // A frame's pixels, and the buffer into which they are compressed.
    let _frame_memory = budget.reserve(width * height + 2 * most_frame_bytes)?;
    let mut frame = gif::Frame {
        width: width as u16,
        height: height as u16,
        delay: (frame_ms + 5) / 10,
        buffer: vec![0; (width * height) as usize].into(),
        ..gif::Frame::default()
    };
    let mut encoder =
        gif::Encoder::new(out, frame.width, frame.height, palette.as_flattened()).map_err(encoder_failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(encoder_failed)?;
    schedule.play(universe, budget, |_, universe, budget| {
        budget.spend(frame_cost)?;
        encoder.get_mut().reserve(most_frame_bytes, budget)?;
        let bands = frame.buffer.to_mut().chunks_exact_mut((width * canvas.cell_size) as usize);
        let cells = universe.pixels(canvas.view, budget)?;
        for (row, band) in (0..).zip(bands) {
            let (first, rest) = band.split_at_mut(width as usize);
            canvas.draw_line(&cells, row, first);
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
    let pixel_cost = frame_pixel_cost(universe.rule.states());
    let limit = |budget: &Budget| {
        // A rehearsed run is still to be made, and half of the rest is kept for finding the pixels.
        let for_the_run = work_at_first - budget.work_left();
        let for_a_frame = budget.work_left().saturating_sub(for_the_run) / 2 / schedule.frames();
        PixelLimit::of_frame(style, schedule.frames(), for_a_frame.saturating_sub(FRAME_COST) / pixel_cost)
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
