//! The mines of a game that has its own. They are laid at its first click.

use super::minefield::{Cell, Minefield, Size};
use super::spec::{BoardSpec, GenerateError, Guessing, MineSource, Preset};
use crate::engines::budget::Budget;
use crate::engines::seed::Seed;

#[derive(Clone, Copy)]
pub struct OwnMines {
    pub size: Size,
    /// They leave room for any first click.
    pub mines: usize,
    pub guessing: Guessing,
}

impl OwnMines {
    pub fn lay(self, first_click: Cell, seed: &Seed, budget: &mut Budget) -> Result<Minefield, GenerateError> {
        let source = MineSource::Random { size: self.size, mines: self.mines };
        let spec =
            BoardSpec::new(source, Some(first_click), self.guessing, None).map_err(|_| GenerateError::NoBoardFound)?;
        Ok(spec.generate(seed, budget)?.0)
    }

    /// Finds out at the start whether a first click would fail. A corner opens the least, so it is the hardest place.
    /// With no seed it uses a fixed one, so that the same options are always accepted or refused alike.
    pub fn try_from_a_corner(self, seed: Option<&Seed>, budget: &mut Budget) -> Result<(), GenerateError> {
        let always_succeeds = self.guessing == Guessing::Allowed || Preset::with(self.size, self.mines).is_some();
        if always_succeeds {
            return Ok(());
        }
        self.lay([0, 0], seed.unwrap_or(&Seed::from_entropy(0)), budget).map(drop)
    }
}
