//! The clues of one step as a Venn diagram. Cells that the same clues touch are alike, and make one region.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::phrases::{self, counted};
use crate::engines::mines::solver::explain::{Clue, ExplainedStep};

const CLUE_COST: u64 = 3000;

/// A number, or the count of mines, which is then the last.
#[derive(Clone)]
pub struct Constraint {
    pub name: String,
    /// How many more mines its regions hold.
    pub need: i64,
    pub regions: Vec<usize>,
    has_known_mines: bool,
}

#[derive(Clone)]
pub struct Region {
    /// It is empty for the cells that no number touches.
    pub cells: Vec<Cell>,
    pub size: i64,
}

#[derive(Clone)]
pub struct Diagram {
    pub constraints: Vec<Constraint>,
    pub regions: Vec<Region>,
    pub has_count: bool,
    region_by_cell: HashMap<Cell, usize>,
}

pub fn name(clue: &Clue) -> String {
    format!("the {} at {}", clue.shown, phrases::cells(&[clue.cell]))
}

impl Diagram {
    pub fn of(step: &ExplainedStep, budget: &mut Budget) -> Result<Self, BudgetError> {
        budget.spend(CLUE_COST * step.clues.len() as u64)?;
        let mut constraints = Vec::new();
        let mut clues_by_place: BTreeMap<[u16; 2], Vec<usize>> = BTreeMap::new();
        for (index, clue) in step.clues.iter().enumerate() {
            let need = (clue.shown - clue.known_mines).into();
            constraints.push(Constraint {
                name: name(clue),
                need,
                regions: Vec::new(),
                has_known_mines: clue.known_mines > 0,
            });
            clue.covered.iter().for_each(|&[x, y]| clues_by_place.entry([y, x]).or_default().push(index));
        }

        let mut regions: Vec<Region> = Vec::new();
        let mut region_by_clues = HashMap::default();
        let mut region_by_cell = HashMap::default();
        for ([y, x], clues) in clues_by_place {
            let region = *region_by_clues.entry(clues.clone()).or_insert_with(|| {
                clues.iter().for_each(|&clue| constraints[clue].regions.push(regions.len()));
                regions.push(Region { cells: Vec::new(), size: 0 });
                regions.len() - 1
            });
            regions[region].cells.push([x, y]);
            regions[region].size += 1;
            region_by_cell.insert([x, y], region);
        }
        if let Some(count) = step.count {
            let size = (count.covered - region_by_cell.len()) as i64;
            regions.extend((size > 0).then(|| Region { cells: Vec::new(), size }));
            let need = (count.total - count.known_mines) as i64;
            let all = (0..regions.len()).collect();
            constraints.push(Constraint {
                name: "the board".into(),
                need,
                regions: all,
                has_known_mines: count.known_mines > 0,
            });
        }
        Ok(Self { constraints, regions, has_count: step.count.is_some(), region_by_cell })
    }

    /// A cell that no number touches is in the last region.
    pub fn region_of(&self, cell: Cell) -> usize {
        self.region_by_cell.get(&cell).copied().unwrap_or(self.regions.len() - 1)
    }

    /// Makes a cell a region of its own, and returns that.
    pub fn split_off(&mut self, cell: Cell) -> usize {
        let old = self.region_of(cell);
        self.regions[old].cells.retain(|&other| other != cell);
        self.regions[old].size -= 1;
        let new = self.regions.len();
        self.regions.push(Region { cells: vec![cell], size: 1 });
        for constraint in self.constraints.iter_mut().filter(|constraint| constraint.regions.contains(&old)) {
            constraint.regions.push(new);
        }
        new
    }

    /// "the 1 at [0, 0] needs 1 mine and the 2 at [1, 0] needs 1 more mine".
    pub fn needs(&self) -> String {
        let need = |Constraint { name, need, has_known_mines, .. }: &Constraint| {
            format!("{name} needs {}", counted(*need as usize, if *has_known_mines { "more mine" } else { "mine" }))
        };
        phrases::listed_in_full(self.constraints.iter().map(need).collect())
    }

    /// Names the cells of some regions.
    pub fn place(&self, regions: impl Iterator<Item = usize>) -> String {
        let regions: Vec<&Region> = regions.map(|region| &self.regions[region]).collect();
        let mut cells: Vec<Cell> = regions.iter().flat_map(|region| region.cells.iter().copied()).collect();
        cells.sort_unstable_by_key(|&[x, y]| [y, x]);
        let named = (!cells.is_empty()).then(|| phrases::cells(&cells));
        let untouched = regions.iter().find(|region| region.cells.is_empty() && region.size > 0);
        let untouched =
            untouched.map(|region| format!("the {} away from these numbers", counted(region.size as usize, "cell")));
        named.into_iter().chain(untouched).collect::<Vec<_>>().join(", with ")
    }
}
