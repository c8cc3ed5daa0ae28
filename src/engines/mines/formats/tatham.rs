//! The game ids of Simon Tatham's Mines: `WxH:`, perhaps `x,y,`, perhaps `u` or `m`, and a bit for each cell in hex.
//!
//! After `m` the bits are masked, so that a glance at the id gives nothing away.

use sha1::{Digest, Sha1};

use super::design::Design;
use super::error::{BoardError, GameIdError};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::minefield::{Cell, Minefield, Size};
use crate::engines::output::Output;
use crate::engines::text::SourceText;

const CELL_COST: u64 = 6;
const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";

pub struct GameId<'a> {
    text: &'a str,
    sides: [usize; 2],
    /// What follows the colon.
    game: &'a str,
}

impl<'a> GameId<'a> {
    /// Its signature is one word that starts like `9x9:`.
    pub fn find(text: &'a str) -> Option<Self> {
        let (sides, game) = text.split_once(':').filter(|_| !text.contains(['\n', '\r']))?;
        let (width, height) = sides.split_once('x')?;
        // The full form also has the count of mines after an `n`, which the bits give again.
        let height = height.split(['n', 'a']).next()?;
        Some(Self { text, sides: [width.parse().ok()?, height.parse().ok()?], game })
    }

    /// The id is a part of `source`.
    pub fn read(&self, source: SourceText, budget: &mut Budget) -> Result<Design, BoardError> {
        let error = |part: &str, error| BoardError::GameId(source.position_of(part), error);
        let malformed = |part: &str| error(part, GameIdError::Malformed);
        let [width, height] = self.sides;
        let size = Size::new(width, height).ok_or_else(|| error(self.text, GameIdError::SizeOutOfRange))?;
        let (start, bitmap) = match self.game.splitn(3, ',').collect::<Vec<_>>()[..] {
            [bitmap] => (None, bitmap),
            [x, y, bitmap] => {
                (Some([x.parse().map_err(|_| malformed(x))?, y.parse().map_err(|_| malformed(y))?]), bitmap)
            }
            _ => return Err(malformed(self.game)),
        };
        if start.is_some_and(|start| !size.contains(start)) {
            return Err(error(self.game, GameIdError::StartOffBoard));
        }
        let hex = bitmap.strip_prefix(['u', 'm']).unwrap_or(bitmap);
        let digits = size.cells().div_ceil(4);
        if hex.len() != digits {
            return Err(error(hex, GameIdError::Length(digits)));
        }
        budget.spend(CELL_COST * size.cells() as u64)?;
        let mut bytes = vec![0; size.cells().div_ceil(8)];
        for (at, digit) in hex.char_indices() {
            let digit = digit.to_digit(16).ok_or_else(|| malformed(&hex[at..]))? as u8;
            bytes[at / 2] |= if at % 2 == 0 { digit << 4 } else { digit };
        }
        if bitmap.starts_with('m') {
            unmask(&mut bytes, size.cells());
        }
        let field = Minefield::from_fn(size, |[x, y]| {
            let bit = usize::from(y) * usize::from(size.width) + usize::from(x);
            bytes[bit / 8] & (0x80 >> (bit % 8)) != 0
        });
        Ok(Design { start, ..field.into() })
    }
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
    out.charge(digits.len() as u64, budget)?;
    for &[x, y] in field.mines() {
        let bit = usize::from(y) * usize::from(width) + usize::from(x);
        digits[bit / 4] |= 8 >> (bit % 4);
    }
    out.text(&format!("{width}x{height}:{x},{y},u"));
    out.bytes.extend(digits.into_iter().map(|digit: u8| HEX_DIGITS[usize::from(digit)]));
    out.end_line();
    Ok(())
}
