//! The game ids of Simon Tatham's Mines: `WxH:x,y,`, then `u` or `m`, then a bit for each cell in hex.
//!
//! After `m` the bits are masked, so that a glance at the id gives nothing away.

use sha1::{Digest, Sha1};

use super::error::{BoardError, TextFault};
use super::lines::{TextLine, filled};
use super::{Design, FormReading};
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::minefield::{Cell, Minefield, Size};
use crate::games::output::Output;

const CELL_COST: u64 = 6;
const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";

pub(super) fn read(lines: &[TextLine], budget: &mut Budget) -> FormReading {
    let [line] = filled(lines)[..] else { return None };
    let (sides, game) = line.text.trim().split_once(':')?;
    let (width, height) = sides.split_once('x')?;
    // The full form also has the count of mines after an `n`, which the bits give again.
    let height = height.split(['n', 'a']).next()?;
    let size = Size::new(width.parse().ok()?, height.parse().ok()?).ok_or(BoardError::SizeOutOfRange);
    Some(size.and_then(|size| read_game(&line, game, size, budget)))
}

fn read_game(line: &TextLine, game: &str, size: Size, budget: &mut Budget) -> Result<Design, BoardError> {
    let not_an_id = |part: &str| line.fault(part, TextFault::NotAGameId);
    let [x, y, bitmap] = game.splitn(3, ',').collect::<Vec<_>>()[..] else { return Err(not_an_id(game)) };
    let start = [x.parse().map_err(|_| not_an_id(x))?, y.parse().map_err(|_| not_an_id(y))?];
    if !size.contains(start) {
        return Err(line.fault(x, TextFault::StartOffBoard));
    }
    let hex = bitmap.strip_prefix(['u', 'm']).ok_or_else(|| not_an_id(bitmap))?;
    let digits = size.cells().div_ceil(4);
    if hex.len() != digits {
        return Err(line.fault(hex, TextFault::GameIdLength { digits }));
    }
    budget.spend(CELL_COST * size.cells() as u64)?;
    let mut bytes = vec![0; size.cells().div_ceil(8)];
    for (at, sign) in hex.char_indices() {
        let digit = sign.to_digit(16).ok_or_else(|| not_an_id(&hex[at..]))? as u8;
        bytes[at / 2] |= if at % 2 == 0 { digit << 4 } else { digit };
    }
    if bitmap.starts_with('m') {
        unmask(&mut bytes, size.cells());
    }
    let field = Minefield::from_fn(size, |[x, y]| {
        let bit = usize::from(y) * usize::from(size.width) + usize::from(x);
        bytes[bit / 8] & (0x80 >> (bit % 8)) != 0
    });
    Ok(Design { field, start: Some(start) })
}

/// The first half was masked by the second, and then the second by the first.
fn unmask(bytes: &mut [u8], bits: usize) {
    let padding = bytes.len() * 8 - bits;
    let (first, second) = bytes.split_at_mut(bytes.len() / 2);
    apply_mask(second, first);
    if let Some(last) = second.last_mut() {
        *last &= u8::MAX << padding;
    }
    apply_mask(first, second);
}

/// The mask is SHA-1 of the key followed by `0`, then by `1`, and so on.
fn apply_mask(bytes: &mut [u8], key: &[u8]) {
    let keyed = Sha1::new_with_prefix(key);
    for (index, chunk) in bytes.chunks_mut(Sha1::output_size()).enumerate() {
        let mask = keyed.clone().chain_update(index.to_string()).finalize();
        chunk.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
    }
}

pub fn write(field: &Minefield, [x, y]: Cell, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    let Size { width, height } = field.size();
    let mut digits = vec![0; field.size().cells().div_ceil(4)];
    out.pay(digits.len() as u64, budget)?;
    for &[x, y] in field.mines() {
        let bit = usize::from(y) * usize::from(width) + usize::from(x);
        digits[bit / 4] |= 8 >> (bit % 4);
    }
    out.text(&format!("{width}x{height}:{x},{y},u"));
    out.bytes.extend(digits.into_iter().map(|digit: u8| HEX_DIGITS[usize::from(digit)]));
    out.end_line();
    Ok(())
}
