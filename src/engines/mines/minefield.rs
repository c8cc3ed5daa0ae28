//! A board as its size and its list of mines, and the padded grid that the engines work on.

use crate::engines::budget::{Budget, BudgetError, Reservation};

pub const MAX_SIDE: u16 = 1000;

/// Column, then row.
pub type Cell = [u16; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
}

/// The rows and columns round the board in a padded grid, so that cells two steps away exist.
const MARGIN: usize = 2;

impl Size {
    pub const LARGEST: Self = Self { width: MAX_SIDE, height: MAX_SIDE };

    /// Sides are from 1 to [`MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Option<Self> {
        let side = |length: usize| u16::try_from(length).ok().filter(|side| (1..=MAX_SIDE).contains(side));
        Some(Self { width: side(width)?, height: side(height)? })
    }

    pub fn cells(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn middle(self) -> Cell {
        [self.width / 2, self.height / 2]
    }

    pub fn contains(self, [x, y]: Cell) -> bool {
        x < self.width && y < self.height
    }

    /// In reading order.
    pub fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| [x, y]))
    }

    pub(super) fn stride(self) -> usize {
        usize::from(self.width) + 2 * MARGIN
    }

    pub(super) fn padded_cells(self) -> usize {
        self.stride() * (usize::from(self.height) + 2 * MARGIN)
    }

    /// Where a cell is in the padded grid.
    pub(super) fn index(self, [x, y]: Cell) -> usize {
        (usize::from(y) + MARGIN) * self.stride() + usize::from(x) + MARGIN
    }

    /// The opposite of [`Self::index`].
    pub(super) fn cell_at(self, index: usize) -> Cell {
        [index % self.stride(), index / self.stride()].map(|at| at.saturating_sub(MARGIN) as u16)
    }

    /// The indices of each row.
    pub(super) fn rows(self) -> impl Iterator<Item = std::ops::Range<usize>> {
        (0..self.height).map(move |y| self.index([0, y])..self.index([self.width, y]))
    }

    /// The indices of the eight neighbours, in reading order.
    #[inline]
    pub(super) fn around(self, index: usize) -> [usize; 8] {
        let above = index - self.stride();
        let below = index + self.stride();
        [above - 1, above, above + 1, index - 1, index + 1, below - 1, below, below + 1]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minefield {
    size: Size,
    mines: Vec<Cell>,
}

impl Minefield {
    /// `mines` must be on the board and in reading order, with none twice.
    pub fn from_sorted(size: Size, mines: Vec<Cell>) -> Option<Self> {
        let in_order = mines.is_sorted_by(|[x, y], [next_x, next_y]| (y, x) < (next_y, next_x));
        (in_order && mines.iter().all(|&mine| size.contains(mine))).then_some(Self { size, mines })
    }

    pub fn empty(size: Size) -> Self {
        Self { size, mines: Vec::new() }
    }

    /// Asks about each cell in reading order.
    pub fn from_fn(size: Size, mut is_mine: impl FnMut(Cell) -> bool) -> Self {
        // Each cell is written and only mines are kept, as a branch on random cells would be slow.
        let mut mines = Vec::new();
        let mut count = 0;
        for y in 0..size.height {
            mines.resize(count + usize::from(size.width), [0, 0]);
            for x in 0..size.width {
                mines[count] = [x, y];
                count += usize::from(is_mine([x, y]));
            }
        }
        mines.truncate(count);
        Self { size, mines }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Sorted by row, then column.
    pub fn mines(&self) -> &[Cell] {
        &self.mines
    }

    /// The padded grid, with 1 for a mine.
    pub(super) fn padded(&self) -> Vec<u8> {
        let mut grid = vec![0; self.size.padded_cells()];
        for &mine in &self.mines {
            grid[self.size.index(mine)] = 1;
        }
        grid
    }
}

/// Collects mines that come in any order.
pub struct MinefieldBuilder {
    size: Size,
    is_mine: Vec<bool>,
    _memory: Reservation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RepeatedMine;

impl MinefieldBuilder {
    pub fn new(size: Size, budget: &mut Budget) -> Result<Self, BudgetError> {
        const CELL_COST: u64 = 2;
        const CELL_BYTES: usize = size_of::<bool>() + size_of::<Cell>();
        let memory = budget.reserve((size.padded_cells() * CELL_BYTES) as u64)?;
        budget.spend(size.padded_cells() as u64 * CELL_COST)?;
        Ok(Self { size, is_mine: vec![false; size.padded_cells()], _memory: memory })
    }

    /// `cell` is on the board.
    pub fn add(&mut self, cell: Cell) -> Result<(), RepeatedMine> {
        let was_mine = std::mem::replace(&mut self.is_mine[self.size.index(cell)], true);
        if was_mine { Err(RepeatedMine) } else { Ok(()) }
    }

    pub fn finish(self) -> Minefield {
        Minefield::from_fn(self.size, |cell| self.is_mine[self.size.index(cell)])
    }
}
