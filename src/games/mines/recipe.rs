//! What makes a valid board, and making one.

use strum::{IntoStaticStr, VariantArray};

use super::minefield::{Cell, Minefield, Size};
use super::no_guess;
use super::placement::{most_mines, scatter};
use super::solver::{Game, SolveError};
use crate::games::budget::{Budget, BudgetError};
use crate::games::seed::Seed;

const CELL_COST: u64 = 8;
const CELL_BYTES: u64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Preset {
    Beginner,
    Intermediate,
    Expert,
}

impl Preset {
    pub fn source(self) -> MineSource {
        let (width, height, mines) = match self {
            Self::Beginner => (9, 9, 10),
            Self::Intermediate => (16, 16, 40),
            Self::Expert => (30, 16, 99),
        };
        MineSource::Random { size: Size { width, height }, mines }
    }
}

/// Where a board's mines come from.
#[derive(Clone, Debug)]
pub enum MineSource {
    Random { size: Size, mines: usize },
    Design(Minefield),
}

impl MineSource {
    pub fn size(&self) -> Size {
        match self {
            Self::Random { size, .. } => *size,
            Self::Design(field) => field.size(),
        }
    }

    pub fn mines(&self) -> usize {
        match self {
            Self::Random { mines, .. } => *mines,
            Self::Design(field) => field.mines().len(),
        }
    }

    pub fn design(&self) -> Option<&Minefield> {
        match self {
            Self::Random { .. } => None,
            Self::Design(field) => Some(field),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guessing {
    Allowed,
    /// Deduction alone must clear the board.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecipeError {
    NoMines,
    TooManyMines { most: usize, size: Size, start: Option<Cell> },
    SeedOnDesign,
    StartIsMine(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MakeError {
    NoBoardFound,
    DesignNotProven,
    /// The solver has a bug.
    WrongDeduction,
    Budget(BudgetError),
}

impl From<BudgetError> for MakeError {
    fn from(error: BudgetError) -> Self {
        Self::Budget(error)
    }
}

/// A valid order for a board. Only [`Recipe::new`] makes one.
#[non_exhaustive]
pub struct Recipe {
    pub source: MineSource,
    /// Never `None` when guessing is ruled out.
    pub start: Option<Cell>,
    pub guessing: Guessing,
    pub seed: Option<Seed>,
}

impl Recipe {
    /// `start` is on the board. Gives every rule that is broken.
    pub fn new(
        source: MineSource,
        start: Option<Cell>,
        guessing: Guessing,
        seed: Option<Seed>,
    ) -> Result<Self, Vec<RecipeError>> {
        let size = source.size();
        let start = if guessing == Guessing::Never { start.or(Some(size.middle())) } else { start };
        let mut errors = Vec::new();
        match &source {
            MineSource::Random { mines: 0, .. } => errors.push(RecipeError::NoMines),
            MineSource::Random { mines, .. } => {
                let most = most_mines(size, start);
                if *mines > most {
                    errors.push(RecipeError::TooManyMines { most, size, start });
                }
            }
            MineSource::Design(field) => {
                if seed.is_some() {
                    errors.push(RecipeError::SeedOnDesign);
                }
                errors.extend(start.filter(|start| field.mines().contains(start)).map(RecipeError::StartIsMine));
            }
        }
        if errors.is_empty() { Ok(Self { source, start, guessing, seed }) } else { Err(errors) }
    }

    /// The seed that [`Self::make`] uses. A design has none.
    pub fn seed_or<'a>(&'a self, drawn: &'a Seed) -> Option<&'a Seed> {
        self.source.design().is_none().then(|| self.seed.as_ref().unwrap_or(drawn))
    }

    /// `drawn` stands in for a seed that was left out.
    pub fn make(&self, drawn: &Seed, budget: &mut Budget) -> Result<Minefield, MakeError> {
        let size = self.source.size();
        let _memory = budget.reserve(size.cells() as u64 * CELL_BYTES)?;
        budget.spend(size.cells() as u64 * CELL_COST)?;
        let rng = &mut self.seed.as_ref().unwrap_or(drawn).rng("mines");
        let proven_from = self.start.filter(|_| self.guessing == Guessing::Never);
        match (&self.source, proven_from) {
            (MineSource::Random { mines, .. }, None) => Ok(scatter(size, *mines, self.start, rng)),
            (MineSource::Random { mines, .. }, Some(start)) => {
                found_or(no_guess::generate(size, *mines, start, rng, budget), MakeError::NoBoardFound)
            }
            (MineSource::Design(field), None) => Ok(field.clone()),
            (MineSource::Design(field), Some(start)) => {
                let is_cleared = Game::new(field, start).solve(budget);
                found_or(is_cleared.map(|is_cleared| is_cleared.then(|| field.clone())), MakeError::DesignNotProven)
            }
        }
    }
}

/// Running out of work is one more way of not finding a board.
fn found_or(found: Result<Option<Minefield>, SolveError>, not_found: MakeError) -> Result<Minefield, MakeError> {
    match found {
        Ok(Some(field)) => Ok(field),
        Ok(None) | Err(SolveError::Budget(BudgetError::Work)) => Err(not_found),
        Err(SolveError::Budget(error)) => Err(error.into()),
        Err(SolveError::WrongDeduction) => Err(MakeError::WrongDeduction),
    }
}
