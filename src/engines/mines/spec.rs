//! What makes a valid board, and generating one.

use serde::Deserialize;
use thiserror::Error;
use utoipa::ToSchema;

use super::difficulty::Difficulty;
use super::generate::NoGuessOrder;
use super::generate::placement::{most_mines, scatter};
use super::minefield::{Cell, Minefield, Size};
use super::player::{PlayEnd, PlayError, Player};
use super::position::Position;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::seed::Seed;

const CELL_COST: u64 = 8;
const CELL_BYTES: u64 = 24;

/// `beginner` is 9x9 with 10 mines, `intermediate` is 16x16 with 40, and `expert` is 30x16 with 99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Beginner,
    Intermediate,
    Expert,
}

impl Preset {
    /// The preset that has this size and count, if any has.
    pub fn with(size: Size, mines: usize) -> Option<Self> {
        let fits = |preset: &Self| preset.source().size() == size && preset.source().mines() == mines;
        [Self::Beginner, Self::Intermediate, Self::Expert].into_iter().find(fits)
    }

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
    /// And it must have just this grade.
    NeverAt(Difficulty),
}

impl Guessing {
    pub fn new(no_guess: bool, difficulty: Option<Difficulty>) -> Self {
        match difficulty {
            Some(difficulty) => Self::NeverAt(difficulty),
            None if no_guess => Self::Never,
            None => Self::Allowed,
        }
    }

    pub fn difficulty(self) -> Option<Difficulty> {
        match self {
            Self::NeverAt(difficulty) => Some(difficulty),
            Self::Allowed | Self::Never => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum SpecError {
    #[error("must be at least 1 on a random board")]
    NoMines,
    #[error(
        "must be at most {most} on a {}x{} board{}",
        size.width,
        size.height,
        start.map(|cell| format!(" that opens at {cell:?}")).unwrap_or_default()
    )]
    TooManyMines { most: usize, size: Size, start: Option<Cell> },
    #[error("must be a safe cell, but {0:?} is a mine")]
    StartIsMine(Cell),
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum GenerateError {
    #[error("no board that needs no guess was found; lower mines, or move start")]
    NoBoardFound,
    #[error("no {0} board was found; change mines, the size or difficulty")]
    NoBoardOfGrade(Difficulty),
    /// This and the next carry the position that play reached.
    #[error("this design needs a guess: deduction alone gets from start to position, and no further")]
    DesignNeedsGuess(Position),
    #[error("this design is not proven: deduction gets from start to position, which is too tangled")]
    DesignTooTangled(Position),
    #[error("this design is {found}, not {asked}")]
    WrongGrade { asked: Difficulty, found: Difficulty },
    #[error("the solver made a wrong deduction")]
    WrongDeduction,
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

impl GenerateError {
    /// Where play sticks, in a design that is not proven.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::DesignNeedsGuess(position) | Self::DesignTooTangled(position) => Some(position),
            _ => None,
        }
    }
}

impl From<PlayError> for GenerateError {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::WrongDeduction => Self::WrongDeduction,
            PlayError::Budget(error) => Self::Budget(error),
        }
    }
}

/// A valid description of a board.
pub struct BoardSpec {
    source: MineSource,
    /// Never `None` when guessing is ruled out.
    start: Option<Cell>,
    guessing: Guessing,
    seed: Option<Seed>,
}

impl BoardSpec {
    /// `start` is on the board. Gives every rule that is broken.
    pub fn new(
        source: MineSource,
        start: Option<Cell>,
        guessing: Guessing,
        seed: Option<Seed>,
    ) -> Result<Self, Vec<SpecError>> {
        let size = source.size();
        let start = if guessing == Guessing::Allowed { start } else { start.or(Some(size.middle())) };
        let mut errors = Vec::new();
        match &source {
            MineSource::Random { mines: 0, .. } => errors.push(SpecError::NoMines),
            MineSource::Random { mines, .. } => {
                let most = most_mines(size, start);
                if *mines > most {
                    errors.push(SpecError::TooManyMines { most, size, start });
                }
            }
            MineSource::Design(field) => {
                errors.extend(start.filter(|start| field.mines().contains(start)).map(SpecError::StartIsMine));
            }
        }
        if errors.is_empty() { Ok(Self { source, start, guessing, seed }) } else { Err(errors) }
    }

    /// For a design that came with a seed, as a preview does: the random board that the seed makes, if it is this design.
    pub fn as_made_from(&self, seed: &Seed, budget: &mut Budget) -> Result<Option<Self>, BudgetError> {
        let source = MineSource::Random { size: self.source.size(), mines: self.source.mines() };
        // A board that was only asked to need no guess has a grade too.
        let any_grade = self.guessing.difficulty().map(|_| Guessing::Never);
        for guessing in any_grade.into_iter().chain([self.guessing]) {
            let Ok(random) = Self::new(source.clone(), self.start, guessing, Some(seed.clone())) else { continue };
            match random.generate(seed, budget) {
                Ok((field, grade))
                    if Some(&field) == self.source.design()
                        && (any_grade.is_none() || grade == self.guessing.difficulty()) =>
                {
                    return Ok(Some(random));
                }
                Err(GenerateError::Budget(error)) => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn source(&self) -> &MineSource {
        &self.source
    }

    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    pub fn guessing(&self) -> Guessing {
        self.guessing
    }

    pub fn seed(&self) -> Option<&Seed> {
        self.seed.as_ref()
    }

    /// Also gives the grade, if guessing is ruled out. A design does not use `seed`.
    pub fn generate(&self, seed: &Seed, budget: &mut Budget) -> Result<(Minefield, Option<Difficulty>), GenerateError> {
        let size = self.source.size();
        let _memory = budget.reserve(size.cells() as u64 * CELL_BYTES)?;
        budget.spend(size.cells() as u64 * CELL_COST)?;
        let difficulty = self.guessing.difficulty();
        let proven_from = self.start.filter(|_| self.guessing != Guessing::Allowed);
        match (&self.source, proven_from) {
            (MineSource::Random { mines, .. }, None) => {
                Ok((scatter(size, *mines, self.start, &mut seed.rng("mines")), None))
            }
            (MineSource::Design(field), None) => Ok((field.clone(), None)),
            (MineSource::Design(field), Some(start)) => {
                Ok((field.clone(), Some(grade(field, start, difficulty, budget)?)))
            }
            (&MineSource::Random { mines, .. }, Some(start)) => {
                // Each kind of board has a stream of its own, or one board would give another's mines away.
                let grade = difficulty.map_or("any", <&str>::from);
                let [x, y] = start;
                let rng =
                    &mut seed.rng(&format!("no guess: {}x{}, {mines}, {x},{y}, {grade}", size.width, size.height));
                match (NoGuessOrder { size, mines, start, difficulty }).generate(rng, budget) {
                    Ok(Some((field, grade))) => Ok((field, Some(grade))),
                    Ok(None) | Err(PlayError::Budget(BudgetError::Work)) => {
                        Err(difficulty.map_or(GenerateError::NoBoardFound, GenerateError::NoBoardOfGrade))
                    }
                    Err(error) => Err(error.into()),
                }
            }
        }
    }
}

fn grade(
    design: &Minefield,
    start: Cell,
    asked: Option<Difficulty>,
    budget: &mut Budget,
) -> Result<Difficulty, GenerateError> {
    let mut player = Player::new(design, start, budget)?;
    match player.play(budget) {
        Ok(PlayEnd::Cleared) => {}
        Ok(PlayEnd::Stuck) => return Err(GenerateError::DesignNeedsGuess(player.knowledge.position())),
        Ok(PlayEnd::GaveUp) | Err(PlayError::Budget(BudgetError::Work)) => {
            return Err(GenerateError::DesignTooTangled(player.knowledge.position()));
        }
        Err(error) => return Err(error.into()),
    }
    match asked {
        Some(asked) if asked != player.hardest => Err(GenerateError::WrongGrade { asked, found: player.hardest }),
        _ => Ok(player.hardest),
    }
}
