//! A small pattern as a sorted list of its cells, which is the easiest form to take apart.

use crate::games::budget::{Budget, BudgetError};
use crate::games::cost;
use crate::games::life::area::{Area, Point};
use crate::games::life::rule::Rule;
use crate::games::life::rule::neighbours::Neighbours;
use crate::games::life::universe::Universe;

/// Being seen from the nine places around it.
pub const STEPPED_CELL_COST: u64 = 100;

/// At most nine cells come of a live one.
const STEPPED_CELL_BYTES: u64 = 9 * size_of::<Point>() as u64;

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

    pub fn has(&self, cell: Point) -> bool {
        self.0.binary_search(&cell).is_ok()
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
        let mut next = Vec::with_capacity(self.0.len());
        let mut columns = self.0.chunk_by(|a, b| a[0] == b[0]).peekable();
        let mut beside: [&[Point]; 3] = [&[]; 3];
        let mut x = 0;
        loop {
            let [_, west, own] = beside;
            x = match columns.peek() {
                _ if !west.is_empty() || !own.is_empty() => x + 1,
                Some(column) => column[0][0] - 1,
                None => return Ok(Self(next)),
            };
            let east = columns.next_if(|column| column[0][0] == x + 1).unwrap_or_default();
            beside = [west, own, east];
            step_column(x, beside, rule, &mut next);
        }
    }
}

/// Adds the next generation of column `x`, from the cells west of it, in it and east of it.
fn step_column(x: i64, mut columns: [&[Point]; 3], rule: &Rule, next: &mut Vec<Point>) {
    const TWO_ROWS: u16 = 0b111_111;
    const BEFORE_MIDDLE: u16 = 0b111_100_000;
    const MIDDLE: u16 = 0b000_010_000;
    const AFTER_MIDDLE: u16 = 0b000_001_111;
    // The three rows of three around `[x, y]`, in reading order from the highest bit down.
    let mut window: u16 = 0;
    let mut y = 0;
    loop {
        window &= TWO_ROWS;
        if window == 0 {
            let Some(first) = columns.iter().filter_map(|column| column.first()).map(|cell| cell[1]).min() else {
                return;
            };
            y = first - 1;
        }
        for column in &mut columns {
            let is_live = column.first().is_some_and(|cell| cell[1] == y + 1);
            *column = &column[usize::from(is_live)..];
            window = window << 1 | u16::from(is_live);
        }
        let neighbours = ((window & BEFORE_MIDDLE) >> 1) | (window & AFTER_MIDDLE);
        if rule.next(window & MIDDLE != 0, neighbours as Neighbours) {
            next.push([x, y]);
        }
        y += 1;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::life::reference::{Live, any_rule_without_b0, step_plane};

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn steps_as_a_plain_stepper_does(
            rule in any_rule_without_b0(),
            live in prop::collection::btree_set([-7..7i64, -7..7i64], 0..60),
        ) {
            let shape = |live: &Live| live.iter().copied().collect::<Shape>();
            prop_assert_eq!(shape(&live).stepped(&rule, &mut Budget::ample()), Ok(shape(&step_plane(&live, rule))));
        }
    }
}
