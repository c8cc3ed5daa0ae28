//! Looking at a rectangle of a universe, at the cost of that rectangle alone.

use super::{Engine, RunError, Universe};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::any_cells::AnyCells;
use crate::engines::life::area::Area;
use crate::engines::life::bounded::Bounded;
use crate::engines::life::cells::raster::{Raster, View};
use crate::engines::life::cells::{Cells, CellsBuilder, Strip};
use crate::engines::life::plane::quadtree::Quadtree;
use crate::engines::life::plane::summary::Summaries;
use crate::engines::life::rule::Rule;

/// Fetching a word of a torus or box, whose rows do not lie together in memory.
const WORD_COST: u64 = 10;

impl Universe {
    /// The area of its extent, however large the population.
    pub fn area(&mut self, budget: &mut Budget) -> Result<Area, RunError> {
        let area = match &mut self.engine {
            Engine::Bounded(grid) => grid.bounds().area(),
            Engine::Plane(plane) => plane.summary(budget)?.bounds,
            Engine::States(engine) => match engine.bounds() {
                Some(bounds) => bounds.area(),
                None => engine.live_extent(budget)?.0,
            },
        };
        if area.is_on_the_plane() { Ok(area) } else { Err(RunError::BeyondPlane) }
    }

    /// The cells within `area`, where they were, as a pattern on the plane. It is only to be written.
    pub fn part(&self, area: Area, budget: &mut Budget) -> Result<Self, BudgetError> {
        let tree = match &self.engine {
            Engine::Bounded(grid) => Quadtree::from_cells(&cells_within(grid, area, budget)?, budget)?,
            Engine::Plane(plane) => plane.cropped(area, budget)?,
            Engine::States(engine) => return Ok(Self::with_states(engine.part(area, budget)?)),
        };
        Ok(Self::from_tree(tree, self.rule.two_state().unwrap_or(Rule::LIFE)))
    }

    /// The pixels of a view, as if each were a cell.
    pub fn pixels(&mut self, view: View, budget: &mut Budget) -> Result<AnyCells, BudgetError> {
        let live = match &mut self.engine {
            Engine::States(engine) => return Ok(AnyCells::States(engine.pixels(view, budget)?)),
            Engine::Bounded(grid) if view.zoom == 0 => cells_within(grid, view.pixels, budget)?,
            Engine::Plane(plane) if view.zoom == 0 => {
                plane.cropped(view.pixels, budget)?.cells(&mut Summaries::default(), budget)?
            }
            Engine::Bounded(grid) => {
                let mut raster = Raster::new(view, budget)?;
                for &strip in cells_within(grid, view.area(), budget)?.strips() {
                    raster.mark_strip(strip, budget)?;
                }
                raster.finish(budget)?
            }
            Engine::Plane(plane) => {
                let mut raster = Raster::new(view, budget)?;
                plane.draw(&mut raster, budget)?;
                raster.finish(budget)?
            }
        };
        Ok(AnyCells::TwoState(live))
    }
}

fn cells_within(grid: &Bounded, area: Area, budget: &mut Budget) -> Result<Cells, BudgetError> {
    let area = area.intersection(grid.bounds().area());
    let mut cells = CellsBuilder::default();
    let [right, bottom] = area.end();
    let columns = area.left as usize / 64..(right as usize).div_ceil(64);
    for y in area.top..bottom {
        budget.spend(WORD_COST * (columns.len() as u64 + 1))?;
        for column in columns.clone() {
            let strip = Strip { x: column as i64 * 64, y, bits: grid.word(column, y as usize) };
            cells.add([strip.x, y], strip.bits_within(area), budget)?;
        }
    }
    cells.finish(budget)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engines::life::area::DenseLimit;
    use crate::engines::life::pattern::{Pattern, PatternKind};
    use crate::engines::life::reference::{Live, from_cells, moved, soup, to_cells};
    use crate::engines::life::setup::Setup;

    proptest! {
        #![proptest_config(crate::seeded(400))]

        #[test]
        fn a_view_shows_just_the_cells_that_lie_in_it(
            is_bounded: bool,
            seed: u64,
            spacing in 1..24i64,
            zoom in prop_oneof![9 => 0..10u8, 1 => 10..=View::MAX_ZOOM],
            (corner, size) in ([-40..200i64, -40..200i64], [1..300u64, 1..300u64]),
            place in prop_oneof![[-200..70i64, -200..70i64], [-1i64 << 49..1 << 49, -1i64 << 49..1 << 49]],
        ) {
            let budget = &mut Budget::ample();
            let place = if is_bounded { [0, 0] } else { place };
            let spread = soup(12, 12, seed).iter().map(|cell| cell.map(|at| at * spacing)).collect();
            let live = moved(&spread, place);
            let setup = Setup { size: is_bounded.then_some([290, 270]), ..Setup::default() };
            let pattern = Pattern::scattered(PatternKind::CellList, to_cells(&live));
            let mut universe = setup.build(pattern, DenseLimit { cells: 1 << 20, side: 1 << 10 }, budget).unwrap();

            let area = Area::sized(size[0], size[1]).moved(corner).moved(place);
            let within = |area: Area| live.iter().copied().filter(move |&cell| area.contains(Area::sized(1, 1).moved(cell)));
            let part = universe.part(area, budget).unwrap().cells(budget).unwrap();
            prop_assert_eq!(from_cells(&part), within(area).collect::<Live>());

            let view = View::covering(area, zoom);
            prop_assert!(view.area().contains(area));
            let expected: Live = within(view.area()).map(|cell| cell.map(|at| at.div_euclid(1 << zoom))).collect();
            let AnyCells::TwoState(pixels) = universe.pixels(view, budget).unwrap() else { panic!("states") };
            prop_assert_eq!(from_cells(&pixels), expected);
        }
    }
}
