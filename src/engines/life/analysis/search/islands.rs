//! Names the objects in ash of period 1 or 2, and remembers each island that it has taken apart.

use foldhash::HashMap;

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::analysis::census::{self, Tally};
use crate::engines::life::analysis::shape::Shape;
use crate::engines::life::plane::tiles::Tiles;
use crate::engines::life::rule::Rule;

/// Cells that differ by more than this in x or in y are on different islands, unless others link them.
const REACH: usize = 2;

/// Wider ash is left to the census.
const MOST_CANVAS_CELLS: u64 = 4 << 20;

const CELL_COST: u64 = 30;
const KNOWN_ISLAND_BYTES: u64 = 300;

/// A cell's distance from its island's first cell, and the phases in which it is alive.
type IslandCell = [i16; 3];

pub struct Islands {
    rule: Rule,
    /// A byte for each cell, which holds its phases. It is all zeros between two uses.
    canvas: Vec<u8>,
    width: usize,
    drawn: Vec<usize>,
    island: Vec<IslandCell>,
    known: HashMap<Vec<IslandCell>, Vec<Tally>>,
    canvas_memory: Reservation,
    known_memory: Reservation,
}

impl Islands {
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            canvas: Vec::new(),
            width: 0,
            drawn: Vec::new(),
            island: Vec::new(),
            known: HashMap::default(),
            canvas_memory: Reservation::default(),
            known_memory: Reservation::default(),
        }
    }

    /// Shows the objects of each island. Returns false, having shown none, if the ash has another period or is too wide.
    pub fn each_object(
        &mut self,
        tiles: &Tiles,
        mut see: impl FnMut(&Tally),
        budget: &mut Budget,
    ) -> Result<bool, BudgetError> {
        if !self.draw(tiles, budget)? {
            return Ok(false);
        }
        budget.spend(self.drawn.len() as u64 * CELL_COST)?;
        while let Some(first) = self.drawn.pop() {
            if self.canvas[first] == 0 {
                continue;
            }
            self.lift_island(first);
            match self.known.get(&self.island) {
                Some(objects) => objects.iter().for_each(&mut see),
                None => {
                    let objects = self.take_apart(budget)?;
                    objects.iter().for_each(&mut see);
                    self.known_memory.add(KNOWN_ISLAND_BYTES + size_of_val(&self.island[..]) as u64, budget)?;
                    self.known.insert(self.island.clone(), objects);
                }
            }
        }
        Ok(true)
    }

    fn draw(&mut self, tiles: &Tiles, budget: &mut Budget) -> Result<bool, BudgetError> {
        let area = tiles.bounds().widened(REACH as i64);
        if area.cells() > MOST_CANVAS_CELLS || area.longest_side() > i16::MAX as u64 {
            return Ok(false);
        }
        self.canvas_memory.grow_to(area.cells(), budget)?;
        self.canvas.resize(self.canvas.len().max(area.cells() as usize), 0);
        self.width = area.width as usize;
        let draw = |[x, y]: [i64; 2], phases| {
            let index = (y - area.top) as usize * self.width + (x - area.left) as usize;
            self.canvas[index] = phases;
            self.drawn.push(index);
        };
        let has_period_two = tiles.each_cell_of_two_phases(draw, budget)?;
        if !has_period_two {
            self.drawn.drain(..).for_each(|index| self.canvas[index] = 0);
        }
        Ok(has_period_two)
    }

    /// Moves an island from the canvas to the list.
    fn lift_island(&mut self, first: usize) {
        const SPAN: usize = 2 * REACH + 1;
        self.island.clear();
        self.island.push([0, 0, std::mem::take(&mut self.canvas[first]).into()]);
        let mut next = 0;
        while let Some(&[x, y, _]) = self.island.get(next) {
            next += 1;
            let left = x - REACH as i16;
            for y in y - REACH as i16..=y + REACH as i16 {
                let start = first.wrapping_add_signed(isize::from(y) * self.width as isize + isize::from(left));
                let row = &mut self.canvas[start..start + SPAN];
                if row == [0; SPAN] {
                    continue;
                }
                for (x, phases) in (left..).zip(row).filter(|(_, phases)| **phases != 0) {
                    self.island.push([x, y, std::mem::take(phases).into()]);
                }
            }
        }
    }

    fn take_apart(&self, budget: &mut Budget) -> Result<Vec<Tally>, BudgetError> {
        let phase = |bit: i16| -> Shape {
            self.island
                .iter()
                .filter(|[_, _, phases]| phases & bit != 0)
                .map(|&[x, y, _]| [x.into(), y.into()])
                .collect()
        };
        census::objects_of_island(&[phase(1), phase(2), phase(1)], &self.rule, budget)
    }
}
