//! Makes boards that need no guess, by playing a random one and repairing it where play sticks.
//!
//! A repair makes the covered neighbours of one number all safe or all mines. It changes only
//! cells that are still covered, which leaves every deduction from one or two numbers standing,
//! so few passes are needed at any size. Mines are added and removed in turn, and close to where
//! play stuck, so that no part of the board is left emptier than another.
//!
//! A board is returned only from a pass that starts afresh and repairs nothing.

use super::minefield::{Cell, Minefield, Size};
use super::placement::{is_kept_free, scatter};
use super::solver::view::Cover;
use super::solver::{Game, SolveError};
use crate::games::budget::{Budget, BudgetError};
use crate::games::seed::SeededRng;

/// On a small board a fresh placement soon does better than more repairs.
const PASSES_PER_PLACEMENT: usize = 100;
const PLACEMENTS: usize = 200;

/// How many stuck numbers are compared to find a repair that changes little.
const CANDIDATES: usize = 6;

pub fn generate(
    size: Size,
    mines: usize,
    start: Cell,
    rng: &mut SeededRng,
    budget: &mut Budget,
) -> Result<Option<Minefield>, SolveError> {
    for _ in 0..PLACEMENTS {
        let mut field = scatter(size, mines, Some(start), rng);
        for _ in 0..PASSES_PER_PLACEMENT {
            budget.spend(500 + 6 * size.padded_cells() as u64)?;
            let mut game = Game::new(&field, start);
            if game.play_simply(budget)? {
                return Ok(Some(field));
            }
            field = Repairer { game, start, surplus: 0, rng }.repair(budget)?;
        }
    }
    Ok(None)
}

struct Repairer<'a> {
    game: Game,
    start: Cell,
    /// The mines on the board, less the mines asked for.
    surplus: isize,
    rng: &'a mut SeededRng,
}

impl Repairer<'_> {
    fn repair(mut self, budget: &mut Budget) -> Result<Minefield, SolveError> {
        loop {
            budget.spend(400)?;
            match self.cheap_repair() {
                Some((number, is_mine)) => {
                    self.game.view.covered_around(number).for_each(|cell| self.set(cell, is_mine))
                }
                None => self.open_pockets(budget)?,
            }
            if self.game.play_simply(budget)? {
                break;
            }
        }
        self.restore_count(budget)?;
        let size = self.game.view.size;
        Ok(Minefield::from_fn(size, |cell| self.game.mines[size.index(cell)] == 1))
    }

    /// A stuck number, and whether its covered neighbours are to become mines.
    fn cheap_repair(&mut self) -> Option<(usize, bool)> {
        let view = &mut self.game.view;
        let mut options = Vec::with_capacity(2 * CANDIDATES);
        while options.len() < 2 * CANDIDATES && !view.stuck.is_empty() {
            let drawn = self.rng.below(view.stuck.len());
            let number = view.stuck[drawn];
            if !view.is_frontier(number) {
                view.stuck.swap_remove(drawn);
                continue;
            }
            let mines = view.need(number) as isize;
            let both = [(number, -mines), (number, view.covered_around(number).count() as isize - mines)];
            let first = self.rng.below(2);
            options.extend([both[first], both[1 - first]]);
        }
        let cost = |&(number, change): &(usize, isize)| {
            change.abs()
                + (self.surplus + change).abs()
                + 2 * isize::from(change < 0 && self.clearing_makes_a_zero(number))
        };
        options.into_iter().min_by_key(cost).map(|(number, change)| (number, change > 0))
    }

    /// Adding a mine beside open cells seldom spoils an opening. So if removing one often made an
    /// opening, repaired boards would take fewer clicks than random ones.
    fn clearing_makes_a_zero(&self, number: usize) -> bool {
        let Game { mines, view, .. } = &self.game;
        let mut near =
            view.covered_around(number).filter(|&cell| mines[cell] == 1).flat_map(|mine| view.size.around(mine));
        near.any(|cell| view.state(cell) != Cover::Outside && mines[cell] == 0 && self.game.number(cell) == 1)
    }

    /// `cell` is covered.
    fn set(&mut self, cell: usize, is_mine: bool) {
        let change = i8::from(is_mine) - self.game.mines[cell].cast_signed();
        if change != 0 {
            self.game.mines[cell] = is_mine.into();
            self.game.view.change_numbers(cell, change);
            self.surplus += isize::from(change);
        }
    }

    /// Deals with safe cells that are walled in by mines: fills a small pocket, and breaches a large one.
    fn open_pockets(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let size = self.game.view.size;
        budget.spend(2 * size.cells() as u64)?;
        let mut seen = vec![false; size.padded_cells()];
        for first in size.rows().flatten() {
            if self.game.view.state(first) != Cover::Covered || std::mem::replace(&mut seen[first], true) {
                continue;
            }
            let (mut pocket, mut next) = (vec![first], 0);
            while let Some(&cell) = pocket.get(next) {
                budget.spend(40)?;
                pocket.extend(
                    self.game.view.covered_around(cell).filter(|&near| !std::mem::replace(&mut seen[near], true)),
                );
                next += 1;
            }
            let safe = pocket.iter().filter(|&&cell| self.game.mines[cell] == 0).count() as isize;
            if safe == 0 || self.surplus + safe <= 1 {
                pocket.into_iter().for_each(|cell| self.set(cell, true));
                continue;
            }
            let around = pocket.iter().flat_map(|&cell| size.around(cell));
            let walls: Vec<usize> = around.filter(|&cell| self.game.view.state(cell) == Cover::Flagged).collect();
            if let Some(wall) = self.rng.pick(&walls) {
                self.game.view.unflag(wall);
                self.set(wall, false);
                self.game.view.open(wall, self.game.number(wall));
            }
        }
        Ok(())
    }

    /// Adds or removes mines anywhere. The next pass repairs what that breaks.
    fn restore_count(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let size = self.game.view.size;
        while self.surplus != 0 {
            budget.spend(20)?;
            let cell = [size.width, size.height].map(|side| self.rng.below(side.into()) as u16);
            let mine = &mut self.game.mines[size.index(cell)];
            if (*mine == 1) == (self.surplus > 0) && !is_kept_free(Some(self.start), cell) {
                *mine ^= 1;
                self.surplus -= self.surplus.signum();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::layout::Layout;
    use super::super::stats::Stats;
    use super::*;
    use crate::games::seed::Seed;

    /// The mean 3BV of many boards, and the rim's share of their mines over its share of the cells.
    fn looks(boards: &[Minefield]) -> (f64, f64) {
        let size = boards[0].size();
        let is_on_rim = |&&[x, y]: &&Cell| x == 0 || y == 0 || x + 1 == size.width || y + 1 == size.height;
        let budget = &mut Budget::ample();
        let mut three_bv = 0;
        let mut on_rim = 0;
        for field in boards {
            three_bv += Stats::of(&Layout::of(field, budget).unwrap(), budget).unwrap().three_bv;
            on_rim += field.mines().iter().filter(is_on_rim).count();
        }
        let even_share = f64::from(2 * (size.width + size.height) - 4) / size.cells() as f64;
        let rim_share = on_rim as f64 / (boards[0].mines().len() * boards.len()) as f64;
        (f64::from(three_bv) / boards.len() as f64, rim_share / even_share)
    }

    fn generated(size: Size, mines: usize, count: usize) -> Vec<Minefield> {
        let rng = &mut Seed::from_entropy(1).rng("test");
        (0..count).map(|_| generate(size, mines, size.middle(), rng, &mut Budget::ample()).unwrap().unwrap()).collect()
    }

    #[test]
    fn expert_boards_look_like_uniformly_drawn_solvable_ones() {
        let size = Size { width: 30, height: 16 };
        let rng = &mut Seed::from_entropy(2).rng("test");
        let is_solvable = |field: &Minefield| Game::new(field, size.middle()).solve(&mut Budget::ample()).unwrap();
        let drawn = std::iter::repeat_with(|| scatter(size, 99, Some(size.middle()), rng));
        let (uniform_three_bv, uniform_rim) = looks(&drawn.filter(is_solvable).take(300).collect::<Vec<_>>());
        let (three_bv, rim) = looks(&generated(size, 99, 300));
        assert!((three_bv / uniform_three_bv - 1.0).abs() < 0.05, "{three_bv} against {uniform_three_bv}");
        assert!((rim / uniform_rim - 1.0).abs() < 0.15, "{rim} against {uniform_rim}");
    }

    #[test]
    fn crowded_and_large_boards_have_no_bare_or_heavy_rim() {
        for (width, height, mines, count) in [(30, 16, 170, 100), (100, 100, 2000, 10), (9, 9, 10, 300)] {
            let (_, rim) = looks(&generated(Size { width, height }, mines, count));
            assert!((0.8..=1.2).contains(&rim), "{width}x{height}: {rim}");
        }
    }
}
