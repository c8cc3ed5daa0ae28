//! Life as a picture: exactly the grid, a square of pixels a cell, with no margin.

use super::{RenderError, Rgb, encoder_failed, hex, open_svg, write_png};
use crate::games::budget::Budget;
use crate::games::life::area::Area;
use crate::games::life::cells::Strip;
use crate::games::life::schedule::Schedule;
use crate::games::life::universe::Universe;
use crate::games::output::Output;

/// Dead, then live.
const PALETTE: [Rgb; 2] = [[0xff, 0xff, 0xff], [0x14, 0x14, 0x14]];

/// An animation may have as many pixels in all as this many of the largest pictures.
const ANIMATION_IN_PICTURES: u64 = 4;

/// Many viewers refuse a PNG with a longer side.
const LONGEST_STILL_SIDE: u64 = 1_000_000;

/// XML parsers refuse very long attributes, so a drawing is split into paths of this many runs.
const RUNS_PER_PATH: usize = 2000;
const USUAL_RUN_BYTES: u64 = 24;

const FRAME_COST: u64 = 10_000;
const FRAME_PIXEL_COST: u64 = 8;

#[derive(Clone, Copy)]
pub struct Style {
    pub cell_size: Option<u64>,
    pub max_pixels: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct TooManyPixels {
    pub area: Area,
    pub cell_size: u64,
    pub frames: u64,
    pub most_per_frame: u64,
    pub longest_side: u64,
    /// 0 when even one pixel a cell is too many.
    pub largest_cell_size: u64,
}

struct Viewport {
    area: Area,
    cell_size: u64,
}

impl Viewport {
    /// An empty plane is drawn as one dead cell, since a picture cannot be empty.
    fn new(area: Area, style: Style, frames: u64, max_side: u64) -> Result<Self, RenderError> {
        const COMFORTABLE_SIDE: u64 = 640;
        let area = if area.is_empty() { Area::sized(1, 1) } else { area };
        let longest = area.width.max(area.height);
        let allowed = style.max_pixels.min(style.max_pixels.saturating_mul(ANIMATION_IN_PICTURES) / frames);
        let largest = (allowed / area.cells()).isqrt().min(max_side / longest);
        let cell_size = style.cell_size.unwrap_or((COMFORTABLE_SIDE / longest).min(largest).clamp(1, 24));
        if cell_size <= largest {
            return Ok(Self { area, cell_size });
        }
        Err(RenderError::TooManyPixels(TooManyPixels {
            area,
            cell_size,
            frames,
            most_per_frame: allowed,
            longest_side: max_side,
            largest_cell_size: largest,
        }))
    }

    /// Runs the universe on to its picture. On a torus or box, one too large is refused before that.
    fn after(
        universe: &mut Universe,
        generations: u64,
        style: Style,
        budget: &mut Budget,
    ) -> Result<Self, RenderError> {
        let fit = |area| Self::new(area, style, 1, LONGEST_STILL_SIDE);
        if let Some(bounds) = universe.bounds() {
            fit(bounds.area())?;
        }
        universe.advance(generations, budget)?;
        fit(universe.extent(budget)?.area)
    }

    fn pixels(&self) -> [u64; 2] {
        self.area.size().map(|side| side * self.cell_size)
    }

    fn draw_line(&self, strips: &[Strip], pixels: &mut [u8]) {
        let size = self.cell_size as usize;
        pixels.fill(0);
        for x in strips.iter().flat_map(|strip| strip.columns()) {
            pixels[(x - self.area.left) as usize * size..][..size].fill(1);
        }
    }
}

pub fn png(
    universe: &mut Universe,
    generations: u64,
    style: Style,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), RenderError> {
    let viewport = Viewport::after(universe, generations, style, budget)?;
    let cells = universe.cells(budget)?;
    let mut lines = cells.rows(viewport.area).flat_map(|row| std::iter::repeat_n(row, viewport.cell_size as usize));
    write_png(viewport.pixels(), &PALETTE, out, budget, |pixels| {
        viewport.draw_line(lines.next().unwrap_or_default(), pixels);
    })
}

pub fn svg(
    universe: &mut Universe,
    generations: u64,
    style: Style,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), RenderError> {
    let Viewport { area, cell_size } = Viewport::after(universe, generations, style, budget)?;
    open_svg(area.size(), cell_size, PALETTE[0], out);
    out.text(&format!("<g shape-rendering=\"crispEdges\" fill=\"{}\"><path d=\"", hex(PALETTE[1])));
    for (index, run) in universe.cells(budget)?.runs().enumerate() {
        out.pay(USUAL_RUN_BYTES, budget)?;
        if index > 0 && index % RUNS_PER_PATH == 0 {
            out.text("\"/>\n<path d=\"");
        }
        out.text("M").number(run.x - area.left).text(" ").number(run.y - area.top);
        out.text("h").number(run.length).text("v1h-").number(run.length).text("z");
    }
    out.text("\"/></g></svg>\n");
    Ok(())
}

pub fn gif(
    universe: &mut Universe,
    schedule: Schedule,
    frame_ms: u16,
    style: Style,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), RenderError> {
    let viewport = viewport_of_run(universe, schedule, style, budget)?;
    let [width, height] = viewport.pixels();
    let frame_cost = FRAME_COST + FRAME_PIXEL_COST * width * height;
    budget.foresee(frame_cost.saturating_mul(schedule.frames()))?;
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
        let bands = frame.buffer.to_mut().chunks_exact_mut((width * viewport.cell_size) as usize);
        for (band, strips) in bands.zip(universe.cells(budget)?.rows(viewport.area)) {
            let (first, rest) = band.split_at_mut(width as usize);
            viewport.draw_line(strips, first);
            rest.chunks_exact_mut(width as usize).for_each(|line| line.copy_from_slice(first));
        }
        encoder.write_frame(&frame).map_err(encoder_failed)
    })?;
    encoder.into_inner().map(drop).map_err(encoder_failed)
}

/// On the plane the run is rehearsed, to find an area that holds every frame.
fn viewport_of_run(
    universe: &Universe,
    schedule: Schedule,
    style: Style,
    budget: &mut Budget,
) -> Result<Viewport, RenderError> {
    let fit = |area| Viewport::new(area, style, schedule.frames(), u16::MAX.into());
    if let Some(bounds) = universe.bounds() {
        return fit(bounds.area());
    }
    let mut area = Area::default();
    schedule.play(&mut universe.saved(budget)?, budget, |_, universe, budget| {
        area = area.union(universe.extent(budget)?.area);
        fit(area).map(drop)
    })?;
    fit(area)
}
