//! A small pattern as a sorted list of its cells, which is the easiest form to take apart.

use std::ops::Range;

use super::window::Window;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::cost;
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::Strip;
use crate::engines::life::rule::Rule;
use crate::engines::life::universe::Universe;

/// Being seen from the nine places around it.
pub const STEPPED_CELL_COST: u64 = 100;

/// At most nine cells come of a live one.
const STEPPED_CELL_BYTES: u64 = 9 * size_of::<Point>() as u64;

/// Room for so many cells saves most objects from growing their lists.
const USUAL_OBJECT_CELLS: usize = 8;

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

    pub fn of_strips(strips: impl Iterator<Item = Strip>) -> Self {
        let mut cells = Vec::with_capacity(USUAL_OBJECT_CELLS);
        for strip in strips {
            cells.extend(strip.columns().map(|x| [x, strip.y]));
        }
        cells.into_iter().collect()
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

    /// The same shape with its anchor at zero.
    pub fn moved_to_zero(&self) -> Self {
        self.moved(self.anchor().map(|at| -at))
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
        self.each_window(|window| {
            if rule.next(window.is_alive(), window.neighbours()) {
                next.push(window.place);
            }
        });
        Ok(Self(next))
    }

    /// Shows every place that has a live cell in it or beside it, in the order of a shape's cells.
    #[inline]
    pub fn each_window(&self, mut see: impl FnMut(&Window)) {
        // The cells west of column `x`, in it, and east of it.
        let mut columns = [0..0, 0..0, 0..0];
        let mut x = 0;
        loop {
            let [_, west, own] = columns;
            let rest = &self.0[own.end..];
            x = match rest.first() {
                _ if !west.is_empty() || !own.is_empty() => x + 1,
                Some(cell) => cell[0] - 1,
                None => return,
            };
            let east = own.end..own.end + rest.iter().take_while(|cell| cell[0] == x + 1).count();
            columns = [west, own, east];
            self.each_window_of_column(x, columns.clone(), &mut see);
        }
    }

    #[inline]
    fn each_window_of_column(&self, x: i64, mut unseen: [Range<usize>; 3], see: &mut impl FnMut(&Window)) {
        let mut bits = 0;
        let mut y = 0;
        loop {
            bits &= Window::LOWER_ROWS;
            if bits == 0 {
                let next_rows = unseen.iter().filter(|cells| !cells.is_empty()).map(|cells| self.0[cells.start][1]);
                let Some(first) = next_rows.min() else { return };
                y = first - 1;
            }
            for cells in &mut unseen {
                let is_live = !Range::is_empty(cells) && self.0[cells.start][1] == y + 1;
                cells.start += usize::from(is_live);
                bits = bits << 1 | u16::from(is_live);
            }
            let [west, own, east] = &unseen;
            see(&Window { place: [x, y], bits, ends: [west.start, own.start, east.start] });
            y += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engines::life::reference::{Live, any_rule_without_b0, step_plane};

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
