//! Ties the parts and the untouched cells together, through the board's count of mines.
//!
//! The parts are the leaves of a tree. Going up, each node counts its layouts by their mines. Going
//! down, each learns how many layouts the rest of the board has for each of its counts. Which counts
//! are possible at all is worked out beside that, exactly, so that tiny weights may be dropped.

mod count_set;
mod series;
mod tails;

use self::count_set::CountSet;
pub use self::series::Series;
use self::tails::Tilt;
use super::chance::Chance;
use super::wide::Wide;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::mines::solver::error::SolveError;

const BINOMIAL_STEP_COST: u64 = 12;

/// For a count: its weight going up and coming down, and its place in the sets.
const COUNT_BYTES: u64 = 48;

/// With fewer counts than this in all, dropping the tails would cost more than it saves.
const MANY_COUNTS: usize = 300;

/// What the rest of the board makes of each count of mines in one part.
pub struct OutsideWeights {
    weights: Series,
    possible: CountSet,
}

impl OutsideWeights {
    /// `None` if the board cannot be completed. A weight that is too small to matter may be zero.
    pub fn weight(&self, mines: usize) -> Option<Wide> {
        self.possible.contains(mines).then(|| self.weights.at(mines))
    }
}

pub struct WholeBoard {
    /// One for each part.
    pub outside_parts: Vec<OutsideWeights>,
    pub rest: Chance,
    pub layouts: Wide,
}

struct PartTree {
    counts: Series,
    possible: CountSet,
    halves: Option<Box<[PartTree; 2]>>,
    _memory: Reservation,
}

impl PartTree {
    fn of(parts: &[Series], tilt: Option<Tilt>, budget: &mut Budget) -> Result<Self, BudgetError> {
        let (mut counts, possible, halves) = match parts {
            [] => return Self::of(&[Series { first: 0, weights: vec![Wide::ONE] }], tilt, budget),
            [part] => (part.clone(), CountSet::of(part), None),
            _ => {
                let (left, right) = parts.split_at(parts.len() / 2);
                let left = Self::of(left, tilt, budget)?;
                let right = Self::of(right, tilt, budget)?;
                left.counts.charge_for_product(&right.counts, budget)?;
                let possible = left.possible.sums_with(&right.possible, budget)?;
                (left.counts.joined(&right.counts), possible, Some(Box::new([left, right])))
            }
        };
        if let Some(tilt) = tilt {
            tilt.drop_tails(&mut counts, budget)?;
        }
        let memory = budget.reserve(size_of::<Self>() as u64 + COUNT_BYTES * counts.weights.len() as u64)?;
        Ok(Self { counts, possible, halves, _memory: memory })
    }

    /// Adds each leaf's outside weights, in order.
    fn hand_down(
        &self,
        outside: OutsideWeights,
        leaves: &mut Vec<OutsideWeights>,
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        let Some([left, right]) = self.halves.as_deref() else {
            leaves.push(outside);
            return Ok(());
        };
        for (half, sibling) in [(left, right), (right, left)] {
            half.counts.charge_for_product(&sibling.counts, budget)?;
            let weights = half.counts.outside(&sibling.counts, &outside.weights);
            let possible = half.possible.reaching(&outside.possible, &sibling.possible, budget)?;
            half.hand_down(OutsideWeights { weights, possible }, leaves, budget)?;
        }
        Ok(())
    }
}

/// `parts` count their layouts. Of the board's `total` of mines, `found` lie outside them and the rest.
pub fn combine(
    parts: &[Series],
    rest_cells: usize,
    total: usize,
    found: usize,
    budget: &mut Budget,
) -> Result<WholeBoard, SolveError> {
    let mines = total.saturating_sub(found);
    let has_many_counts = parts.len() > 1 && parts.iter().map(|part| part.weights.len()).sum::<usize>() > MANY_COUNTS;
    let mut tilt = if has_many_counts { Some(Tilt::balancing(parts, rest_cells, mines, budget)?) } else { None };
    loop {
        let tree = PartTree::of(parts, tilt, budget)?;
        let possible = tree.possible.within(mines.saturating_sub(rest_cells)..=mines);
        let Some(extremes) = possible.extremes().filter(|_| total >= found) else {
            let [least, most] = tree.possible.extremes().unwrap_or_default();
            return Err(SolveError::WrongTotal { least: found + least, most: found + most + rest_cells });
        };
        let weights = ways_for_the_rest(&tree.counts, rest_cells, mines, budget)?;
        let layouts = tree.counts.terms().fold(Wide::ZERO, |sum, (inside, count)| sum + count * weights.at(inside));
        if tilt.is_some_and(|tilt| !tilt.kept_enough(layouts, parts, rest_cells, mines)) {
            tilt = None;
            continue;
        }
        let rest = chance_of_the_rest(&tree.counts, &weights, extremes, rest_cells, mines);
        let mut outside_parts = Vec::with_capacity(parts.len());
        tree.hand_down(OutsideWeights { weights, possible }, &mut outside_parts, budget)?;
        return Ok(WholeBoard { outside_parts, rest, layouts });
    }
}

/// For each count in the parts, the ways to put the other mines among the untouched cells.
fn ways_for_the_rest(inside: &Series, cells: usize, mines: usize, budget: &mut Budget) -> Result<Series, BudgetError> {
    let ratio = |over: usize, under: usize| Wide::from(over as f64 / under as f64);
    let mut weights = Vec::with_capacity(inside.weights.len());
    let mut ways: Option<Wide> = None;
    for (count, _) in inside.terms() {
        let Some(left) = mines.checked_sub(count).filter(|&left| left <= cells) else {
            weights.push(Wide::ZERO);
            continue;
        };
        let next = match ways {
            Some(with_one_more) => with_one_more * ratio(left + 1, cells - left),
            None => {
                let steps = left.min(cells - left);
                budget.spend(BINOMIAL_STEP_COST * steps as u64)?;
                (0..steps).fold(Wide::ONE, |product, step| product * ratio(cells - step, step + 1))
            }
        };
        ways = Some(next);
        weights.push(next);
    }
    Ok(Series { first: inside.first, weights })
}

/// `extremes` are the least and the most mines that the parts can hold.
fn chance_of_the_rest(inside: &Series, ways: &Series, [least, most]: [usize; 2], cells: usize, mines: usize) -> Chance {
    if least == mines {
        return Chance::Safe;
    }
    if mines - most == cells {
        return Chance::Mine;
    }
    // Both are known to be possible, even if their weights have been dropped.
    let mut with_mine = Wide::two_to_the(-1000);
    let mut without_mine = with_mine;
    for (count, layouts) in inside.terms().filter(|(count, _)| (least..=most).contains(count)) {
        let weight = layouts * ways.at(count);
        with_mine = with_mine + weight * Wide::from((mines - count) as f64);
        without_mine = without_mine + weight * Wide::from((cells + count - mines) as f64);
    }
    Chance::of(with_mine, without_mine)
}
