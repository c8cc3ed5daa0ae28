//! Unpacks a gzipped body within the budget.
//!
//! actix's `Decompress` works outside it, and cannot be stopped while it reads input that unpacks to nothing.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use flate2::bufread::MultiGzDecoder;
use thiserror::Error;

use crate::engines::budget::{Budget, BudgetError, Reservation};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// Checking a byte as UTF-8 and as JSON, and walking over it.
const BYTE_COST: u64 = 12;

/// A packed byte may hold nothing but the set-up of a block or a member, which is slow.
const PACKED_BYTE_COST: u64 = 100;

/// The decoder gets this much at a time, so that the budget is asked even while nothing comes out.
const FEED_BYTES: usize = 4 << 10;
const UNPACKED_PIECE_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum UnpackError {
    #[error("the body is not valid gzip, or is cut short")]
    NotGzip,
    #[error("the body is over the limit, once unpacked")]
    TooLarge,
    #[error(transparent)]
    Budget(#[from] BudgetError),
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
        is_binary_file: impl Fn(&[u8]) -> bool,
        limit: usize,
        budget: &mut Budget,
    ) -> Result<Self, UnpackError> {
        budget.spend(BYTE_COST * body.len() as u64)?;
        let looks_packed = |bytes: &[u8]| bytes.starts_with(GZIP_MAGIC) && !is_binary_file(bytes);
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
        let mut decoder = MultiGzDecoder::new(MeteredInput { rest: packed, charged: 0, budget, refusal: None });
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

/// Packed bytes that are charged as the decoder takes them.
struct MeteredInput<'a, 'job> {
    rest: &'a [u8],
    /// How many bytes at the start of `rest` have been charged.
    charged: usize,
    budget: &'a mut Budget<'job>,
    refusal: Option<BudgetError>,
}

impl BufRead for MeteredInput<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.charged == 0 {
            self.charged = self.rest.len().min(FEED_BYTES);
            self.refusal = self.budget.spend(PACKED_BYTE_COST * self.charged as u64).err();
        }
        match self.refusal {
            Some(_) => Err(io::ErrorKind::QuotaExceeded.into()),
            None => Ok(&self.rest[..self.charged]),
        }
    }

    fn consume(&mut self, amount: usize) {
        self.rest = &self.rest[amount..];
        self.charged -= amount;
    }
}

impl Read for MeteredInput<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
