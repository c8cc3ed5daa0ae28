//! How likely a cell is to hold a mine.

use super::wide::Wide;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chance {
    Safe,
    Mine,
    /// The share of the layouts that have a mine there: above 0 and below 1.
    Between(f64),
}

impl Chance {
    /// From the weights of the layouts with a mine and of those without, of which at most one is zero.
    pub(super) fn of(mine: Wide, safe: Wide) -> Self {
        if mine.is_zero() {
            Self::Safe
        } else if safe.is_zero() {
            Self::Mine
        } else {
            Self::Between((mine / (mine + safe)).to_f64().clamp(f64::MIN_POSITIVE, 1f64.next_down()))
        }
    }

    pub fn probability(self) -> f64 {
        match self {
            Self::Safe => 0.0,
            Self::Mine => 1.0,
            Self::Between(probability) => probability,
        }
    }

    pub fn is_mine(self) -> Option<bool> {
        match self {
            Self::Safe => Some(false),
            Self::Mine => Some(true),
            Self::Between(_) => None,
        }
    }
}
