//! All that has more than a bit a cell, or sees further than the cells beside it.
//!
//! There are two engines. A dense [`grid`] runs every rule on a torus or box, and on the plane it grows with the
//! pattern. A [`tree`] runs HashLife on the plane, for tables, and for Generations where a grid would cost too much.

pub mod cells;
mod grid;
mod raster;
pub mod rule;
mod summary;
#[cfg(test)]
pub mod tests;
pub mod tree;

use self::cells::StateCells;
use self::grid::Grid;
use self::raster::StateRaster;
use self::rule::StateRule;
use self::rule::table::tree::RuleTree;
use self::summary::Summary;
use self::tree::StateTree;
use super::area::{Area, Point};
use super::cells::raster::View;
use super::edges::Bounds;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::cost;

/// A Generations pattern is left to HashLife if its box is larger than this, and has so many cells for each live one.
const SMALL_AREA: u64 = 1 << 22;
const SPARSE_CELLS: u64 = 2000;

/// So is a small one that is to run so long: chaos would outgrow any grid by then, and all else repeats itself.
const SMALL_POPULATION: u64 = 2000;
const LONG_RUN: u64 = 20_000;

/// Making the tree of a Generations rule, for each state.
const RULE_TREE_COST: u64 = 4000;
const RULE_TREE_BYTES: u64 = 2048;

enum Form {
    Grid(Box<Grid>),
    Tree(Box<StateTree>),
}

pub struct StateEngine {
    pub rule: StateRule,
    form: Form,
    /// A Generations rule as a tree, once HashLife has taken the run over.
    rule_tree: Option<(RuleTree, Reservation)>,
}

impl StateEngine {
    /// The cells lie within `bounds`, and have only states of the rule.
    pub fn on_grid(
        cells: &StateCells,
        rule: StateRule,
        bounds: Bounds,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        let form = Form::Grid(Box::new(Grid::bounded(cells, &rule, bounds, budget)?));
        Ok(Self { rule, form, rule_tree: None })
    }

    /// The tree has only states of the rule, under which empty space stays empty.
    pub fn on_plane(tree: StateTree, rule: StateRule) -> Self {
        Self { rule, form: Form::Tree(Box::new(tree)), rule_tree: None }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match &self.form {
            Form::Grid(grid) => grid.bounds(),
            Form::Tree(_) => None,
        }
    }

    pub fn advance(&mut self, mut generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        while generations > 0 {
            if self.needs_a_form() {
                let (live, population) = self.live_extent(budget)?;
                if population == 0 {
                    break;
                }
                self.choose_form(live, population, generations, budget)?;
            }
            generations -= match (&mut self.form, &self.rule, &self.rule_tree) {
                (Form::Grid(grid), ..) => grid.advance(generations, budget)?,
                (Form::Tree(tree), StateRule::Table(table), _) => tree.advance(&table.tree, generations, budget)?,
                (Form::Tree(tree), _, Some((rule_tree, _))) => tree.advance(rule_tree, generations, budget)?,
                (Form::Tree(_), _, None) => return Err(BudgetError::Memory),
            };
        }
        Ok(())
    }

    fn needs_a_form(&self) -> bool {
        match &self.form {
            Form::Grid(grid) => !grid.has_room(),
            Form::Tree(_) => self.rule_tree.is_none() && !matches!(self.rule, StateRule::Table(_)),
        }
    }

    /// On the plane: moves the pattern to a grid that has room round it, or hands it to HashLife for good.
    fn choose_form(
        &mut self,
        live: Area,
        population: u64,
        generations: u64,
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        if let StateRule::Generations(rule) = self.rule {
            let is_sparse = live.cells() > SMALL_AREA && live.cells() / SPARSE_CELLS > population;
            let is_small_and_long = population < SMALL_POPULATION && generations > LONG_RUN;
            if is_sparse || is_small_and_long || !Grid::can_afford(live, rule, generations, budget) {
                budget.spend(RULE_TREE_COST * rule.states as u64)?;
                let memory = budget.reserve(RULE_TREE_BYTES * rule.states as u64)?;
                self.tree(budget)?;
                self.rule_tree = Some((rule.tree(), memory));
                return Ok(());
            }
        }
        if let Form::Grid(grid) = &mut self.form
            && grid.make_do(live)
        {
            return Ok(());
        }
        let cells = self.cells(budget)?;
        // The old form makes room for the new.
        self.form = Form::Tree(Box::default());
        self.form = Form::Grid(Box::new(Grid::around(cells, live, &self.rule, budget)?));
        Ok(())
    }

    /// The pattern as a quadtree, in which form it stays. It is `None` on a torus or box.
    pub fn tree(&mut self, budget: &mut Budget) -> Result<Option<&StateTree>, BudgetError> {
        if matches!(&self.form, Form::Grid(grid) if grid.bounds().is_none()) {
            self.form = Form::Tree(Box::new(StateTree::from_cells(&self.cells(budget)?, budget)?));
        }
        Ok(match &self.form {
            Form::Tree(tree) => Some(tree),
            Form::Grid(_) => None,
        })
    }

    /// The bounding box of the cells that are not in state 0, and their number.
    pub fn live_extent(&mut self, budget: &mut Budget) -> Result<(Area, u64), BudgetError> {
        match &mut self.form {
            Form::Grid(grid) => grid.live_extent(budget),
            Form::Tree(tree) => tree.summary(budget).map(|summary| (summary.bounds, summary.population)),
        }
    }

    pub fn cells(&mut self, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        match &mut self.form {
            Form::Grid(grid) => grid.cells_within(grid.area(), budget),
            Form::Tree(tree) => tree.cells(budget),
        }
    }

    pub fn cells_within(&self, area: Area, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        match &self.form {
            Form::Grid(grid) => grid.cells_within(area, budget),
            Form::Tree(tree) => tree.cells_within(area, budget),
        }
    }

    /// The cells within `area`, where they were, on the plane.
    pub fn part(&self, area: Area, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(Self::on_plane(StateTree::from_cells(&self.cells_within(area, budget)?, budget)?, self.rule.clone()))
    }

    /// The pixels of a view, as if each were a cell.
    pub fn pixels(&mut self, view: View, budget: &mut Budget) -> Result<StateCells, BudgetError> {
        if view.zoom == 0 {
            return self.cells_within(view.pixels, budget);
        }
        let mut raster = StateRaster::new(view, budget)?;
        match &mut self.form {
            Form::Grid(grid) => grid.draw(&mut raster, budget)?,
            Form::Tree(tree) => tree.draw(&mut raster, budget)?,
        }
        raster.finish(budget)
    }

    /// A copy that holds the pattern, and no working space.
    pub fn saved(&self, budget: &mut Budget) -> Result<Self, BudgetError> {
        let form = match &self.form {
            Form::Grid(grid) => Form::Grid(Box::new(grid.saved(budget)?)),
            Form::Tree(tree) => Form::Tree(Box::new(tree.compacted(budget)?)),
        };
        Ok(Self { rule: self.rule.clone(), form, rule_tree: None })
    }

    fn summary(&mut self, budget: &mut Budget) -> Result<Summary, BudgetError> {
        if let Form::Tree(tree) = &mut self.form {
            return tree.summary(budget);
        }
        let cells = self.cells(budget)?;
        cells.charge_for_a_pass(budget)?;
        Ok(Summary::of_cells(&cells))
    }

    /// Equal for equal patterns; on the plane, wherever they lie.
    pub fn fingerprint(&mut self, budget: &mut Budget) -> Result<u64, BudgetError> {
        match &self.form {
            Form::Grid(grid) if grid.bounds().is_some() => grid.fingerprint(budget),
            _ => Ok(self.summary(budget)?.fingerprint()),
        }
    }

    /// How far the pattern has moved, if `later` is the same pattern state for state.
    pub fn shift_to(&mut self, later: &mut Self, budget: &mut Budget) -> Result<Option<Point>, BudgetError> {
        if self.fingerprint(budget)? != later.fingerprint(budget)? {
            return Ok(None);
        }
        let shift = match self.bounds() {
            Some(_) => [0, 0],
            None => self.live_extent(budget)?.0.offset_to(later.live_extent(budget)?.0.origin()),
        };
        let moved = self.cells(budget)?.moved(shift);
        budget.spend(2 * cost::RUN_OF_STATES * moved.population())?;
        Ok(moved.runs().eq(later.cells(budget)?.runs()).then_some(shift))
    }
}
