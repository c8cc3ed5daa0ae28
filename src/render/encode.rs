//! What all pictures share: colours, the start of an SVG, and PNG.

use std::io::Write;

use super::error::{RenderError, encoder_failed};
use crate::engines::budget::Budget;
use crate::engines::output::Output;

pub type Rgb = [u8; 3];

const LINE_COST: u64 = 100;

/// Filtering and compressing a byte of packed pixels.
const PACKED_BYTE_COST: u64 = 20;

pub fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Opens an SVG whose unit is one cell.
pub fn open_svg([width, height]: [u64; 2], cell_size: u64, background: Rgb, out: &mut Output) {
    let across = width * cell_size;
    let down = height * cell_size;
    let fill = hex(background);
    out.text(&format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" viewBox=\"0 0 {width} {height}\">\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{fill}\"/>"
    ));
}

/// Writes a PNG a line at a time. `draw` is given the last line, and makes it the next: an index into `palette` a pixel.
pub fn write_png(
    [width, height]: [u64; 2],
    palette: &[Rgb],
    out: &mut Output,
    budget: &mut Budget,
    mut draw: impl FnMut(&mut [u8]),
) -> Result<(), RenderError> {
    let (depth, bits) = match palette.len() {
        ..=2 => (png::BitDepth::One, 1),
        3..=16 => (png::BitDepth::Four, 4),
        _ => (png::BitDepth::Eight, 8),
    };
    let mut pixels = vec![0; (width as usize).next_multiple_of(8 / bits)];
    let mut packed = vec![0; pixels.len() * bits / 8];
    out.reserve((packed.len() as u64 + 1) * height, budget)?;
    let mut encoder = png::Encoder::new(&mut out.bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.as_flattened());
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let mut file = encoder.write_header().map_err(encoder_failed)?;
    let mut lines = file.stream_writer().map_err(encoder_failed)?;
    for _ in 0..height {
        budget.spend(LINE_COST + width + PACKED_BYTE_COST * packed.len() as u64)?;
        draw(&mut pixels[..width as usize]);
        for (byte, pixels) in packed.iter_mut().zip(pixels.chunks_exact(8 / bits)) {
            *byte = pixels.iter().fold(0, |byte: u8, pixel| byte.unbounded_shl(bits as u32) | pixel);
        }
        lines.write_all(&packed).map_err(encoder_failed)?;
    }
    lines.finish().map_err(encoder_failed)?;
    file.finish().map_err(encoder_failed)
}
