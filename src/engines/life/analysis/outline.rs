//! How many cells are alive and where, without listing them.

use crate::engines::budget::Budget;
use crate::engines::life::universe::{Engine, Extent, RunError, Universe};

impl Universe {
    /// As [`Universe::extent`], but on a torus or box too the area is the live cells' bounding box.
    pub fn live_extent(&mut self, budget: &mut Budget) -> Result<Extent, RunError> {
        let extent = self.extent(budget)?;
        match &self.engine {
            Engine::Bounded(grid) => Ok(Extent { area: grid.live_area(budget)?, ..extent }),
            Engine::Plane(_) => Ok(extent),
        }
    }
}
