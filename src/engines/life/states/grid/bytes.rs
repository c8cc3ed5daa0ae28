//! A grid of a byte a cell, for Larger than Life and for tables.
//!
//! Each row has a halo at both ends, as wide as the rule's range, and there is a halo row above and below. In a box the
//! halos stay 0, and on a torus they repeat the other side. Rows are padded to whole strips.

use std::sync::Arc;

use super::larger::LargerStepper;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::cells::Strip;
use crate::engines::life::edges::{Bounds, Edges};
use crate::engines::life::states::cells::{STRIP_WIDTH, StateCells, StateRow, live_bits};
use crate::engines::life::states::rule::larger::LargerThanLife;
use crate::engines::life::states::rule::table::RuleTable;

const GENERATION_COST: u64 = 100;
const ROW_COST: u64 = 20;

/// Hashing, comparing or copying 64 bytes; and allocating them, with their share of a page's first touch.
const LINE_PASS_COST: u64 = 4;
const NEW_LINE_COST: u64 = 50;

/// So many cells go down a table's tree together.
const CELLS_ABREAST: usize = 8;

#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    pub edges: Edges,
    pub halo: usize,
}

impl Layout {
    pub fn padded_width(self) -> usize {
        self.width.next_multiple_of(STRIP_WIDTH)
    }

    pub fn stride(self) -> usize {
        self.padded_width() + 2 * self.halo
    }

    /// Where the first cell of a row is.
    pub fn start_of(self, row: usize) -> usize {
        (row + 1) * self.stride() + self.halo
    }

    fn bytes(self) -> usize {
        (self.height + 2) * self.stride()
    }

    /// Also clears what a step has written in the padding. A torus is wider than its halo.
    fn fill_halos(self, cells: &mut [u8]) {
        let Self { width, height, halo, .. } = self;
        let stride = self.stride();
        for row in cells.chunks_exact_mut(stride).skip(1).take(height) {
            row[halo + width..halo + self.padded_width()].fill(0);
            if self.edges == Edges::Torus {
                row.copy_within(width..width + halo, 0);
                row.copy_within(halo..2 * halo, halo + width);
            }
        }
        if self.edges == Edges::Torus {
            cells.copy_within(height * stride..(height + 1) * stride, 0);
            cells.copy_within(stride..2 * stride, (height + 1) * stride);
        }
    }
}

#[derive(Clone)]
enum Stepper {
    Larger(Arc<LargerStepper>),
    Table(Arc<RuleTable>),
}

pub struct ByteGrid {
    layout: Layout,
    stepper: Stepper,
    cells: Vec<u8>,
    /// Where the next generation is written. This and `checkpoint` are made when first needed.
    next: Vec<u8>,
    checkpoint: Vec<u8>,
    memory: Reservation,
}

impl ByteGrid {
    pub fn of_larger(
        cells: &StateCells,
        rule: &LargerThanLife,
        frame: Bounds,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        Self::new(cells, Stepper::Larger(Arc::new(LargerStepper::new(rule))), rule.range, frame, budget)
    }

    pub fn of_table(
        cells: &StateCells,
        table: &Arc<RuleTable>,
        frame: Bounds,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        Self::new(cells, Stepper::Table(table.clone()), 1, frame, budget)
    }

    fn new(
        cells: &StateCells,
        stepper: Stepper,
        halo: usize,
        frame: Bounds,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        let layout = Layout { width: frame.width as usize, height: frame.height as usize, edges: frame.edges, halo };
        let mut grid = Self::empty(layout, stepper, budget)?;
        for strip in cells.strips() {
            let (x, states) = strip.within(frame.area());
            grid.cells[layout.start_of(strip.y as usize) + x as usize..][..states.len()].copy_from_slice(states);
        }
        layout.fill_halos(&mut grid.cells);
        Ok(grid)
    }

    fn empty(layout: Layout, stepper: Stepper, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut memory = Reservation::default();
        let cells = new_buffer(layout, &mut memory, budget)?;
        Ok(Self { layout, stepper, cells, next: Vec::new(), checkpoint: Vec::new(), memory })
    }

    pub fn saved(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut copy = Self::empty(self.layout, self.stepper.clone(), budget)?;
        copy.cells.copy_from_slice(&self.cells);
        Ok(copy)
    }

    pub fn step(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let layout = self.layout;
        if self.next.is_empty() {
            self.next = new_buffer(layout, &mut self.memory, budget)?;
        }
        budget.spend(GENERATION_COST + ROW_COST * layout.height as u64)?;
        match &self.stepper {
            Stepper::Larger(stepper) => stepper.step(layout, &self.cells, &mut self.next, budget)?,
            Stepper::Table(table) => step_by_table(table, layout, &self.cells, &mut self.next, budget)?,
        }
        layout.fill_halos(&mut self.next);
        std::mem::swap(&mut self.cells, &mut self.next);
        Ok(())
    }

    pub fn is_at_checkpoint(&self) -> bool {
        self.cells == self.checkpoint
    }

    /// A grid so large that a third copy does not fit runs without one.
    pub fn renew_checkpoint(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        if 3 * self.cells.len() as u64 > budget.allowance().engine_bytes {
            return Ok(());
        }
        self.contents(budget)?;
        if self.checkpoint.is_empty() {
            self.checkpoint = new_buffer(self.layout, &mut self.memory, budget)?;
        }
        self.checkpoint.copy_from_slice(&self.cells);
        Ok(())
    }

    /// Charges for one pass over them.
    pub fn contents(&self, budget: &mut Budget) -> Result<&[u8], BudgetError> {
        budget.spend(LINE_PASS_COST * (self.cells.len() / STRIP_WIDTH) as u64)?;
        Ok(&self.cells)
    }

    /// The 64 cells of a row from `x = 64 * column` on, unless all are 0.
    pub fn strip(&self, column: usize, row: usize) -> Option<StateRow> {
        let x = column * STRIP_WIDTH;
        let mut states = [0; STRIP_WIDTH];
        states.copy_from_slice(&self.cells[self.layout.start_of(row) + x..][..STRIP_WIDTH]);
        if let Some(beyond) = states.get_mut(self.layout.width - x..) {
            beyond.fill(0);
        }
        (states != [0; STRIP_WIDTH]).then_some(states)
    }

    /// The cells that are not in state 0.
    pub fn visit_live_strips(&self, visit: &mut impl FnMut(Strip)) {
        for row in 0..self.layout.height {
            for column in 0..self.layout.padded_width() / STRIP_WIDTH {
                if let Some(states) = self.strip(column, row) {
                    visit(Strip { x: (column * STRIP_WIDTH) as i64, y: row as i64, bits: live_bits(&states) });
                }
            }
        }
    }
}

fn new_buffer(layout: Layout, memory: &mut Reservation, budget: &mut Budget) -> Result<Vec<u8>, BudgetError> {
    memory.add(layout.bytes() as u64, budget)?;
    budget.spend(NEW_LINE_COST * (layout.bytes() / STRIP_WIDTH) as u64)?;
    Ok(vec![0; layout.bytes()])
}

/// Most of a machine's grid is empty, so a stretch with nothing in or round it is not looked up.
fn step_by_table(
    table: &RuleTable,
    layout: Layout,
    cells: &[u8],
    next: &mut [u8],
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    const STRETCH_COST: u64 = 5;
    let tree = &table.tree;
    let stride = layout.stride();
    let stays_empty = !tree.fills_empty_space();
    let stretches = layout.width.div_ceil(CELLS_ABREAST);
    for start in (0..layout.height).map(|row| layout.start_of(row)) {
        let mut looked_up = 0;
        for first in (start..).step_by(CELLS_ABREAST).take(stretches) {
            let is_empty = |first: usize| cells[first - 1..][..CELLS_ABREAST + 2] == [0; CELLS_ABREAST + 2];
            let mut states = [0; CELLS_ABREAST];
            if !(stays_empty && is_empty(first) && is_empty(first - stride) && is_empty(first + stride)) {
                states = tree.next_states(cells, first, stride);
                looked_up += CELLS_ABREAST as u64;
            }
            next[first..][..CELLS_ABREAST].copy_from_slice(&states);
        }
        budget.spend(STRETCH_COST * stretches as u64 + tree.cost(looked_up))?;
    }
    Ok(())
}
