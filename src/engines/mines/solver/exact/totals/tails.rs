//! Drops the counts of mines that are far too unlikely to matter, so that thousands of parts can be joined.
//!
//! Weighing every mine by one factor changes no probability, since the total is fixed. With the right
//! factor each part's counts become a distribution whose means add up to that total. Its tails can then
//! be cut, and what they could have added is bounded and checked.

use super::series::Series;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::solver::exact::wide::Wide;

/// A count is dropped if it is this many bits less likely than the likeliest.
const DROPPED_BITS: f64 = 130.0;

/// All that is dropped weighs under 2^-100. So if the true total is at least this likely, every
/// probability is right to 2^-40.
const LEAST_LIKELY_TOTAL_BITS: f64 = -60.0;

const BISECTIONS: u64 = 40;

/// No part's weights differ by more bits than a board has cells.
const STEEPEST_TILT: f64 = 2e6;

const TERM_COST: u64 = 25;

/// The factor, in bits.
#[derive(Clone, Copy)]
pub struct Tilt(f64);

impl Tilt {
    pub fn balancing(
        parts: &[Series],
        rest_cells: usize,
        mines: usize,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        let terms: usize = parts.iter().map(|part| part.weights.len()).sum();
        budget.spend(BISECTIONS * 2 * TERM_COST * terms as u64)?;
        let mut low = -STEEPEST_TILT;
        let mut high = STEEPEST_TILT;
        for _ in 0..BISECTIONS {
            let middle = Self(f64::midpoint(low, high));
            let in_parts: f64 = parts.iter().map(|part| middle.summary(part).mean).sum();
            let in_rest = rest_cells as f64 / (1.0 + (-middle.0).exp2());
            if in_parts + in_rest < mines as f64 { low = middle.0 } else { high = middle.0 }
        }
        Ok(Self(low))
    }

    fn bits(self, (count, weight): (usize, Wide)) -> f64 {
        weight.log2() + self.0 * count as f64
    }

    fn most_bits(self, series: &Series) -> f64 {
        series.terms().map(|term| self.bits(term)).fold(f64::NEG_INFINITY, f64::max)
    }

    fn summary(self, series: &Series) -> TiltedSummary {
        let most = self.most_bits(series);
        let mut mass = 0.0;
        let mut moment = 0.0;
        for term in series.terms() {
            let share = (self.bits(term) - most).exp2();
            mass += share;
            moment += share * term.0 as f64;
        }
        TiltedSummary { mass_bits: most + mass.log2(), mean: moment / mass }
    }

    pub fn drop_tails(self, series: &mut Series, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(TERM_COST * series.weights.len() as u64)?;
        let least_kept = self.most_bits(series) - DROPPED_BITS;
        let is_kept: Vec<bool> = series.terms().map(|term| self.bits(term) >= least_kept).collect();
        let start = is_kept.iter().position(|&is_kept| is_kept).unwrap_or(0);
        let last = is_kept.iter().rposition(|&is_kept| is_kept).unwrap_or(0);
        *series = Series { first: series.first + start, weights: series.weights[start..=last].to_vec() };
        Ok(())
    }

    /// `layouts` is what was counted with the tails dropped.
    pub fn kept_enough(self, layouts: Wide, parts: &[Series], rest_cells: usize, mines: usize) -> bool {
        let one_cell = Series { first: 0, weights: vec![Wide::ONE; 2] };
        let parts_bits: f64 = parts.iter().map(|part| self.summary(part).mass_bits).sum();
        let all_bits = parts_bits + rest_cells as f64 * self.summary(&one_cell).mass_bits;
        self.bits((mines, layouts)) - all_bits >= LEAST_LIKELY_TOTAL_BITS
    }
}

struct TiltedSummary {
    mass_bits: f64,
    mean: f64,
}
