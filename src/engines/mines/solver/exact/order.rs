//! Chooses the order in which a part's groups are decided.
//!
//! The work grows exponentially with how many numbers are half decided at once. A greedy walk keeps
//! that low along a winding frontier, and a straight sweep does across a broad patch.

use super::parts::Part;
use crate::engines::budget::{Budget, BudgetError};

/// A state has a slot for each number that is half decided.
pub const MOST_OPEN_NUMBERS: usize = 32;

const GROUP_COST: u64 = 60;
const CANDIDATE_COST: u64 = 30;

/// An order with no more states than this for each group is not worth bettering.
const FEW_STATES: f64 = 40.0;

/// Gives `None` if every order that was tried has too many numbers open at once.
pub fn choose(part: &Part, budget: &mut Budget) -> Result<Option<Vec<usize>>, BudgetError> {
    // The number that a search meets last lies at one of the part's ends.
    let mut best = estimated(part, walk(part, part.numbers.len() - 1, budget)?, budget)?;
    if best.states > FEW_STATES * part.groups.len() as f64 {
        for order in [walk(part, 0, budget)?, sweep(part, |[x, y]| [x, y]), sweep(part, |[x, y]| [y, x])] {
            let other = estimated(part, order, budget)?;
            if other.states < best.states {
                best = other;
            }
        }
    }
    Ok(best.states.is_finite().then_some(best.order))
}

/// An order that is built by finishing one number at a time.
struct GrowingOrder<'a> {
    part: &'a Part,
    order: Vec<usize>,
    is_decided: Vec<bool>,
}

impl<'a> GrowingOrder<'a> {
    fn new(part: &'a Part) -> Self {
        Self { part, order: Vec::with_capacity(part.groups.len()), is_decided: vec![false; part.groups.len()] }
    }

    fn groups_left(&self, number: usize) -> impl Iterator<Item = usize> {
        self.part.numbers[number].groups.iter().copied().filter(|&group| !self.is_decided[group])
    }

    /// The groups that involve the fewest numbers go first, so that others are opened late.
    fn finish(&mut self, number: usize) -> &[usize] {
        let start = self.order.len();
        for &group in &self.part.numbers[number].groups {
            if !std::mem::replace(&mut self.is_decided[group], true) {
                self.order.push(group);
            }
        }
        self.order[start..].sort_by_key(|&group| self.part.groups[group].numbers.len());
        &self.order[start..]
    }
}

fn sweep(part: &Part, key: impl Fn([u16; 2]) -> [u16; 2]) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..part.numbers.len()).collect();
    numbers.sort_unstable_by_key(|&number| key(part.numbers[number].at));
    let mut growing = GrowingOrder::new(part);
    for number in numbers {
        growing.finish(number);
    }
    growing.order
}

/// Always finishes the open number that opens the fewest others. It stops short if too many are open.
fn walk(part: &Part, first: usize, budget: &mut Budget) -> Result<Vec<usize>, BudgetError> {
    let mut growing = GrowingOrder::new(part);
    let mut is_met = vec![false; part.numbers.len()];
    is_met[first] = true;
    let mut open = vec![first];
    while open.len() <= MOST_OPEN_NUMBERS {
        budget.spend(CANDIDATE_COST * open.len() as u64)?;
        let newly_met = |number: usize| {
            growing
                .groups_left(number)
                .flat_map(|group| &part.groups[group].numbers)
                .filter(|&&other| !is_met[other])
                .count()
        };
        let Some(next) = open.iter().copied().min_by_key(|&number| newly_met(number)) else { break };
        for &group in growing.finish(next) {
            let numbers = part.groups[group].numbers.iter().copied();
            open.extend(numbers.filter(|&number| !std::mem::replace(&mut is_met[number], true)));
        }
        open.retain(|&number| growing.groups_left(number).next().is_some());
    }
    Ok(growing.order)
}

struct EstimatedOrder {
    order: Vec<usize>,
    /// An upper bound on the states of all layers. It is infinite for an order that cannot be used.
    states: f64,
}

fn estimated(part: &Part, order: Vec<usize>, budget: &mut Budget) -> Result<EstimatedOrder, BudgetError> {
    budget.spend(GROUP_COST * part.groups.len() as u64)?;
    let all_cells: Vec<usize> = part.cells_by_number().collect();
    // How many different needs a number may be left with, once so many of its cells are decided.
    let needs_left = |number: usize, decided: usize| {
        let need = usize::from(part.numbers[number].need);
        (need.min(all_cells[number] - decided) + 1 - need.saturating_sub(decided)) as f64
    };
    let mut decided = vec![0; part.numbers.len()];
    let mut open = 0;
    let mut layer_states = 1.0;
    let mut states = if order.len() < part.groups.len() { f64::INFINITY } else { 0.0 };
    for group in order.iter().map(|&group| &part.groups[group]) {
        open += group.numbers.iter().filter(|&&number| decided[number] == 0).count();
        if open > MOST_OPEN_NUMBERS {
            return Ok(EstimatedOrder { order: Vec::new(), states: f64::INFINITY });
        }
        for &number in &group.numbers {
            layer_states /= needs_left(number, decided[number]);
            decided[number] += group.cells.len();
            layer_states *= needs_left(number, decided[number]);
            open -= usize::from(decided[number] == all_cells[number]);
        }
        states += layer_states;
    }
    Ok(EstimatedOrder { order, states })
}
