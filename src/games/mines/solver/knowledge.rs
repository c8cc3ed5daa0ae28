//! What a player sees, and what follows from one number or from two.
//!
//! A number is looked at again only when something round it has changed, so a whole game takes
//! time in proportion to the board.

use foldhash::HashSet;

use crate::games::bits::set_bits;
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::minefield::Size;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Covered,
    Flagged,
    Open,
    Outside,
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub cell: usize,
    pub is_mine: bool,
}

#[derive(Clone, Copy)]
struct Tile {
    state: Cover,
    /// Bit `n` is set while neighbour `n` is covered. The opposite neighbour is `7 - n`.
    covered: u8,
    /// The number, once it is open, less the flags round it.
    need: i8,
    awaits_pairs: bool,
}

pub struct View {
    pub size: Size,
    tiles: Vec<Tile>,
    pub covered: usize,
    pub unflagged_mines: usize,
    /// Numbers that decide all their covered neighbours.
    singles: Vec<u32>,
    /// Numbers that have changed since they were compared with those near them.
    pairs: Vec<u32>,
    /// Numbers that led nowhere when last compared. Some may have been settled since.
    pub stuck: Vec<usize>,
}

/// Covered neighbours as a picture with rows of eight bits, the number being at bit 27.
fn picture(covered: u8) -> u64 {
    let bits = u64::from(covered);
    ((bits & 7) | (bits & 8) << 5 | (bits & 16) << 6 | (bits >> 5) << 16) << 18
}

impl View {
    pub fn new(size: Size, mines: usize) -> Self {
        const NEIGHBOURS: [u8; 4] = [0b0000_0111, 0b1110_0000, 0b0010_1001, 0b1001_0100];
        let [above, below, left, right] = NEIGHBOURS;
        let outside = Tile { state: Cover::Outside, covered: 0, need: 0, awaits_pairs: false };
        let mut tiles = vec![outside; size.padded_cells()];
        for (y, row) in (0..).zip(size.rows()) {
            let beyond = if y == 0 { above } else { 0 } | if y + 1 == size.height { below } else { 0 };
            tiles[row.clone()].fill(Tile { state: Cover::Covered, covered: !beyond, ..outside });
            tiles[row.start].covered &= !left;
            tiles[row.end - 1].covered &= !right;
        }
        let (singles, pairs, stuck) = Default::default();
        Self { size, tiles, covered: size.cells(), unflagged_mines: mines, singles, pairs, stuck }
    }

    pub fn state(&self, cell: usize) -> Cover {
        self.tiles[cell].state
    }

    /// Whether a cell is an open number with covered neighbours.
    pub fn is_frontier(&self, cell: usize) -> bool {
        self.tiles[cell].state == Cover::Open && self.tiles[cell].covered != 0
    }

    /// How many of a number's covered neighbours are mines.
    pub fn need(&self, number: usize) -> usize {
        self.tiles[number].need as usize
    }

    pub fn covered_around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let around = self.size.around(cell);
        set_bits(self.tiles[cell].covered.into()).map(move |neighbour| around[neighbour])
    }

    pub fn is_cleared(&self) -> bool {
        self.covered == self.unflagged_mines
    }

    pub fn open(&mut self, cell: usize, number: u8) {
        self.uncover(cell, Cover::Open, 0);
        self.tiles[cell].need += number.cast_signed();
        self.notice(cell);
    }

    pub fn flag(&mut self, cell: usize) {
        self.unflagged_mines -= 1;
        self.uncover(cell, Cover::Flagged, 1);
    }

    #[inline]
    fn uncover(&mut self, cell: usize, state: Cover, mines: i8) {
        self.covered -= 1;
        self.tiles[cell].state = state;
        for (index, neighbour) in self.size.around(cell).into_iter().enumerate() {
            self.tiles[neighbour].covered &= !(0x80 >> index);
            self.tiles[neighbour].need -= mines;
            self.notice(neighbour);
        }
    }

    /// Shows that a mine has been put under a covered cell, or taken from it.
    pub fn change_numbers(&mut self, cell: usize, by: i8) {
        self.unflagged_mines = self.unflagged_mines.saturating_add_signed(by.into());
        for neighbour in self.size.around(cell) {
            if self.state(neighbour) == Cover::Open {
                self.tiles[neighbour].need += by;
                self.notice(neighbour);
            }
        }
    }

    /// Covers a flagged cell again.
    pub fn unflag(&mut self, cell: usize) {
        self.covered += 1;
        self.unflagged_mines += 1;
        self.tiles[cell].state = Cover::Covered;
        for (index, neighbour) in self.size.around(cell).into_iter().enumerate() {
            self.tiles[neighbour].covered |= 0x80 >> index;
            self.tiles[neighbour].need += 1;
        }
    }

    #[inline]
    fn notice(&mut self, cell: usize) {
        let square = &mut self.tiles[cell];
        if square.state != Cover::Open || square.covered == 0 {
            return;
        }
        if square.need == 0 || square.need == square.covered.count_ones() as i8 {
            self.singles.push(cell as u32);
        } else if !std::mem::replace(&mut square.awaits_pairs, true) {
            self.pairs.push(cell as u32);
        }
    }

    /// Adds the verdicts of the first rule that has any.
    pub fn deduce(&mut self, verdicts: &mut Vec<Verdict>, budget: &mut Budget) -> Result<(), BudgetError> {
        while let Some(number) = self.singles.pop_if(|_| verdicts.is_empty()) {
            let Tile { covered, need, .. } = self.tiles[number as usize];
            if need == 0 || need == covered.count_ones() as i8 {
                verdicts.extend(self.covered_around(number as usize).map(|cell| Verdict { cell, is_mine: need > 0 }));
            }
        }
        while let Some(number) = self.pairs.pop_if(|_| verdicts.is_empty()) {
            self.tiles[number as usize].awaits_pairs = false;
            if self.is_frontier(number as usize) {
                budget.spend(100)?;
                self.compare_with_nearby(number as usize, verdicts);
                self.stuck.push(number as usize);
            }
        }
        if verdicts.is_empty() && self.unflagged_mines == 0 {
            let covered = (0..self.tiles.len()).filter(|&cell| self.state(cell) == Cover::Covered);
            verdicts.extend(covered.map(|cell| Verdict { cell, is_mine: false }));
        }
        Ok(())
    }

    /// If one number needs as many more mines than another as it has cells that the other lacks,
    /// those cells are mines, and the cells that only the other has are safe.
    fn compare_with_nearby(&self, number: usize, verdicts: &mut Vec<Verdict>) {
        let stride = self.size.stride();
        let own = self.tiles[number];
        let own_cells = picture(own.covered);
        for (row, column) in (0..5).flat_map(|row| (0..5).map(move |column| (row, column))) {
            let other = self.tiles[number + row * stride + column - 2 * stride - 2];
            let other_cells = picture(other.covered) >> 18 << (8 * row + column);
            if other.state != Cover::Open || own_cells & other_cells == 0 {
                continue;
            }
            let (only_own, only_other) = (own_cells & !other_cells, other_cells & !own_cells);
            for (mines, safe, more) in
                [(only_own, only_other, own.need - other.need), (only_other, only_own, other.need - own.need)]
            {
                if more == mines.count_ones() as i8 {
                    verdicts.extend(set_bits(mines | safe).map(|bit| Verdict {
                        cell: number + bit / 8 * stride + bit % 8 - 3 * stride - 3,
                        is_mine: mines >> bit & 1 == 1,
                    }));
                }
            }
        }
    }

    /// Up to about `most` numbers linked to `first` through covered cells, nearest first.
    pub fn connected(&self, first: usize, most: usize, seen: &mut HashSet<usize>) -> Vec<usize> {
        let mut found = Vec::from_iter((self.is_frontier(first) && seen.insert(first)).then_some(first));
        let mut next = 0;
        while next < found.len() && found.len() < most {
            let near = self.covered_around(found[next]).flat_map(|cell| self.size.around(cell));
            found.extend(near.filter(|&number| self.state(number) == Cover::Open && seen.insert(number)));
            next += 1;
        }
        found
    }
}
