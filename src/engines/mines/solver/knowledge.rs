//! A position, with what has been deduced about it so far.
//!
//! Cells are known by their index in the padded grid. A number is looked at again only when
//! something round it has changed, so a whole game takes time in proportion to the board.

use foldhash::HashSet;

use crate::engines::bits::set_bits;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::minefield::Size;
use crate::engines::mines::position::Position;

const SCANNING_COST: u64 = 2;
const OPENING_COST: u64 = 12;
const LINKING_COST: u64 = 150;

const SCANNED_AT_ONCE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Undecided,
    Mine,
    /// Still covered, so its number is not known.
    Safe,
    Open,
    Outside,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    pub cell: usize,
    pub is_mine: bool,
}

/// What a number that has changed waits to be tried in. It passes through these in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Queue {
    Pairs,
    Triples,
    Windows,
    Stuck,
}

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Tile {
    cover: Cover,
    /// Bit `n` is set while neighbour `n` is undecided. The opposite neighbour is `7 - n`.
    undecided: u8,
    /// The number, once it is open, less the known mines round it.
    need: i8,
    /// A bit for each queue that it is in.
    queued: u8,
}

#[derive(Clone)]
pub struct Knowledge {
    pub size: Size,
    tiles: Vec<Tile>,
    pub undecided: usize,
    pub found_mines: usize,
    /// Numbers that decide all their neighbours alone.
    singles: Vec<u32>,
    /// They may hold numbers that have since been settled.
    queues: [Vec<u32>; 4],
}

impl Knowledge {
    /// For a tile and its places in the queues.
    pub const BYTES_PER_CELL: u64 = 16;

    pub fn all_covered(size: Size) -> Self {
        const ABOVE: u8 = 0b0000_0111;
        const BELOW: u8 = 0b1110_0000;
        const LEFT: u8 = 0b0010_1001;
        const RIGHT: u8 = 0b1001_0100;
        let outside = Tile { cover: Cover::Outside, undecided: 0, need: 0, queued: 0 };
        let mut tiles = vec![outside; size.padded_cells()];
        for (y, row) in (0..).zip(size.rows()) {
            let above = if y == 0 { ABOVE } else { 0 };
            let below = if y + 1 == size.height { BELOW } else { 0 };
            tiles[row.clone()].fill(Tile { cover: Cover::Undecided, undecided: !(above | below), ..outside });
            tiles[row.start].undecided &= !LEFT;
            tiles[row.end - 1].undecided &= !RIGHT;
        }
        Self { size, tiles, undecided: size.cells(), found_mines: 0, singles: Vec::new(), queues: Default::default() }
    }

    pub fn of(position: &Position, budget: &mut Budget) -> Result<Self, BudgetError> {
        let size = position.size();
        budget.spend(OPENING_COST * size.padded_cells() as u64)?;
        let mut knowledge = Self::all_covered(size);
        for cell in size.all_cells() {
            let Some(number) = position.number_at(cell) else { continue };
            let index = size.index(cell);
            knowledge.undecided -= 1;
            knowledge.tiles[index].cover = Cover::Open;
            knowledge.tiles[index].need = number.cast_signed();
            for (direction, neighbour) in size.around(index).into_iter().enumerate() {
                knowledge.tiles[neighbour].undecided &= !(0x80 >> direction);
            }
        }
        for index in size.rows().flatten() {
            knowledge.notice(index);
        }
        Ok(knowledge)
    }

    /// What a player would see now.
    pub fn position(&self) -> Position {
        Position::from_fn(self.size, |cell| {
            let index = self.size.index(cell);
            (self.cover(index) == Cover::Open).then(|| self.shown(index))
        })
    }

    #[inline]
    pub fn cover(&self, cell: usize) -> Cover {
        self.tiles[cell].cover
    }

    /// Whether a cell is an open number with undecided neighbours.
    #[inline]
    pub fn is_frontier(&self, cell: usize) -> bool {
        self.tiles[cell].cover == Cover::Open && self.tiles[cell].undecided != 0
    }

    /// How many of a number's undecided neighbours are mines. It is out of range only if numbers clash.
    #[inline]
    pub fn need(&self, number: usize) -> i8 {
        self.tiles[number].need
    }

    /// An open cell's number as it is shown.
    pub fn shown(&self, number: usize) -> u8 {
        (self.need(number) + self.mines_around(number).count() as i8).cast_unsigned()
    }

    /// Bit `n` is set if neighbour `n`, in reading order, is undecided.
    #[inline]
    pub fn undecided_mask(&self, cell: usize) -> u8 {
        self.tiles[cell].undecided
    }

    #[inline]
    pub fn undecided_count(&self, cell: usize) -> i8 {
        self.undecided_mask(cell).count_ones() as i8
    }

    #[inline]
    pub fn undecided_around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let around = self.size.around(cell);
        set_bits(self.undecided_mask(cell).into()).map(move |direction| around[direction])
    }

    pub fn mines_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.size.around(cell).into_iter().filter(|&neighbour| self.cover(neighbour) == Cover::Mine)
    }

    pub fn numbers_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.size.around(cell).into_iter().filter(|&neighbour| self.cover(neighbour) == Cover::Open)
    }

    /// In reading order.
    pub fn cells_that_are(&self, cover: Cover) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(move |&cell| self.cover(cell) == cover)
    }

    /// Charges for one pass over the whole board.
    pub fn charge_for_scan(&self, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(SCANNING_COST * self.tiles.len() as u64)
    }

    pub fn frontier(&self, budget: &mut Budget) -> Result<Vec<usize>, BudgetError> {
        self.charge_for_scan(budget)?;
        let mut frontier = Vec::with_capacity(SCANNED_AT_ONCE);
        for (first, tiles) in (0..).step_by(SCANNED_AT_ONCE).zip(self.tiles.chunks(SCANNED_AT_ONCE)) {
            // Few stretches have any of it, and this test needs no branch.
            if tiles.iter().fold(0, |masks, tile| masks | tile.undecided) != 0 {
                frontier.extend((first..first + tiles.len()).filter(|&cell| self.is_frontier(cell)));
            }
        }
        Ok(frontier)
    }

    /// Whether a number asks for more mines than it has room for, or already has too many.
    pub fn is_broken(&self, number: usize) -> bool {
        !(0..=self.undecided_count(number)).contains(&self.need(number))
    }

    /// Opens a cell that is undecided, or known to be safe.
    pub fn reveal(&mut self, cell: usize, number: u8) {
        if self.cover(cell) == Cover::Undecided {
            return self.open(cell, number);
        }
        self.tiles[cell].cover = Cover::Open;
        self.change_number(cell, number.cast_signed());
    }

    /// This and the next two take an undecided cell.
    #[inline]
    pub fn open(&mut self, cell: usize, number: u8) {
        self.decide(cell, Cover::Open, 0);
        self.tiles[cell].need += number.cast_signed();
        self.notice(cell);
    }

    #[inline]
    pub fn mark_mine(&mut self, cell: usize) {
        self.found_mines += 1;
        self.decide(cell, Cover::Mine, 1);
    }

    pub fn apply(&mut self, Verdict { cell, is_mine }: Verdict) {
        if is_mine { self.mark_mine(cell) } else { self.decide(cell, Cover::Safe, 0) }
    }

    #[inline]
    fn decide(&mut self, cell: usize, cover: Cover, mines: i8) {
        self.undecided -= 1;
        self.tiles[cell].cover = cover;
        for (direction, neighbour) in self.size.around(cell).into_iter().enumerate() {
            self.tiles[neighbour].undecided &= !(0x80 >> direction);
            self.tiles[neighbour].need -= mines;
            self.notice(neighbour);
        }
    }

    /// Undoes [`Self::mark_mine`].
    pub fn forget_mine(&mut self, cell: usize) {
        self.undecided += 1;
        self.found_mines -= 1;
        self.tiles[cell].cover = Cover::Undecided;
        for (direction, neighbour) in self.size.around(cell).into_iter().enumerate() {
            self.tiles[neighbour].undecided |= 0x80 >> direction;
            self.tiles[neighbour].need += 1;
        }
    }

    /// For one who has played on by other means, and who also sets the counts and fills the queues.
    #[inline]
    pub fn overwrite(&mut self, cell: usize, cover: Cover, undecided_mask: u8, need: i8) {
        self.tiles[cell] = Tile { cover, undecided: undecided_mask, need, ..self.tiles[cell] };
    }

    pub fn forget_singles_and_pairs(&mut self) {
        self.singles.clear();
        while self.dequeue(Queue::Pairs).is_some() {}
    }

    /// Makes an open cell show another number.
    pub fn change_number(&mut self, number: usize, by: i8) {
        self.tiles[number].need += by;
        self.notice(number);
    }

    #[inline]
    pub fn decides_alone(&self, number: usize) -> bool {
        self.need(number) == 0 || self.need(number) == self.undecided_count(number)
    }

    #[inline]
    fn notice(&mut self, cell: usize) {
        if !self.is_frontier(cell) {
            return;
        }
        if self.decides_alone(cell) { self.singles.push(cell as u32) } else { self.enqueue(cell, Queue::Pairs) }
    }

    #[inline]
    pub fn next_single(&mut self) -> Option<usize> {
        loop {
            let number = self.singles.pop()? as usize;
            if self.is_frontier(number) && self.decides_alone(number) {
                return Some(number);
            }
        }
    }

    #[inline]
    pub fn is_queued(&self, number: usize, queue: Queue) -> bool {
        self.tiles[number].queued >> queue as u8 & 1 == 1
    }

    #[inline]
    pub fn enqueue(&mut self, number: usize, queue: Queue) {
        if !self.is_queued(number, queue) {
            self.tiles[number].queued |= 1 << queue as u8;
            self.queues[queue as usize].push(number as u32);
        }
    }

    pub fn queued(&self, queue: Queue) -> &[u32] {
        &self.queues[queue as usize]
    }

    #[inline]
    pub fn dequeue_at(&mut self, queue: Queue, index: usize) -> usize {
        let number = self.queues[queue as usize].swap_remove(index) as usize;
        self.tiles[number].queued &= !(1 << queue as u8);
        number
    }

    /// The number that was queued last, of those that are still on the frontier.
    #[inline]
    pub fn dequeue(&mut self, queue: Queue) -> Option<usize> {
        loop {
            let last = self.queued(queue).len().checked_sub(1)?;
            let number = self.dequeue_at(queue, last);
            if self.is_frontier(number) {
                return Some(number);
            }
        }
    }

    /// Up to about `most` numbers linked to `first` through undecided cells, nearest first.
    /// Those in `seen` are left out, and the others are added to it.
    pub fn linked_numbers(
        &self,
        first: usize,
        most: usize,
        seen: &mut HashSet<usize>,
        budget: &mut Budget,
    ) -> Result<Vec<usize>, BudgetError> {
        let mut found = Vec::new();
        if seen.insert(first) {
            found.push(first);
        }
        let mut next = 0;
        while next < found.len() && found.len() < most {
            budget.spend(LINKING_COST)?;
            let near = self.undecided_around(found[next]).flat_map(|cell| self.numbers_around(cell));
            found.extend(near.filter(|&number| seen.insert(number)));
            next += 1;
        }
        Ok(found)
    }
}
