//! MBF, the format of Minesweeper Arbiter and its kin: a width byte, a height byte, a big-endian
//! 16-bit count, and then an x and a y byte for each mine.

use super::error::{BoardError, MbfError};
use crate::engines::budget::Budget;
use crate::engines::mines::minefield::{Minefield, MinefieldBuilder, Size};

const HEADER_BYTES: usize = 4;
const LONGEST_FILE: usize = HEADER_BYTES + 2 * u16::MAX as usize;

/// The length that a file with this start must have.
fn stated_length(bytes: &[u8]) -> usize {
    let count = bytes.get(2..HEADER_BYTES).map_or(0, |count| u16::from_be_bytes([count[0], count[1]]));
    HEADER_BYTES + 2 * usize::from(count)
}

/// Whether the bytes have the length that their start gives, and every mine is on the board.
pub fn fits(bytes: &[u8]) -> bool {
    bytes.len() == stated_length(bytes) && mines_are_on_board(bytes)
}

fn mines_are_on_board(bytes: &[u8]) -> bool {
    let is_on_board = |&[x, y]: &[u8; 2]| x < bytes[0] && y < bytes[1];
    bytes.get(HEADER_BYTES..).is_some_and(|mines| mines.as_chunks().0.iter().all(is_on_board))
}

/// Whether the bytes could be a board that was cut short, or has too many mines listed.
fn has_only_wrong_length(bytes: &[u8]) -> bool {
    mines_are_on_board(bytes)
        && stated_length(bytes) <= HEADER_BYTES + 2 * usize::from(bytes[0]) * usize::from(bytes[1])
}

pub fn read(bytes: &[u8], budget: &mut Budget) -> Result<Minefield, BoardError> {
    let expected = stated_length(bytes);
    if bytes.len() != expected {
        let wrong_length = BoardError::Mbf(MbfError::Length { found: bytes.len(), expected });
        return Err(if has_only_wrong_length(bytes) { wrong_length } else { BoardError::UnknownBinary });
    }
    let size = Size::new(bytes[0].into(), bytes[1].into()).ok_or(BoardError::Mbf(MbfError::NoCells))?;
    let mut builder = MinefieldBuilder::new(size, budget)?;
    for mine in bytes[HEADER_BYTES..].as_chunks::<2>().0.iter().map(|mine| mine.map(u16::from)) {
        if !size.contains(mine) {
            return Err(BoardError::Mbf(MbfError::MineOffBoard(mine)));
        }
        builder.add(mine).map_err(|_| BoardError::Mbf(MbfError::RepeatedMine(mine)))?;
    }
    Ok(builder.finish())
}

/// The bytes of a text that is MBF in hex. Rows of digits are hex too, and are left to the reader of drawings.
pub fn bytes_in_hex(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for word in text.split_whitespace() {
        let (pairs, []) = word.as_bytes().as_chunks::<2>() else { return None };
        if bytes.len() + pairs.len() > LONGEST_FILE {
            return None;
        }
        for pair in pairs {
            let [high, low] = pair.map(|digit| char::from(digit).to_digit(16));
            bytes.push((high? * 16 + low?) as u8);
        }
    }
    let has_only = |digits: &str| text.chars().all(|digit| digit.is_whitespace() || digits.contains(digit));
    let is_spaced = text.contains(' ');
    let is_in_pairs = is_spaced && text.split_whitespace().count() == bytes.len();
    let could_be_rows = text.contains(['\n', '\r']) && !is_spaced && has_only("0123456789");
    let is_mbf =
        (is_in_pairs && has_only_wrong_length(&bytes)) || (bytes.len() == stated_length(&bytes) && !could_be_rows);
    (is_mbf && bytes.len() >= HEADER_BYTES && !has_only("01")).then_some(bytes)
}

/// `None` for a board with a side over 255.
pub fn write(field: &Minefield) -> Option<Vec<u8>> {
    let size = field.size();
    let mut bytes = vec![u8::try_from(size.width).ok()?, u8::try_from(size.height).ok()?];
    bytes.extend(u16::try_from(field.mines().len()).ok()?.to_be_bytes());
    bytes.extend(field.mines().as_flattened().iter().map(|&coordinate| coordinate as u8));
    Some(bytes)
}
