//! A pattern under a rule, on whichever engine its model needs.

mod part;

use thiserror::Error;

use super::any_cells::AnyCells;
use super::any_rule::AnyRule;
use super::area::{Area, MAX_COORDINATE, Point};
use super::bounded::Bounded;
use super::cells::Cells;
use super::edges::{Bounds, Model};
use super::plane::Plane;
use super::plane::quadtree::Quadtree;
use super::rule::Rule;
use super::states::StateEngine;
use super::states::cells::StateCells;
use super::states::rule::StateRule;
use super::states::tree::StateTree;
use crate::engines::budget::{Budget, BudgetError};

/// The largest count that a float holds exactly.
pub const MAX_POPULATION: u64 = (1 << 53) - 1;

/// Setting up a copy's tables, however small the pattern.
const COPY_COST: u64 = 500;

enum Engine {
    Bounded(Bounded),
    Plane(Plane),
    States(Box<StateEngine>),
}

pub struct Universe {
    pub rule: AnyRule,
    engine: Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The whole of a torus or box; on the plane, the bounding box of the live cells.
    pub area: Area,
    pub population: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum RunError {
    #[error("the pattern travels beyond ±{MAX_COORDINATE}")]
    BeyondPlane,
    #[error("the population is over {MAX_POPULATION}")]
    PopulationTooLarge,
    #[error(transparent)]
    Budget(#[from] BudgetError),
}

impl Universe {
    /// `rule` has no B0.
    pub(super) fn on_plane(cells: &Cells, rule: Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(Self::from_tree(Quadtree::from_cells(cells, budget)?, rule))
    }

    /// `rule` has no B0.
    pub(super) fn from_tree(tree: Quadtree, rule: Rule) -> Self {
        Self { rule: rule.into(), engine: Engine::Plane(Plane::new(tree, rule)) }
    }

    /// The cells lie within `bounds`.
    pub(super) fn on_grid(cells: &Cells, rule: Rule, bounds: Bounds, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(Self { rule: rule.into(), engine: Engine::Bounded(Bounded::new(bounds, rule, cells, budget)?) })
    }

    /// The tree has only states of `rule`, under which empty space stays empty.
    pub(super) fn from_state_tree(tree: StateTree, rule: StateRule) -> Self {
        Self::with_states(StateEngine::on_plane(tree, rule))
    }

    /// The cells lie within `bounds`, and have only states of `rule`.
    pub(super) fn on_grid_with_states(
        cells: &StateCells,
        rule: StateRule,
        bounds: Bounds,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        Ok(Self::with_states(StateEngine::on_grid(cells, rule, bounds, budget)?))
    }

    fn with_states(engine: StateEngine) -> Self {
        Self { rule: AnyRule::States(engine.rule.clone()), engine: Engine::States(Box::new(engine)) }
    }

    /// The quadtree of a pattern on the plane, under a rule that is not a two-state one.
    pub(super) fn state_tree(&mut self, budget: &mut Budget) -> Result<Option<&StateTree>, BudgetError> {
        match &mut self.engine {
            Engine::States(engine) => engine.tree(budget),
            Engine::Bounded(_) | Engine::Plane(_) => Ok(None),
        }
    }

    /// The engine of a pattern on the plane, under a two-state rule.
    pub(super) fn plane(&mut self) -> Option<&mut Plane> {
        match &mut self.engine {
            Engine::Plane(plane) => Some(plane),
            Engine::Bounded(_) | Engine::States(_) => None,
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match &self.engine {
            Engine::Bounded(grid) => Some(grid.bounds()),
            Engine::Plane(_) => None,
            Engine::States(engine) => engine.bounds(),
        }
    }

    pub fn model(&self) -> Model {
        self.bounds().map_or(Model::Plane, |bounds| bounds.edges.model())
    }

    pub fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        match &mut self.engine {
            Engine::Bounded(grid) => grid.advance(generations, budget),
            Engine::Plane(plane) => plane.advance(generations, budget),
            Engine::States(engine) => engine.advance(generations, budget),
        }
    }

    /// Refuses a pattern whose place or population could not be stated exactly.
    pub fn extent(&mut self, budget: &mut Budget) -> Result<Extent, RunError> {
        let extent = match &mut self.engine {
            Engine::Bounded(grid) => Extent { area: grid.bounds().area(), population: grid.population(budget)? },
            Engine::Plane(plane) => {
                let summary = plane.summary(budget)?;
                Extent { area: summary.bounds, population: summary.population }
            }
            Engine::States(engine) => {
                let (live, population) = engine.live_extent(budget)?;
                Extent { area: engine.bounds().map_or(live, Bounds::area), population }
            }
        };
        if !extent.area.is_on_the_plane() {
            return Err(RunError::BeyondPlane);
        }
        if extent.population > MAX_POPULATION {
            return Err(RunError::PopulationTooLarge);
        }
        Ok(extent)
    }

    /// As [`Universe::extent`], but on a torus or box too the area is the live cells' bounding box.
    pub fn live_extent(&mut self, budget: &mut Budget) -> Result<Extent, RunError> {
        let extent = self.extent(budget)?;
        match &mut self.engine {
            Engine::Bounded(grid) => Ok(Extent { area: grid.live_area(budget)?, ..extent }),
            Engine::States(engine) if engine.bounds().is_some() => {
                Ok(Extent { area: engine.live_extent(budget)?.0, ..extent })
            }
            Engine::Plane(_) | Engine::States(_) => Ok(extent),
        }
    }

    /// The cells that are not in state 0.
    pub fn cells(&mut self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        match &mut self.engine {
            Engine::Bounded(grid) => grid.cells(budget),
            Engine::Plane(plane) => plane.cells(budget),
            Engine::States(engine) => engine.cells(budget)?.live(budget),
        }
    }

    /// The cells with their states, if the rule has more than two.
    pub fn any_cells(&mut self, budget: &mut Budget) -> Result<AnyCells, BudgetError> {
        match &mut self.engine {
            Engine::States(engine) if self.rule.states() > 2 => Ok(AnyCells::States(engine.cells(budget)?)),
            _ => Ok(AnyCells::TwoState(self.cells(budget)?)),
        }
    }

    /// A copy to come back to. It holds the pattern, and none of the engine's working space.
    pub fn saved(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        budget.spend(COPY_COST)?;
        let engine = match &self.engine {
            Engine::Bounded(grid) => Engine::Bounded(grid.saved(budget)?),
            Engine::Plane(plane) => Engine::Plane(plane.compacted(budget)?),
            Engine::States(engine) => Engine::States(Box::new(engine.saved(budget)?)),
        };
        Ok(Self { rule: self.rule.clone(), engine })
    }

    /// Equal for equal patterns; on the plane, wherever they lie.
    pub(super) fn fingerprint(&mut self, budget: &mut Budget) -> Result<u64, BudgetError> {
        match &mut self.engine {
            Engine::Bounded(grid) => grid.fingerprint(budget),
            Engine::Plane(plane) => Ok(plane.summary(budget)?.fingerprint()),
            Engine::States(engine) => engine.fingerprint(budget),
        }
    }

    /// How far the pattern has moved, if `later` is the same pattern cell for cell.
    pub(super) fn shift_to(&mut self, later: &mut Self, budget: &mut Budget) -> Result<Option<Point>, BudgetError> {
        match (&mut self.engine, &mut later.engine) {
            (Engine::Bounded(grid), Engine::Bounded(later)) => Ok(grid.has_cells_of(later).then_some([0, 0])),
            (Engine::Plane(plane), Engine::Plane(later)) => {
                let before = plane.summary(budget)?;
                let after = later.summary(budget)?;
                if before.fingerprint() != after.fingerprint() {
                    return Ok(None);
                }
                let shift = before.bounds.offset_to(after.bounds.origin());
                let moved = plane.cells(budget)?.moved(shift);
                let is_the_same = moved.runs().eq(later.cells(budget)?.runs());
                Ok(is_the_same.then_some(shift))
            }
            (Engine::States(engine), Engine::States(later)) => engine.shift_to(later, budget),
            _ => Ok(None),
        }
    }
}
