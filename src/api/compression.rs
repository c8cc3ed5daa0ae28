//! Gzip for large text answers.

use std::io::Write;

use actix_web::HttpRequest;
use actix_web::http::header::{AcceptEncoding, Encoding, Header};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::answer::Answer;
use super::problem::Problem;
use crate::games::budget::{Budget, BudgetError};
use crate::games::output::Output;

/// Anything smaller takes a few packets either way.
const SMALLEST_BYTES: usize = 16 << 10;

/// The usual level, 6, takes three times as long on grids, for a seventh less.
const LEVEL: Compression = Compression::new(3);
const BYTE_COST: u64 = 8;
const ENCODER_BYTES: u64 = 400 << 10;
const PIECE_BYTES: usize = 16 << 10;

/// Whether the answer is gzipped for a caller who accepts that.
pub fn applies_to(answer: &Answer) -> bool {
    answer.is_text() && answer.len() >= SMALLEST_BYTES
}

pub fn is_accepted(request: &HttpRequest) -> bool {
    let offered = [Encoding::gzip(), Encoding::identity()];
    AcceptEncoding::parse(request).is_ok_and(|accepted| accepted.negotiate(offered.iter()) == Some(Encoding::gzip()))
}

pub fn gzip(answer: &Answer, budget: &mut Budget) -> Result<Output, Problem> {
    budget.estimate(answer.len() as u64 * BYTE_COST)?;
    // The plain answer is counted in its own job's share. Here it only takes from what may be used.
    let room = budget.allowance().total_bytes().saturating_sub(answer.len() as u64);
    let _memory = budget.reserve(ENCODER_BYTES)?;
    let failed = |error: std::io::Error| Problem::internal(error.to_string());
    let mut encoder = GzEncoder::new(Output::default(), LEVEL);
    for piece in answer.pieces(PIECE_BYTES) {
        budget.spend(piece.len() as u64 * BYTE_COST)?;
        if encoder.get_ref().bytes.len() as u64 > room {
            return Err(BudgetError::Memory.into());
        }
        encoder.get_mut().reserve(piece.len() as u64, budget)?;
        encoder.write_all(piece).map_err(failed)?;
    }
    encoder.finish().map_err(failed)
}
