//! What is known of each square without listing its cells, and zoomed-out views, which need no more than that.

use foldhash::HashMap;

use super::StateTree;
use super::store::{LEAF_LEVEL, LEAF_SIDE};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::plane::nodes::{EMPTY, Id, quarter_offsets};
use crate::engines::life::states::raster::{StateRaster, least_live};
use crate::engines::life::states::summary::Summary;

const SQUARE_COST: u64 = 300;
const VISIT_COST: u64 = 40;

/// Summaries are forgotten between runs once they take more than this.
const KEPT_BYTES: u64 = 8 << 20;

/// Two tables exist while one grows, each with room to spare.
const ENTRY_BYTES: u64 = 2 * size_of::<(Id, SquareFacts)>() as u64;

#[derive(Clone, Copy, Default)]
struct SquareFacts {
    /// Measured from the square's top left.
    summary: Summary,
    /// The least state above 0 in all rows but the last, and in the last. Squares start one row below a multiple of
    /// their side, so the last row of one may lie in the next pixel down.
    least_above: u8,
    least_in_last_row: u8,
}

#[derive(Default)]
pub struct Summaries {
    known: HashMap<Id, SquareFacts>,
    memory: Reservation,
}

impl Summaries {
    pub fn trim(&mut self) {
        if self.memory.bytes() > KEPT_BYTES {
            *self = Self::default();
        }
    }
}

impl SquareFacts {
    /// Of four quarters, each with its offset.
    fn of_quarters(quarters: [(Self, Point); 4]) -> Self {
        let mut facts = Self::default();
        for (quarter, offset) in quarters {
            facts.summary = facts.summary.plus(quarter.summary.moved(offset));
            facts.least_above = least_live(facts.least_above, quarter.least_above);
            let least = if offset[1] == 0 { &mut facts.least_above } else { &mut facts.least_in_last_row };
            *least = least_live(*least, quarter.least_in_last_row);
        }
        facts
    }
}

impl StateTree {
    /// The bounding box of the cells that are not in state 0.
    pub fn bounds(&mut self, budget: &mut Budget) -> Result<Area, BudgetError> {
        Ok(self.summary(budget)?.bounds)
    }

    pub(in crate::engines::life) fn summary(&mut self, budget: &mut Budget) -> Result<Summary, BudgetError> {
        Ok(self.facts(self.level, self.root, budget)?.summary.moved(self.top_left()))
    }

    fn facts(&mut self, level: u8, id: Id, budget: &mut Budget) -> Result<SquareFacts, BudgetError> {
        if id == EMPTY {
            return Ok(SquareFacts::default());
        }
        if let Some(&facts) = self.summaries.known.get(&id) {
            return Ok(facts);
        }
        budget.spend(SQUARE_COST)?;
        let mut facts = SquareFacts::default();
        if level == LEAF_LEVEL {
            for (at, state) in self.leaf_cells(id, [0, 0]) {
                facts.summary = facts.summary.plus(Summary::of_cell(at, state));
                let is_last_row = at[1] as usize == LEAF_SIDE - 1;
                let least = if is_last_row { &mut facts.least_in_last_row } else { &mut facts.least_above };
                *least = least_live(*least, state);
            }
        } else {
            let mut quarters = quarter_offsets(level).map(|offset| (facts, offset));
            for ((quarter, _), id) in quarters.iter_mut().zip(self.store.quarters(id)) {
                *quarter = self.facts(level - 1, id, budget)?;
            }
            facts = SquareFacts::of_quarters(quarters);
        }
        let Summaries { known, memory } = &mut self.summaries;
        memory.grow_to(ENTRY_BYTES * known.len() as u64, budget)?;
        known.insert(id, facts);
        Ok(facts)
    }

    fn leaf_cells(&self, id: Id, [left, top]: Point) -> impl Iterator<Item = (Point, u8)> + use<> {
        let rows = (top..).zip(self.store.leaf(id));
        rows.flat_map(move |(y, row)| (left..).zip(row).map(move |(x, state)| ([x, y], state)))
    }

    pub(in crate::engines::life) fn draw(
        &mut self,
        raster: &mut StateRaster,
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        self.draw_square(self.level, self.root, self.top_left(), raster, budget)
    }

    fn draw_square(
        &mut self,
        level: u8,
        id: Id,
        [x, y]: Point,
        raster: &mut StateRaster,
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        let side = 1 << level;
        if id == EMPTY || Area::sized(side, side).moved([x, y]).intersection(raster.view.area()).is_empty() {
            return Ok(());
        }
        budget.spend(VISIT_COST)?;
        // The root alone is not aligned to its own side: it lies across the origin.
        if level <= raster.view.zoom && x.trailing_zeros() >= level.into() {
            let facts = self.facts(level, id, budget)?;
            raster.mark([x, y], facts.least_above);
            raster.mark([x, y + side as i64 - 1], facts.least_in_last_row);
        } else if level == LEAF_LEVEL {
            self.leaf_cells(id, [x, y]).for_each(|(at, state)| raster.mark(at, state));
        } else {
            for (quarter, [dx, dy]) in self.store.quarters(id).into_iter().zip(quarter_offsets(level)) {
                self.draw_square(level - 1, quarter, [x + dx, y + dy], raster, budget)?;
            }
        }
        Ok(())
    }
}
