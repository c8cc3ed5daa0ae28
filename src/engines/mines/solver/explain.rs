//! Shows, in steps that a person can check, why some cell is safe.
//!
//! Flags on certain mines are taken as known. The easiest steps are taken until one finds a safe cell; all before it
//! find only mines. Every step that the others can do without is dropped. Then [`shortest`] looks for a shorter way
//! that is no harder.

use foldhash::HashMap;

use super::clue_sets::{minimised, window_sizes};
use super::error::SolveError;
use super::knowledge::{Cover, Knowledge, Verdict};
use super::steps::Step;
use super::{exact, shortest};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::position::Position;

const STEP_COST: u64 = 300;
const STEP_BYTES: u64 = 250;
const VERDICT_COST: u64 = 60;

/// The search for a shorter way is a courtesy, so it gets only this much work.
const MOST_SHORTENING_WORK: u64 = 10_000_000;
const MOST_CLUES_TO_SHORTEN: usize = 3;

/// When a step of many clues is needed, so many safe cells compete for the shortest.
const MOST_TARGETS: usize = 12;

/// An open number, as it stands when a step is taken.
#[derive(Clone, Debug)]
pub struct Clue {
    pub cell: Cell,
    pub shown: u8,
    /// Round it: the mines that are known, and the other covered cells.
    pub known_mines: u8,
    pub covered: Vec<Cell>,
}

/// The count of mines, as it stands when a step is taken.
#[derive(Clone, Copy, Debug)]
pub struct CountClue {
    pub total: usize,
    pub known_mines: usize,
    /// How many other cells are covered.
    pub covered: usize,
}

#[derive(Clone, Debug)]
pub struct ExplainedStep {
    pub clues: Vec<Clue>,
    pub count: Option<CountClue>,
    pub safe_cells: Vec<Cell>,
    pub mine_cells: Vec<Cell>,
}

/// `solved` has every certain cell marked, and at least one of them is safe.
pub(super) fn safe_cell(
    position: &Position,
    total: Option<usize>,
    solved: &Knowledge,
    budget: &mut Budget,
) -> Result<(Cell, Vec<ExplainedStep>), SolveError> {
    let _memory = budget.reserve(Knowledge::BYTES_PER_CELL * position.size().padded_cells() as u64)?;
    let mut proof = Proof { knowledge: Knowledge::of(position, budget)?, total, memory: Reservation::default() };
    let flags = position.flags().map(|cell| position.size().index(cell));
    let true_flags: Vec<usize> = flags.filter(|&cell| solved.cover(cell) == Cover::Mine).collect();
    budget.spend(VERDICT_COST * true_flags.len() as u64)?;
    true_flags.into_iter().for_each(|cell| proof.knowledge.mark_mine(cell));

    let (earlier, last) = proof.steps_to_a_safe_cell(solved, budget)?;
    let steps = proof.needed_steps(earlier, last, budget)?;
    let steps = proof.shorter_than(&steps, budget)?.unwrap_or(steps);
    let explained = proof.explained(&steps);
    let cell = explained.last().and_then(|step| step.safe_cells.first()).copied().unwrap_or_default();
    Ok((cell, explained))
}

struct Proof {
    /// The position, with the mines of some steps marked.
    knowledge: Knowledge,
    total: Option<usize>,
    memory: Reservation,
}

impl Proof {
    /// Leaves the mines of the earlier steps marked.
    fn steps_to_a_safe_cell(
        &mut self,
        solved: &Knowledge,
        budget: &mut Budget,
    ) -> Result<(Vec<Step>, Step), SolveError> {
        let mut earlier = Vec::new();
        loop {
            let mut step = Step::default();
            if step.find(&mut self.knowledge, self.total, Difficulty::Hard, budget)?.is_none() {
                return Ok((earlier, self.long_step(solved, budget)?));
            }
            budget.spend(STEP_COST + VERDICT_COST * step.verdicts.len() as u64)?;
            let bytes = STEP_BYTES + size_of_val(&step.verdicts[..]) as u64;
            self.memory.add(bytes, budget)?;
            if step.finds_a_safe_cell() {
                return Ok((earlier, step));
            }
            self.mark_mines(&step);
            earlier.push(step);
        }
    }

    fn shorter_than(&mut self, steps: &[Step], budget: &mut Budget) -> Result<Option<Vec<Step>>, BudgetError> {
        let most_clues = steps.iter().map(Step::clue_count).max().unwrap_or(0);
        if steps.len() == 1 || most_clues > MOST_CLUES_TO_SHORTEN {
            return Ok(None);
        }
        let search =
            |budget: &mut Budget| shortest::find(&mut self.knowledge, self.total, most_clues, steps.len(), budget);
        match budget.within(MOST_SHORTENING_WORK.min(budget.work_left() / 2), search) {
            Err(BudgetError::Work | BudgetError::Memory) => Ok(None),
            found => found,
        }
    }

    /// A step of four clues or more. Numbers alone are preferred, and near ones to far ones.
    fn long_step(&self, solved: &Knowledge, budget: &mut Budget) -> Result<Step, SolveError> {
        let knowledge = &self.knowledge;
        let step_for = |cell: usize, numbers: Vec<usize>, uses_count: bool| Step {
            numbers,
            uses_count,
            verdicts: vec![Verdict { cell, is_mine: false }],
        };
        knowledge.charge_for_scan(budget)?;
        let touched =
            solved.cells_that_are(Cover::Safe).filter_map(|cell| Some((cell, knowledge.numbers_around(cell).next()?)));
        let mut targets: Vec<(usize, usize)> = touched.collect();
        for most in window_sizes() {
            let mut steps = Vec::new();
            let mut still_growing = Vec::new();
            for (cell, number) in targets {
                let step =
                    step_for(cell, knowledge.linked_numbers(number, most, &mut Default::default(), budget)?, false);
                if self.holds(&step, budget)? {
                    steps.push(self.with_fewest_numbers(step, budget)?);
                } else if step.numbers.len() >= most {
                    still_growing.push((cell, number));
                }
                if steps.len() == MOST_TARGETS {
                    break;
                }
            }
            if let Some(shortest) = steps.into_iter().min_by_key(|step| step.numbers.len()) {
                return Ok(shortest);
            }
            targets = still_growing;
            if targets.is_empty() {
                break;
            }
        }
        let cell = solved.cells_that_are(Cover::Safe).next().unwrap_or_default();
        self.with_fewest_numbers(step_for(cell, knowledge.frontier(budget)?, true), budget)
    }

    fn with_fewest_numbers(&self, step: Step, budget: &mut Budget) -> Result<Step, SolveError> {
        let is_enough = |numbers: &[usize], budget: &mut Budget| {
            self.holds(&Step { numbers: numbers.to_vec(), ..step.clone() }, budget)
        };
        Ok(Step { numbers: minimised(step.numbers.clone(), budget, is_enough)?, ..step })
    }

    /// Whether a step's clues force its cells, given the mines that are marked now.
    fn holds(&self, step: &Step, budget: &mut Budget) -> Result<bool, SolveError> {
        budget.spend(STEP_COST)?;
        if let Some(total) = self.total.filter(|_| step.uses_count) {
            let odds = exact::odds(&self.knowledge, &step.numbers, total, budget)?;
            return Ok(step
                .verdicts
                .iter()
                .all(|verdict| odds.chance(verdict.cell).is_mine() == Some(verdict.is_mine)));
        }
        let forced = exact::certain_cells(&self.knowledge, &step.numbers, budget)?;
        Ok(step.verdicts.iter().all(|verdict| forced.contains(verdict)))
    }

    fn mark_mines(&mut self, step: &Step) {
        step.mines().for_each(|cell| self.knowledge.mark_mine(cell));
    }

    fn forget_mines(&mut self, step: &Step) {
        step.mines().for_each(|cell| self.knowledge.forget_mine(cell));
    }

    /// Goes back through the steps, and keeps one only if a kept one fails without its mines. Fewer known
    /// mines never make a clue or a step spare, so one pass is enough. Leaves no mines marked.
    fn needed_steps(&mut self, earlier: Vec<Step>, last: Step, budget: &mut Budget) -> Result<Vec<Step>, SolveError> {
        let mut kept = KeptSteps::default();
        kept.add(last);
        for step in earlier.into_iter().rev() {
            self.forget_mines(&step);
            let mut is_needed = false;
            for user in kept.users_of(&step, &self.knowledge) {
                is_needed = is_needed || !self.holds_in_its_turn(user, &kept, budget)?;
            }
            if is_needed {
                self.mark_mines(&step);
                kept.add(step);
            }
        }
        kept.steps.iter().skip(1).for_each(|step| self.forget_mines(step));
        kept.steps.reverse();
        Ok(kept.steps)
    }

    /// A kept step may not use its own mines, nor those of the steps after it.
    fn holds_in_its_turn(&mut self, index: usize, kept: &KeptSteps, budget: &mut Budget) -> Result<bool, SolveError> {
        // The last step's mines are never marked.
        let too_early = &kept.steps[1..=index];
        budget.spend(VERDICT_COST * too_early.len() as u64)?;
        too_early.iter().for_each(|step| self.forget_mines(step));
        let holds = self.holds(&kept.steps[index], budget);
        too_early.iter().for_each(|step| self.mark_mines(step));
        holds
    }

    fn explained(&mut self, steps: &[Step]) -> Vec<ExplainedStep> {
        let size = self.knowledge.size;
        let mut explained = Vec::with_capacity(steps.len());
        for step in steps {
            let knowledge = &self.knowledge;
            let clue = |&number: &usize| Clue {
                cell: size.cell_at(number),
                shown: knowledge.shown(number),
                known_mines: knowledge.mines_around(number).count() as u8,
                covered: knowledge.undecided_around(number).map(|cell| size.cell_at(cell)).collect(),
            };
            let cells = |is_mine: bool| {
                let verdicts = step.verdicts.iter().filter(|verdict| verdict.is_mine == is_mine);
                sorted(verdicts.map(|verdict| verdict.cell)).into_iter().map(|cell| size.cell_at(cell)).collect()
            };
            let total = self.total.filter(|_| step.uses_count);
            explained.push(ExplainedStep {
                clues: sorted(step.numbers.iter().copied()).iter().map(clue).collect(),
                count: total.map(|total| CountClue {
                    total,
                    known_mines: knowledge.found_mines,
                    covered: knowledge.undecided,
                }),
                safe_cells: cells(false),
                mine_cells: cells(true),
            });
            self.mark_mines(step);
        }
        explained
    }
}

fn sorted(items: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut items: Vec<usize> = items.collect();
    items.sort_unstable();
    items
}

/// The steps that are kept, the last first, and which of them could depend on a mine.
#[derive(Default)]
struct KeptSteps {
    steps: Vec<Step>,
    by_number: HashMap<usize, Vec<usize>>,
    with_count: Vec<usize>,
}

impl KeptSteps {
    fn add(&mut self, step: Step) {
        let index = self.steps.len();
        // A number that has as many covered neighbours as it shows needs nothing to be known.
        let stands_alone =
            !step.uses_count && step.numbers.len() == 1 && step.verdicts.iter().all(|verdict| verdict.is_mine);
        if step.uses_count {
            self.with_count.push(index);
        } else if !stands_alone {
            step.numbers.iter().for_each(|&number| self.by_number.entry(number).or_default().push(index));
        }
        self.steps.push(step);
    }

    fn users_of(&self, step: &Step, knowledge: &Knowledge) -> Vec<usize> {
        let numbers = step.mines().flat_map(|mine| knowledge.numbers_around(mine));
        let by_number = numbers.filter_map(|number| self.by_number.get(&number)).flatten();
        let mut users = sorted(by_number.chain(&self.with_count).copied());
        users.dedup();
        users
    }
}
