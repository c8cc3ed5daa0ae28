//! A dense grid. It is a torus or box, or else a box round a pattern on the plane, whose walls the pattern never feels.

mod bytes;
mod larger;
mod planes;

use std::hash::BuildHasher;

use self::bytes::ByteGrid;
use self::planes::BitPlanes;
use super::cells::{STRIP_WIDTH, StateCells, StateCellsBuilder, StateRow, live_bits};
use super::raster::StateRaster;
use super::rule::StateRule;
use super::rule::generations::Generations;
use crate::engines::bits::set_bits;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::Strip;
use crate::engines::life::edges::{Bounds, Edges};

/// Fetching the states of 64 cells, and finding no more than whether they are 0.
const STRIP_COST: u64 = 50;
const WORD_COST: u64 = 14;
const MARKED_CELL_COST: u64 = 3;

/// The first checkpoint is made after so many generations.
const FIRST_INTERVAL: u64 = 4;

/// Beside the rule's range, a pattern on the plane is given this many cells to grow into, and this part of its size.
const LEAST_MARGIN: u64 = 24;
const MARGIN_SHARE: u64 = 8;

enum Store {
    Planes(Box<BitPlanes>),
    Bytes(ByteGrid),
}

pub struct Grid {
    store: Store,
    frame: Bounds,
    range: u64,
    /// On the plane, where the grid's top left is.
    origin: Option<Point>,
    /// On the plane, for how many generations the pattern cannot reach the walls.
    safe_generations: u64,
    /// By Brent's method, a period is noticed when the grid equals a checkpoint, which is renewed ever more seldom.
    since_checkpoint: u64,
    interval: u64,
}

fn margin(live: Area, range: u64) -> u64 {
    range + LEAST_MARGIN + live.width.min(live.height) / MARGIN_SHARE
}

fn frame_round(live: Area, range: u64) -> Area {
    live.widened(margin(live, range) as i64)
}

impl Grid {
    /// The cells lie within `frame`.
    pub fn bounded(
        cells: &StateCells,
        rule: &StateRule,
        frame: Bounds,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        cells.charge_for_a_pass(budget)?;
        let store = match rule {
            StateRule::Generations(rule) => Store::Planes(Box::new(BitPlanes::new(cells, *rule, frame, budget)?)),
            StateRule::LargerThanLife(rule) => Store::Bytes(ByteGrid::of_larger(cells, rule, frame, budget)?),
            StateRule::Table(table) => Store::Bytes(ByteGrid::of_table(cells, table, frame, budget)?),
        };
        let range = rule.range();
        Ok(Self {
            store,
            frame,
            range,
            origin: None,
            safe_generations: 0,
            since_checkpoint: 0,
            interval: FIRST_INTERVAL,
        })
    }

    /// On the plane. `live` is the cells' bounding box.
    pub fn around(cells: StateCells, live: Area, rule: &StateRule, budget: &mut Budget) -> Result<Self, BudgetError> {
        let area = frame_round(live, rule.range());
        // No grid takes less than a bit a cell. This also keeps the sums of sizes from overflowing.
        if area.cells() / 8 > budget.free_bytes() {
            return Err(BudgetError::Memory);
        }
        let frame = Bounds { edges: Edges::Box, width: area.width, height: area.height };
        let grid = Self::bounded(&cells.moved(area.offset_to([0, 0])), rule, frame, budget)?;
        Ok(Self { origin: Some(area.origin()), safe_generations: margin(live, grid.range) / grid.range, ..grid })
    }

    /// Whether a grid round `live` fits in memory, and so many generations of it in the work that is left.
    pub fn can_afford(live: Area, rule: Generations, generations: u64, budget: &Budget) -> bool {
        let cells = frame_round(live, 1).cells();
        let (bytes, work) = BitPlanes::estimate(cells, rule);
        bytes <= budget.allowance().engine_bytes && work.saturating_mul(generations) <= budget.work_left()
    }

    /// Whether it can advance as it is.
    pub fn has_room(&self) -> bool {
        self.origin.is_none() || self.safe_generations > 0
    }

    /// Goes on with this grid, unless the pattern in `live` is near a wall or has become much smaller.
    pub fn make_do(&mut self, live: Area) -> bool {
        let area = self.area();
        let [right, bottom] = area.end();
        let gaps = [live.left - area.left, live.top - area.top, right - live.end()[0], bottom - live.end()[1]];
        let gap = gaps.into_iter().min().unwrap_or(0) as u64;
        let is_near_a_wall = gap < self.range.max(margin(live, self.range) / 4);
        if is_near_a_wall || area.cells() > 2 * frame_round(live, self.range).cells() {
            return false;
        }
        self.safe_generations = gap / self.range;
        true
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.origin.is_none().then_some(self.frame)
    }

    pub fn area(&self) -> Area {
        self.frame.area().moved(self.origin.unwrap_or_default())
    }

    /// Gives the number of generations that it made. On the plane it stops when it has no more room.
    pub fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<u64, BudgetError> {
        let mut left = generations;
        while left > 0 && self.has_room() {
            self.store.step(budget)?;
            left -= 1;
            self.safe_generations = self.safe_generations.saturating_sub(1);
            self.since_checkpoint += 1;
            if self.store.is_at_checkpoint() {
                left %= self.since_checkpoint;
                self.since_checkpoint = 0;
            } else if self.since_checkpoint >= self.interval && left > self.interval {
                self.store.renew_checkpoint(budget)?;
                self.since_checkpoint = 0;
                self.interval += self.interval / 2;
            }
        }
        Ok(generations - left)
    }

    pub fn live_extent(&self, budget: &mut Budget) -> Result<(Area, u64), BudgetError> {
        let columns = self.frame.width.div_ceil(STRIP_WIDTH as u64);
        budget.spend(WORD_COST * columns * self.frame.height)?;
        let mut live = Area::default();
        let mut population = 0;
        let mut count = |strip: Strip| {
            live = live.union(strip.bounds());
            population += u64::from(strip.bits.count_ones());
        };
        match &self.store {
            Store::Planes(planes) => planes.visit_live_strips(&mut count),
            Store::Bytes(bytes) => bytes.visit_live_strips(&mut count),
        }
        let live = if population == 0 { live } else { live.moved(self.area().origin()) };
        Ok((live, population))
    }

    /// Shows `visit` the strips that meet `area` and are not empty, in reading order, each with the place of its first cell.
    fn visit_strips(
        &self,
        area: Area,
        budget: &mut Budget,
        mut visit: impl FnMut(Point, &StateRow, &mut Budget) -> Result<(), BudgetError>,
    ) -> Result<(), BudgetError> {
        let [left, top] = self.area().origin();
        let area = area.intersection(self.area()).moved([-left, -top]);
        if area.is_empty() {
            return Ok(());
        }
        let columns = area.left as usize / STRIP_WIDTH..(area.end()[0] as usize).div_ceil(STRIP_WIDTH);
        for row in area.top..area.end()[1] {
            budget.spend(WORD_COST * columns.len() as u64)?;
            for column in columns.clone() {
                let states = match &self.store {
                    Store::Planes(planes) => planes.strip(column, row as usize),
                    Store::Bytes(bytes) => bytes.strip(column, row as usize),
                };
                let Some(states) = states else { continue };
                budget.spend(STRIP_COST)?;
                visit([left + (column * STRIP_WIDTH) as i64, top + row], &states, budget)?;
            }
        }
        Ok(())
    }

    pub fn cells_within(&self, area: Area, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        // The list is made from the grid's own top left, so that its strips are those of the grid.
        let [left, top] = self.area().origin();
        let mut cells = StateCellsBuilder::default();
        self.visit_strips(area, budget, |[x, y], states, budget| {
            let [start, end] = [area.left, area.end()[0]].map(|edge| (edge - x).clamp(0, STRIP_WIDTH as i64));
            cells.add([x + start - left, y - top], &states[start as usize..end as usize], budget)
        })?;
        Ok(cells.finish(budget)?.moved([left, top]))
    }

    pub fn draw(&self, raster: &mut StateRaster, budget: &mut Budget) -> Result<(), BudgetError> {
        self.visit_strips(raster.view.area(), budget, |[x, y], states, budget| {
            let live = live_bits(states);
            budget.spend(MARKED_CELL_COST * u64::from(live.count_ones()))?;
            set_bits(live).for_each(|index| raster.mark([x + index as i64, y], states[index]));
            Ok(())
        })
    }

    /// Equal for grids of one size with the same states.
    pub fn fingerprint(&self, budget: &mut Budget) -> Result<u64, BudgetError> {
        let hasher = foldhash::quality::FixedState::default();
        match &self.store {
            Store::Planes(planes) => planes.contents(budget).map(|lines| hasher.hash_one(lines)),
            Store::Bytes(bytes) => bytes.contents(budget).map(|cells| hasher.hash_one(cells)),
        }
    }

    /// A copy that holds the pattern and no working space.
    pub fn saved(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let store = match &self.store {
            Store::Planes(planes) => Store::Planes(Box::new(planes.saved(budget)?)),
            Store::Bytes(bytes) => Store::Bytes(bytes.saved(budget)?),
        };
        Ok(Self { store, since_checkpoint: 0, interval: FIRST_INTERVAL, ..*self })
    }
}

impl Store {
    fn step(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        match self {
            Self::Planes(planes) => planes.step(budget),
            Self::Bytes(bytes) => bytes.step(budget),
        }
    }

    /// Its cost is part of a step's.
    fn is_at_checkpoint(&self) -> bool {
        match self {
            Self::Planes(planes) => planes.is_at_checkpoint(),
            Self::Bytes(bytes) => bytes.is_at_checkpoint(),
        }
    }

    fn renew_checkpoint(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        match self {
            Self::Planes(planes) => planes.renew_checkpoint(budget),
            Self::Bytes(bytes) => bytes.renew_checkpoint(budget),
        }
    }
}
