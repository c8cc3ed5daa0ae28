//! Looks for the shortest way to a safe cell, by steps of up to three clues.
//!
//! It is a breadth-first search over the sets of mines that steps can find. So the first way that it meets is the
//! shortest, and has no step to spare.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::few_clues;
use super::knowledge::{Knowledge, Verdict};
use super::pairs::Nearby;
use super::steps::Step;
use crate::engines::budget::{Budget, BudgetError};

const CLUE_SET_COST: u64 = 150;
const NUMBER_COST: u64 = 10;
const MARKING_COST: u64 = 60;
const STEP_BYTES: u64 = 150;

/// After a way's first step, only numbers this near to it are tried.
const REACH: u16 = 7;

/// Returns a way of fewer than `to_beat` steps, each of at most `most_clues`. `knowledge` is left as it was.
pub fn find(
    knowledge: &mut Knowledge,
    total: Option<usize>,
    most_clues: usize,
    to_beat: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Step>>, BudgetError> {
    let frontier = knowledge.frontier(budget)?;
    let size = knowledge.size;
    let mut memory = budget.reserve(0)?;
    let mut seen: HashSet<Vec<usize>> = HashSet::default();
    let mut ways: VecDeque<Vec<Step>> = VecDeque::from([Vec::new()]);
    while let Some(way) = ways.pop_front() {
        let mines: Vec<usize> = way.iter().flat_map(Step::mines).collect();
        budget.spend(MARKING_COST * mines.len() as u64 + NUMBER_COST * frontier.len() as u64)?;
        let centre = way.iter().flat_map(|step| &step.numbers).next().map(|&number| size.cell_at(number));
        let is_near = |number: &usize| {
            let [x, y] = size.cell_at(*number);
            centre.is_none_or(|[centre_x, centre_y]| x.abs_diff(centre_x).max(y.abs_diff(centre_y)) <= REACH)
        };
        let near: Vec<usize> = frontier.iter().copied().filter(is_near).collect();

        mines.iter().for_each(|&mine| knowledge.mark_mine(mine));
        let steps = possible_steps(knowledge, &near, total, most_clues, budget);
        mines.iter().for_each(|&mine| knowledge.forget_mine(mine));
        let (safe, others): (Vec<Step>, Vec<Step>) = steps?.into_iter().partition(Step::finds_a_safe_cell);

        if let Some(last) = safe.into_iter().min_by_key(Step::clue_count) {
            return Ok(Some([way, vec![last]].concat()));
        }
        if way.len() + 2 >= to_beat {
            continue;
        }
        for step in others {
            let mut known: Vec<usize> = mines.iter().copied().chain(step.mines()).collect();
            known.sort_unstable();
            let bytes = STEP_BYTES * (way.len() as u64 + 1) + 3 * size_of_val(&known[..]) as u64;
            budget.spend(bytes)?;
            if seen.insert(known) {
                memory.add(bytes, budget)?;
                ways.push_back([way.clone(), vec![step]].concat());
            }
        }
    }
    Ok(None)
}

/// Every step that these numbers and their neighbours can take, those with fewer clues first.
fn possible_steps(
    knowledge: &Knowledge,
    numbers: &[usize],
    total: Option<usize>,
    most_clues: usize,
    budget: &mut Budget,
) -> Result<Vec<Step>, BudgetError> {
    let mut clue_sets: Vec<Vec<usize>> = vec![Vec::new()];
    for &number in numbers.iter().filter(|&&number| knowledge.is_frontier(number)) {
        clue_sets.push(vec![number]);
        if most_clues < 2 {
            continue;
        }
        let near: Vec<usize> = Nearby::origin(number).overlapping(knowledge).map(|other| other.number).collect();
        budget.spend(CLUE_SET_COST * near.len() as u64)?;
        for (index, &second) in near.iter().enumerate() {
            if second > number {
                clue_sets.push(vec![number, second]);
            }
            // Any three linked numbers have one in the middle.
            if most_clues > 2 {
                clue_sets.extend(near[..index].iter().map(|&third| vec![number, second, third]));
            }
        }
    }
    let mines_left = total.and_then(|total| total.checked_sub(knowledge.found_mines));
    let mut steps = Vec::new();
    for numbers in clue_sets {
        budget.spend(CLUE_SET_COST)?;
        // The count tells something only if the numbers can hold all the mines left, or all the safe cells.
        let may_tell = |&left: &usize| left.min(knowledge.undecided.saturating_sub(left)) <= 8 * numbers.len();
        if let Some(left) = mines_left.filter(may_tell).filter(|_| numbers.len() < most_clues) {
            knowledge.charge_for_scan(budget)?;
            steps.extend(step_of(knowledge, &numbers, Some(left)));
        }
        steps.extend(step_of(knowledge, &numbers, None));
    }
    steps.sort_by_key(Step::clue_count);
    Ok(steps)
}

/// The step of these clues, with the cells that need them all.
fn step_of(knowledge: &Knowledge, numbers: &[usize], mines_left: Option<usize>) -> Option<Step> {
    let forced = |numbers: &[usize], mines_left| {
        let mut verdicts: Vec<Verdict> = Vec::new();
        few_clues::force(knowledge, numbers, mines_left, &mut verdicts);
        verdicts
    };
    let mut verdicts = forced(numbers, mines_left);
    if verdicts.is_empty() {
        return None;
    }
    let mut easier: HashSet<Verdict> = mines_left.iter().flat_map(|_| forced(numbers, None)).collect();
    for dropped in 0..numbers.len() {
        easier.extend(forced(&[&numbers[..dropped], &numbers[dropped + 1..]].concat(), mines_left));
    }
    verdicts.retain(|verdict| !easier.contains(verdict));
    (!verdicts.is_empty()).then(|| Step { numbers: numbers.to_vec(), uses_count: mines_left.is_some(), verdicts })
}
