//! Generations, in planes of bits.
//!
//! The cells in state 1 are one plane, which is laid out and stepped as a two-state grid is. A few more planes hold, in
//! binary, how many generations each dying cell has left. A second pass counts those down, and undoes the births on them.

use fearless_simd::{Level, Simd, SimdBase, dispatch};

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::bounded::bands::{BANDS, Bands, Line, Slot};
use crate::engines::life::bounded::sweep::GridSweep;
use crate::engines::life::cells::Strip;
use crate::engines::life::edges::Bounds;
use crate::engines::life::kernel::Circuit;
use crate::engines::life::states::cells::{STRIP_WIDTH, StateCells, StateRow, bits_as_bytes, lowest_bits};
use crate::engines::life::states::rule::generations::Generations;

const GENERATION_COST: u64 = 60;
const COLUMN_COST: u64 = 15;

/// Counting down a line of one plane.
const DECAY_COST: u64 = 2;

/// A grid of more lines (2 MiB) does not stay in the processor's cache, so each generation waits for memory too.
const CACHED_LINES: usize = 32 << 10;
const UNCACHED_LINE_COST: u64 = 3;

/// Allocating a line, touching its page for the first time, and filling it.
const NEW_LINE_COST: u64 = 50;

/// Hashing or copying a line.
const LINE_PASS_COST: u64 = 8;

/// Turning a strip's states into the bits of one plane.
const STRIP_PLANE_COST: u64 = 20;

const CELLS_IN_LINE: u64 = (BANDS * STRIP_WIDTH) as u64;

pub struct BitPlanes {
    bands: Bands,
    rule: Generations,
    circuit: Circuit,
    vectors: Level,
    live: Vec<Line>,
    /// For each line of `live`, a line for each bit of the generations left, lowest first.
    dying: Vec<Line>,
    /// Where the next `live` is written. This and `checkpoint` are made when first needed.
    next: Vec<Line>,
    /// An earlier `live`, and then its `dying`.
    checkpoint: Vec<Line>,
    memory: Reservation,
}

/// A cell that enters state 2 has this many generations left.
fn lifetime(rule: Generations) -> usize {
    rule.states - 2
}

fn dying_planes(rule: Generations) -> usize {
    lifetime(rule).ilog2() as usize + 1
}

fn line_cost(circuit: &Circuit, rule: Generations, lines: usize) -> u64 {
    let planes = dying_planes(rule) + 1;
    let waiting = if lines * planes > CACHED_LINES { UNCACHED_LINE_COST } else { 0 };
    circuit.cost() + (DECAY_COST + waiting) * planes as u64
}

impl BitPlanes {
    pub fn new(cells: &StateCells, rule: Generations, frame: Bounds, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut grid = Self::empty(Bands::new(frame), rule, Circuit::new(rule.live), budget)?;
        budget.spend(STRIP_PLANE_COST * (cells.strips().len() * (dying_planes(rule) + 1)) as u64)?;
        let after_last_state = rule.states as u8;
        for strip in cells.strips() {
            let live = lowest_bits(&std::array::from_fn(|index| u8::from(strip.states[index] == 1)));
            grid.add(Strip { x: strip.x, y: strip.y, bits: live }, None);
            let generations_left = |state: u8| if state > 1 { after_last_state.wrapping_sub(state) } else { 0 };
            let left: StateRow = std::array::from_fn(|index| generations_left(strip.states[index]));
            for plane in 0..dying_planes(rule) {
                let bits = lowest_bits(&std::array::from_fn(|index| left[index] >> plane));
                grid.add(Strip { x: strip.x, y: strip.y, bits }, Some(plane));
            }
        }
        grid.bands.fill_halo(&mut grid.live);
        Ok(grid)
    }

    /// Sets bits of `live`, or of one plane of `dying`, wherever their row is kept.
    fn add(&mut self, strip: Strip, plane: Option<usize>) {
        let planes = dying_planes(self.rule);
        for strip in strip.aligned() {
            let column = strip.x as usize / STRIP_WIDTH * self.bands.column_lines();
            for band in 0..BANDS {
                let row = (strip.y as usize).wrapping_sub(self.bands.first_row(band));
                if row < self.bands.band_height {
                    let line = column + row + 1;
                    match plane {
                        None => self.live[line].0[band] |= strip.bits,
                        Some(plane) => self.dying[line * planes + plane].0[band] |= strip.bits,
                    }
                }
            }
        }
    }

    fn empty(bands: Bands, rule: Generations, circuit: Circuit, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut memory = Reservation::default();
        let live = new_lines(bands.lines(), &mut memory, budget)?;
        let dying = new_lines(bands.lines() * dying_planes(rule), &mut memory, budget)?;
        let vectors = Level::new();
        Ok(Self { bands, rule, circuit, vectors, live, dying, next: Vec::new(), checkpoint: Vec::new(), memory })
    }

    /// About how many bytes a grid of so many cells takes, and how much work a generation.
    pub fn estimate(cells: u64, rule: Generations) -> (u64, u64) {
        let lines = cells / CELLS_IN_LINE + 1;
        let bytes = lines.saturating_mul((size_of::<Line>() * (2 * dying_planes(rule) + 3)) as u64);
        (bytes, GENERATION_COST + lines * line_cost(&Circuit::new(rule.live), rule, lines as usize))
    }

    pub fn saved(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut copy = Self::empty(self.bands.clone(), self.rule, self.circuit, budget)?;
        copy.live.copy_from_slice(&self.live);
        copy.dying.copy_from_slice(&self.dying);
        Ok(copy)
    }

    pub fn step(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        if self.next.is_empty() {
            self.next = new_lines(self.live.len(), &mut self.memory, budget)?;
        }
        let Self { bands, rule, circuit, vectors, live, dying, next, .. } = self;
        let column_cost = COLUMN_COST + bands.column_lines() as u64 * line_cost(circuit, *rule, bands.lines());
        budget.spend(GENERATION_COST + bands.columns as u64 * column_cost)?;

        circuit.run(*vectors, GridSweep { bands, lines: live, next });
        dispatch!(*vectors, simd => decay_columns(simd, bands, *rule, live, next, dying));
        bands.fill_halo(next);
        std::mem::swap(live, next);
        Ok(())
    }

    pub fn is_at_checkpoint(&self) -> bool {
        self.checkpoint.split_at_checked(self.live.len()) == Some((&self.live[..], &self.dying[..]))
    }

    pub fn renew_checkpoint(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        self.contents(budget)?;
        if self.checkpoint.is_empty() {
            self.checkpoint = new_lines(self.live.len() + self.dying.len(), &mut self.memory, budget)?;
        }
        let (live, dying) = self.checkpoint.split_at_mut(self.live.len());
        live.copy_from_slice(&self.live);
        dying.copy_from_slice(&self.dying);
        Ok(())
    }

    /// Charges for one pass over them.
    pub fn contents(&self, budget: &mut Budget) -> Result<[&[Line]; 2], BudgetError> {
        budget.spend(LINE_PASS_COST * (self.live.len() + self.dying.len()) as u64)?;
        Ok([&self.live, &self.dying])
    }

    fn dying_at(&self, line: usize) -> &[Line] {
        let planes = dying_planes(self.rule);
        &self.dying[line * planes..][..planes]
    }

    /// The 64 cells of a row from `x = 64 * column` on, unless all are 0.
    pub fn strip(&self, column: usize, row: usize) -> Option<StateRow> {
        let Slot { line, lane } = self.bands.find(row);
        let line = column * self.bands.column_lines() + line;
        if self.live[line].0[lane] == 0 && self.dying_at(line).iter().all(|plane| plane.0[lane] == 0) {
            return None;
        }
        let mut left = [0u8; STRIP_WIDTH];
        for plane in self.dying_at(line).iter().rev() {
            let bits = bits_as_bytes(plane.0[lane]);
            left = std::array::from_fn(|index| 2 * left[index] + bits[index]);
        }
        let live = bits_as_bytes(self.live[line].0[lane]);
        let after_last_state = self.rule.states as u8;
        let state =
            |index: usize| if left[index] == 0 { live[index] } else { after_last_state.wrapping_sub(left[index]) };
        Some(std::array::from_fn(state))
    }

    /// The cells that are not in state 0, in the order of memory.
    pub fn visit_live_strips(&self, visit: &mut impl FnMut(Strip)) {
        let bands = &self.bands;
        for column in 0..bands.columns {
            for offset in 0..bands.band_height {
                let line = column * bands.column_lines() + offset + 1;
                for band in 0..BANDS {
                    let bits =
                        self.dying_at(line).iter().fold(self.live[line].0[band], |bits, plane| bits | plane.0[band]);
                    let row = bands.first_row(band) + offset;
                    // Where the last bands overlap, a row belongs to the first that has it.
                    if bits != 0 && row >= band * bands.band_height {
                        visit(Strip { x: (column * STRIP_WIDTH) as i64, y: row as i64, bits });
                    }
                }
            }
        }
    }
}

fn new_lines(count: usize, memory: &mut Reservation, budget: &mut Budget) -> Result<Vec<Line>, BudgetError> {
    memory.add((count * size_of::<Line>()) as u64, budget)?;
    budget.spend(NEW_LINE_COST * count as u64)?;
    Ok(vec![Line::default(); count])
}

/// The halos are left out, so their lines of `dying` stay empty.
#[inline(always)]
fn decay_columns<S: Simd>(
    simd: S,
    bands: &Bands,
    rule: Generations,
    live: &[Line],
    next: &mut [Line],
    dying: &mut [Line],
) {
    let planes = dying_planes(rule);
    for column in 0..bands.columns {
        let first = column * bands.column_lines() + 1;
        let live = &live[first..][..bands.band_height];
        let next = &mut next[first..][..bands.band_height];
        let dying = &mut dying[first * planes..][..bands.band_height * planes];
        // The usual numbers of planes get loops of their own, which are unrolled.
        match planes {
            1 => decay(simd, 1, lifetime(rule), live, next, dying),
            2 => decay(simd, 2, lifetime(rule), live, next, dying),
            3 => decay(simd, 3, lifetime(rule), live, next, dying),
            _ => decay(simd, planes, lifetime(rule), live, next, dying),
        }
    }
}

#[inline(always)]
fn decay<S: Simd>(simd: S, planes: usize, lifetime: usize, live: &[Line], next: &mut [Line], dying: &mut [Line]) {
    for ((live, next), dying) in live.iter().zip(next).zip(dying.chunks_exact_mut(planes)) {
        for lane in (0..BANDS).step_by(S::u64s::LEN) {
            let lanes = lane..lane + S::u64s::LEN;
            let mut is_dying = S::u64s::splat(simd, 0);
            for plane in dying.iter() {
                is_dying |= S::u64s::from_slice(simd, &plane.0[lanes.clone()]);
            }
            let lives = S::u64s::from_slice(simd, &next.0[lanes.clone()]);
            let dies = S::u64s::from_slice(simd, &live.0[lanes.clone()]) & !lives;
            (lives & !is_dying).store_slice(&mut next.0[lanes.clone()]);

            let mut borrow = is_dying;
            for (index, plane) in dying.iter_mut().enumerate() {
                let bits = S::u64s::from_slice(simd, &plane.0[lanes.clone()]);
                let bit_of_lifetime = if lifetime >> index & 1 == 1 { u64::MAX } else { 0 };
                ((bits ^ borrow) | (dies & bit_of_lifetime)).store_slice(&mut plane.0[lanes.clone()]);
                borrow &= !bits;
            }
        }
    }
}
