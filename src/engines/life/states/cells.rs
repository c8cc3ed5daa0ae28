//! Cells with states, as a sorted list of 64-cell strips: what files are read into, and what is written and drawn.

use crate::engines::bits::set_bits;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::cost;
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::{Cells, Strip};

pub const STRIP_WIDTH: usize = 64;

const STRIP_COST: u64 = 60;

/// Moving a strip while sorting costs as much as moving this many small items.
const SORTING_WEIGHT: u64 = 3;

/// The states of 64 cells side by side.
pub type StateRow = [u8; STRIP_WIDTH];

/// Bit `n` is the lowest bit of byte `n`.
#[inline]
pub fn lowest_bits(bytes: &StateRow) -> u64 {
    const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (groups, _) = bytes.as_chunks();
    let gathered = |index: usize| ((u64::from_le_bytes(groups[index]) & LOWEST_BITS).wrapping_mul(GATHER) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(gathered))
}

/// Byte `n` is bit `n`.
#[inline]
pub fn bits_as_bytes(bits: u64) -> StateRow {
    const OWN_BIT: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
    let mut bytes = [0; STRIP_WIDTH];
    for (group, byte) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(bits.to_le_bytes()) {
        *group = std::array::from_fn(|index| u8::from(byte & OWN_BIT[index] != 0));
    }
    bytes
}

/// Which of the cells are not in state 0.
#[inline]
pub fn live_bits(states: &StateRow) -> u64 {
    lowest_bits(&std::array::from_fn(|index| states[index].min(1)))
}

/// Item `n` is the cell `[x + n, y]`. At least one is not 0.
#[derive(Clone, Copy, Debug)]
pub struct StateStrip {
    pub x: i64,
    pub y: i64,
    pub states: StateRow,
}

impl StateStrip {
    pub const BYTES: u64 = size_of::<Self>() as u64;

    pub fn live(&self) -> Strip {
        Strip { x: self.x, y: self.y, bits: live_bits(&self.states) }
    }

    /// The part that lies in the columns of `area`, and the column of its first cell.
    pub fn within(&self, area: Area) -> (i64, &[u8]) {
        let [start, end] = [area.left, area.end()[0]].map(|x| (x - self.x).clamp(0, STRIP_WIDTH as i64));
        (self.x + start, &self.states[start as usize..end as usize])
    }

    fn runs(&self) -> impl Iterator<Item = StateRun> {
        let mut differences = [1; STRIP_WIDTH];
        for (differs, pair) in differences.iter_mut().zip(self.states.windows(2)) {
            *differs = u8::from(pair[0] != pair[1]);
        }
        let live = live_bits(&self.states);
        let ends = lowest_bits(&differences);
        let starts = ends << 1 | 1;
        set_bits(starts & live).zip(set_bits(ends & live)).map(|(first, last)| StateRun {
            x: self.x + first as i64,
            y: self.y,
            length: (last + 1 - first) as i64,
            state: self.states[first],
        })
    }
}

/// Cells of one state side by side, with another state at each end. The state is not 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateRun {
    pub x: i64,
    pub y: i64,
    pub length: i64,
    pub state: u8,
}

/// Strips in reading order, none overlapping another.
#[derive(Debug, Default)]
pub struct StateCells {
    strips: Vec<StateStrip>,
    _memory: Reservation,
}

impl StateCells {
    /// The live cells are in state 1.
    pub fn of_live(cells: &Cells, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut builder = StateCellsBuilder::default();
        builder.add_live(cells, budget)?;
        builder.finish(budget)
    }

    /// The cells that are not in state 0.
    pub fn live(&self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        self.charge_for_a_pass(budget)?;
        Cells::from_strips(self.strips.iter().map(StateStrip::live), budget)
    }

    pub fn charge_for_a_pass(&self, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(STRIP_COST * self.strips.len() as u64)
    }

    pub fn strips(&self) -> &[StateStrip] {
        &self.strips
    }

    pub fn population(&self) -> u64 {
        self.strips.iter().map(|strip| u64::from(strip.live().bits.count_ones())).sum()
    }

    pub fn bounds(&self) -> Area {
        self.strips.iter().map(|strip| strip.live().bounds()).fold(Area::default(), Area::union)
    }

    pub fn moved(mut self, [dx, dy]: Point) -> Self {
        for strip in &mut self.strips {
            strip.x += dx;
            strip.y += dy;
        }
        self
    }

    pub fn runs(&self) -> impl Iterator<Item = StateRun> {
        let mut pieces = self.strips.iter().flat_map(StateStrip::runs).peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            let continues = |run: StateRun, next: &StateRun| {
                (next.state == run.state) & (next.x == run.x + run.length) & (next.y == run.y)
            };
            while let Some(next) = pieces.next_if(|next| continues(run, next)) {
                run.length += next.length;
            }
            Some(run)
        })
    }

    /// How many cells are in one state above 0 here, and in another in `earlier`.
    pub fn changed_from(&self, earlier: &Self, budget: &mut Budget) -> Result<u64, BudgetError> {
        self.charge_for_a_pass(budget)?;
        budget.spend(cost::sorting(self.strips.len()))?;
        let mut changed = 0;
        let mut before = [0; STRIP_WIDTH];
        for strip in &self.strips {
            earlier.draw_row([strip.x, strip.y], &mut before);
            changed +=
                strip.states.iter().zip(before).filter(|&(&now, then)| now != 0 && then != 0 && now != then).count();
        }
        Ok(changed as u64)
    }

    /// Gives a cell of `states` to each column of row `y`, from `left` on.
    pub fn draw_row(&self, [left, y]: Point, states: &mut [u8]) {
        states.fill(0);
        let area = Area::sized(states.len() as u64, 1).moved([left, y]);
        let first = self.strips.partition_point(|strip| (strip.y, strip.x + STRIP_WIDTH as i64) <= (y, left));
        for strip in self.strips[first..].iter().take_while(|strip| strip.y == y && strip.x < area.end()[0]) {
            if let (x, part @ [_, ..]) = strip.within(area) {
                states[(x - left) as usize..][..part.len()].copy_from_slice(part);
            }
        }
    }
}

/// Collects cells in any order, none of them twice. Reading order is the quickest.
#[derive(Default)]
pub struct StateCellsBuilder {
    strips: Vec<StateStrip>,
    memory: Reservation,
}

impl StateCellsBuilder {
    /// Adds cells side by side, of which the first is at `[x, y]`.
    #[inline]
    pub fn add(&mut self, [mut x, y]: Point, mut states: &[u8], budget: &mut Budget) -> Result<(), BudgetError> {
        while !states.is_empty() {
            let skipped = x.rem_euclid(STRIP_WIDTH as i64) as usize;
            let part;
            (part, states) = states.split_at(states.len().min(STRIP_WIDTH - skipped));
            if part.iter().fold(0, |all, state| all | state) != 0 {
                let strip = self.strip_at([x - skipped as i64, y], budget)?;
                strip[skipped..].iter_mut().zip(part).for_each(|(cell, state)| *cell |= state);
            }
            x += part.len() as i64;
        }
        Ok(())
    }

    /// `state` is not 0.
    #[inline]
    pub fn add_run(&mut self, [x, y]: Point, length: u64, state: u8, budget: &mut Budget) -> Result<(), BudgetError> {
        if length == 1 {
            let skipped = x.rem_euclid(STRIP_WIDTH as i64);
            self.strip_at([x - skipped, y], budget)?[skipped as usize] = state;
            return Ok(());
        }
        self.reserve(length / STRIP_WIDTH as u64, budget)?;
        for done in (0..length).step_by(STRIP_WIDTH) {
            let part = (length - done).min(STRIP_WIDTH as u64) as usize;
            self.add([x + done as i64, y], &[state; STRIP_WIDTH][..part], budget)?;
        }
        Ok(())
    }

    /// Adds them in state 1.
    pub fn add_live(&mut self, cells: &Cells, budget: &mut Budget) -> Result<(), BudgetError> {
        cells.strips().iter().try_for_each(|strip| self.add([strip.x, strip.y], &bits_as_bytes(strip.bits), budget))
    }

    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    #[inline]
    fn strip_at(&mut self, [x, y]: Point, budget: &mut Budget) -> Result<&mut StateRow, BudgetError> {
        if self.strips.last().is_none_or(|last| (last.x, last.y) != (x, y)) {
            self.reserve(1, budget)?;
            budget.spend(STRIP_COST)?;
            self.strips.push(StateStrip { x, y, states: [0; STRIP_WIDTH] });
        }
        let last = self.strips.len() - 1;
        Ok(&mut self.strips[last].states)
    }

    /// Refuses at once when `more` strips are known to be too many.
    #[inline]
    pub fn reserve(&mut self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        let bytes = more.saturating_add(self.strips.len() as u64).saturating_mul(StateStrip::BYTES);
        if bytes > budget.allowance().list_bytes() {
            return Err(BudgetError::Memory);
        }
        self.memory.grow_to(bytes, budget)
    }

    pub fn finish(mut self, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        let reading_order = |strip: &StateStrip| (strip.y, strip.x);
        if !self.strips.is_sorted_by_key(reading_order) {
            budget.spend(SORTING_WEIGHT * cost::sorting(self.strips.len()))?;
            self.strips.sort_unstable_by_key(reading_order);
        }
        self.strips.dedup_by(|later, kept| {
            let same_place = (later.x, later.y) == (kept.x, kept.y);
            if same_place {
                kept.states.iter_mut().zip(later.states).for_each(|(cell, state)| *cell |= state);
            }
            same_place
        });
        Ok(StateCells { strips: self.strips, _memory: self.memory })
    }
}
