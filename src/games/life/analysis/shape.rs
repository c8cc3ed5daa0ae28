//! A small pattern as a sorted list of its cells, which is the easiest form to take apart.

use foldhash::HashMap;

use crate::games::budget::{Budget, BudgetError};
use crate::games::cost;
use crate::games::life::area::{Area, Point};
use crate::games::life::rule::Rule;
use crate::games::life::rule::neighbours::{Neighbours, OFFSETS};
use crate::games::life::universe::Universe;

/// Nine look-ups in a table, and a share of the sorting.
pub const STEPPED_CELL_COST: u64 = 150;

/// A live cell's entries in that table.
const STEPPED_CELL_BYTES: u64 = 300;

pub fn plus([x, y]: Point, [dx, dy]: Point) -> Point {
    [x + dx, y + dy]
}

pub fn minus([x, y]: Point, [dx, dy]: Point) -> Point {
    [x - dx, y - dy]
}

/// Sorted, so moving a shape keeps the order of its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape(Vec<Point>);

impl FromIterator<Point> for Shape {
    fn from_iter<T: IntoIterator<Item = Point>>(cells: T) -> Self {
        let mut cells: Vec<Point> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }
}

impl Shape {
    /// `population` is that of the universe.
    pub fn of(universe: &mut Universe, population: u64, budget: &mut Budget) -> Result<Self, BudgetError> {
        let _memory = budget.reserve(population.saturating_mul(size_of::<Point>() as u64))?;
        budget.spend(cost::sorting(population as usize))?;
        Ok(universe.cells(budget)?.points().collect())
    }

    pub fn cells(&self) -> &[Point] {
        &self.0
    }

    pub fn population(&self) -> u64 {
        self.0.len() as u64
    }

    /// Its first cell, by which its place is told.
    pub fn anchor(&self) -> Point {
        self.0.first().copied().unwrap_or_default()
    }

    pub fn bounds(&self) -> Area {
        self.0.iter().map(|&cell| Area::sized(1, 1).moved(cell)).fold(Area::default(), Area::union)
    }

    /// `cell` sorts after all the others.
    pub fn push(&mut self, cell: Point) {
        self.0.push(cell);
    }

    pub fn moved(&self, offset: Point) -> Self {
        Self(self.0.iter().map(|&cell| plus(cell, offset)).collect())
    }

    /// How far it has moved, if `later` is the same shape.
    pub fn shift_to(&self, later: &Self) -> Option<Point> {
        let shift = minus(later.anchor(), self.anchor());
        let is_the_same =
            self.0.len() == later.0.len() && self.0.iter().zip(&later.0).all(|(&from, &to)| plus(from, shift) == to);
        is_the_same.then_some(shift)
    }

    /// The next generation. `rule` has no B0.
    pub fn stepped(&self, rule: &Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        let _memory = budget.reserve(self.population() * STEPPED_CELL_BYTES)?;
        budget.spend(self.population() * STEPPED_CELL_COST)?;
        let mut around: HashMap<Point, (bool, Neighbours)> = HashMap::default();
        around.reserve(self.0.len() * 5);
        for &cell in &self.0 {
            around.entry(cell).or_default().0 = true;
            for (bit, &offset) in OFFSETS.iter().enumerate() {
                around.entry(minus(cell, offset)).or_default().1 |= 1 << bit;
            }
        }
        let lives = around.into_iter().filter(|&(_, (alive, neighbours))| rule.next(alive, neighbours));
        Ok(lives.map(|(cell, _)| cell).collect())
    }
}
