//! Perfect play, when the layouts are few enough to list: the cell that wins the most of them.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::mines::layout::MINE;
use crate::engines::mines::solver::knowledge::{Cover, Knowledge};

/// Listing goes one call deeper for each cell.
const MOST_CELLS: usize = 150;

const LISTING_COST: u64 = 40;
const SET_COST: u64 = 150;
const SET_BYTES: u64 = 80;

/// A layout's index.
type LayoutId = u16;

pub fn best_cell(knowledge: &Knowledge, total: usize, budget: &mut Budget) -> Result<Option<usize>, BudgetError> {
    if knowledge.undecided > MOST_CELLS {
        return Err(BudgetError::Work);
    }
    knowledge.charge_for_scan(budget)?;
    // The cells that numbers touch go first, since they are the ones that cut the listing short.
    let mut cells: Vec<usize> = knowledge.cells_that_are(Cover::Undecided).collect();
    cells.sort_by_key(|&cell| knowledge.numbers_around(cell).next().is_none());
    let mut listing = Listing::new(knowledge, &cells);
    listing.extend(0, total - knowledge.found_mines, budget)?;

    let layouts: Vec<LayoutId> = (0..listing.shown.first().map_or(0, Vec::len) as LayoutId).collect();
    let mut search = GameSearch { shown: listing.shown, wins: HashMap::default(), memory: Reservation::default() };
    let all_cells: Vec<usize> = (0..cells.len()).collect();
    let telling = search.telling_cells(&layouts, &all_cells, budget)?;
    let safest = all_cells.iter().copied().min_by_key(|&cell| Reverse(search.safe_count(cell, &layouts)));
    let (_, best) = search.best_move(&layouts, &telling, budget)?;
    Ok(best.or(safest).map(|index| cells[index]))
}

/// Lists every layout, by trying each cell in turn. Cells and numbers are known by their indices here.
struct Listing {
    numbers_of: Vec<Vec<usize>>,
    neighbours_of: Vec<Vec<usize>>,
    /// For each number, how many more of its cells must be safe, and how many must be mines.
    wanted: Vec<[i8; 2]>,
    is_mine: Vec<bool>,
    /// For each cell, what it shows in each layout, the known mines aside.
    shown: Vec<Vec<u8>>,
}

impl Listing {
    fn new(knowledge: &Knowledge, cells: &[usize]) -> Self {
        let mut numbers: Vec<usize> = cells.iter().flat_map(|&cell| knowledge.numbers_around(cell)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let indices_in = |list: &[usize], cell: usize| {
            let around = knowledge.size.around(cell);
            (0..list.len()).filter(|&index| around.contains(&list[index])).collect()
        };
        let wanted =
            |&number: &usize| [knowledge.undecided_count(number) - knowledge.need(number), knowledge.need(number)];
        Self {
            numbers_of: cells.iter().map(|&cell| indices_in(&numbers, cell)).collect(),
            neighbours_of: cells.iter().map(|&cell| indices_in(cells, cell)).collect(),
            wanted: numbers.iter().map(wanted).collect(),
            is_mine: vec![false; cells.len()],
            shown: vec![Vec::new(); cells.len()],
        }
    }

    fn extend(&mut self, cell: usize, mines_left: usize, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(LISTING_COST)?;
        if mines_left > self.is_mine.len() - cell {
            return Ok(());
        }
        if cell == self.is_mine.len() {
            budget.spend(LISTING_COST * self.is_mine.len() as u64)?;
            self.record();
            return Ok(());
        }
        for mines in 0..=mines_left.min(1) {
            if self.numbers_of[cell].iter().any(|&number| self.wanted[number][mines] == 0) {
                continue;
            }
            self.is_mine[cell] = mines == 1;
            self.numbers_of[cell].iter().for_each(|&number| self.wanted[number][mines] -= 1);
            self.extend(cell + 1, mines_left - mines, budget)?;
            self.numbers_of[cell].iter().for_each(|&number| self.wanted[number][mines] += 1);
        }
        Ok(())
    }

    fn record(&mut self) {
        for (cell, shown) in self.shown.iter_mut().enumerate() {
            let number = self.neighbours_of[cell].iter().filter(|&&neighbour| self.is_mine[neighbour]).count();
            shown.push(if self.is_mine[cell] { MINE } else { number as u8 });
        }
    }
}

/// A cell that can show more than one number, and in how many layouts it is safe.
#[derive(Clone, Copy)]
struct TellingCell {
    cell: usize,
    safe_count: usize,
}

struct GameSearch {
    shown: Vec<Vec<u8>>,
    /// How many layouts of a set are won by perfect play.
    wins: HashMap<Vec<LayoutId>, usize>,
    memory: Reservation,
}

impl GameSearch {
    fn safe_count(&self, cell: usize, layouts: &[LayoutId]) -> usize {
        layouts.iter().filter(|&&layout| self.shown[cell][usize::from(layout)] != MINE).count()
    }

    /// The safest first. Opening any other cell risks as much as later, and tells nothing.
    fn telling_cells(
        &self,
        layouts: &[LayoutId],
        cells: &[usize],
        budget: &mut Budget,
    ) -> Result<Vec<TellingCell>, BudgetError> {
        budget.spend(SET_COST + (cells.len() * (layouts.len() + 4)) as u64)?;
        let mut telling = Vec::new();
        for &cell in cells {
            let seen = layouts.iter().fold(0u16, |seen, &layout| seen | 1 << self.shown[cell][usize::from(layout)]);
            if (seen & !(1 << MINE)).count_ones() > 1 {
                telling.push(TellingCell { cell, safe_count: self.safe_count(cell, layouts) });
            }
        }
        telling.sort_by_key(|telling| Reverse(telling.safe_count));
        Ok(telling)
    }

    fn wins(&mut self, layouts: Vec<LayoutId>, cells: &[usize], budget: &mut Budget) -> Result<usize, BudgetError> {
        if layouts.len() == 1 {
            return Ok(1);
        }
        if let Some(&known) = self.wins.get(&layouts) {
            return Ok(known);
        }
        let telling = self.telling_cells(&layouts, cells, budget)?;
        let (wins, _) = self.best_move(&layouts, &telling, budget)?;
        self.memory.add(SET_BYTES + size_of_val(&layouts[..]) as u64, budget)?;
        self.wins.insert(layouts, wins);
        Ok(wins)
    }

    /// With no cell that tells anything, just one layout can be won.
    fn best_move(
        &mut self,
        layouts: &[LayoutId],
        telling: &[TellingCell],
        budget: &mut Budget,
    ) -> Result<(usize, Option<usize>), BudgetError> {
        let cells: Vec<usize> = telling.iter().map(|telling| telling.cell).collect();
        let mut best = (1, None);
        for &TellingCell { cell, safe_count } in telling {
            if safe_count <= best.0 {
                break;
            }
            budget.spend(SET_COST + 4 * layouts.len() as u64)?;
            let mut by_number: [Vec<LayoutId>; MINE as usize + 1] = Default::default();
            layouts
                .iter()
                .for_each(|&layout| by_number[usize::from(self.shown[cell][usize::from(layout)])].push(layout));

            // This falls from the safe layouts to the won ones, as each number's losses become known.
            let mut wins = safe_count;
            for alike in by_number.into_iter().take(MINE.into()).filter(|alike| !alike.is_empty()) {
                if wins > best.0 {
                    wins -= alike.len() - self.wins(alike, &cells, budget)?;
                }
            }
            if wins > best.0 {
                best = (wins, Some(cell));
            }
            // A cell that is surely safe costs nothing, so no other move is better.
            if safe_count == layouts.len() {
                break;
            }
        }
        Ok(best)
    }
}
