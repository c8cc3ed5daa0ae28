//! A pattern under a rule, on whichever engine its model needs.

use super::bounded::Bounded;
use super::cells::{Area, Cells, MAX_COORDINATE, Point};
use super::formats::{self, Format};
use super::plane::Plane;
use super::rule::{Bounds, Rule};
use crate::games::MAX_INTEGER;
use crate::games::budget::{Budget, BudgetError, Purpose};
use crate::games::refusal::Refusal;

pub(super) enum Engine {
    Bounded(Bounded),
    Plane(Plane),
}

pub struct Universe {
    pub rule: Rule,
    pub(super) engine: Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The whole of a torus or box; on the plane, the bounding box of the live cells.
    pub area: Area,
    pub population: u64,
}

impl Universe {
    pub fn bounds(&self) -> Option<Bounds> {
        match &self.engine {
            Engine::Bounded(grid) => Some(grid.bounds()),
            Engine::Plane(_) => None,
        }
    }

    /// Refuses, before any work, a format that cannot hold this model.
    pub fn check_format(&self, format: Format) -> Result<(), Refusal> {
        if format == Format::Macrocell && self.bounds().is_some() {
            return Err(formats::macrocell_needs_the_plane());
        }
        Ok(())
    }

    pub fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        match &mut self.engine {
            Engine::Bounded(grid) => grid.advance(generations, budget),
            Engine::Plane(plane) => plane.advance(generations, budget),
        }
    }

    /// Refuses a pattern whose place or population JSON could not state exactly.
    pub fn extent(&mut self, budget: &mut Budget) -> Result<Extent, Refusal> {
        let extent = match &mut self.engine {
            Engine::Bounded(grid) => Extent { area: grid.bounds().area(), population: grid.population(budget)? },
            Engine::Plane(plane) => {
                let summary = plane.summary(budget)?;
                Extent { area: summary.bounds, population: summary.population }
            }
        };
        if !extent.area.is_on_the_plane() {
            return Err(Refusal::TooMuch(format!("the pattern travels beyond ±{MAX_COORDINATE}; lower generations")));
        }
        if extent.population > MAX_INTEGER {
            let detail = format!("the population is over {MAX_INTEGER}; lower generations or send a smaller pattern");
            return Err(Refusal::TooMuch(detail));
        }
        Ok(extent)
    }

    pub fn cells(&mut self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        match &mut self.engine {
            Engine::Bounded(grid) => grid.cells(budget),
            Engine::Plane(plane) => plane.cells(budget),
        }
    }

    /// A copy to come back to. Up to five are taken to be held at a time.
    pub fn saved(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let (bytes, engine) = match &self.engine {
            Engine::Bounded(grid) => (grid.bytes(), Engine::Bounded(grid.clone())),
            Engine::Plane(plane) => {
                let copy = plane.compacted(budget)?;
                (copy.square().store.bytes(), Engine::Plane(copy))
            }
        };
        budget.hold(Purpose::Saved, 5 * bytes)?;
        budget.spend(100 + bytes / 8)?;
        Ok(Self { rule: self.rule, engine })
    }

    /// Equal for equal patterns; on the plane, wherever they lie.
    pub(super) fn fingerprint(&mut self, budget: &mut Budget) -> Result<u64, BudgetError> {
        match &mut self.engine {
            Engine::Bounded(grid) => grid.fingerprint(budget),
            Engine::Plane(plane) => Ok(plane.summary(budget)?.fingerprint()),
        }
    }

    /// How far the pattern has moved, if `later` is the same pattern cell for cell.
    pub(super) fn shift_to(&mut self, later: &mut Self, budget: &mut Budget) -> Result<Option<Point>, BudgetError> {
        match (&mut self.engine, &mut later.engine) {
            (Engine::Bounded(grid), Engine::Bounded(later)) => Ok(grid.has_cells_of(later).then_some([0, 0])),
            (Engine::Plane(plane), Engine::Plane(later)) => {
                let (before, after) = (plane.summary(budget)?, later.summary(budget)?);
                if before.fingerprint() != after.fingerprint() {
                    return Ok(None);
                }
                let shift = before.bounds.offset_to(after.bounds.origin());
                Ok(plane.cells(budget)?.moved(shift).runs().eq(later.cells(budget)?.runs()).then_some(shift))
            }
            _ => Ok(None),
        }
    }
}

/// The generations that a history shows: 0, each `every`-th, and the last.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub generations: u64,
    pub every: u64,
}

impl Schedule {
    pub fn frames(self) -> u64 {
        self.generations.div_ceil(self.every) + 1
    }

    /// Runs the universe to the end, and shows it to `see` with each frame's generation.
    pub fn play<E: From<BudgetError>>(
        self,
        universe: &mut Universe,
        budget: &mut Budget,
        mut see: impl FnMut(u64, &mut Universe, &mut Budget) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut generation = 0;
        see(generation, universe, budget)?;
        while generation < self.generations {
            let stride = self.every.min(self.generations - generation);
            universe.advance(stride, budget)?;
            generation += stride;
            see(generation, universe, budget)?;
        }
        Ok(())
    }
}
