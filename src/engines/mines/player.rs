//! Clears a board by deduction alone, and so grades it.
//!
//! The player knows the mines only in order to turn cells over. Its reasoning is the solver's, which
//! sees what any player sees: the open numbers, and the count of mines.

use thiserror::Error;

use super::difficulty::Difficulty;
use super::minefield::{Cell, Minefield};
use super::solver::SolveError;
use super::solver::knowledge::{Cover, Knowledge, Verdict};
use super::solver::steps::Step;
use super::solver::{exact, undecidable};
use crate::engines::budget::{Budget, BudgetError};

const CELL_COST: u64 = 6;
const TURNING_COST: u64 = 60;

/// The most work for weighing one part of the frontier, or all of it with the count.
const MOST_WEIGHING_WORK: u64 = 400_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum PlayError {
    /// A verdict disagrees with the mines, which is a bug in the solver.
    #[error("the solver made a wrong deduction")]
    WrongDeduction,
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayEnd {
    Cleared,
    /// Nothing follows, by the steps that were allowed.
    Stuck,
    /// Something may follow, but the position is too tangled to tell.
    GaveUp,
}

pub struct Player {
    /// The padded grid, with 1 for a mine.
    pub mines: Vec<u8>,
    pub total: usize,
    pub knowledge: Knowledge,
    /// The hardest step so far. A step is taken only when no easier one is left, so once the
    /// board is cleared this is its grade.
    pub hardest: Difficulty,
    step: Step,
}

impl Player {
    /// `start` is safe, and is opened.
    pub fn new(field: &Minefield, start: Cell, budget: &mut Budget) -> Result<Self, BudgetError> {
        let size = field.size();
        budget.spend(CELL_COST * size.padded_cells() as u64)?;
        let mut player = Self {
            mines: field.padded(),
            total: field.mines().len(),
            knowledge: Knowledge::all_covered(size),
            hardest: Difficulty::Easy,
            step: Step::default(),
        };
        player.open(size.index(start));
        Ok(player)
    }

    pub fn number(&self, cell: usize) -> u8 {
        self.knowledge.size.around(cell).into_iter().map(|neighbour| self.mines[neighbour]).sum()
    }

    pub fn open(&mut self, cell: usize) {
        self.knowledge.open(cell, self.number(cell));
    }

    pub fn is_cleared(&self) -> bool {
        self.knowledge.found_mines + self.knowledge.undecided == self.total
    }

    /// Plays by steps up to `most`. An evil step weighs only a few numbers that lie together, so
    /// the time follows what has changed and not the size of the board.
    pub fn play_locally(&mut self, most: Difficulty, budget: &mut Budget) -> Result<PlayEnd, PlayError> {
        while !self.is_cleared() {
            if !self.take_step(most, budget)? {
                return Ok(PlayEnd::Stuck);
            }
        }
        Ok(PlayEnd::Cleared)
    }

    /// Takes the easiest of those steps, and says whether there was one.
    #[inline]
    pub fn take_step(&mut self, most: Difficulty, budget: &mut Budget) -> Result<bool, PlayError> {
        let Some(difficulty) = self.step.find(&mut self.knowledge, Some(self.total), most, budget)? else {
            return Ok(false);
        };
        self.hardest = self.hardest.max(difficulty);
        let verdicts = std::mem::take(&mut self.step.verdicts);
        self.act_on(&verdicts, budget)?;
        self.step.verdicts = verdicts;
        Ok(true)
    }

    /// Plays by every deduction that there is.
    pub fn play(&mut self, budget: &mut Budget) -> Result<PlayEnd, PlayError> {
        while self.play_locally(Difficulty::Evil, budget)? == PlayEnd::Stuck {
            let (verdicts, end) = self.weigh_whole_frontier(budget)?;
            if verdicts.is_empty() {
                return Ok(end);
            }
            self.hardest = Difficulty::Evil;
            self.act_on(&verdicts, budget)?;
        }
        Ok(PlayEnd::Cleared)
    }

    /// Also gives the end, should there be no verdicts.
    fn weigh_whole_frontier(&self, budget: &mut Budget) -> Result<(Vec<Verdict>, PlayEnd), PlayError> {
        let knowledge = &self.knowledge;
        let frontier = knowledge.frontier(budget)?;
        let mut verdicts = Vec::new();
        if undecidable::decides_nothing(knowledge, &frontier, Some(self.total - knowledge.found_mines), budget)? {
            return Ok((verdicts, PlayEnd::Stuck));
        }
        let mut is_tangled = false;
        let mut seen = Default::default();
        for &number in &frontier {
            let part = knowledge.linked_numbers(number, usize::MAX, &mut seen, budget)?;
            // A number that an earlier part had gives an empty one.
            if part.is_empty() || undecidable::decides_nothing(knowledge, &part, None, budget)? {
                continue;
            }
            match unless_tangled(budget, |budget| exact::certain_cells(knowledge, &part, budget))? {
                Some(found) => verdicts.extend(found),
                None => is_tangled = true,
            }
        }
        if is_tangled || !verdicts.is_empty() {
            return Ok((verdicts, PlayEnd::GaveUp));
        }
        Ok(match unless_tangled(budget, |budget| exact::odds(knowledge, &frontier, self.total, budget))? {
            Some(odds) => (odds.verdicts(knowledge), PlayEnd::Stuck),
            None => (verdicts, PlayEnd::GaveUp),
        })
    }

    fn act_on(&mut self, verdicts: &[Verdict], budget: &mut Budget) -> Result<(), PlayError> {
        budget.spend(TURNING_COST * verdicts.len() as u64)?;
        for &Verdict { cell, is_mine } in verdicts {
            debug_assert!(self.knowledge.cover(cell) == Cover::Undecided);
            if is_mine != (self.mines[cell] == 1) {
                return Err(PlayError::WrongDeduction);
            }
            if is_mine { self.knowledge.mark_mine(cell) } else { self.open(cell) }
        }
        Ok(())
    }
}

fn unless_tangled<T>(
    budget: &mut Budget,
    weigh: impl FnOnce(&mut Budget) -> Result<T, SolveError>,
) -> Result<Option<T>, PlayError> {
    match budget.within(MOST_WEIGHING_WORK, weigh) {
        Ok(found) => Ok(Some(found)),
        Err(SolveError::Budget(BudgetError::Interrupted)) => Err(BudgetError::Interrupted.into()),
        Err(SolveError::TooTangled | SolveError::Budget(_)) => Ok(None),
        // The mines themselves are a layout that fits.
        Err(SolveError::Clash(_) | SolveError::WrongTotal { .. }) => Err(PlayError::WrongDeduction),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::generate::placement::scatter;
    use super::super::minefield::Size;
    use super::super::reference;
    use super::*;
    use crate::engines::seed::Seed;

    #[test]
    fn grades_as_trying_every_set_of_clues_does() {
        let rng = &mut Seed::from_entropy(1).rng("test");
        let mut grades = BTreeSet::new();
        for round in 0..2500 {
            let (width, height) = [(4, 4), (5, 3), (3, 6), (8, 2), (1, 12), (5, 4), (6, 3)][round % 7];
            let size = Size { width, height };
            let start = [rng.below(width.into()) as u16, rng.below(height.into()) as u16];
            let field = scatter(size, 1 + rng.below(6), (round % 4 > 0).then_some(start), rng);
            if field.mines().contains(&start) {
                continue;
            }
            let budget = &mut Budget::ample();
            let mut player = Player::new(&field, start, budget).unwrap();
            let grade = (player.play(budget).unwrap() == PlayEnd::Cleared).then_some(player.hardest);
            assert_eq!(grade, reference::grade(&field, start), "{field:?} from {start:?}");
            grades.insert(grade);
        }
        assert_eq!(grades.len(), 5, "every grade is met, and boards that need a guess");
    }

    #[test]
    fn a_board_that_differs_from_what_was_shown_is_a_wrong_deduction() {
        let field = Minefield::from_fn(Size { width: 3, height: 1 }, |_| false);
        let budget = &mut Budget::ample();
        let mut player = Player::new(&field, [0, 0], budget).unwrap();
        player.mines[field.size().index([1, 0])] = 1;
        assert_eq!(player.play(budget), Err(PlayError::WrongDeduction));
    }
}
