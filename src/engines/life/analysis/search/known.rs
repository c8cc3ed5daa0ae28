//! Names the objects in islands of ash, and remembers each island that it has taken apart.

use foldhash::HashMap;

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::analysis::census::{self, Tally};
use crate::engines::life::analysis::quick_run::ALLOWANCE;
use crate::engines::life::analysis::shape::Shape;
use crate::engines::life::area::Point;
use crate::engines::life::rule::Rule;

const LOOKUP_COST: u64 = 50;
const CELL_COST: u64 = 5;

/// An entry in the table beside its cells, and an object beside its code.
const ISLAND_BYTES: u64 = 200;
const OBJECT_BYTES: u64 = 100;

pub struct KnownIslands {
    rule: Rule,
    /// Each island has its anchor at zero. One that was too much work has no number.
    numbers: HashMap<Shape, Option<usize>>,
    objects: Vec<Vec<Tally>>,
    memory: Reservation,
}

impl KnownIslands {
    pub fn new(rule: Rule) -> Self {
        Self { rule, numbers: HashMap::default(), objects: Vec::new(), memory: Reservation::default() }
    }

    /// The objects of all the islands, or nothing if one of them is too much work to take apart.
    ///
    /// That work has an allowance of its own for each island. If the soup paid, its fate would depend on the soups before it.
    pub fn objects_of(
        &mut self,
        islands: &[Shape],
        budget: &mut Budget,
    ) -> Result<Option<impl Iterator<Item = &Tally>>, BudgetError> {
        let mut numbers = Vec::with_capacity(islands.len());
        for island in islands {
            let Some(number) = self.number_of(island.moved_to_zero(), budget)? else { return Ok(None) };
            numbers.push(number);
        }
        Ok(Some(numbers.into_iter().flat_map(|number| &self.objects[number])))
    }

    fn number_of(&mut self, island: Shape, budget: &mut Budget) -> Result<Option<usize>, BudgetError> {
        budget.spend(LOOKUP_COST + island.population() * CELL_COST)?;
        if let Some(&number) = self.numbers.get(&island) {
            return Ok(number);
        }
        let objects = budget.attempt(ALLOWANCE, |budget| census::objects_of_island(&island, &self.rule, budget))?;
        let objects_bytes: u64 = objects.iter().flatten().map(|tally| OBJECT_BYTES + tally.apgcode.len() as u64).sum();
        self.memory.add(ISLAND_BYTES + island.population() * size_of::<Point>() as u64 + objects_bytes, budget)?;
        let number = objects.is_some().then_some(self.objects.len());
        self.objects.extend(objects);
        self.numbers.insert(island, number);
        Ok(number)
    }
}
