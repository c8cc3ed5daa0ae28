//! Parts an island into objects, so that a bi-block is two blocks while a pulsar is one thing.
//!
//! Cells that touch, in one generation or in two that follow, belong together. So do all the
//! neighbours of a dead cell that one group, left alone, would bring to life.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::links::Links;
use super::orbit::Orbit;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::analysis::shape::{Shape, minus, plus};
use crate::engines::life::area::Point;
use crate::engines::life::rule::Rule;
use crate::engines::life::rule::neighbours::{Neighbours, bit_at};

/// Looking at the nine places round a cell.
const CELL_COST: u64 = 300;
const CELL_BYTES: u64 = 400;
const GAP_COST: u64 = 150;
const COPIED_CELL_COST: u64 = 40;

/// The live neighbours of a cell that stays dead: each one's number, and its bit among the neighbours.
type Gap = SmallVec<[(usize, Neighbours); 4]>;

/// The cells of one period and of the generation after it, numbered in order, and their groups.
struct Grouping {
    generations: Vec<Shape>,
    /// The numbers of each generation's cells.
    ranges: Vec<Range<usize>>,
    links: Links,
}

/// Shows each object to `see`.
pub fn each_object(
    island: &Orbit,
    rule: &Rule,
    budget: &mut Budget,
    mut see: impl FnMut(&Orbit, &mut Budget) -> Result<(), BudgetError>,
) -> Result<(), BudgetError> {
    let cells = island.phases.iter().map(Shape::population).sum::<u64>() + island.phases[0].population();
    let _memory = budget.reserve(cells * CELL_BYTES)?;
    budget.spend(cells * CELL_COST)?;

    let mut grouping = Grouping::new(island);
    let gaps = grouping.link_touching_cells();
    grouping.carry_round_the_period(budget)?;
    if grouping.ranges[0].clone().all(|cell| grouping.links.root(cell) == 0) {
        return see(island, budget);
    }
    loop {
        budget.spend(gaps.len() as u64 * GAP_COST)?;
        // All are judged before any is linked, so that their order cannot matter.
        let held_dead: Vec<&Gap> = gaps.iter().filter(|gap| grouping.is_born_to_one_group(gap, rule)).collect();
        if held_dead.is_empty() {
            break;
        }
        for gap in held_dead {
            for pair in gap.windows(2) {
                grouping.links.join(pair[0].0, pair[1].0);
            }
        }
        grouping.carry_round_the_period(budget)?;
    }
    grouping.show_groups(island.displacement, budget, see)
}

impl Grouping {
    fn new(island: &Orbit) -> Self {
        let mut generations = island.phases.clone();
        generations.push(island.phases[0].moved(island.displacement));
        let mut ranges = Vec::new();
        let mut total = 0;
        for shape in &generations {
            let range = total..total + shape.cells().len();
            total = range.end;
            ranges.push(range);
        }
        Self { generations, ranges, links: Links::new(total) }
    }

    fn period(&self) -> usize {
        self.generations.len() - 1
    }

    /// Links the cells that touch, in one generation or in two that follow.
    /// Returns the gaps that may lie between two groups or more.
    fn link_touching_cells(&mut self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for (shapes, numbers) in self.generations.windows(2).zip(self.ranges.windows(2)) {
            let first_number = numbers[0].start;
            let mut next_cells = shapes[1].cells().iter().zip(numbers[1].clone()).peekable();
            let mut dead_places = Vec::new();
            shapes[0].each_window(|window| {
                while next_cells.next_if(|&(&cell, _)| cell < window.place).is_some() {}
                let in_next = next_cells.next_if(|&(&cell, _)| cell == window.place).map(|(_, number)| number);
                if window.is_alive() || in_next.is_some() {
                    let mut touching = window.indices().map(|index| first_number + index).chain(in_next);
                    let first = touching.next().unwrap_or_default();
                    for other in touching {
                        self.links.join(first, other);
                    }
                } else if window.neighbours().count_ones() > 1 {
                    dead_places.push(*window);
                }
            });
            for window in dead_places {
                let mut groups = window.indices().map(|index| self.links.root(first_number + index));
                let first = groups.next();
                if groups.any(|group| Some(group) != first) {
                    let bit = |index: usize| bit_at(minus(shapes[0].cells()[index], window.place));
                    gaps.push(window.indices().map(|index| (first_number + index, bit(index))).collect());
                }
            }
        }
        gaps
    }

    /// Two cells that are together at one end of the period are so at the other. The two ends are
    /// not simply linked, since like objects may change places from one period to the next.
    fn carry_round_the_period(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let cells = self.ranges[0].len();
        let last = self.ranges[self.period()].start;
        let mut has_changed = true;
        while has_changed {
            budget.spend(cells as u64 * COPIED_CELL_COST)?;
            has_changed = false;
            for (from, to) in [(0, last), (last, 0)] {
                let mut first_of_group: HashMap<usize, usize> = HashMap::default();
                for cell in 0..cells {
                    let first = *first_of_group.entry(self.links.root(from + cell)).or_insert(cell);
                    has_changed |= self.links.join(to + first, to + cell);
                }
            }
        }
        Ok(())
    }

    fn is_born_to_one_group(&mut self, gap: &Gap, rule: &Rule) -> bool {
        let groups: Gap = gap.iter().map(|&(cell, bit)| (self.links.root(cell), bit)).collect();
        groups.iter().any(|&(group, _)| {
            let own = groups.iter().filter(|&&(other, _)| other == group).map(|&(_, bit)| bit).sum();
            rule.next(false, own)
        })
    }

    fn show_groups(
        self,
        displacement: Point,
        budget: &mut Budget,
        mut see: impl FnMut(&Orbit, &mut Budget) -> Result<(), BudgetError>,
    ) -> Result<(), BudgetError> {
        let period = self.period();
        let group_of = self.links.into_sets();
        let groups = group_of.iter().max().map_or(0, |last| last + 1);
        let mut histories = vec![vec![Shape::default(); period]; groups];
        for (time, shape) in self.generations[..period].iter().enumerate() {
            for (&cell, number) in shape.cells().iter().zip(self.ranges[time].clone()) {
                histories[group_of[number]][time].push(cell);
            }
        }
        // The group in whose place each finds itself after a period.
        let mut successors = vec![0; groups];
        for (first, last) in self.ranges[0].clone().zip(self.ranges[period].clone()) {
            successors[group_of[last]] = group_of[first];
        }

        for group in 0..groups {
            let mut generations = Vec::new();
            let mut place = group;
            let mut offset = [0, 0];
            while generations.is_empty() || place != group {
                budget.spend(histories[place].iter().map(Shape::population).sum::<u64>() * COPIED_CELL_COST)?;
                generations.extend(histories[place].iter().map(|shape| shape.moved(offset)));
                place = successors[place];
                offset = plus(offset, displacement);
            }
            generations.push(histories[group][0].moved(offset));
            if let Some(object) = Orbit::find(&generations) {
                see(&object, budget)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_objects_that_change_places_are_still_two() {
        // Two cells go round a ring, opposite each other.
        let half_turn = (-3..3).map(|x| [x, -3]).chain((-3..=3).map(|y| [3, y]));
        let generations: Vec<Shape> = half_turn.map(|[x, y]| [[x, y], [-x, -y]].into_iter().collect()).collect();
        let island = Orbit::find(&generations).unwrap();
        assert_eq!(island.period(), 12);

        let mut seen = Vec::new();
        let note = |object: &Orbit, _: &mut Budget| {
            seen.push(object.phases[0].population());
            Ok(())
        };
        each_object(&island, &Rule::LIFE, &mut Budget::ample(), note).unwrap();
        assert_eq!(seen, [1, 1]);
    }
}
