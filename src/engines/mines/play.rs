//! A game: a board, and the moves that a player has made on it.

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};
use strum::{EnumString, IntoStaticStr};
use utoipa::ToSchema;

use super::layout::{Layout, MINE};
use super::minefield::{Cell, Size};
use super::position::Position;
use crate::engines::budget::{Budget, BudgetError, Reservation};

const MOVE_COST: u64 = 30;
const CELL_COST: u64 = 4;
const OPENING_COST: u64 = 15;

/// A cell's state, and its place in a flood's queue.
const CELL_BYTES: u64 = 6;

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

/// A game is `won` when every safe cell is open, and `lost` when a mine is or its player has resigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GameStatus {
    Playing,
    Won,
    Lost,
}

/// Which mines a lost game shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reveal {
    AllMines,
    OpenedMines,
}

/// The numbers are stored, so they must never change.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Surface {
    Covered = 0,
    Flagged = 1,
    /// The margin counts as open, so that nothing spreads into it.
    Open = 2,
}

const CELLS_PER_BYTE: usize = 4;

pub struct Game<'a> {
    layout: &'a Layout,
    /// The padded grid.
    surface: Vec<Surface>,
    safe_left: usize,
    is_lost: bool,
    /// The cells that the last move opened. It is also the queue of a flood.
    opened: Vec<u32>,
    _memory: Reservation,
}

impl<'a> Game<'a> {
    /// A board with a first click begins with it open.
    pub fn new(layout: &'a Layout, start: Option<Cell>, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut game = Self::resume(layout, &[], budget)?;
        if let Some(start) = start {
            game.open(layout.size.index(start));
            budget.spend(OPENING_COST * game.opened.len() as u64)?;
        }
        Ok(game)
    }

    /// Goes on from what [`Self::packed_surface`] returned. Cells beyond its end are covered.
    pub fn resume(layout: &'a Layout, packed: &[u8], budget: &mut Budget) -> Result<Self, BudgetError> {
        const BY_BITS: [Surface; 4] = [Surface::Covered, Surface::Flagged, Surface::Open, Surface::Open];
        let memory = budget.reserve(layout.padded.len() as u64 * CELL_BYTES)?;
        budget.spend(layout.padded.len() as u64 * CELL_COST)?;
        let unpack = |byte: &u8| [0, 2, 4, 6].map(|shift| BY_BITS[usize::from(byte >> shift & 3)]);
        let mut cells: Vec<Surface> = packed.iter().flat_map(unpack).collect();
        cells.resize(layout.size.cells(), Surface::Covered);
        let mut surface = vec![Surface::Open; layout.padded.len()];
        for (row, cells) in layout.size.rows().zip(cells.chunks(layout.size.width.into())) {
            surface[row].copy_from_slice(cells);
        }
        let cells = || surface.iter().zip(&layout.padded);
        let safe_left = cells().filter(|&(&surface, &shown)| (surface != Surface::Open) & (shown < MINE)).count();
        let opened_mines = cells().filter(|&(&surface, &shown)| (surface == Surface::Open) & (shown == MINE)).count();
        Ok(Self { layout, surface, safe_left, is_lost: opened_mines > 0, opened: Vec::new(), _memory: memory })
    }

    /// Two bits for each cell in reading order, the lowest bits of a byte first.
    pub fn packed_surface(&self) -> Vec<u8> {
        let cells = self.layout.size.rows().map(|row| &self.surface[row]).collect::<Vec<_>>().concat();
        let pack = |cells: &[Surface]| cells.iter().rev().fold(0, |byte, &surface| byte << 2 | surface as u8);
        cells.chunks(CELLS_PER_BYTE).map(pack).collect()
    }

    pub fn status(&self) -> GameStatus {
        if self.is_lost {
            GameStatus::Lost
        } else if self.safe_left == 0 {
            GameStatus::Won
        } else {
            GameStatus::Playing
        }
    }

    /// Call it before moves are played. It pays for the most that they could open, so that whether the budget holds
    /// tells nothing of the mines.
    pub fn pay_for(&self, moves: usize, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(MOVE_COST * moves as u64 + OPENING_COST * self.layout.size.cells() as u64)
    }

    /// The cells are on the board. Returns how many moves were played before the game ended.
    pub fn play(&mut self, moves: &[Move]) -> usize {
        for (played, &next) in moves.iter().enumerate() {
            if self.status() != GameStatus::Playing {
                return played;
            }
            self.play_move(next);
        }
        moves.len()
    }

    /// The cell of the first move that would open any, given the flags that come before it.
    pub fn first_click(mut self, moves: &[Move], budget: &mut Budget) -> Result<Option<Cell>, BudgetError> {
        budget.spend(MOVE_COST * moves.len() as u64)?;
        for &next in moves {
            if !self.cells_tried_by(next).is_empty() {
                return Ok(Some(next.cell));
            }
            self.play_move(next);
        }
        Ok(None)
    }

    /// Loses the game with no mine opened.
    pub fn resign(&mut self) {
        self.is_lost = true;
    }

    /// The game is still on.
    pub fn play_move(&mut self, next: Move) {
        self.opened.clear();
        let size = self.layout.size;
        let cell = size.index(next.cell);
        match (next.action, self.surface[cell]) {
            (Action::Flag, Surface::Covered) => self.surface[cell] = Surface::Flagged,
            (Action::Unflag, Surface::Flagged) => self.surface[cell] = Surface::Covered,
            _ => {}
        }
        // If a chord tries any mines, it opens only those.
        let tried = self.cells_tried_by(next);
        let explodes = tried.iter().any(|&cell| self.layout.at(cell) == MINE);
        for cell in tried {
            if !self.is_open(cell) && (self.layout.at(cell) == MINE) == explodes {
                self.open(size.index(cell));
            }
        }
    }

    /// The covered cells that a move would try to open, in reading order.
    pub fn cells_tried_by(&self, Move { action, cell }: Move) -> SmallVec<[Cell; 8]> {
        let size = self.layout.size;
        let index = size.index(cell);
        let around = |wanted: Surface| size.around(index).into_iter().filter(move |&near| self.surface[near] == wanted);
        match (action, self.surface[index]) {
            (Action::Open, Surface::Covered) => smallvec![cell],
            (Action::Chord, Surface::Open) if around(Surface::Flagged).count() == usize::from(self.layout.at(cell)) => {
                around(Surface::Covered).map(|near| size.cell_at(near)).collect()
            }
            _ => SmallVec::new(),
        }
    }

    /// `first` is covered.
    fn open(&mut self, first: usize) {
        let mut next = self.opened.len();
        self.surface[first] = Surface::Open;
        self.opened.push(first as u32);
        if self.layout.padded[first] == MINE {
            self.is_lost = true;
            return;
        }
        while let Some(&cell) = self.opened.get(next) {
            next += 1;
            self.safe_left -= 1;
            if self.layout.padded[cell as usize] != 0 {
                continue;
            }
            for neighbour in self.layout.size.around(cell as usize) {
                if self.surface[neighbour] == Surface::Covered {
                    self.surface[neighbour] = Surface::Open;
                    self.opened.push(neighbour as u32);
                }
            }
        }
    }

    /// The cells that the last move opened, or the start if there has been none.
    pub fn last_opened(&self) -> impl Iterator<Item = Cell> {
        self.opened.iter().map(|&cell| self.layout.size.cell_at(cell as usize))
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.surface[self.layout.size.index(cell)] == Surface::Open
    }

    pub fn has_open_cells(&self) -> bool {
        self.layout.size.rows().any(|row| self.surface[row].contains(&Surface::Open))
    }

    /// What each row shows: a digit, `?` for a covered cell and `F` for a flag. When the game is won, every mine is an
    /// `F`. When it is lost, an opened mine is an `X`, and any other unflagged one that is revealed is a `*`.
    pub fn rows(&self, reveal: Reveal) -> impl Iterator<Item = impl Iterator<Item = u8>> {
        self.rows_within(reveal, [0, 0], self.layout.size)
    }

    /// The same, for the rectangle at `corner`. It lies inside the board.
    pub fn rows_within(
        &self,
        reveal: Reveal,
        [left, top]: Cell,
        part: Size,
    ) -> impl Iterator<Item = impl Iterator<Item = u8>> {
        let covered_mine = match self.status() {
            GameStatus::Won => b'F',
            GameStatus::Lost if reveal == Reveal::AllMines => b'*',
            _ => b'?',
        };
        let symbol = move |(&surface, &shown): (&Surface, &u8)| {
            let [covered, open] = if shown == MINE { [covered_mine, b'X'] } else { [b'?', b'0' + shown] };
            [covered, b'F', open][surface as usize]
        };
        (top..top + part.height).map(move |y| {
            let first = self.layout.size.index([left, y]);
            self.surface[first..][..part.width.into()].iter().zip(&self.layout.padded[first..]).map(symbol)
        })
    }

    /// How many cells show `F`.
    pub fn flags(&self) -> usize {
        let is_won = self.status() == GameStatus::Won;
        self.surface
            .iter()
            .filter(|&&surface| (surface == Surface::Flagged) | (is_won & (surface == Surface::Covered)))
            .count()
    }

    /// The flags on safe cells, in reading order. Only a lost game that reveals its mines tells them.
    pub fn wrong_flags(&self, reveal: Reveal) -> impl Iterator<Item = Cell> {
        let size = self.layout.size;
        let shown_cells = if self.is_lost && reveal == Reveal::AllMines { self.surface.len() } else { 0 };
        let is_wrong = |&cell: &usize| self.surface[cell] == Surface::Flagged && self.layout.padded[cell] != MINE;
        (0..shown_cells).filter(is_wrong).map(move |cell| size.cell_at(cell))
    }

    /// What the player sees while the game is on.
    pub fn position(&self) -> Position {
        let size = self.layout.size;
        let position = Position::from_fn(size, |cell| self.is_open(cell).then(|| self.layout.at(cell)));
        position.with_flags(|cell| self.surface[size.index(cell)] == Surface::Flagged)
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
            prop_assert_eq!(game.play(&moves), referee.play(&moves));
            let game = Game::resume(&layout, &game.packed_surface(), budget).unwrap();
            prop_assert_eq!(game.flags(), referee.symbols().iter().filter(|&&symbol| symbol == b'F').count());
            prop_assert_eq!(game.status(), referee.status());
            prop_assert_eq!(game.rows(Reveal::AllMines).flatten().collect::<Vec<u8>>(), referee.symbols());
        }
    }
}
