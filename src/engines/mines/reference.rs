//! Minesweeper by its definitions, on boards of a few cells, for the tests to hold the engines against.
//!
//! A set of cells is a word, with a bit for each cell in reading order.

use std::collections::BTreeSet;

use proptest::prelude::*;
use strum::VariantArray;

use super::difficulty::Difficulty;
use super::minefield::{Cell, Minefield, Size};
use super::play::{Action, GameStatus, Move};
use super::position::Position;

pub type CellSet = u32;

pub fn set_of(size: Size, cells: impl IntoIterator<Item = Cell>) -> CellSet {
    cells.into_iter().fold(0, |set, [x, y]| set | 1 << (y * size.width + x))
}

fn neighbours(size: Size, [x, y]: Cell) -> impl Iterator<Item = Cell> {
    size.all_cells().filter(move |&[a, b]| a.abs_diff(x) <= 1 && b.abs_diff(y) <= 1 && [a, b] != [x, y])
}

pub fn number(field: &Minefield, cell: Cell) -> u8 {
    neighbours(field.size(), cell).filter(|near| field.mines().contains(near)).count() as u8
}

pub fn any_board() -> impl Strategy<Value = Minefield> {
    let sizes = prop::sample::select(vec![(4, 4), (5, 3), (3, 5), (8, 2), (1, 9), (6, 3), (2, 2)]);
    (sizes, prop::collection::vec(0..100u8, 18), 5..50u8).prop_map(|((width, height), draws, density)| {
        Minefield::from_fn(Size { width, height }, |[x, y]| draws[usize::from(y * width + x)] < density)
    })
}

/// So many of these cells are mines.
#[derive(Clone, Copy, Debug)]
pub struct PlainClue {
    pub cells: CellSet,
    pub mines: u32,
}

pub fn covered(position: &Position) -> CellSet {
    set_of(position.size(), position.size().all_cells().filter(|&cell| position.number_at(cell).is_none()))
}

pub fn number_clue(position: &Position, cell: Cell) -> PlainClue {
    let cells = set_of(position.size(), neighbours(position.size(), cell)) & covered(position);
    PlainClue { cells, mines: position.number_at(cell).unwrap().into() }
}

pub fn count_clue(position: &Position, total: usize) -> PlainClue {
    PlainClue { cells: covered(position), mines: total as u32 }
}

pub fn all_clues(position: &Position, total: Option<usize>) -> Vec<PlainClue> {
    let open = position.size().all_cells().filter(|&cell| position.number_at(cell).is_some());
    let numbers = open.map(|cell| number_clue(position, cell)).filter(|clue| clue.cells != 0 || clue.mines != 0);
    numbers.chain(total.map(|total| count_clue(position, total))).collect()
}

/// Every way to fill the clues' cells that has the `known` mines and satisfies the clues.
pub fn fillings(clues: &[PlainClue], known: CellSet) -> Vec<CellSet> {
    let free = clues.iter().fold(0, |all, clue| all | clue.cells) & !known;
    let subsets = std::iter::successors(Some(free), |&set| (set != 0).then(|| (set - 1) & free));
    let fits = |filling: &CellSet| clues.iter().all(|clue| (filling & clue.cells).count_ones() == clue.mines);
    subsets.map(|set| set | known).filter(fits).collect()
}

/// The safe cells and the mines that the clues force, beyond the `known` mines.
pub fn forced(clues: &[PlainClue], known: CellSet) -> [CellSet; 2] {
    let free = clues.iter().fold(0, |all, clue| all | clue.cells) & !known;
    fillings(clues, known).iter().fold([free; 2], |[safe, mines], filling| [safe & !filling, mines & filling])
}

/// What the first set of at most `most` clues that forces anything forces.
pub fn forced_by_few(clues: &[PlainClue], known: CellSet, most: usize) -> Option<[CellSet; 2]> {
    let useful: Vec<PlainClue> = clues.iter().copied().filter(|clue| clue.cells & !known != 0).collect();
    let chosen =
        |set: u32| (0..useful.len()).filter(|index| set >> index & 1 == 1).map(|index| useful[index]).collect();
    let mut sets: Vec<u32> = (1..1 << useful.len()).filter(|set: &u32| set.count_ones() as usize <= most).collect();
    sets.sort_by_key(|set| set.count_ones());
    sets.into_iter().map(chosen).map(|clues: Vec<PlainClue>| forced(&clues, known)).find(|&found| found != [0, 0])
}

/// `None` if the board needs a guess.
pub fn grade(field: &Minefield, start: Cell) -> Option<Difficulty> {
    let size = field.size();
    let clears_by = |difficulty: Difficulty| {
        let mut open = set_of(size, [start]);
        let mut known = 0;
        while open.count_ones() as usize + field.mines().len() < size.cells() {
            let position =
                Position::from_fn(size, |cell| (open & set_of(size, [cell]) != 0).then(|| number(field, cell)));
            let clues = all_clues(&position, Some(field.mines().len()));
            let found = match difficulty {
                Difficulty::Evil => Some(forced(&clues, known)).filter(|&found| found != [0, 0]),
                _ => forced_by_few(&clues, known, difficulty as usize + 1),
            };
            let Some([safe, mines]) = found else { return false };
            open |= safe;
            known |= mines;
        }
        true
    };
    Difficulty::VARIANTS.iter().copied().find(|&difficulty| clears_by(difficulty))
}

/// Plays moves by the letter of the rules.
pub struct Referee<'a> {
    field: &'a Minefield,
    open: BTreeSet<Cell>,
    flags: BTreeSet<Cell>,
}

impl<'a> Referee<'a> {
    pub fn new(field: &'a Minefield) -> Self {
        Self { field, open: BTreeSet::new(), flags: BTreeSet::new() }
    }

    fn is_mine(&self, cell: Cell) -> bool {
        self.field.mines().contains(&cell)
    }

    pub fn status(&self) -> GameStatus {
        if self.open.iter().any(|&cell| self.is_mine(cell)) {
            return GameStatus::Lost;
        }
        let is_won = self.open.len() + self.field.mines().len() == self.field.size().cells();
        if is_won { GameStatus::Won } else { GameStatus::Playing }
    }

    fn open(&mut self, cell: Cell) {
        if !self.flags.contains(&cell) && self.open.insert(cell) && !self.is_mine(cell) && number(self.field, cell) == 0
        {
            neighbours(self.field.size(), cell).for_each(|near| self.open(near));
        }
    }

    fn chord(&mut self, cell: Cell) {
        let (flagged, others): (Vec<Cell>, Vec<Cell>) =
            neighbours(self.field.size(), cell).partition(|near| self.flags.contains(near));
        if self.open.contains(&cell) && flagged.len() == usize::from(number(self.field, cell)) {
            let mines: Vec<Cell> = others.iter().copied().filter(|&near| self.is_mine(near)).collect();
            (if mines.is_empty() { others } else { mines }).into_iter().for_each(|near| self.open(near));
        }
    }

    pub fn play(&mut self, moves: &[Move]) -> usize {
        let mut played = 0;
        while played < moves.len() && self.status() == GameStatus::Playing {
            let Move { action, cell } = moves[played];
            match action {
                Action::Open => self.open(cell),
                Action::Flag if !self.open.contains(&cell) => _ = self.flags.insert(cell),
                Action::Flag => {}
                Action::Unflag => _ = self.flags.remove(&cell),
                Action::Chord => self.chord(cell),
            }
            played += 1;
        }
        played
    }

    pub fn symbols(&self) -> Vec<u8> {
        let character = |cell: Cell| match (self.open.contains(&cell), self.is_mine(cell), self.status()) {
            (true, true, _) => b'X',
            (true, false, _) => b'0' + number(self.field, cell),
            _ if self.flags.contains(&cell) => b'F',
            (false, true, GameStatus::Won) => b'F',
            (false, true, GameStatus::Lost) => b'*',
            _ => b'?',
        };
        self.field.size().all_cells().map(character).collect()
    }
}
