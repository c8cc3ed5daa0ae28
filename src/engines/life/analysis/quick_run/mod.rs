//! Runs a small pattern on tiles until it is quiet, with its gliders taken out.
//!
//! No glider is assumed to escape. One that is out is followed round by round, and is put back before anything can
//! touch it. So the tiles and the gliders together are always exactly the pattern.

mod gliders;

use self::gliders::{Form, Glider};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::Point;
use crate::engines::life::cells::{Cells, Strip};
use crate::engines::life::plane::tiles::{self, ROUND, Tiles};
use crate::engines::life::rule::Rule;

/// 120 generations, a multiple of all the common periods.
const COMMON_PERIOD_IN_ROUNDS: usize = 15;

/// A population that has had that period for so many rounds is probably ash.
const ROUNDS_TO_SEEM_STEADY: usize = 45;

/// Beyond any of these, HashLife does better.
const MOST_ROUNDS: usize = 5000;
const MOST_GLIDERS: usize = 100;
const MOST_STEPPED_TILES: usize = 200_000;

const ROUND_COST: u64 = 20;
const GLIDER_COST: u64 = 20;
const GLIDER_PAIR_COST: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Proven: the tiles have a period that divides 8, and no glider that is out will ever meet anything.
    Quiet,
    /// The population repeats, though something still changes, such as a pulsar or another ship.
    Steady,
    TooLong,
}

pub struct QuickRun {
    tiles: Tiles,
    forms: Vec<Form>,
    gliders: Vec<Glider>,
    /// It moves the pattern into the middle of a tile, so that fewer tiles are stepped.
    offset: Point,
    /// At the start, and after each round.
    populations: Vec<u64>,
    stepped_tiles: usize,
}

impl QuickRun {
    /// `rule` is isotropic, and has no B0.
    pub fn new(rule: Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(Self {
            tiles: Tiles::new(rule),
            forms: gliders::forms(&rule, budget)?,
            gliders: Vec::new(),
            offset: [0, 0],
            populations: Vec::new(),
            stepped_tiles: 0,
        })
    }

    /// Forgets the last pattern.
    pub fn start(&mut self, strips: &[Strip], budget: &mut Budget) -> Result<(), BudgetError> {
        self.tiles.clear();
        self.gliders.clear();
        self.stepped_tiles = 0;
        let bounds =
            strips.iter().map(|strip| strip.bounds()).reduce(|all, strip| all.union(strip)).unwrap_or_default();
        self.offset = [0, 1].map(|axis| (tiles::SIDE as i64 - bounds.origin()[axis] - bounds.end()[axis]) / 2);
        for &Strip { x, y, bits } in strips {
            self.tiles.toggle(Strip { x: x + self.offset[0], y: y + self.offset[1], bits }, budget)?;
        }
        self.populations.clear();
        self.populations.push(self.tiles.population());
        Ok(())
    }

    /// What is left when the gliders are out. It has been moved.
    pub fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    pub fn gliders_out(&self) -> u64 {
        self.gliders.len() as u64
    }

    pub fn generation(&self) -> u64 {
        (self.populations.len() as u64 - 1) * ROUND
    }

    /// The whole pattern, in its own place.
    pub fn cells(&self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        let on_tiles = self.tiles.cells(budget)?;
        let out = self.gliders.iter().flat_map(|glider| glider.strips());
        let cells = Cells::from_strips(on_tiles.strips().iter().copied().chain(out), budget)?;
        Ok(cells.moved(self.offset.map(|at| -at)))
    }

    /// After [`Ending::Steady`] it can be called again.
    pub fn run(&mut self, most_generations: u64, budget: &mut Budget) -> Result<Ending, BudgetError> {
        let mut steady_rounds = 0;
        while !self.is_quiet() {
            let is_too_much = self.populations.len() > MOST_ROUNDS
                || self.gliders.len() > MOST_GLIDERS
                || self.stepped_tiles > MOST_STEPPED_TILES;
            if is_too_much || self.generation() >= most_generations {
                return Ok(Ending::TooLong);
            }
            self.run_round(budget)?;
            let earlier = self.populations.iter().rev().nth(COMMON_PERIOD_IN_ROUNDS);
            let is_steady = self.tiles.due() > 0 && earlier == self.populations.last();
            steady_rounds = if is_steady { steady_rounds + 1 } else { 0 };
            if steady_rounds == ROUNDS_TO_SEEM_STEADY {
                return Ok(Ending::Steady);
            }
        }
        Ok(Ending::Quiet)
    }

    /// The last generation of a round at which the population did not yet repeat, if there is one.
    pub fn last_unsteady_generation(&self, ending: Ending) -> Option<u64> {
        let for_ever = self.populations.last().filter(|_| ending == Ending::Quiet);
        let is_unsteady = |&round: &usize| {
            let later = self.populations.get(round + COMMON_PERIOD_IN_ROUNDS).or(for_ever);
            later.is_some_and(|&later| later != self.populations[round])
        };
        (0..self.populations.len()).rfind(is_unsteady).map(|round| round as u64 * ROUND)
    }

    fn is_quiet(&self) -> bool {
        let is_gone = |(index, &glider): (usize, &Glider)| {
            glider.has_left(self.tiles.bounds())
                && self.gliders[..index].iter().all(|&other| glider.never_comes_near(other))
        };
        self.tiles.due() == 0 && self.gliders.iter().enumerate().all(is_gone)
    }

    fn run_round(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(ROUND_COST)?;
        self.stepped_tiles += self.tiles.due();
        self.tiles.run_round(ROUND, budget)?;
        self.gliders.iter_mut().for_each(Glider::fly_a_round);
        self.take_out_gliders(budget)?;
        self.put_back_gliders(budget)?;
        self.populations.push(self.tiles.population() + self.gliders_out() * gliders::POPULATION);
        Ok(())
    }

    fn take_out_gliders(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let already_out = self.gliders.len();
        for area in self.tiles.small_changes(gliders::SWEPT_WIDTH) {
            budget.spend(GLIDER_COST)?;
            // The changes in two tiles may lead to one glider.
            let is_new = |found: &Glider| self.gliders[already_out..].iter().all(|other| !other.is_near(*found));
            let found = Glider::find_alone(&self.tiles, area, &self.forms).filter(is_new);
            self.gliders.extend(found);
        }
        let mut strips = self.gliders[already_out..].iter().flat_map(|glider| glider.strips());
        strips.try_for_each(|strip| self.tiles.toggle(strip, budget))
    }

    /// One that is put back may be near another, so the search starts again.
    fn put_back_gliders(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        loop {
            let count = self.gliders_out();
            budget.spend(count * (GLIDER_COST + count * GLIDER_PAIR_COST))?;
            let is_crowded = |&index: &usize| {
                let glider = self.gliders[index];
                glider.cells_near(&self.tiles) > 0 || self.gliders[..index].iter().any(|&other| glider.is_near(other))
            };
            let Some(index) = (0..self.gliders.len()).find(is_crowded) else { return Ok(()) };
            for strip in self.gliders.swap_remove(index).strips() {
                self.tiles.toggle(strip, budget)?;
            }
        }
    }
}
