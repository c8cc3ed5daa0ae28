//! Weights of layouts by their count of mines, and their products.

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::solver::exact::wide::Wide;

const PRODUCT_COST: u64 = 6;
const NODE_COST: u64 = 300;

/// A weight for each count of mines from `first` on.
#[derive(Clone)]
pub struct Series {
    pub first: usize,
    pub weights: Vec<Wide>,
}

impl Series {
    pub(super) fn terms(&self) -> impl Iterator<Item = (usize, Wide)> + Clone {
        (self.first..).zip(self.weights.iter().copied())
    }

    pub(super) fn at(&self, mines: usize) -> Wide {
        mines.checked_sub(self.first).and_then(|index| self.weights.get(index)).copied().unwrap_or(Wide::ZERO)
    }

    pub(super) fn charge_for_product(&self, other: &Self, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(NODE_COST + PRODUCT_COST * (self.weights.len() * other.weights.len()) as u64)
    }

    /// The layouts of two independent things together.
    pub(super) fn joined(&self, other: &Self) -> Self {
        let mut weights = vec![Wide::ZERO; self.weights.len() + other.weights.len() - 1];
        for (index, &own) in self.weights.iter().enumerate() {
            for (sum, &theirs) in weights[index..].iter_mut().zip(&other.weights) {
                *sum = *sum + own * theirs;
            }
        }
        Self { first: self.first + other.first, weights }
    }

    /// For each of this one's counts: the layouts of its sibling and of all that is outside both.
    pub(super) fn outside(&self, sibling: &Self, outside_both: &Self) -> Self {
        let weight = |own: usize| {
            sibling.terms().fold(Wide::ZERO, |sum, (more, count)| sum + count * outside_both.at(own + more))
        };
        Self { first: self.first, weights: self.terms().map(|(own, _)| weight(own)).collect() }
    }
}
