//! Runs a small pattern on tiles until it is proven to have settled, with its gliders taken out.
//!
//! No glider is assumed to escape. One that is out is followed round by round, and is put back before anything can
//! touch it. So the tiles and the gliders together are always exactly the pattern.

mod gliders;
mod populations;
mod proof;

use self::gliders::{Form, Glider};
use self::populations::{Populations, Repetition};
use self::proof::{Islands, Watch};
use super::shape::Shape;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::cells::{Cells, Strip};
use crate::engines::life::plane::tiles::trails::Trails;
use crate::engines::life::plane::tiles::{self, ROUND, Tiles};
use crate::engines::life::rule::Rule;

/// The work that a run is worth. It is hundreds of times what the usual soup needs, so that what passes it has nearly always
/// begun to grow for ever.
pub const ALLOWANCE: u64 = 20_000_000;

/// The population is searched for a period once in so many rounds.
const CHECK_INTERVAL: usize = 8;

/// A pattern's period may be a multiple of its population's. It is looked for up to this share of the time for which that
/// has repeated.
const PERIODS_PER_REPETITION: usize = 4;

/// A ship's smoke is given this share of that period to die.
const LEADS_PER_PERIOD: usize = 4;

const ROUND_COST: u64 = 30;
const GLIDER_COST: u64 = 4;
const GLIDER_PAIR_COST: u64 = 3;

/// Looking at the cells round a glider.
const SURROUNDINGS_COST: u64 = 20;

pub struct Settled {
    /// The pattern at `generation`, where the tiles hold it.
    pub islands: Islands,
    pub generation: u64,
    /// The lifespan is at most this.
    pub most_lifespan: u64,
    /// The lifespan is probably soon after this, when the population did not yet repeat.
    pub unsteady_at: u64,
}

pub struct QuickRun {
    tiles: Tiles,
    forms: Vec<Form>,
    gliders: Vec<Glider>,
    populations: Populations,
    trails: Trails,
}

impl QuickRun {
    /// `rule` is isotropic, and has no B0.
    pub fn new(rule: Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        Ok(Self {
            tiles: Tiles::new(rule),
            forms: gliders::forms(&rule, budget)?,
            gliders: Vec::new(),
            populations: Populations::default(),
            trails: Trails::new(rule),
        })
    }

    /// Forgets the last pattern. The new one is moved into the middle of a tile, so that fewer tiles are stepped.
    pub fn start(&mut self, strips: &[Strip], budget: &mut Budget) -> Result<(), BudgetError> {
        self.tiles.clear();
        self.gliders.clear();
        let bounds =
            strips.iter().map(|strip| strip.bounds()).reduce(|all, strip| all.union(strip)).unwrap_or_default();
        let [dx, dy] = bounds.offset_to(bounds.size().map(|side| (tiles::SIDE as i64 - side as i64) / 2));
        for &Strip { x, y, bits } in strips {
            self.tiles.toggle(Strip { x: x + dx, y: y + dy, bits }, budget)?;
        }
        self.populations.start(self.tiles.population());
        Ok(())
    }

    fn generation(&self) -> u64 {
        self.populations.rounds() as u64 * ROUND
    }

    /// The whole pattern, where the tiles hold it.
    pub fn cells(&self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        let on_tiles = self.tiles.cells(budget)?;
        let out = self.gliders.iter().flat_map(|glider| glider.strips());
        Cells::from_strips(on_tiles.strips().iter().copied().chain(out), budget)
    }

    /// `generation` is the end of a round.
    pub fn go_to(&mut self, generation: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        while self.generation() < generation {
            self.run_round(budget)?;
        }
        Ok(())
    }

    /// Gives nothing if there is no proof by generation `most`. Nothing that it does depends on the work that is left.
    pub fn settle(&mut self, most: u64, budget: &mut Budget) -> Result<Option<Settled>, BudgetError> {
        let mut next_check = CHECK_INTERVAL;
        let mut last_change = 0;
        while self.generation() <= most {
            let is_quiet = self.tiles.due() == 0;
            if is_quiet && self.gliders.iter().all(|glider| glider.has_left(self.tiles.bounds())) {
                return self.settle_quietly(last_change, budget);
            }
            if !is_quiet && self.populations.rounds() >= next_check {
                next_check = self.populations.rounds() + CHECK_INTERVAL;
                if let Some(repetition) = self.populations.repetition(budget)? {
                    if let Some(settled) = self.try_to_prove(repetition, budget)? {
                        return Ok(Some(settled).filter(|settled| settled.generation <= most));
                    }
                    next_check += repetition.length / 2;
                }
            }
            self.run_round(budget)?;
            if !is_quiet || self.tiles.due() > 0 {
                last_change = self.generation();
            }
        }
        Ok(None)
    }

    /// The tiles are as they were a round ago, and no glider that is out will ever meet anything.
    fn settle_quietly(&mut self, last_change: u64, budget: &mut Budget) -> Result<Option<Settled>, BudgetError> {
        self.trails.start(&self.tiles, std::iter::empty(), budget)?;
        let watch = Watch { lead: 0, shortest_period: 1, longest_period: 1 };
        let Some(mut islands) = proof::attempt(&mut self.trails, watch, budget)? else { return Ok(None) };
        for glider in &self.gliders {
            islands.add(Shape::of_strips(glider.strips()), budget)?;
        }
        let unsteady_at = self.populations.last_unsteady_round(1) as u64 * ROUND;
        Ok(Some(Settled { islands, generation: self.generation(), most_lifespan: last_change, unsteady_at }))
    }

    /// Something still changes, such as a pulsar or another ship.
    fn try_to_prove(&mut self, repetition: Repetition, budget: &mut Budget) -> Result<Option<Settled>, BudgetError> {
        self.trails.start(&self.tiles, self.gliders.iter().flat_map(|glider| glider.strips()), budget)?;
        let longest_period = repetition.period.max(repetition.length / PERIODS_PER_REPETITION);
        let watch = Watch {
            lead: longest_period.div_ceil(LEADS_PER_PERIOD),
            shortest_period: repetition.period,
            longest_period,
        };
        let Some(islands) = proof::attempt(&mut self.trails, watch, budget)? else { return Ok(None) };
        let generation = self.generation() + watch.lead as u64 * ROUND;
        let unsteady_at = self.populations.last_unsteady_round(repetition.period) as u64 * ROUND;
        Ok(Some(Settled { islands, generation, most_lifespan: generation, unsteady_at }))
    }

    fn run_round(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(ROUND_COST + self.gliders.len() as u64 * GLIDER_COST)?;
        self.tiles.run_round(ROUND, budget)?;
        self.gliders.iter_mut().for_each(Glider::fly_a_round);
        self.take_out_gliders(budget)?;
        self.put_back_gliders(budget)?;
        self.populations.push(self.tiles.population() + self.gliders.len() as u64 * gliders::POPULATION);
        Ok(())
    }

    fn take_out_gliders(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let already_out = self.gliders.len();
        for area in self.tiles.small_changes(gliders::SWEPT_WIDTH) {
            budget.spend(SURROUNDINGS_COST)?;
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
        let mut index = 0;
        while index < self.gliders.len() {
            if !self.is_crowded(index, budget)? {
                index += 1;
                continue;
            }
            budget.spend(self.gliders.len() as u64 * GLIDER_COST)?;
            for strip in self.gliders.swap_remove(index).strips() {
                self.tiles.toggle(strip, budget)?;
            }
            index = 0;
        }
        Ok(())
    }

    fn is_crowded(&mut self, index: usize, budget: &mut Budget) -> Result<bool, BudgetError> {
        let count = self.gliders.len() as u64;
        let (before, rest) = self.gliders.split_at_mut(index);
        let Some((glider, after)) = rest.split_first_mut() else { return Ok(false) };
        if glider.may_have_company() {
            budget.spend(count * GLIDER_PAIR_COST)?;
            glider.look_for_company(before.iter().chain(&*after));
            if glider.may_have_company() {
                return Ok(true);
            }
        }
        if glider.surroundings().intersection(self.tiles.bounds()).is_empty() {
            return Ok(false);
        }
        budget.spend(SURROUNDINGS_COST)?;
        Ok(glider.cells_near(&self.tiles) > 0)
    }
}
