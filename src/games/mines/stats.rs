//! How much clicking a board takes.

use super::layout::{Layout, MINE, OUTSIDE};
use crate::games::budget::{Budget, BudgetError};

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
        let zeros: Vec<bool> = layout.padded.iter().map(|&shown| shown == 0).collect();
        let mut hidden: Vec<bool> = layout.padded.iter().map(|shown| ![0, MINE, OUTSIDE].contains(shown)).collect();
        for row in layout.size.rows() {
            for neighbour in layout.size.around(row.start) {
                hidden[row.clone()].iter_mut().zip(&zeros[neighbour..]).for_each(|(hidden, zero)| *hidden &= !zero);
            }
        }
        let lone_numbers = hidden.iter().filter(|&&hidden| hidden).count() as u32;
        let openings = groups(layout, zeros);
        Ok(Self { three_bv: openings + lone_numbers, openings, islands: groups(layout, hidden) })
    }
}

/// Counts the 8-connected groups of marked cells.
fn groups(layout: &Layout, mut marked: Vec<bool>) -> u32 {
    let mut count = 0;
    let mut waiting = Vec::new();
    for first in 0..marked.len() {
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
