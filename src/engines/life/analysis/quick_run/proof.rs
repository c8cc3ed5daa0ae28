//! The proof, on tiles, that a pattern has settled.
//!
//! The pattern is watched, and its trail is parted into islands. If after some period each island is as it was, moved
//! or not, it would do so for ever by itself. Islands that move alike have shown all that they do together. Any other
//! two must be apart along an axis on which they are not closing.

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::analysis::shape::Shape;
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::Strip;
use crate::engines::life::plane::tiles::REACH;
use crate::engines::life::plane::tiles::trails::Trails;

const ISLAND_COST: u64 = 50;
const CELL_COST: u64 = 20;
const PAIR_COST: u64 = 3;

/// An island in its lists, and a cell in its shape, with their spare room.
const ISLAND_BYTES: u64 = 2 * (size_of::<Shape>() + size_of::<Course>()) as u64;
const CELL_BYTES: u64 = 2 * size_of::<Point>() as u64;

/// Parts of a pattern that each recur by themselves.
#[derive(Default)]
pub struct Islands {
    shapes: Vec<Shape>,
    memory: Reservation,
}

impl Islands {
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    pub(super) fn add(&mut self, shape: Shape, budget: &mut Budget) -> Result<(), BudgetError> {
        let bytes = ISLAND_BYTES + shape.population() * CELL_BYTES;
        self.memory.add(bytes, budget)?;
        self.shapes.push(shape);
        Ok(())
    }
}

/// Where an island is throughout a period, and how far that box moves from one period to the next.
#[derive(Clone, Copy)]
struct Course {
    bounds: Area,
    shift: Point,
}

impl Course {
    fn stays_before(self, other: Self, axis: usize) -> bool {
        self.bounds.end()[axis] + REACH as i64 <= other.bounds.origin()[axis] && self.shift[axis] <= other.shift[axis]
    }

    fn never_meets(self, other: Self) -> bool {
        self.shift == other.shift || (0..2).any(|axis| self.stays_before(other, axis) || other.stays_before(self, axis))
    }
}

/// How long to watch, in rounds.
#[derive(Clone, Copy)]
pub struct Watch {
    /// Before the mark, so that a ship's dying smoke is seen to come from it.
    pub lead: usize,
    /// The periods that are tried are the multiples of this, up to the longest.
    pub shortest_period: usize,
    pub longest_period: usize,
}

/// The islands as they are after the lead, if the pattern is proven to have settled by then. `trails` has just started.
pub fn attempt(trails: &mut Trails, watch: Watch, budget: &mut Budget) -> Result<Option<Islands>, BudgetError> {
    for _ in 0..watch.lead {
        trails.run_round(budget)?;
    }
    trails.mark(budget)?;
    let population = trails.population();
    for period in 1..=watch.longest_period {
        trails.run_round(budget)?;
        if period.is_multiple_of(watch.shortest_period)
            && trails.population() == population
            && let Some((islands, courses)) = recurring_islands(trails, budget)?
        {
            return Ok(none_will_meet(&courses, budget)?.then_some(islands));
        }
    }
    Ok(None)
}

fn recurring_islands(trails: &mut Trails, budget: &mut Budget) -> Result<Option<(Islands, Vec<Course>)>, BudgetError> {
    let mut islands = Islands::default();
    let mut courses = Vec::new();
    let all_recur = trails.all_islands(budget, |island, budget| {
        // This one died in the lead.
        if island.marked.is_empty() {
            return Ok(true);
        }
        let shape = shape_of(&island.marked, budget)?;
        let is_in_place = island.marked == island.present;
        let shift = if is_in_place { Some([0, 0]) } else { shape.shift_to(&shape_of(&island.present, budget)?) };
        let Some(shift) = shift else { return Ok(false) };
        islands.add(shape, budget)?;
        courses.push(Course { bounds: island.bounds, shift });
        Ok(true)
    })?;
    Ok(all_recur.then_some((islands, courses)))
}

fn shape_of(strips: &[Strip], budget: &mut Budget) -> Result<Shape, BudgetError> {
    let population: u64 = strips.iter().map(|strip| u64::from(strip.bits.count_ones())).sum();
    budget.spend(ISLAND_COST + population * CELL_COST)?;
    Ok(Shape::of_strips(strips.iter().copied()))
}

fn none_will_meet(courses: &[Course], budget: &mut Budget) -> Result<bool, BudgetError> {
    for ship in courses.iter().filter(|course| course.shift != [0, 0]) {
        budget.spend(courses.len() as u64 * PAIR_COST)?;
        if !courses.iter().all(|&other| ship.never_meets(other)) {
            return Ok(false);
        }
    }
    Ok(true)
}
