//! A game: a board, and the moves that a player has made on it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::layout::{Layout, MINE, OUTSIDE};
use super::minefield::Cell;
use crate::games::budget::{Budget, BudgetError, Reservation};

const MOVE_COST: u64 = 30;
const CELL_COST: u64 = 3;
const OPENING_COST: u64 = 15;

/// A cell's state, and its place in a flood's queue.
const CELL_BYTES: u64 = 5;

/// `open` floods from a zero, and never opens a flag. `flag` and `unflag` set, and never toggle. `chord`, on an open cell
/// with just that many flags round it, opens its other neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(strum::VariantArray))]
pub enum Action {
    Open,
    Flag,
    Unflag,
    Chord,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub action: Action,
    pub cell: Cell,
}

/// A game is `won` when every safe cell is open, and `lost` when a mine is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum GameStatus {
    Playing,
    Won,
    Lost,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Surface {
    Covered,
    Flagged,
    /// The margin counts as open, so that nothing spreads into it.
    Open,
}

pub struct Game<'a> {
    layout: &'a Layout,
    /// The padded grid.
    surface: Vec<Surface>,
    safe_left: usize,
    has_exploded: bool,
    _memory: Reservation,
}

impl<'a> Game<'a> {
    /// A board with a first click begins with it open.
    pub fn new(layout: &'a Layout, start: Option<Cell>, budget: &mut Budget) -> Result<Self, BudgetError> {
        let memory = budget.reserve(layout.padded.len() as u64 * CELL_BYTES)?;
        budget.spend(layout.padded.len() as u64 * CELL_COST)?;
        let surface_of = |&shown: &u8| if shown == OUTSIDE { Surface::Open } else { Surface::Covered };
        let surface = layout.padded.iter().map(surface_of).collect();
        let safe_left = layout.padded.iter().filter(|&&shown| shown < MINE).count();
        let mut game = Self { layout, surface, safe_left, has_exploded: false, _memory: memory };
        if let Some(start) = start {
            game.open(layout.size.index(start), budget)?;
        }
        Ok(game)
    }

    pub fn status(&self) -> GameStatus {
        if self.has_exploded {
            GameStatus::Lost
        } else if self.safe_left == 0 {
            GameStatus::Won
        } else {
            GameStatus::Playing
        }
    }

    /// The cells are on the board. Gives how many moves were played before the game ended.
    pub fn play(&mut self, moves: &[Move], budget: &mut Budget) -> Result<usize, BudgetError> {
        for (played, &Move { action, cell }) in moves.iter().enumerate() {
            if self.status() != GameStatus::Playing {
                return Ok(played);
            }
            budget.spend(MOVE_COST)?;
            let cell = self.layout.size.index(cell);
            match (action, self.surface[cell]) {
                (Action::Open, Surface::Covered) => self.open(cell, budget)?,
                (Action::Flag, Surface::Covered) => self.surface[cell] = Surface::Flagged,
                (Action::Unflag, Surface::Flagged) => self.surface[cell] = Surface::Covered,
                (Action::Chord, Surface::Open) => self.chord(cell, budget)?,
                _ => {}
            }
        }
        Ok(moves.len())
    }

    /// `first` is covered.
    fn open(&mut self, first: usize, budget: &mut Budget) -> Result<(), BudgetError> {
        self.surface[first] = Surface::Open;
        if self.layout.padded[first] == MINE {
            self.has_exploded = true;
            return Ok(());
        }
        let mut opened = vec![first as u32];
        while let Some(cell) = opened.pop() {
            budget.spend(OPENING_COST)?;
            self.safe_left -= 1;
            if self.layout.padded[cell as usize] != 0 {
                continue;
            }
            for neighbour in self.layout.size.around(cell as usize) {
                if self.surface[neighbour] == Surface::Covered {
                    self.surface[neighbour] = Surface::Open;
                    opened.push(neighbour as u32);
                }
            }
        }
        Ok(())
    }

    fn chord(&mut self, number: usize, budget: &mut Budget) -> Result<(), BudgetError> {
        let around = self.layout.size.around(number);
        let flags = around.iter().filter(|&&cell| self.surface[cell] == Surface::Flagged).count();
        if flags != usize::from(self.layout.padded[number]) {
            return Ok(());
        }
        let is_mine = |cell: usize| self.layout.padded[cell] == MINE;
        let explodes = around.iter().any(|&cell| self.surface[cell] == Surface::Covered && is_mine(cell));
        for cell in around {
            if self.surface[cell] == Surface::Covered && is_mine(cell) == explodes {
                self.open(cell, budget)?;
            }
        }
        Ok(())
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.surface[self.layout.size.index(cell)] == Surface::Open
    }

    /// What each row shows: a digit, `?` for a covered cell and `F` for a flag. When the game is won,
    /// every mine is an `F`. When it is lost, an opened mine is an `X` and any other unflagged one a `*`.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = u8>> {
        let status = self.status();
        let character = move |(&surface, &shown): (&Surface, &u8)| match surface {
            Surface::Flagged => b'F',
            Surface::Open if shown == MINE => b'X',
            Surface::Open => b'0' + shown,
            Surface::Covered if status == GameStatus::Won => b'F',
            Surface::Covered if status == GameStatus::Lost && shown == MINE => b'*',
            Surface::Covered => b'?',
        };
        self.layout
            .size
            .rows()
            .map(move |row| self.surface[row.clone()].iter().zip(&self.layout.padded[row]).map(character))
    }

    pub fn flags(&self) -> usize {
        self.rows().flatten().filter(|&character| character == b'F').count()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use strum::VariantArray;

    use super::super::reference::{Referee, any_board};
    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn agrees_with_a_plain_referee(
            field in any_board(),
            drawn in prop::collection::vec((select(Action::VARIANTS), 0..60u16, 0..60u16, 0..8u8), 0..40),
        ) {
            let size = field.size();
            let mut moves = Vec::new();
            for (action, x, y, carelessness) in drawn {
                let cell = [x % size.width, y % size.height];
                // A player who opened mines freely would seldom get far.
                let is_spared = action == Action::Open && field.mines().contains(&cell) && carelessness > 0;
                moves.push(Move { action: if is_spared { Action::Flag } else { action }, cell });
            }
            let budget = &mut Budget::ample();
            let layout = Layout::of(&field, budget).unwrap();
            let mut game = Game::new(&layout, None, budget).unwrap();
            let mut referee = Referee::new(&field);
            prop_assert_eq!(game.play(&moves, budget).unwrap(), referee.play(&moves));
            prop_assert_eq!(game.status(), referee.status());
            prop_assert_eq!(game.rows().flatten().collect::<Vec<u8>>(), referee.symbols());
        }
    }
}
