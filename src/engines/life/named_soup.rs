//! The 16x16 soup that a text names, as in Catagolue's C1 censuses.

use sha2::{Digest, Sha256};

use super::cells::{Cells, Strip};
use super::pattern::Pattern;
use crate::engines::budget::{Budget, BudgetError};

const SIDE: u64 = 16;

/// Row `y` is bytes `2y` and `2y + 1` of the name's SHA-256, with the highest bit leftmost.
pub fn strips(name: &str) -> Vec<Strip> {
    let digest = Sha256::digest(name);
    let rows = digest.as_chunks().0.iter().map(|&bytes| u16::from_be_bytes(bytes).reverse_bits());
    (0..).zip(rows).filter(|&(_, bits)| bits != 0).map(|(y, bits)| Strip { x: 0, y, bits: bits.into() }).collect()
}

pub fn pattern(name: &str, budget: &mut Budget) -> Result<Pattern, BudgetError> {
    Ok(Pattern::from_top_left(Cells::from_strips(strips(name), budget)?, [SIDE, SIDE]))
}
