//! Finds the easiest step that decides a cell.
//!
//! A harder kind of step is tried only when no easier one is left anywhere. Deciding a cell never
//! spoils a step, so the hardest step taken does not depend on the order: it is the grade.

use super::error::SolveError;
use super::knowledge::{Knowledge, Queue, Verdict};
use super::pairs::Nearby;
use super::{exact, few_clues, pairs, undecidable};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::difficulty::Difficulty;

const PAIRS_COST: u64 = 60;
const FEW_CLUES_COST: u64 = 150;
const TRIPLE_CHECK_COST: u64 = 50;
const COUNT_CHECK_COST: u64 = 3;

/// About how many numbers are weighed together, round one that easier steps left open.
const WINDOW: usize = 16;

/// Some clues, and the undecided cells that they force.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub numbers: Vec<usize>,
    pub uses_count: bool,
    pub verdicts: Vec<Verdict>,
}

impl Step {
    pub fn clue_count(&self) -> usize {
        self.numbers.len() + usize::from(self.uses_count)
    }

    pub fn mines(&self) -> impl Iterator<Item = usize> {
        self.verdicts.iter().filter(|verdict| verdict.is_mine).map(|verdict| verdict.cell)
    }

    pub fn finds_a_safe_cell(&self) -> bool {
        self.verdicts.iter().any(|verdict| !verdict.is_mine)
    }

    /// Makes this the next step, and says how hard it is. Steps up to [`Difficulty::Hard`] are all
    /// found; an evil one only if it lies within a window. `total` is the board's count of mines.
    #[inline]
    pub fn find(
        &mut self,
        knowledge: &mut Knowledge,
        total: Option<usize>,
        most: Difficulty,
        budget: &mut Budget,
    ) -> Result<Option<Difficulty>, BudgetError> {
        self.numbers.clear();
        self.uses_count = false;
        self.verdicts.clear();
        if let Some(number) = knowledge.next_single() {
            let is_mine = knowledge.need(number) > 0;
            self.numbers.push(number);
            self.verdicts.extend(knowledge.undecided_around(number).map(|cell| Verdict { cell, is_mine }));
            return Ok(Some(Difficulty::Easy));
        }
        let left = total.and_then(|total| total.checked_sub(knowledge.found_mines));
        let difficulty = if self.try_count(knowledge, left, 0, budget)? {
            Difficulty::Easy
        } else if most >= Difficulty::Medium
            && (self.try_pairs(knowledge, budget)? || self.try_count(knowledge, left, 1, budget)?)
        {
            Difficulty::Medium
        } else if most >= Difficulty::Hard
            && (self.try_triples(knowledge, budget)? || self.try_count(knowledge, left, 2, budget)?)
        {
            Difficulty::Hard
        } else if most == Difficulty::Evil && self.try_windows(knowledge, budget)? {
            Difficulty::Evil
        } else {
            return Ok(None);
        };
        Ok(Some(difficulty))
    }

    fn try_pairs(&mut self, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<bool, BudgetError> {
        while let Some(number) = knowledge.dequeue(Queue::Pairs) {
            budget.spend(PAIRS_COST)?;
            if let Some(other) = pairs::compare_with_nearby(knowledge, number, &mut self.verdicts) {
                self.numbers.extend([number, other]);
                // It may force more with another neighbour.
                knowledge.enqueue(number, Queue::Pairs);
                return Ok(true);
            }
            knowledge.enqueue(number, Queue::Triples);
        }
        Ok(false)
    }

    fn try_triples(&mut self, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<bool, BudgetError> {
        while let Some(number) = knowledge.dequeue(Queue::Triples) {
            if self.try_triples_with(number, knowledge, budget)? {
                knowledge.enqueue(number, Queue::Triples);
                return Ok(true);
            }
            knowledge.enqueue(number, Queue::Windows);
        }
        Ok(false)
    }

    /// Tries each linked three that has this number. One with a number that still waits is left to that.
    fn try_triples_with(
        &mut self,
        number: usize,
        knowledge: &Knowledge,
        budget: &mut Budget,
    ) -> Result<bool, BudgetError> {
        let was_tried = |other: &Nearby| other.number != number && !knowledge.is_queued(other.number, Queue::Triples);
        budget.spend(PAIRS_COST)?;
        let first = Nearby::origin(number);
        let near = first.overlapping(knowledge).filter(was_tried);
        for (index, second) in near.clone().enumerate() {
            budget.spend(PAIRS_COST)?;
            let beside_first = near.clone().take(index).map(|third| (third, true));
            let beside_second = second.overlapping(knowledge).filter(was_tried).map(|third| (third, false));
            for (third, is_beside_first) in beside_first.chain(beside_second) {
                budget.spend(TRIPLE_CHECK_COST)?;
                let numbers = [number, second.number, third.number];
                let cells = pairs::bitmaps(knowledge, [first, second, third]);
                let is_repeat = !is_beside_first && cells[0] & cells[2] != 0;
                if !is_repeat
                    && few_clues::three_force_something(cells, numbers.map(|number| knowledge.need(number)))
                    && self.try_clues(knowledge, &numbers, None, budget)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Tries the count with every `number_count` numbers, of which there are at most two.
    ///
    /// The count tells something only if the numbers can hold all the mines left, or all the safe cells.
    fn try_count(
        &mut self,
        knowledge: &Knowledge,
        mines_left: Option<usize>,
        number_count: usize,
        budget: &mut Budget,
    ) -> Result<bool, BudgetError> {
        let Some(mines) = mines_left else { return Ok(false) };
        let safe = knowledge.undecided.saturating_sub(mines);
        if knowledge.undecided == 0 || mines.min(safe) > 8 * number_count {
            return Ok(false);
        }
        if number_count == 0 {
            return self.try_clues(knowledge, &[], mines_left, budget);
        }
        let frontier = knowledge.frontier(budget)?;
        let mut try_numbers = |numbers: &[usize], budget: &mut Budget| {
            budget.spend(COUNT_CHECK_COST)?;
            let needed: i8 = numbers.iter().map(|&number| knowledge.need(number)).sum();
            let touched: i8 = numbers.iter().map(|&number| knowledge.undecided_count(number)).sum();
            let may_tell = needed as usize >= mines || (touched - needed) as usize >= safe;
            Ok(may_tell && self.try_clues(knowledge, numbers, mines_left, budget)?)
        };
        for (index, &first) in frontier.iter().enumerate() {
            if number_count == 1 {
                if try_numbers(&[first], budget)? {
                    return Ok(true);
                }
                continue;
            }
            for &second in &frontier[..index] {
                if try_numbers(&[first, second], budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn try_clues(
        &mut self,
        knowledge: &Knowledge,
        numbers: &[usize],
        mines_left: Option<usize>,
        budget: &mut Budget,
    ) -> Result<bool, BudgetError> {
        budget.spend(FEW_CLUES_COST)?;
        few_clues::force(knowledge, numbers, mines_left, &mut self.verdicts);
        if self.verdicts.is_empty() {
            return Ok(false);
        }
        self.numbers.extend(numbers);
        self.uses_count = mines_left.is_some();
        if self.uses_count {
            knowledge.charge_for_scan(budget)?;
        }
        Ok(true)
    }

    /// Takes the numbers that are linked to this one, nearest first. They are so few that a list serves as their set.
    fn set_window(&mut self, number: usize, knowledge: &Knowledge, budget: &mut Budget) -> Result<(), BudgetError> {
        self.numbers.clear();
        self.numbers.push(number);
        let mut next = 0;
        while next < self.numbers.len() && self.numbers.len() < WINDOW {
            budget.spend(PAIRS_COST)?;
            for other in Nearby::origin(self.numbers[next]).overlapping(knowledge) {
                if !self.numbers.contains(&other.number) {
                    self.numbers.push(other.number);
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn try_windows(&mut self, knowledge: &mut Knowledge, budget: &mut Budget) -> Result<bool, BudgetError> {
        while let Some(number) = knowledge.dequeue(Queue::Windows) {
            let is_whole_part = self.numbers.len() < WINDOW;
            let already_weighed =
                self.numbers.iter().take(if is_whole_part { WINDOW } else { WINDOW / 2 }).any(|&near| near == number);
            knowledge.enqueue(number, Queue::Stuck);
            // The last window had all that this number is linked to, or was nearly centred on it too.
            if already_weighed {
                continue;
            }
            self.set_window(number, knowledge, budget)?;
            if undecidable::decides_nothing(knowledge, &self.numbers, None, budget)? {
                continue;
            }
            match exact::certain_cells(knowledge, &self.numbers, budget) {
                Ok(verdicts) if !verdicts.is_empty() => {
                    self.verdicts = verdicts;
                    return Ok(true);
                }
                Err(SolveError::Budget(error)) => return Err(error),
                Ok(_) | Err(_) => {}
            }
        }
        Ok(false)
    }
}
