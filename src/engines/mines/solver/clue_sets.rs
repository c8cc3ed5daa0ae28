//! Finds a small set of numbers that is enough to show something, and from which none can be dropped.

use super::error::SolveError;
use super::exact;
use super::knowledge::Knowledge;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::position::Position;

const FIRST_WINDOW: usize = 4;

/// Naming the numbers that clash is a courtesy, so it gets only this much work.
const MOST_CLASH_WORK: u64 = 200_000_000;

/// Drops numbers for as long as `is_enough` holds, the last ones first and in ever smaller batches.
/// `is_enough` holds for `numbers`, and for any set that has one for which it holds.
pub fn minimised(
    mut numbers: Vec<usize>,
    budget: &mut Budget,
    mut is_enough: impl FnMut(&[usize], &mut Budget) -> Result<bool, SolveError>,
) -> Result<Vec<usize>, SolveError> {
    let mut batch = numbers.len().next_power_of_two().max(2);
    while batch > 1 {
        batch /= 2;
        let mut end = numbers.len();
        while end > 0 {
            let start = end.saturating_sub(batch);
            let fewer = [&numbers[..start], &numbers[end..]].concat();
            if is_enough(&fewer, budget)? {
                numbers = fewer;
            }
            end = start;
        }
    }
    Ok(numbers)
}

/// Ever larger windows of numbers, from a few on.
pub fn window_sizes() -> impl Iterator<Item = usize> {
    std::iter::successors(Some(FIRST_WINDOW), |size| size.checked_mul(2))
}

/// `near` has a number at which a contradiction came to light, perhaps after a long chain of deductions.
pub fn smallest_clash(position: &Position, near: Vec<Cell>, budget: &mut Budget) -> SolveError {
    match budget.within(MOST_CLASH_WORK, |budget| clash_round(position, near[0], budget)) {
        Ok(Some(numbers)) => SolveError::Clash(numbers),
        Err(interruption @ SolveError::Budget(BudgetError::Interrupted)) => interruption,
        Ok(None) | Err(_) => SolveError::Clash(near),
    }
}

fn clash_round(position: &Position, number: Cell, budget: &mut Budget) -> Result<Option<Vec<Cell>>, SolveError> {
    let size = position.size();
    let _memory = budget.reserve(Knowledge::BYTES_PER_CELL * size.padded_cells() as u64)?;
    let knowledge = Knowledge::of(position, budget)?;
    let clashes = |numbers: &[usize], budget: &mut Budget| match exact::certain_cells(&knowledge, numbers, budget) {
        Ok(_) => Ok(false),
        Err(SolveError::Clash(_)) => Ok(true),
        Err(error) => Err(error),
    };
    for most in window_sizes() {
        let window = knowledge.linked_numbers(size.index(number), most, &mut Default::default(), budget)?;
        if clashes(&window, budget)? {
            let mut numbers = minimised(window, budget, clashes)?;
            numbers.sort_unstable();
            return Ok(Some(numbers.into_iter().map(|number| size.cell_at(number)).collect()));
        }
        if window.len() < most {
            break;
        }
    }
    Ok(None)
}
