//! Weighs every layout that fits a set of numbers.
//!
//! 1. [`parts`] groups the cells that touch the same numbers, and splits the groups into connected parts.
//! 2. [`order`] finds an order for a part's groups in which few numbers are half decided at a time.
//! 3. [`layers`] decides the groups in that order. Partial layouts that leave the same needs have the
//!    same futures, so the cost follows a part's breadth and not its length.
//! 4. [`counting`] counts a part's layouts by their number of mines.
//! 5. [`totals`] ties the parts and the untouched cells together through the board's count of mines.
//!
//! A cell is certain when no path allows the opposite. That is never read from a rounded number.

mod chance;
mod counting;
mod layers;
mod order;
mod parts;
mod totals;
mod wide;

pub use self::chance::Chance;
use self::counting::{PartCounts, Weight};
use self::layers::Layers;
use self::parts::Parts;
pub use self::wide::Wide;
use super::error::SolveError;
use super::knowledge::{Cover, Knowledge, Verdict};
use crate::engines::budget::Budget;

pub struct Odds {
    /// The undecided cells that the numbers touch, in reading order.
    pub touched: Vec<(usize, Chance)>,
    /// Of each other undecided cell.
    pub rest: Chance,
    pub rest_cells: usize,
    /// How many layouts of the undecided cells fit.
    pub layouts: Wide,
}

impl Odds {
    /// `cell` is undecided.
    pub fn chance(&self, cell: usize) -> Chance {
        match self.touched.binary_search_by_key(&cell, |&(touched, _)| touched) {
            Ok(index) => self.touched[index].1,
            Err(_) => self.rest,
        }
    }

    /// Every undecided cell with its chance, in reading order.
    pub fn all<'a>(&'a self, knowledge: &'a Knowledge) -> impl Iterator<Item = (usize, Chance)> {
        let mut touched = self.touched.iter().peekable();
        knowledge
            .cells_that_are(Cover::Undecided)
            .map(move |cell| touched.next_if(|&&(next, _)| next == cell).copied().unwrap_or((cell, self.rest)))
    }

    pub fn verdicts(&self, knowledge: &Knowledge) -> Vec<Verdict> {
        self.all(knowledge).filter_map(|(cell, chance)| Some(Verdict { cell, is_mine: chance.is_mine()? })).collect()
    }
}

/// What the numbers force by themselves.
pub fn certain_cells(
    knowledge: &Knowledge,
    numbers: &[usize],
    budget: &mut Budget,
) -> Result<Vec<Verdict>, SolveError> {
    let parts = Parts::of(knowledge, numbers, budget)?;
    let mut verdicts = Vec::new();
    for part in &parts.parts {
        for (group, is_mine) in Layers::of(part, budget)?.certain_groups() {
            verdicts.extend(part.groups[group].cells.iter().map(|&cell| Verdict { cell, is_mine }));
        }
    }
    Ok(verdicts)
}

/// What follows from the numbers and from `total`, the board's count of mines.
pub fn odds(knowledge: &Knowledge, numbers: &[usize], total: usize, budget: &mut Budget) -> Result<Odds, SolveError> {
    let parts = Parts::of(knowledge, numbers, budget)?;
    if parts.parts.iter().all(|part| part.cell_count() <= counting::MOST_CELLS_FOR_FLOATS) {
        odds_in::<f64>(knowledge, &parts, total, budget)
    } else {
        odds_in::<Wide>(knowledge, &parts, total, budget)
    }
}

fn odds_in<W: Weight>(
    knowledge: &Knowledge,
    parts: &Parts,
    total: usize,
    budget: &mut Budget,
) -> Result<Odds, SolveError> {
    let mut counted = Vec::new();
    for part in &parts.parts {
        counted.push(PartCounts::<W>::of(Layers::of(part, budget)?, budget)?);
    }
    let touched_cells: usize = parts.parts.iter().map(|part| part.cell_count()).sum();
    let rest_cells = knowledge.undecided - touched_cells;
    let counts: Vec<_> = counted.iter().map(PartCounts::by_mines).collect();
    let whole = totals::combine(&counts, rest_cells, total, knowledge.found_mines, budget)?;

    let mut touched = Vec::with_capacity(touched_cells);
    for ((part, counted), outside) in parts.parts.iter().zip(counted).zip(&whole.outside_parts) {
        for (group, chance) in counted.chances(outside, whole.layouts, budget)? {
            touched.extend(part.groups[group].cells.iter().map(|&cell| (cell, chance)));
        }
    }
    touched.sort_unstable_by_key(|&(cell, _)| cell);
    Ok(Odds { touched, rest: whole.rest, rest_cells, layouts: whole.layouts })
}
