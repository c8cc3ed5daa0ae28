//! Chooses the cell to open when none is safe. The aim is to win, which the safest cell does not always serve.
//!
//! 1. A [`coin_toss`] that can never be avoided is taken at once, since what it shows comes free.
//! 2. When few layouts are left, the [`endgame`] is searched to its end.
//! 3. Otherwise [`lookahead`] weighs the safer cells by what each would show.
//!
//! The last two stop when their work is spent, and the safest cell stands in.

mod coin_toss;
mod endgame;
mod lookahead;

use super::error::SolveError;
use super::exact::Odds;
use super::knowledge::Knowledge;
use crate::engines::budget::{Budget, BudgetError};

const MOST_ENDGAME_LAYOUTS: f64 = 1500.0;
const MOST_ENDGAME_WORK: u64 = 60_000_000;
const MOST_LOOKAHEAD_WORK: u64 = 300_000_000;

/// `knowledge` has every certain mine marked, and no cell is safe. `None` if no cell is undecided.
pub fn choose(
    knowledge: &Knowledge,
    odds: &Odds,
    total: usize,
    budget: &mut Budget,
) -> Result<Option<usize>, BudgetError> {
    if let Some(cell) = coin_toss::find(knowledge) {
        return Ok(Some(cell));
    }
    if odds.layouts.to_f64() <= MOST_ENDGAME_LAYOUTS
        && let Some(cell) =
            if_affordable(budget.within(MOST_ENDGAME_WORK, |budget| endgame::best_cell(knowledge, total, budget)))?
    {
        return Ok(cell);
    }
    let candidates = lookahead::candidates(knowledge, odds);
    let mut best = candidates.first().map(|candidate| candidate.cell);
    let search = |budget: &mut Budget| lookahead::improve(&mut best, &candidates, knowledge, odds, total, budget);
    if_affordable(budget.within(MOST_LOOKAHEAD_WORK, search))?;
    Ok(best)
}

/// Only an interruption ends the request.
fn if_affordable<T>(outcome: Result<T, impl Into<SolveError>>) -> Result<Option<T>, BudgetError> {
    match outcome.map_err(Into::into) {
        Ok(found) => Ok(Some(found)),
        Err(SolveError::Budget(BudgetError::Interrupted)) => Err(BudgetError::Interrupted),
        Err(_) => Ok(None),
    }
}
