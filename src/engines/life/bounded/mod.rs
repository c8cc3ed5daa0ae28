//! The torus and the box: a dense grid, stepped 512 cells at a time.

pub mod bands;
pub mod sweep;

use std::hash::BuildHasher;

use fearless_simd::Level;

use self::bands::{BANDS, Bands, Line, Slot};
use self::sweep::GridSweep;
use super::area::Area;
use super::cells::{Cells, CellsBuilder, Strip};
use super::edges::Bounds;
use super::kernel::Circuit;
use super::rule::Rule;
use crate::engines::budget::{Budget, BudgetError, Reservation};

const GENERATION_COST: u64 = 30;
const COLUMN_COST: u64 = 15;

/// Allocating a line, touching its page for the first time, and filling it.
const NEW_LINE_COST: u64 = 50;

/// Gathering a line's words, which lie in eight different rows.
const LINE_LISTING_COST: u64 = 64;
const LINE_COUNTING_COST: u64 = 32;

/// Hashing, comparing or copying a line.
const LINE_PASS_COST: u64 = 8;

/// A grid of more lines (2 MiB) does not stay in the processor's cache, so each generation waits for memory too.
const CACHED_LINES: usize = 32 << 10;
const UNCACHED_LINE_COST: u64 = 3;

/// A run of at most this many generations is not searched for a period.
const FIRST_INTERVAL: u64 = 4;

pub struct Bounded {
    bands: Bands,
    circuit: Circuit,
    vectors: Level,
    lines: Vec<Line>,
    /// Where the next generation is written. This and `checkpoint` are made when first needed and
    /// then kept, since large aligned buffers that come and go fragment the heap.
    next: Vec<Line>,
    /// An earlier generation, by which a period is noticed.
    checkpoint: Vec<Line>,
    memory: Reservation,
}

impl Bounded {
    /// `cells` lie within `bounds`, whose sides are at least 1.
    pub fn new(bounds: Bounds, rule: Rule, cells: &Cells, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut grid = Self::empty(Bands::new(bounds), Circuit::new(rule), budget)?;
        budget.spend(cells.bytes())?;
        for strip in cells.strips().iter().flat_map(|strip| strip.aligned()) {
            let column = strip.x as usize / 64 * grid.bands.column_lines();
            for band in 0..BANDS {
                let row = (strip.y as usize).wrapping_sub(grid.bands.first_row(band));
                if row < grid.bands.band_height {
                    grid.lines[column + row + 1].0[band] |= strip.bits;
                }
            }
        }
        grid.bands.fill_halo(&mut grid.lines);
        Ok(grid)
    }

    fn empty(bands: Bands, circuit: Circuit, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut grid = Self {
            bands,
            circuit,
            vectors: Level::new(),
            lines: Vec::new(),
            next: Vec::new(),
            checkpoint: Vec::new(),
            memory: Reservation::default(),
        };
        grid.lines = grid.new_buffer(budget)?;
        Ok(grid)
    }

    fn new_buffer(&mut self, budget: &mut Budget) -> Result<Vec<Line>, BudgetError> {
        let lines_in_all = self.lines.len() + self.next.len() + self.checkpoint.len() + self.bands.lines();
        self.memory.grow_to((lines_in_all * size_of::<Line>()) as u64, budget)?;
        self.charge_per_line(NEW_LINE_COST, budget)?;
        Ok(vec![Line::default(); self.bands.lines()])
    }

    fn charge_per_line(&self, cost: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(self.bands.lines() as u64 * cost)
    }

    /// A copy that holds the pattern and no working space.
    pub fn saved(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut copy = Self::empty(self.bands.clone(), self.circuit, budget)?;
        copy.lines.copy_from_slice(&self.lines);
        Ok(copy)
    }

    pub fn bounds(&self) -> Bounds {
        self.bands.bounds
    }

    /// Skips whole periods once the run has become periodic, which Brent's method finds: the
    /// grid is compared with a checkpoint that is renewed at ever longer intervals.
    pub fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        if generations <= FIRST_INTERVAL {
            return (0..generations).try_for_each(|_| self.step(budget));
        }
        self.renew_checkpoint(budget)?;
        let mut left = generations;
        let mut since_checkpoint = 0;
        let mut interval = FIRST_INTERVAL;
        while left > 0 {
            self.step(budget)?;
            left -= 1;
            since_checkpoint += 1;
            if self.lines == self.checkpoint {
                left %= since_checkpoint;
            } else if since_checkpoint == interval {
                self.renew_checkpoint(budget)?;
                since_checkpoint = 0;
                interval += interval / 2;
            }
        }
        Ok(())
    }

    fn renew_checkpoint(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        if self.checkpoint.is_empty() {
            self.checkpoint = self.new_buffer(budget)?;
        }
        self.charge_per_line(LINE_PASS_COST, budget)?;
        self.checkpoint.copy_from_slice(&self.lines);
        Ok(())
    }

    fn step(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        if self.next.is_empty() {
            self.next = self.new_buffer(budget)?;
        }
        let column_cost = COLUMN_COST + self.bands.column_lines() as u64 * self.circuit.cost();
        budget.spend(GENERATION_COST + self.bands.columns as u64 * column_cost)?;
        if self.bands.lines() > CACHED_LINES {
            self.charge_per_line(UNCACHED_LINE_COST, budget)?;
        }

        let Self { bands, circuit, vectors, lines, next, .. } = self;
        circuit.run(*vectors, GridSweep { bands, lines, next });
        bands.fill_halo(next);
        std::mem::swap(lines, next);
        Ok(())
    }

    pub fn cells(&self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        self.charge_per_line(LINE_LISTING_COST, budget)?;
        let mut cells = CellsBuilder::default();
        for row in 0..self.bands.bounds.height as usize {
            for (column, bits) in self.words(row).enumerate() {
                cells.add([column as i64 * 64, row as i64], bits, budget)?;
            }
        }
        cells.finish(budget)
    }

    pub fn population(&self, budget: &mut Budget) -> Result<u64, BudgetError> {
        self.charge_per_line(LINE_COUNTING_COST, budget)?;
        let mut population = 0;
        self.visit_live_strips(|strip| population += u64::from(strip.bits.count_ones()));
        Ok(population)
    }

    /// The bounding box of the live cells.
    pub fn live_area(&self, budget: &mut Budget) -> Result<Area, BudgetError> {
        self.charge_per_line(LINE_COUNTING_COST, budget)?;
        let mut rows = [i64::MAX, i64::MIN];
        let mut bits_by_column = vec![0; self.bands.columns];
        self.visit_live_strips(|Strip { x, y, bits }| {
            rows = [rows[0].min(y), rows[1].max(y)];
            bits_by_column[x as usize / 64] |= bits;
        });
        let live_columns = (0..).step_by(64).zip(bits_by_column).filter(|&(_, bits)| bits != 0);
        let corners = live_columns.flat_map(|(x, bits)| rows.map(|y| Strip { x, y, bits }.bounds()));
        Ok(corners.fold(Area::default(), Area::union))
    }

    /// Goes in the order of memory, which on a large grid is many times quicker than row by row.
    #[inline]
    fn visit_live_strips(&self, mut visit: impl FnMut(Strip)) {
        let band_height = self.bands.band_height;
        let first_rows: [usize; BANDS] = std::array::from_fn(|band| self.bands.first_row(band));
        for (column, lines) in self.lines.chunks_exact(self.bands.column_lines()).enumerate() {
            for (offset, line) in lines[1..=band_height].iter().enumerate() {
                for (band, &bits) in line.0.iter().enumerate() {
                    let row = first_rows[band] + offset;
                    // Where the last bands overlap, a row belongs to the first that has it.
                    if bits != 0 && row >= band * band_height {
                        visit(Strip { x: column as i64 * 64, y: row as i64, bits });
                    }
                }
            }
        }
    }

    fn words(&self, row: usize) -> impl Iterator<Item = u64> {
        (0..self.bands.columns).map(move |column| self.word(column, row))
    }

    /// The 64 cells of a row from `x = 64 * column` on, which is inside the grid.
    pub fn word(&self, column: usize, row: usize) -> u64 {
        let Slot { line, lane } = self.bands.find(row);
        self.lines[column * self.bands.column_lines() + line].0[lane]
    }

    pub fn has_cells_of(&self, other: &Self) -> bool {
        self.lines == other.lines
    }

    pub fn fingerprint(&self, budget: &mut Budget) -> Result<u64, BudgetError> {
        self.charge_per_line(LINE_PASS_COST, budget)?;
        Ok(foldhash::quality::FixedState::default().hash_one(&self.lines))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::super::edges::Edges;
    use super::super::reference::{self, any_rule, soup};
    use super::*;

    fn any_bounds(widths: Vec<u64>, heights: Vec<u64>) -> impl Strategy<Value = Bounds> {
        (select(vec![Edges::Torus, Edges::Box]), select(widths), select(heights))
            .prop_map(|(edges, width, height)| Bounds { edges, width, height })
    }

    fn check(bounds: Bounds, rule: Rule, seed: u64, generations: u64) {
        let budget = &mut Budget::ample();
        let mut expected = soup(bounds.width, bounds.height, seed);
        let start = reference::to_cells(&expected);
        for _ in 0..generations {
            expected = reference::step_bounded(&expected, bounds, rule);
        }
        for vectors in reference::vector_levels() {
            let mut grid = Bounded { vectors, ..Bounded::new(bounds, rule, &start, budget).unwrap() };
            grid.advance(generations, budget).unwrap();
            assert_eq!(reference::from_cells(&grid.cells(budget).unwrap()), expected);
            assert_eq!(grid.population(budget), Ok(expected.len() as u64));
            assert_eq!(grid.live_area(budget), Ok(reference::to_cells(&expected).bounds()));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn agrees_with_a_plain_stepper_around_word_and_band_edges(
            bounds in any_bounds(vec![1, 2, 3, 62, 63, 64, 65, 66, 127, 128, 129, 193], vec![1, 2, 3, 7, 8, 9, 17, 25]),
            rule in any_rule(),
            seed: u64,
            generations in 0..5u64,
        ) {
            check(bounds, rule, seed, generations);
        }

        #[test]
        fn skipping_periods_changes_nothing(
            bounds in any_bounds(vec![1, 2, 4, 5, 6], vec![1, 2, 4, 5]),
            rule in any_rule(),
            seed: u64,
            generations in 0..300u64,
        ) {
            check(bounds, rule, seed, generations);
        }
    }
}
