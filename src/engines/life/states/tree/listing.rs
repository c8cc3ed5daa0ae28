//! Turns a list of cells into a quadtree, and back. Both go by bands: squares of one level that lie abreast.

use super::store::{LEAF_LEVEL, LEAF_SIDE, Leaf, SquareStore};
use super::{MIN_LEVEL, StateTree};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::cost;
use crate::engines::life::area::{Area, Point};
use crate::engines::life::plane::nodes::{EMPTY, Id};
use crate::engines::life::plane::quadtree::CENTRE;
use crate::engines::life::states::cells::{STRIP_WIDTH, StateCells, StateCellsBuilder};

/// Cutting a strip into the rows of leaves, and adding a square to the store.
const STRIP_COST: u64 = 80;
const SQUARE_COST: u64 = 60;

const VISIT_COST: u64 = 15;
const LISTED_LEAF_COST: u64 = 50;

/// A square, and its place counted in squares of its own size: the row, and then the column.
type Placed<T> = (Point, T);

impl StateTree {
    pub fn from_cells(cells: &StateCells, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut store = SquareStore::default();
        let mut memory = Reservation::default();
        let mut squares = add_leaves(cells, &mut store, &mut memory, budget)?;
        // Each round joins the squares in fours, until only the four round the centre are left.
        let mut level = LEAF_LEVEL;
        let quarter_of = |[y, x]: Point| (y & 1) as usize * 2 + (x & 1) as usize;
        while level < MIN_LEVEL || squares.iter().flat_map(|&(at, _)| at).any(|at| !(-1..=0).contains(&at)) {
            level += 1;
            budget.spend(cost::sorting(squares.len()))?;
            squares.sort_unstable_by_key(|&(at, _)| at.map(|at| at >> 1));
            let mut joined = Vec::new();
            for group in squares.chunk_by(|a, b| a.0.map(|at| at >> 1) == b.0.map(|at| at >> 1)) {
                budget.spend(SQUARE_COST)?;
                let mut quarters = [EMPTY; 4];
                group.iter().for_each(|&(at, id)| quarters[quarter_of(at)] = id);
                joined.push((group[0].0.map(|at| at >> 1), store.join(level, quarters)));
                store.reserve(budget)?;
            }
            squares = joined;
        }
        let mut quarters = [EMPTY; 4];
        squares.iter().for_each(|&(at, id)| quarters[3 - quarter_of(at)] = id);
        let root = store.join(level + 1, quarters);
        Ok(Self::new(store, root, level + 1))
    }

    /// Counts first: a few squares can stand for more cells than any list could hold.
    pub fn cells(&mut self, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        let summary = self.summary(budget)?;
        StateCellsBuilder::default().reserve(summary.population / STRIP_WIDTH as u64, budget)?;
        self.cells_within(summary.bounds, budget)
    }

    pub fn cells_within(&self, area: Area, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        let mut cells = StateCellsBuilder::default();
        let [left, top] = self.top_left();
        self.list_band(self.level, top, &[(left, self.root)], area, &mut cells, budget)?;
        cells.finish(budget)
    }

    /// Each square of `band` comes with its left column. The upper halves go first, which gives reading order.
    fn list_band(
        &self,
        level: u8,
        top: i64,
        band: &[(i64, Id)],
        area: Area,
        cells: &mut StateCellsBuilder,
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        let meets = |start: i64, side: i64, axis: usize| start < area.end()[axis] && start + side > area.origin()[axis];
        if band.is_empty() || !meets(top, 1 << level, 1) {
            return Ok(());
        }
        if level == LEAF_LEVEL {
            budget.spend(LISTED_LEAF_COST * band.len() as u64)?;
            for (row, y) in (top..).take(LEAF_SIDE).enumerate().filter(|&(_, y)| meets(y, 1, 1)) {
                for &(x, id) in band {
                    let [start, end] = [area.left, area.end()[0]].map(|edge| (edge - x).clamp(0, LEAF_SIDE as i64));
                    cells.add([x + start, y], &self.store.leaf(id)[row][start as usize..end as usize], budget)?;
                }
            }
            return Ok(());
        }
        let half = 1 << (level - 1);
        let _memory = budget.reserve(2 * size_of_val(band) as u64)?;
        let mut halves = Vec::with_capacity(2 * band.len());
        for (first_quarter, top) in [(0, top), (2, top + half)] {
            budget.spend(VISIT_COST * (band.len() as u64 + 2))?;
            halves.clear();
            for &(x, id) in band {
                let quarters = self.store.quarters(id);
                let pair = [(x, quarters[first_quarter]), (x + half, quarters[first_quarter + 1])];
                halves.extend(pair.into_iter().filter(|&(x, id)| id != EMPTY && meets(x, half, 0)));
            }
            self.list_band(level - 1, top, &halves, area, cells, budget)?;
        }
        Ok(())
    }
}

/// The places are counted from [`CENTRE`].
fn add_leaves(
    cells: &StateCells,
    store: &mut SquareStore,
    memory: &mut Reservation,
    budget: &mut Budget,
) -> Result<Vec<Placed<Id>>, BudgetError> {
    let mut placed = Vec::new();
    let leaf_row = |y: i64| (y - CENTRE[1]) >> LEAF_LEVEL;
    for band in cells.strips().chunk_by(|a, b| leaf_row(a.y) == leaf_row(b.y)) {
        // The column of a leaf, one of its rows, and the states there.
        let mut pieces: Vec<(i64, u8, [u8; LEAF_SIDE])> = Vec::new();
        for strip in band {
            budget.spend(STRIP_COST)?;
            memory.grow_to(2 * (size_of_val(&placed[..]) + size_of_val(&pieces[..])) as u64, budget)?;
            let mut aligned = [0; STRIP_WIDTH + LEAF_SIDE];
            aligned[strip.x.rem_euclid(LEAF_SIDE as i64) as usize..][..STRIP_WIDTH].copy_from_slice(&strip.states);
            let row = (strip.y - CENTRE[1]).rem_euclid(LEAF_SIDE as i64) as u8;
            let in_leaves = (strip.x >> LEAF_LEVEL..).zip(aligned.as_chunks::<LEAF_SIDE>().0);
            pieces.extend(
                in_leaves.filter(|(_, states)| **states != [0; LEAF_SIDE]).map(|(x, &states)| (x, row, states)),
            );
        }
        // The pieces are four sorted lists, which a stable sort merges.
        pieces.sort_by_key(|&(x, ..)| x);
        for pieces in pieces.chunk_by(|a, b| a.0 == b.0) {
            budget.spend(2 * SQUARE_COST)?;
            let mut leaf = Leaf::default();
            for &(_, row, states) in pieces {
                leaf[usize::from(row)].iter_mut().zip(states).for_each(|(cell, state)| *cell |= state);
            }
            placed.push(([leaf_row(band[0].y), pieces[0].0], store.add_leaf(leaf)));
            store.reserve(budget)?;
        }
    }
    Ok(placed)
}
