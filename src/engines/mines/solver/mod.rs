//! Reasons about a position: which cells are certain, how likely each other is, and what to open next.
//!
//! [`steps`] settles most cells from a few numbers each. [`exact`] weighs all the layouts of what is
//! left. [`explain`] shows why a cell is safe, and [`guess`] chooses one when none is.

mod clue_sets;
mod error;
pub(super) mod exact;
pub mod explain;
pub(super) mod few_clues;
mod guess;
pub(super) mod knowledge;
pub(super) mod pairs;
mod shortest;
pub(super) mod steps;
#[cfg(test)]
mod tests;
pub mod tracker;
pub(super) mod undecidable;

pub use self::error::SolveError;
use self::exact::Odds;
use self::explain::ExplainedStep;
use self::knowledge::{Cover, Knowledge, Verdict};
use self::steps::Step;
use super::difficulty::Difficulty;
use super::minefield::Cell;
use super::position::Position;
use crate::engines::budget::{Budget, BudgetError, Reservation};

const VERDICT_COST: u64 = 50;

pub enum Advice {
    /// The last step shows that the cell is safe.
    Safe {
        cell: Cell,
        steps: Vec<ExplainedStep>,
    },
    Guess(Cell),
}

pub struct Solution<'a> {
    position: &'a Position,
    total: Option<usize>,
    /// With every certain cell marked.
    knowledge: Knowledge,
    /// Present if the total is.
    odds: Option<Odds>,
    _memory: Reservation,
}

impl<'a> Solution<'a> {
    /// `total` is the board's count of mines.
    pub fn of(position: &'a Position, total: Option<usize>, budget: &mut Budget) -> Result<Self, SolveError> {
        let memory = budget.reserve(Knowledge::BYTES_PER_CELL * position.size().padded_cells() as u64)?;
        let mut knowledge = Knowledge::of(position, budget)?;
        let (verdicts, odds) = match weigh(&mut knowledge, total, budget) {
            Err(SolveError::Clash(near)) => return Err(clue_sets::smallest_clash(position, near, budget)),
            weighed => weighed?,
        };
        budget.spend(VERDICT_COST * verdicts.len() as u64)?;
        verdicts.into_iter().for_each(|verdict| knowledge.apply(verdict));
        Ok(Self { position, total, knowledge, odds, _memory: memory })
    }

    /// In reading order, as are the next.
    pub fn safe_cells(&self) -> impl Iterator<Item = Cell> {
        self.knowledge.cells_that_are(Cover::Safe).map(|cell| self.knowledge.size.cell_at(cell))
    }

    pub fn mine_cells(&self) -> impl Iterator<Item = Cell> {
        self.knowledge.cells_that_are(Cover::Mine).map(|cell| self.knowledge.size.cell_at(cell))
    }

    /// Each cell's chance of being a mine, in reading order. It needs the total.
    pub fn probabilities(&self) -> Option<impl Iterator<Item = f64>> {
        let mut touched = self.odds.as_ref()?.touched.iter().peekable();
        let rest = self.odds.as_ref()?.rest;
        Some(self.knowledge.size.rows().flatten().map(move |cell| {
            let chance = touched.next_if(|&&(next, _)| next == cell).map_or(rest, |&(_, chance)| chance);
            match self.knowledge.cover(cell) {
                Cover::Undecided => chance.probability(),
                Cover::Mine => 1.0,
                Cover::Safe | Cover::Open | Cover::Outside => 0.0,
            }
        }))
    }

    /// `None` when no cell can or need be opened, or when a guess is needed and the total is not known.
    /// A guess takes what work is left, and never fails for lack of it.
    pub fn advice(&self, budget: &mut Budget) -> Result<Option<Advice>, SolveError> {
        if self.safe_cells().next().is_some() {
            let (cell, steps) = explain::safe_cell(self.position, self.total, &self.knowledge, budget)?;
            return Ok(Some(Advice::Safe { cell, steps }));
        }
        let Some((odds, total)) = self.odds.as_ref().zip(self.total) else { return Ok(None) };
        let cell = guess::choose(&self.knowledge, odds, total, budget)?;
        Ok(cell.map(|cell| Advice::Guess(self.knowledge.size.cell_at(cell))))
    }
}

/// Marks what one or two numbers force, which breaks the frontier into small parts, and weighs the rest.
fn weigh(
    knowledge: &mut Knowledge,
    total: Option<usize>,
    budget: &mut Budget,
) -> Result<(Vec<Verdict>, Option<Odds>), SolveError> {
    let frontier = settle_locally(knowledge, budget)?;
    let Some(total) = total else { return Ok((exact::certain_cells(knowledge, &frontier, budget)?, None)) };
    let odds = exact::odds(knowledge, &frontier, total, budget)?;
    knowledge.charge_for_scan(budget)?;
    Ok((odds.verdicts(knowledge), Some(odds)))
}

fn take_local_steps(knowledge: &mut Knowledge, budget: &mut Budget) -> Result<(), BudgetError> {
    let mut step = Step::default();
    while step.find(knowledge, None, Difficulty::Medium, budget)?.is_some() {
        budget.spend(VERDICT_COST * step.verdicts.len() as u64)?;
        step.verdicts.iter().for_each(|&verdict| knowledge.apply(verdict));
    }
    Ok(())
}

/// Gives the numbers that are left on the frontier.
fn settle_locally(knowledge: &mut Knowledge, budget: &mut Budget) -> Result<Vec<usize>, SolveError> {
    take_local_steps(knowledge, budget)?;
    knowledge.charge_for_scan(budget)?;
    if let Some(broken) = knowledge.cells_that_are(Cover::Open).find(|&number| knowledge.is_broken(number)) {
        return Err(SolveError::Clash(vec![knowledge.size.cell_at(broken)]));
    }
    Ok(knowledge.frontier(budget)?)
}
