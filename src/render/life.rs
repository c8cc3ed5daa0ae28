//! Life as a picture: exactly the grid, a square of pixels a cell, with no margin.

use super::{DrawError, Rgb, encoder_failed, hex, open_svg, write_png};
use crate::games::budget::{Budget, Purpose};
use crate::games::life::cells::{Area, Strip};
use crate::games::life::universe::{Schedule, Universe};
use crate::games::output::Output;
use crate::games::refusal::Refusal;

/// Dead, then live.
const PALETTE: [Rgb; 2] = [[0xff, 0xff, 0xff], [0x14, 0x14, 0x14]];

/// An animation may have as many pixels in all as this many of the largest pictures.
const ANIMATION_IN_PICTURES: u64 = 4;

#[derive(Clone, Copy)]
pub struct Style {
    pub cell_size: Option<u64>,
    pub max_pixels: u64,
}

struct Viewport {
    area: Area,
    cell_size: u64,
}

impl Viewport {
    /// An empty plane is drawn as one dead cell, since a picture cannot be empty.
    fn new(area: Area, style: Style, frames: u64, max_side: u64) -> Result<Self, Refusal> {
        const COMFORTABLE_SIDE: u64 = 640;
        let area = if area.is_empty() { Area::sized(1, 1) } else { area };
        let longest = area.width.max(area.height);
        let allowed = style.max_pixels.min(style.max_pixels.saturating_mul(ANIMATION_IN_PICTURES) / frames);
        let largest = (allowed / area.cells()).isqrt().min(max_side / longest);
        let cell_size = style.cell_size.unwrap_or((COMFORTABLE_SIDE / longest).min(largest).clamp(1, 24));
        if cell_size <= largest {
            return Ok(Self { area, cell_size });
        }
        let remedy = match (largest, frames) {
            (0, _) if frames == 1 || longest > max_side => "use a smaller grid, or ask for a format like rle".into(),
            (0, _) => "lower generations, or raise every".into(),
            _ => format!("lower cell_size to {largest}"),
        };
        let Area { width, height, .. } = area;
        Err(Refusal::TooMuch(format!(
            "{width}x{height} cells at cell_size {cell_size} are over the limit of {allowed} pixels a frame \
             and {max_side} a side; {remedy}"
        )))
    }

    fn still(universe: &mut Universe, style: Style, budget: &mut Budget) -> Result<Self, Refusal> {
        // Many viewers refuse a PNG with a longer side.
        Self::new(universe.extent(budget)?.area, style, 1, 1_000_000)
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

pub fn png(universe: &mut Universe, style: Style, out: &mut Output, budget: &mut Budget) -> Result<(), DrawError> {
    let viewport = Viewport::still(universe, style, budget)?;
    let cells = universe.cells(budget)?;
    let mut lines = cells.rows(viewport.area).flat_map(|row| std::iter::repeat_n(row, viewport.cell_size as usize));
    write_png(viewport.pixels(), &PALETTE, out, budget, |pixels| {
        viewport.draw_line(lines.next().unwrap_or_default(), pixels);
    })
}

pub fn svg(universe: &mut Universe, style: Style, out: &mut Output, budget: &mut Budget) -> Result<(), DrawError> {
    let Viewport { area, cell_size } = Viewport::still(universe, style, budget)?;
    open_svg(area.size(), cell_size, PALETTE[0], out);
    out.text(&format!("<path shape-rendering=\"crispEdges\" fill=\"{}\" d=\"", hex(PALETTE[1])));
    for run in universe.cells(budget)?.runs() {
        out.pay(24, budget)?;
        out.text("M").number(run.x - area.left).text(" ").number(run.y - area.top);
        out.text("h").number(run.length).text("v1h-").number(run.length).text("z");
    }
    out.text("\"/></svg>\n");
    Ok(())
}

pub fn gif(
    universe: &mut Universe,
    schedule: Schedule,
    frame_ms: u16,
    style: Style,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), DrawError> {
    let viewport = viewport_of_run(universe, schedule, style, budget)?;
    let [width, height] = viewport.pixels();
    // A frame's pixels, and at worst half as much again once they are compressed.
    budget.hold(Purpose::Saved, width * height / 2 * 3)?;
    let mut frame = gif::Frame {
        width: width as u16,
        height: height as u16,
        delay: (frame_ms + 5) / 10,
        buffer: vec![0; (width * height) as usize].into(),
        ..gif::Frame::default()
    };
    let mut encoder =
        gif::Encoder::new(&mut out.bytes, frame.width, frame.height, PALETTE.as_flattened()).map_err(encoder_failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(encoder_failed)?;
    schedule.play(universe, budget, |_, universe, budget| {
        budget.spend(10_000 + 8 * width * height)?;
        budget.hold(Purpose::Answer, encoder.get_ref().len() as u64 + width * height / 4)?;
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
) -> Result<Viewport, Refusal> {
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
