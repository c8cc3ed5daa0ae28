//! The counts of mines that are possible, as runs. Nearly always there is just one run.

use std::ops::RangeInclusive;

use super::series::Series;
use crate::engines::budget::{Budget, BudgetError};

const PAIR_COST: u64 = 4;
const COUNT_COST: u64 = 3;

/// Each run is its first count and its last. They ascend, and none touches another.
pub struct CountSet(Vec<[usize; 2]>);

impl CountSet {
    fn from_ascending(counts: impl Iterator<Item = usize>) -> Self {
        let mut runs: Vec<[usize; 2]> = Vec::new();
        for count in counts {
            match runs.last_mut() {
                Some([_, last]) if *last + 1 == count => *last = count,
                _ => runs.push([count, count]),
            }
        }
        Self(runs)
    }

    pub fn of(series: &Series) -> Self {
        Self::from_ascending(series.terms().filter(|(_, weight)| !weight.is_zero()).map(|(count, _)| count))
    }

    pub fn extremes(&self) -> Option<[usize; 2]> {
        Some([self.0.first()?[0], self.0.last()?[1]])
    }

    pub fn contains(&self, count: usize) -> bool {
        let next_run = self.0.partition_point(|&[_, last]| last < count);
        self.0.get(next_run).is_some_and(|&[first, _]| first <= count)
    }

    pub fn within(&self, range: RangeInclusive<usize>) -> Self {
        let clipped = self.0.iter().map(|&[first, last]| [first.max(*range.start()), last.min(*range.end())]);
        Self(clipped.filter(|[first, last]| first <= last).collect())
    }

    pub fn sums_with(&self, other: &Self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let [own_least, own_most] = self.extremes().unwrap_or_default();
        let [other_least, other_most] = other.extremes().unwrap_or_default();
        let sum = |[a, b]: [usize; 2], [c, d]: [usize; 2]| Some([a + c, b + d]);
        self.union_over_pairs(other, [own_least + other_least, own_most + other_most], sum, budget)
    }

    /// Within this set's extremes, the counts that some count of `addend` brings into `targets`.
    pub fn reaching(&self, targets: &Self, addend: &Self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let difference = |[a, b]: [usize; 2], [c, d]: [usize; 2]| Some([a.saturating_sub(d), b.checked_sub(c)?]);
        targets.union_over_pairs(addend, self.extremes().unwrap_or_default(), difference, budget)
    }

    /// The union of the runs that `combine` makes of each run here with each run there, within the bounds.
    fn union_over_pairs(
        &self,
        other: &Self,
        [least, most]: [usize; 2],
        combine: impl Fn([usize; 2], [usize; 2]) -> Option<[usize; 2]>,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        budget.spend(PAIR_COST * (self.0.len() * other.0.len()) as u64 + COUNT_COST * (most - least) as u64)?;
        // For each count, the first count beyond the longest run that starts there.
        let mut ends = vec![0; most - least + 1];
        for &own in &self.0 {
            for [first, last] in other.0.iter().filter_map(|&theirs| combine(own, theirs)) {
                if let Some(end) = ends.get_mut(first.saturating_sub(least)) {
                    *end = (last + 1).max(*end);
                }
            }
        }
        let mut covered_end = 0;
        Ok(Self::from_ascending((least..=most).filter(|&count| {
            covered_end = ends[count - least].max(covered_end);
            count < covered_end
        })))
    }
}
