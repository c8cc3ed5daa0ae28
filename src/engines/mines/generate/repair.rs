//! Changes a board where play sticks, so that it can go on.
//!
//! A repair makes the covered neighbours of one number all safe or all mines. It changes only
//! cells that are still covered, which leaves nearly every earlier deduction standing, so few
//! passes are needed at any size. Mines are added and removed in turn, and close to where play
//! stuck, so that no part of the board is left emptier than another.

use super::placement::is_kept_free;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::minefield::{Cell, Minefield};
use crate::engines::mines::player::Player;
use crate::engines::mines::solver::knowledge::{Cover, Queue};
use crate::engines::seed::SeededRng;

/// How many stuck numbers are compared to find a repair that changes little.
const CANDIDATES: usize = 6;

/// What making a new opening counts as, in mines moved.
const OPENING_PENALTY: isize = 2;

const REPAIR_COST: u64 = 600;
const POCKET_CELL_COST: u64 = 40;
const DRAW_COST: u64 = 20;

pub struct Repairer<'a> {
    pub player: Player,
    start: Cell,
    wanted_mines: usize,
    /// Where the numbers wait that the player's hardest steps could not settle.
    stuck: Queue,
    rng: &'a mut SeededRng,
}

#[derive(Clone, Copy)]
struct Repair {
    number: usize,
    /// Above zero its covered neighbours all become mines, and below zero all safe.
    added_mines: isize,
}

impl<'a> Repairer<'a> {
    pub fn new(player: Player, start: Cell, hardest: Difficulty, rng: &'a mut SeededRng) -> Self {
        let stuck = match hardest {
            Difficulty::Easy => Queue::Pairs,
            Difficulty::Medium => Queue::Triples,
            Difficulty::Hard => Queue::Windows,
            Difficulty::Evil => Queue::Stuck,
        };
        Self { wanted_mines: player.total, player, start, stuck, rng }
    }

    /// The mines on the board, less the mines asked for.
    fn surplus(&self) -> isize {
        self.player.total as isize - self.wanted_mines as isize
    }

    /// Call when play is stuck.
    pub fn repair(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(REPAIR_COST)?;
        let Some(Repair { number, added_mines }) = self.cheap_repair() else { return self.open_pockets(budget) };
        for cell in self.player.knowledge.undecided_around(number) {
            self.set(cell, added_mines > 0);
        }
        Ok(())
    }

    fn cheap_repair(&mut self) -> Option<Repair> {
        let knowledge = &mut self.player.knowledge;
        let mut options = Vec::with_capacity(2 * CANDIDATES);
        while options.len() < 2 * CANDIDATES && !knowledge.queued(self.stuck).is_empty() {
            let drawn = self.rng.below(knowledge.queued(self.stuck).len());
            let number = knowledge.queued(self.stuck)[drawn] as usize;
            if !knowledge.is_frontier(number) {
                knowledge.dequeue_at(self.stuck, drawn);
                continue;
            }
            let need = isize::from(knowledge.need(number));
            let mut both = [-need, isize::from(knowledge.undecided_count(number)) - need];
            both.swap(0, self.rng.below(2));
            options.extend(both.map(|added_mines| Repair { number, added_mines }));
        }
        options.into_iter().min_by_key(|&Repair { number, added_mines }| {
            let penalty = if added_mines < 0 && self.clearing_makes_a_zero(number) { OPENING_PENALTY } else { 0 };
            added_mines.abs() + (self.surplus() + added_mines).abs() + penalty
        })
    }

    /// Adding a mine beside open cells seldom spoils an opening. So if removing one often made an
    /// opening, repaired boards would take fewer clicks than random ones.
    fn clearing_makes_a_zero(&self, number: usize) -> bool {
        let Player { mines, knowledge, .. } = &self.player;
        let cleared = knowledge.undecided_around(number).filter(|&cell| mines[cell] == 1);
        let mut near = cleared.flat_map(|mine| knowledge.size.around(mine));
        near.any(|cell| knowledge.cover(cell) != Cover::Outside && mines[cell] == 0 && self.player.number(cell) == 1)
    }

    /// `cell` is undecided.
    fn set(&mut self, cell: usize, is_mine: bool) {
        let Player { mines, total, knowledge, .. } = &mut self.player;
        let change = i8::from(is_mine) - mines[cell].cast_signed();
        if change == 0 {
            return;
        }
        mines[cell] = is_mine.into();
        *total = total.saturating_add_signed(change.into());
        for neighbour in knowledge.size.around(cell) {
            if knowledge.cover(neighbour) == Cover::Open {
                knowledge.change_number(neighbour, change);
            }
        }
    }

    /// Deals with safe cells that are walled in by mines: fills a small pocket, and breaches a large one.
    fn open_pockets(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let size = self.player.knowledge.size;
        self.player.knowledge.charge_for_scan(budget)?;
        let mut is_seen = vec![false; size.padded_cells()];
        for first in size.rows().flatten() {
            if self.player.knowledge.cover(first) != Cover::Undecided || is_seen[first] {
                continue;
            }
            let pocket = self.pocket_round(first, &mut is_seen, budget)?;
            let safe = pocket.iter().filter(|&&cell| self.player.mines[cell] == 0).count() as isize;
            if safe == 0 || self.surplus() + safe <= 1 {
                pocket.into_iter().for_each(|cell| self.set(cell, true));
                continue;
            }
            let walls: Vec<usize> = pocket.iter().flat_map(|&cell| self.player.knowledge.mines_around(cell)).collect();
            if let Some(wall) = self.rng.pick(&walls) {
                self.player.knowledge.forget_mine(wall);
                self.set(wall, false);
                self.player.open(wall);
            }
        }
        Ok(())
    }

    fn pocket_round(&self, first: usize, is_seen: &mut [bool], budget: &mut Budget) -> Result<Vec<usize>, BudgetError> {
        is_seen[first] = true;
        let mut pocket = vec![first];
        let mut next = 0;
        while let Some(&cell) = pocket.get(next) {
            budget.spend(POCKET_CELL_COST)?;
            let around = self.player.knowledge.undecided_around(cell);
            pocket.extend(around.filter(|&near| !std::mem::replace(&mut is_seen[near], true)));
            next += 1;
        }
        Ok(pocket)
    }

    /// Adds or removes mines anywhere until their count is right. The next pass repairs what that breaks.
    pub fn finish(mut self, budget: &mut Budget) -> Result<Minefield, BudgetError> {
        let size = self.player.knowledge.size;
        while self.surplus() != 0 {
            budget.spend(DRAW_COST)?;
            let has_too_many = self.surplus() > 0;
            let cell = [size.width, size.height].map(|side| self.rng.below(side.into()) as u16);
            let mine = &mut self.player.mines[size.index(cell)];
            if (*mine == 1) == has_too_many && !is_kept_free(Some(self.start), cell) {
                *mine ^= 1;
                self.player.total = if has_too_many { self.player.total - 1 } else { self.player.total + 1 };
            }
        }
        Ok(Minefield::from_fn(size, |cell| self.player.mines[size.index(cell)] == 1))
    }
}
