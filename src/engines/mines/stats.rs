//! How much clicking a board takes.

use super::layout::{Layout, MINE, OUTSIDE};
use super::minefield::Cell;
use crate::engines::budget::{Budget, BudgetError};

const CELL_COST: u64 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    pub three_bv: u32,
    pub openings: u32,
    pub islands: u32,
}

impl Stats {
    /// Each opening takes one click, and so does each number that no opening reveals.
    pub fn of(layout: &Layout, budget: &mut Budget) -> Result<Self, BudgetError> {
        budget.spend(CELL_COST * layout.size.cells() as u64)?;
        let [zeros, hidden] = zeros_and_lone_numbers(layout);
        let lone_numbers = hidden.iter().filter(|&&hidden| hidden).count() as u32;
        let openings = groups(layout, zeros);
        Ok(Self { three_bv: openings + lone_numbers, openings, islands: groups(layout, hidden) })
    }
}

/// The openings of which a zero is open, and the open numbers that touch no zero.
pub fn solved_three_bv(
    layout: &Layout,
    is_open: impl Fn(Cell) -> bool,
    budget: &mut Budget,
) -> Result<u32, BudgetError> {
    budget.spend(CELL_COST * layout.size.cells() as u64)?;
    let [zeros, lone_numbers] = zeros_and_lone_numbers(layout);
    let open_cells = || layout.size.all_cells().filter(|&cell| is_open(cell)).map(|cell| layout.size.index(cell));
    Ok(groups_from(open_cells(), layout, zeros) + open_cells().filter(|&cell| lone_numbers[cell]).count() as u32)
}

/// Marks, in the padded grid, the zeros and the numbers that touch none.
fn zeros_and_lone_numbers(layout: &Layout) -> [Vec<bool>; 2] {
    let zeros: Vec<bool> = layout.padded.iter().map(|&shown| shown == 0).collect();
    let mut lone: Vec<bool> = layout.padded.iter().map(|shown| ![0, MINE, OUTSIDE].contains(shown)).collect();
    for row in layout.size.rows() {
        for neighbour in layout.size.around(row.start) {
            lone[row.clone()].iter_mut().zip(&zeros[neighbour..]).for_each(|(lone, zero)| *lone &= !zero);
        }
    }
    [zeros, lone]
}

/// Counts the 8-connected groups of marked cells.
fn groups(layout: &Layout, marked: Vec<bool>) -> u32 {
    groups_from(0..marked.len(), layout, marked)
}

/// Counts those that have one of `cells`.
fn groups_from(cells: impl Iterator<Item = usize>, layout: &Layout, mut marked: Vec<bool>) -> u32 {
    let mut count = 0;
    let mut waiting = Vec::new();
    for first in cells {
        if !std::mem::take(&mut marked[first]) {
            continue;
        }
        count += 1;
        waiting.push(first as u32);
        while let Some(cell) = waiting.pop() {
            for neighbour in layout.size.around(cell as usize) {
                if std::mem::take(&mut marked[neighbour]) {
                    waiting.push(neighbour as u32);
                }
            }
        }
    }
    count
}
