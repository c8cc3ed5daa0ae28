//! A pattern that recurs, and so is known at every time, past and future.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::analysis::apgcode::ObjectKind;
use crate::engines::life::analysis::shape::{Shape, plus};
use crate::engines::life::area::Point;
use crate::engines::life::rule::Rule;

/// Cells that differ by more than this in x or in y share no neighbour.
pub const REACH: i64 = 2;

/// A cell of a phase, with its list's spare room.
pub const KEPT_CELL_BYTES: u64 = 2 * size_of::<Point>() as u64;

pub struct Orbit {
    /// One for each generation of the least period.
    pub phases: Vec<Shape>,
    pub displacement: Point,
    /// For each axis, the ends of a span that moves evenly and holds every phase. They are times
    /// the period, which makes them whole numbers.
    spans: [[i64; 2]; 2],
}

impl Orbit {
    /// Takes successive generations until the first comes again. It is moved to have its anchor at zero.
    pub fn find(generations: &[Shape]) -> Option<Self> {
        let (first, later) = generations.split_first()?;
        let (index, displacement) =
            later.iter().enumerate().find_map(|(index, shape)| Some((index, first.shift_to(shape)?)))?;
        let to_zero = first.anchor().map(|at| -at);
        let phases: Vec<Shape> = generations[..=index].iter().map(|shape| shape.moved(to_zero)).collect();
        Some(Self::new(phases, displacement))
    }

    fn new(phases: Vec<Shape>, displacement: Point) -> Self {
        let period = phases.len() as i64;
        let mut spans = [[i64::MAX, i64::MIN]; 2];
        for (time, phase) in phases.iter().enumerate() {
            let bounds = phase.bounds();
            for (axis, [low, high]) in spans.iter_mut().enumerate() {
                let travelled = displacement[axis] * time as i64;
                *low = (bounds.origin()[axis] * period - travelled).min(*low);
                *high = ((bounds.end()[axis] - 1) * period - travelled).max(*high);
            }
        }
        Self { phases, displacement, spans }
    }

    /// `island` is known to recur.
    pub fn of(island: &Shape, rule: &Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut memory = Reservation::default();
        let mut phases = vec![island.moved_to_zero()];
        loop {
            let next = phases[phases.len() - 1].stepped(rule, budget)?;
            if let Some(displacement) = phases[0].shift_to(&next) {
                return Ok(Self::new(phases, displacement));
            }
            memory.add(next.population() * KEPT_CELL_BYTES, budget)?;
            phases.push(next);
        }
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn is_moving(&self) -> bool {
        self.displacement != [0, 0]
    }

    pub fn kind(&self) -> ObjectKind {
        ObjectKind::of(self.period(), self.displacement)
    }

    pub fn has_velocity_of(&self, other: &Self) -> bool {
        self.displacement.map(|cells| cells * other.period() as i64)
            == other.displacement.map(|cells| cells * self.period() as i64)
    }
}

/// An orbit in its place. Times count from the generation at which it was found, and may be negative.
pub struct Island {
    pub orbit: Rc<Orbit>,
    pub anchor: Point,
}

impl Island {
    pub fn cells_at(&self, time: i64) -> impl ExactSizeIterator<Item = Point> {
        let period = self.orbit.period() as i64;
        let travelled = self.orbit.displacement.map(|cells| cells * time.div_euclid(period));
        let offset = plus(self.anchor, travelled);
        self.orbit.phases[time.rem_euclid(period) as usize].cells().iter().map(move |&cell| plus(cell, offset))
    }

    /// Outside these times the two are certain to be out of each other's reach.
    pub fn times_near(&self, other: &Self) -> Option<RangeInclusive<i128>> {
        let mut first = i128::MIN;
        let mut last = i128::MAX;
        for axis in 0..2 {
            for (before, after) in [(self, other), (other, self)] {
                // On this side they are near while `spare + speed * time` is at most 0.
                let (spare, speed) = before.room_before(after, axis);
                match speed {
                    0 if spare > 0 => return None,
                    0 => {}
                    1.. => last = last.min((-spare).div_euclid(speed)),
                    _ => first = first.max(-(-spare).div_euclid(-speed)),
                }
            }
        }
        (first <= last).then_some(first..=last)
    }

    /// By how much the gap from this to `after` exceeds [`REACH`], and how fast it grows. Both are
    /// times the two periods.
    fn room_before(&self, after: &Self, axis: usize) -> (i128, i128) {
        let own_period = i128::from(self.orbit.period());
        let other_period = i128::from(after.orbit.period());
        let anchors = i128::from(after.anchor[axis] - self.anchor[axis] - REACH) * own_period * other_period;
        let own_end = i128::from(self.orbit.spans[axis][1]) * other_period;
        let other_start = i128::from(after.orbit.spans[axis][0]) * own_period;
        let own_speed = i128::from(self.orbit.displacement[axis]) * other_period;
        let other_speed = i128::from(after.orbit.displacement[axis]) * own_period;
        (anchors + other_start - own_end, other_speed - own_speed)
    }
}
