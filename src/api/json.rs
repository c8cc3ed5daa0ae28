//! Serializes JSON within the budget, and adapters that let a large value be written without a copy.

use std::cell::Cell;
use std::io::{self, Write};

use actix_web::web::Bytes;
use serde::ser::{Error, Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter};

use super::error::ApiError;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::cost;
use crate::engines::mines::minefield::Size;

pub const PIECE_BYTES: usize = 64 << 10;

/// The text comes in pieces, so that it is never moved as it grows, and is freed as it is sent.
pub fn to_pieces(value: &impl Serialize, budget: &mut Budget) -> Result<Vec<Bytes>, ApiError> {
    const FIRST_CAPACITY: usize = 512;
    let piece = Vec::with_capacity(FIRST_CAPACITY);
    let mut writer = MeteredWriter { pieces: Vec::new(), piece, length: 0, memory: Reservation::default(), budget };
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(&mut writer, TerseFormatter));
    if let Err(error) = written {
        return Err(match io::Error::from(error).downcast::<BudgetError>() {
            Ok(refusal) => refusal.into(),
            Err(other) => ApiError::Internal(other.to_string()),
        });
    }
    writer.finish_piece()?;
    Ok(writer.pieces)
}

struct MeteredWriter<'a, 'job> {
    pieces: Vec<Bytes>,
    piece: Vec<u8>,
    /// Of the finished pieces.
    length: u64,
    memory: Reservation,
    budget: &'a mut Budget<'job>,
}

impl MeteredWriter<'_, '_> {
    fn finish_piece(&mut self) -> Result<(), BudgetError> {
        self.length += self.piece.len() as u64;
        if self.length > self.budget.allowance().response_bytes {
            return Err(BudgetError::ResponseSize);
        }
        self.memory.grow_to(self.length, self.budget)?;
        self.budget.spend(cost::BYTE_WRITTEN * self.piece.len() as u64)?;
        self.pieces.push(std::mem::take(&mut self.piece).into());
        Ok(())
    }

    #[cold]
    fn write_across_pieces(&mut self, mut bytes: &[u8]) -> Result<(), BudgetError> {
        while let Some((filling, rest)) = bytes.split_at_checked(PIECE_BYTES - self.piece.len()) {
            self.piece.extend_from_slice(filling);
            self.finish_piece()?;
            self.piece.reserve_exact(PIECE_BYTES);
            bytes = rest;
        }
        self.piece.extend_from_slice(bytes);
        Ok(())
    }
}

impl Write for MeteredWriter<'_, '_> {
    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.piece.len() + bytes.len() > PIECE_BYTES {
            return self.write_across_pieces(bytes).map_err(io::Error::other);
        }
        self.piece.extend_from_slice(bytes);
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct TerseFormatter;

impl Formatter for TerseFormatter {
    /// Most probabilities are 0 or 1, and these are written without `.0`.
    #[inline]
    fn write_f64<W: Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        match value {
            0.0 => writer.write_all(b"0"),
            1.0 => writer.write_all(b"1"),
            _ => CompactFormatter.write_f64(writer, value),
        }
    }

    /// Only a [`Verbatim`] is serialized as bytes.
    fn write_byte_array<W: Write + ?Sized>(&mut self, writer: &mut W, value: &[u8]) -> io::Result<()> {
        writer.write_all(value)
    }
}

/// JSON that is written as it is. Unlike a `RawValue`, it is not parsed first, which would be most of a grid's time.
pub struct Verbatim(pub Vec<u8>);

impl Serialize for Verbatim {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

/// An array whose items are made as they are written, and dropped at once. It can be serialized only once.
pub struct Stream<'a, T>(Cell<Option<Box<dyn Iterator<Item = T> + 'a>>>);

impl<'a, T> Stream<'a, T> {
    pub fn new(items: impl IntoIterator<Item = T> + 'a) -> Self {
        Self(Cell::new(Some(Box::new(items.into_iter()))))
    }
}

impl<T: Serialize> Serialize for Stream<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().ok_or_else(|| S::Error::custom("a stream was serialized twice"))?)
    }
}

/// A row of ASCII symbols as a string.
pub fn ascii(symbols: impl Iterator<Item = u8>) -> String {
    String::from_utf8(symbols.collect()).unwrap_or_default()
}

/// What the rows of a board take, as an array of strings.
pub fn rows_bytes(size: Size) -> u64 {
    (size.cells() + "\"\",".len() * usize::from(size.height)) as u64
}

/// The most that so many cells of a board take, as an array of pairs.
pub fn cells_bytes(cells: usize) -> u64 {
    ("[999,999],".len() * cells) as u64
}
