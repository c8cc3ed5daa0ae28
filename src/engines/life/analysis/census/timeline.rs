//! A run on the plane that can go back to an earlier generation.

use std::collections::BTreeMap;

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::plane::nodes::bookmark::Bookmark;
use crate::engines::life::rule::Rule;
use crate::engines::life::universe::Universe;

/// The engine keeps every generation that it has stopped at, until it runs short of memory. So going
/// back is mostly free, and a copy is there for when it is not.
pub struct Timeline {
    pub universe: Universe,
    pub rule: Rule,
    pub generation: u64,
    bookmarks: BTreeMap<u64, Bookmark>,
    copy: Universe,
    copy_generation: u64,
}

impl Timeline {
    pub fn new(universe: Universe, rule: Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        let copy = universe.saved(budget)?;
        let mut timeline = Self { universe, rule, generation: 0, bookmarks: BTreeMap::new(), copy, copy_generation: 0 };
        timeline.add_bookmark();
        Ok(timeline)
    }

    /// After an error, the next call starts afresh.
    pub fn go_to(&mut self, generation: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        let nearest = self.bookmarks.range(..=generation).next_back();
        self.generation = match (nearest, self.universe.plane()) {
            (Some((&earlier, &bookmark)), Some(plane)) if plane.has(bookmark) => {
                plane.return_to(bookmark);
                earlier
            }
            _ if generation < self.copy_generation => return Err(BudgetError::Memory),
            _ => {
                self.universe = self.copy.saved(budget)?;
                self.bookmarks.clear();
                self.copy_generation
            }
        };
        self.universe.advance(generation - self.generation, budget)?;
        self.generation = generation;
        self.add_bookmark();
        Ok(())
    }

    /// The latest generation up to this one that the run has stopped at.
    pub fn last_stop(&self, generation: u64) -> u64 {
        self.bookmarks.range(..=generation).next_back().map_or(0, |(&stop, _)| stop)
    }

    /// Whether the engine has forgotten nothing since the copy.
    pub fn goes_back_freely(&self) -> bool {
        self.bookmarks.contains_key(&self.copy_generation)
    }

    /// Says that nothing before the present generation will be wanted again.
    pub fn keep(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        if !self.goes_back_freely() {
            self.copy = self.universe.saved(budget)?;
            self.copy_generation = self.generation;
        }
        Ok(())
    }

    fn add_bookmark(&mut self) {
        let Some(plane) = self.universe.plane() else { return };
        self.bookmarks.retain(|_, &mut bookmark| plane.has(bookmark));
        self.bookmarks.insert(self.generation, plane.bookmark());
    }
}
