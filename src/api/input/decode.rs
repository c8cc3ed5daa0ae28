//! Turns a body's bytes into text: unpacks gzip, and decodes UTF-8 or UTF-16.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use flate2::bufread::MultiGzDecoder;

use crate::games::budget::{Budget, BudgetError, Reservation};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
const UTF8_MARK: &[u8] = &[0xef, 0xbb, 0xbf];
const UTF16_LITTLE_ENDIAN_MARK: &[u8] = &[0xff, 0xfe];
const UTF16_BIG_ENDIAN_MARK: &[u8] = &[0xfe, 0xff];

/// Checking a byte as UTF-8 and as JSON, and walking over it.
const BYTE_COST: u64 = 12;

/// A packed byte may hold nothing but the set-up of a block or a member, which is slow.
const PACKED_BYTE_COST: u64 = 100;

/// The decoder gets this much at a time, so that the budget is asked even while nothing comes out.
const FEED_BYTES: usize = 4 << 10;
const UNPACKED_PIECE_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnpackError {
    NotGzip,
    TooLarge,
    Budget(BudgetError),
}

impl From<BudgetError> for UnpackError {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

/// A body with its gzip taken off.
pub struct Unpacked<'a> {
    pub bytes: Cow<'a, [u8]>,
    _memory: Reservation,
}

impl<'a> Unpacked<'a> {
    pub fn new(
        body: &'a [u8],
        is_stated_as_gzip: bool,
        is_surely_a_file: fn(&[u8]) -> bool,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<Self, UnpackError> {
        budget.spend(BYTE_COST * body.len() as u64)?;
        let looks_packed = |bytes: &[u8]| bytes.starts_with(GZIP_MAGIC) && !is_surely_a_file(bytes);
        let mut unpacked = Self { bytes: body.into(), _memory: Reservation::default() };
        if is_stated_as_gzip || looks_packed(body) {
            unpacked = Self::gunzip(body, limit, budget)?;
        }
        // A .gz file may be compressed once more on its way.
        if looks_packed(&unpacked.bytes) {
            unpacked = Self::gunzip(&unpacked.bytes, limit, budget)?;
        }
        Ok(unpacked)
    }

    pub fn was_packed(&self) -> bool {
        matches!(self.bytes, Cow::Owned(_))
    }

    fn gunzip(packed: &[u8], limit: usize, budget: &mut Budget) -> Result<Self, UnpackError> {
        let mut decoder = MultiGzDecoder::new(PaidInput { rest: packed, paid: 0, budget, refusal: None });
        let mut bytes = Vec::new();
        let mut memory = Reservation::default();
        loop {
            memory.grow_to(bytes.len() as u64 + UNPACKED_PIECE_BYTES, decoder.get_mut().budget)?;
            let Ok(length) = decoder.by_ref().take(UNPACKED_PIECE_BYTES).read_to_end(&mut bytes) else {
                return Err(decoder.get_ref().refusal.map_or(UnpackError::NotGzip, UnpackError::Budget));
            };
            decoder.get_mut().budget.spend(BYTE_COST * length as u64)?;
            if bytes.len() > limit {
                return Err(UnpackError::TooLarge);
            }
            if length == 0 {
                return Ok(Self { bytes: bytes.into(), _memory: memory });
            }
        }
    }
}

/// Packed bytes that are paid for as the decoder takes them.
struct PaidInput<'a, 'job> {
    rest: &'a [u8],
    /// How many bytes at the start of `rest` have been paid for.
    paid: usize,
    budget: &'a mut Budget<'job>,
    refusal: Option<BudgetError>,
}

impl BufRead for PaidInput<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.paid == 0 {
            self.paid = self.rest.len().min(FEED_BYTES);
            self.refusal = self.budget.spend(PACKED_BYTE_COST * self.paid as u64).err();
        }
        match self.refusal {
            Some(_) => Err(io::ErrorKind::QuotaExceeded.into()),
            None => Ok(&self.rest[..self.paid]),
        }
    }

    fn consume(&mut self, amount: usize) {
        self.rest = &self.rest[amount..];
        self.paid -= amount;
    }
}

impl Read for PaidInput<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

/// A body as text, without its byte-order mark.
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Whether some bytes could not be decoded, and became U+FFFD.
    pub is_lossy: bool,
    _memory: Reservation,
}

impl<'a> Decoded<'a> {
    pub fn new(bytes: &'a [u8], budget: &mut Budget) -> Result<Self, BudgetError> {
        let utf8 = bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes);
        if let Ok(text) = str::from_utf8(utf8) {
            return Ok(Self { text: text.into(), is_lossy: false, _memory: Reservation::default() });
        }
        // At worst each byte becomes the three of U+FFFD.
        let memory = budget.reserve(3 * bytes.len() as u64)?;
        let (text, is_lossy) = if let Some(units) = bytes.strip_prefix(UTF16_LITTLE_ENDIAN_MARK) {
            decode_utf16(units, u16::from_le_bytes)
        } else if let Some(units) = bytes.strip_prefix(UTF16_BIG_ENDIAN_MARK) {
            decode_utf16(units, u16::from_be_bytes)
        } else {
            (String::from_utf8_lossy(utf8).into_owned(), true)
        };
        Ok(Self { text: text.into(), is_lossy, _memory: memory })
    }
}

/// Also says whether anything was lost.
fn decode_utf16(bytes: &[u8], unit_of: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    let mut is_lossy = !odd_byte.is_empty();
    for sign in char::decode_utf16(pairs.iter().copied().map(unit_of)) {
        is_lossy |= sign.is_err();
        text.push(sign.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    if !odd_byte.is_empty() {
        text.push(char::REPLACEMENT_CHARACTER);
    }
    (text, is_lossy)
}
