//! Weighs a cell by the chance of surviving it and the move after, with a bonus for making that move safe.

use crate::engines::budget::Budget;
use crate::engines::mines::solver::error::SolveError;
use crate::engines::mines::solver::exact::{self, Odds};
use crate::engines::mines::solver::knowledge::{Cover, Knowledge};
use crate::engines::mines::solver::settle_locally;

/// A candidate is at least this share as safe as the safest cell.
const LEAST_RELATIVE_SAFETY: f64 = 0.9;
const MOST_TOUCHED_CANDIDATES: usize = 30;
const MOST_UNTOUCHED_CANDIDATES: usize = 8;

/// What being sure of a safe cell next adds to a score, as a share of it.
const PROGRESS_BONUS: f64 = 0.06;

/// The move after is judged mostly by its safest cell, and by this share by its second safest.
const SECOND_CHOICE_SHARE: f64 = 0.2;

pub struct Candidate {
    pub cell: usize,
    safety: f64,
    /// About the chance that it has no unknown mine beside it.
    quietness: f64,
}

/// The safest first, and among equals the one most likely to open an area.
pub fn candidates(knowledge: &Knowledge, odds: &Odds) -> Vec<Candidate> {
    let safety_of = |cell: usize| 1.0 - odds.chance(cell).probability();
    let candidate = |cell: usize| Candidate {
        cell,
        safety: safety_of(cell),
        quietness: knowledge.undecided_around(cell).map(safety_of).product(),
    };
    let is_undecided = |&cell: &usize| knowledge.cover(cell) == Cover::Undecided;
    let touched = odds.touched.iter().map(|&(cell, _)| cell).filter(is_undecided);
    let mut candidates = best_of(touched.map(candidate), MOST_TOUCHED_CANDIDATES);

    // Of the cells far from every edge and number, which are all alike, one stands for the others.
    let is_untouched = |cell: usize| knowledge.numbers_around(cell).next().is_none();
    let is_plain = |cell: usize| {
        knowledge.undecided_count(cell) == 8
            && knowledge.undecided_around(cell).all(|near| knowledge.undecided_count(near) == 8)
    };
    let untouched = knowledge.cells_that_are(Cover::Undecided).filter(|&cell| is_untouched(cell));
    let mut has_a_plain_one = false;
    let untouched = untouched.filter(|&cell| !is_plain(cell) || !std::mem::replace(&mut has_a_plain_one, true));
    candidates.extend(best_of(untouched.map(candidate), MOST_UNTOUCHED_CANDIDATES));

    let mut candidates = best_of(candidates.into_iter(), usize::MAX);
    let least_safety = candidates.first().map_or(0.0, |safest| safest.safety * LEAST_RELATIVE_SAFETY);
    candidates.retain(|candidate| candidate.safety >= least_safety);
    candidates
}

fn best_of(candidates: impl Iterator<Item = Candidate>, most: usize) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = candidates.collect();
    candidates.sort_by(|a, b| b.safety.total_cmp(&a.safety).then(b.quietness.total_cmp(&a.quietness)));
    candidates.truncate(most);
    candidates
}

/// Keeps `best` at the best candidate so far, so that it holds wherever the budget ends the search.
pub fn improve(
    best: &mut Option<usize>,
    candidates: &[Candidate],
    knowledge: &Knowledge,
    odds: &Odds,
    total: usize,
    budget: &mut Budget,
) -> Result<(), SolveError> {
    let _memory = budget.reserve(Knowledge::BYTES_PER_CELL * knowledge.size.padded_cells() as u64)?;
    let mut best_score = 0.0;
    for candidate in candidates {
        if let Some(score) = score(candidate, best_score, knowledge, odds, total, budget)? {
            *best = Some(candidate.cell);
            best_score = score;
        }
    }
    Ok(())
}

/// `None` if it does not beat `to_beat`, or if the cell can show only one number and so tells nothing.
fn score(
    candidate: &Candidate,
    to_beat: f64,
    knowledge: &Knowledge,
    odds: &Odds,
    total: usize,
    budget: &mut Budget,
) -> Result<Option<f64>, SolveError> {
    let scored = |survival: f64, progress: f64| survival * (1.0 + PROGRESS_BONUS * progress);
    let least_number = knowledge.mines_around(candidate.cell).count() as u8;
    let mut survival = 0.0;
    let mut progress = 0.0;
    let mut unweighed = candidate.safety;
    let mut possible_numbers = 0;
    for number in least_number..=least_number + knowledge.undecided_count(candidate.cell).cast_unsigned() {
        if scored(survival + unweighed, progress + unweighed) <= to_beat {
            return Ok(None);
        }
        // The last thousandth cannot change the choice by more than itself.
        if possible_numbers > 1 && unweighed < 1e-3 {
            break;
        }
        let Some(outcome) = after_opening(candidate.cell, number, knowledge, odds, total, budget)? else { continue };
        possible_numbers += 1;
        unweighed -= outcome.likelihood;
        survival += outcome.likelihood * outcome.next_safety;
        progress += if outcome.has_safe_cell { outcome.likelihood } else { 0.0 };
    }
    Ok(Some(scored(survival, progress)).filter(|&score| score > to_beat && possible_numbers > 1))
}

struct Sequel {
    likelihood: f64,
    has_safe_cell: bool,
    next_safety: f64,
}

/// `None` if the cell cannot show this number.
fn after_opening(
    cell: usize,
    number: u8,
    knowledge: &Knowledge,
    odds: &Odds,
    total: usize,
    budget: &mut Budget,
) -> Result<Option<Sequel>, SolveError> {
    knowledge.charge_for_scan(budget)?;
    let mut later = knowledge.clone();
    later.open(cell, number);
    let weighed = settle_locally(&mut later, budget).and_then(|frontier| exact::odds(&later, &frontier, total, budget));
    let later_odds = match weighed {
        Err(SolveError::Clash(_) | SolveError::WrongTotal { .. }) => return Ok(None),
        weighed => weighed?,
    };
    let rest = std::iter::repeat_n(later_odds.rest, later_odds.rest_cells.min(2));
    let mut safest = [0.0; 2];
    for chance in later_odds.touched.iter().map(|&(_, chance)| chance).chain(rest) {
        let safety = 1.0 - chance.probability();
        safest = [safety.max(safest[0]), safety.min(safest[0]).max(safest[1])];
    }
    let marked_safe = knowledge.undecided - 1 - later.undecided - (later.found_mines - knowledge.found_mines);
    let is_won = safest[0] == 0.0;
    let has_safe_cell = marked_safe > 0 || safest[0] == 1.0 || is_won;
    let blended = safest[0] + SECOND_CHOICE_SHARE * (safest[1] - safest[0]);
    Ok(Some(Sequel {
        likelihood: (later_odds.layouts / odds.layouts).to_f64(),
        has_safe_cell,
        next_safety: if has_safe_cell { 1.0 } else { blended },
    }))
}
