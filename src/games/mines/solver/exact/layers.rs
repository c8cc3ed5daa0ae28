//! Finds what holds in every layout that agrees with a set of numbers.
//!
//! The covered cells are decided one at a time. Partial layouts that leave the same needs have the
//! same futures, so each layer keeps one state for them all: the cost follows the frontier's
//! breadth, not its length. A backward pass then keeps the choices that reach a valid end.

use foldhash::HashMap;

use super::view::{Cover, Verdict, View};
use crate::games::budget::{Budget, BudgetError, Reservation};

/// Beyond this nothing is concluded, which is always safe.
const MAX_STATES: usize = 2_000_000;
const DEAD_END: u32 = u32::MAX;

/// The mines placed so far under each half-decided number, four bits a slot, and in all.
type Partial = (u128, usize);

/// What one number asks when one of its cells is decided.
#[derive(Clone, Copy)]
struct Demand {
    number: usize,
    need: usize,
    cells_after: usize,
    shift: u32,
}

struct CellChoice {
    cell: usize,
    demands: Vec<Demand>,
}

impl CellChoice {
    fn decide(&self, mut placed: u128, mine: usize) -> Option<u128> {
        for demand in &self.demands {
            let sum = (placed >> demand.shift & 15) as usize + mine;
            if sum > demand.need || sum + demand.cells_after < demand.need {
                return None;
            }
            let kept = if demand.cells_after == 0 { 0 } else { sum as u128 };
            placed = placed & !(15 << demand.shift) | kept << demand.shift;
        }
        Some(placed)
    }
}

/// Gives nothing if more numbers would be half decided at once than a state has slots for.
fn plan(view: &View, numbers: &[usize]) -> Option<Vec<CellChoice>> {
    let (mut choices, mut order): (Vec<CellChoice>, HashMap<usize, usize>) = Default::default();
    for &number in numbers {
        let mut turns: Vec<usize> = Vec::with_capacity(8);
        for cell in view.covered_around(number) {
            turns.push(*order.entry(cell).or_insert_with(|| {
                choices.push(CellChoice { cell, demands: Vec::new() });
                choices.len() - 1
            }));
        }
        turns.sort_unstable();
        for (cells_after, &turn) in turns.iter().rev().enumerate() {
            choices[turn].demands.push(Demand { number, need: view.need(number), cells_after, shift: 0 });
        }
    }
    let mut slots = [None; 32];
    for demand in choices.iter_mut().flat_map(|choice| &mut choice.demands) {
        let holding = |number| slots.iter().position(|&holder| holder == number);
        let slot = holding(Some(demand.number)).or_else(|| holding(None))?;
        slots[slot] = (demand.cells_after > 0).then_some(demand.number);
        demand.shift = 4 * slot as u32;
    }
    Some(choices)
}

/// With `use_total`, `numbers` is the whole frontier, and the mines left must also add up.
pub fn forced(
    view: &View,
    numbers: &[usize],
    use_total: bool,
    budget: &mut Budget,
) -> Result<Vec<Verdict>, BudgetError> {
    budget.spend(600 * numbers.len() as u64)?;
    let _plan_memory = budget.reserve(400 * numbers.len() as u64)?;
    let mut memory = Reservation::default();
    let Some(choices) = plan(view, numbers) else { return Ok(Vec::new()) };
    let (left, unseen_cells) = (view.unflagged_mines, view.covered - choices.len());
    if use_total && choices.len() < left && left < unseen_cells {
        return Ok(Vec::new());
    }

    // For each layer and each state in it: the next state if the cell is safe, and if it is a mine.
    let mut layers: Vec<Vec<[u32; 2]>> = Vec::new();
    let (mut states, mut total_states): (Vec<Partial>, usize) = (vec![(0, 0)], 0);
    let mut known: HashMap<Partial, u32> = HashMap::default();
    for choice in &choices {
        total_states += states.len();
        if total_states > MAX_STATES || states.len() > MAX_STATES / 16 {
            return Ok(Vec::new());
        }
        budget.spend(100 + 80 * states.len() as u64)?;
        memory.grow_to(8 * total_states as u64 + 256 * states.len() as u64, budget)?;
        let mut next = Vec::new();
        let mut follow = |(placed, total): Partial, mine: usize| {
            let state = (choice.decide(placed, mine)?, if use_total { total + mine } else { 0 });
            (state.1 <= left).then(|| {
                *known.entry(state).or_insert_with(|| {
                    next.push(state);
                    next.len() as u32 - 1
                })
            })
        };
        layers.push(states.iter().map(|&state| [0, 1].map(|mine| follow(state, mine).unwrap_or(DEAD_END))).collect());
        states = next;
        known.clear();
    }

    let mut verdicts = Vec::new();
    let fits = |total: usize| !use_total || left - total <= unseen_cells;
    let mut is_valid: Vec<bool> = states.iter().map(|&(_, total)| fits(total)).collect();
    for (choice, layer) in choices.iter().zip(&layers).rev() {
        let leads_on = |next: u32| is_valid.get(next as usize) == Some(&true);
        let [can_be_safe, can_be_mine] = [0, 1].map(|mine| layer.iter().any(|next| leads_on(next[mine])));
        if can_be_safe != can_be_mine {
            verdicts.push(Verdict { cell: choice.cell, is_mine: can_be_mine });
        }
        is_valid = layer.iter().map(|next| next.iter().any(|&next| leads_on(next))).collect();
    }
    if use_total && states.iter().all(|&(_, total)| total == left || !fits(total)) {
        let is_unseen = |&cell: &usize| view.size.around(cell).iter().all(|&near| view.state(near) != Cover::Open);
        let covered = view.size.rows().flatten().filter(|&cell| view.state(cell) == Cover::Covered);
        verdicts.extend(covered.filter(is_unseen).map(|cell| Verdict { cell, is_mine: false }));
    }
    Ok(verdicts)
}
