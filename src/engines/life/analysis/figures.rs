//! The figures by which people compare still lifes, oscillators and spaceships.

use foldhash::HashMap;
use serde::Serialize;
use utoipa::ToSchema;

use super::cycle::{Fate, FateKind};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::any_cells::AnyCells;
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::{Cells, Strip};
use crate::engines::life::states::cells::StateCells;
use crate::engines::life::universe::{RunError, Universe};

/// The least that going on to a phase and listing its cells costs.
const PHASE_COST: u64 = 500;
const WORD_COST: u64 = 40;

/// An entry in the table, with its spare room.
const WORD_BYTES: u64 = 3 * size_of::<(Point, WordHistory)>() as u64;

/// Figures over all the phases of a still life, oscillator or spaceship.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
pub struct CycleFigures {
    pub min_population: u64,
    pub max_population: u64,
    /// The width of the box that holds all phases, or for a spaceship the greatest of any phase.
    pub width: u64,
    /// The height, likewise.
    pub height: u64,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The share of the cells that are ever live which are not always live. It is null for a spaceship.
    #[schema(required)]
    pub volatility: Option<f64>,
}

/// The figures of a pattern on the plane, which is in its cycle if it has one. They are only an extra, so they are
/// left out where they would break a limit.
pub fn of_whole(universe: &mut Universe, fate: Fate, budget: &mut Budget) -> Result<Option<CycleFigures>, BudgetError> {
    let has_figures = universe.bounds().is_none() && fate.kind() != FateKind::Extinct;
    let Some(cycle) = fate.cycle.filter(|_| has_figures) else { return Ok(None) };
    match go_through_phases(universe, cycle.period, fate.kind() == FateKind::Spaceship, budget) {
        Ok(figures) => Ok(Some(figures)),
        Err(RunError::Budget(BudgetError::Interrupted)) => Err(BudgetError::Interrupted),
        Err(_) => Ok(None),
    }
}

fn go_through_phases(
    universe: &mut Universe,
    period: u64,
    is_moving: bool,
    budget: &mut Budget,
) -> Result<CycleFigures, RunError> {
    budget.estimate(period.saturating_mul(PHASE_COST))?;
    let mut history = History::default();
    let [mut min_population, mut max_population] = [u64::MAX, 0];
    let mut all_phases = Area::default();
    let mut largest_phase = Area::default();
    let mut last_states = StateCells::default();
    let mut changes_of_state = 0;
    // The first phase comes again at the end, since the change to it counts too.
    for generation in 0..=period {
        budget.spend(PHASE_COST)?;
        universe.advance(generation.min(1), budget)?;
        let cells = match universe.any_cells(budget)? {
            AnyCells::TwoState(cells) => cells,
            AnyCells::States(states) => {
                changes_of_state += states.changed_from(&last_states, budget)?;
                last_states = states;
                last_states.live(budget)?
            }
        };
        history.add(&cells, generation, budget)?;
        let (population, bounds) = (cells.population(), cells.bounds());
        min_population = min_population.min(population);
        max_population = max_population.max(population);
        all_phases = all_phases.union(bounds);
        largest_phase = largest_phase.union(Area::sized(bounds.width, bounds.height));
    }
    let [width, height] = if is_moving { largest_phase.size() } else { all_phases.size() };
    // A period ends with as many cells as it began with, so there is a death for each birth.
    let heat = (2 * history.births + changes_of_state) as f64 / period as f64;
    let volatility = (!is_moving).then(|| history.volatility(period));
    Ok(CycleFigures { min_population, max_population, width, height, heat, volatility })
}

/// What has become of 64 cells of a row.
#[derive(Default)]
struct WordHistory {
    /// The last generation in which any was alive, and which were.
    last_seen: u64,
    cells: u64,
    ever_live: u64,
    /// Those that were alive in every generation up to that one.
    always_live: u64,
}

#[derive(Default)]
struct History {
    words: HashMap<Point, WordHistory>,
    births: u64,
    memory: Reservation,
}

impl History {
    /// The generations come in order, from 0.
    fn add(&mut self, cells: &Cells, generation: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        let mut parts = cells.strips().iter().flat_map(|strip| strip.aligned()).peekable();
        while let Some(Strip { x, y, mut bits }) = parts.next() {
            budget.spend(WORD_COST)?;
            self.memory.grow_to(self.words.len() as u64 * WORD_BYTES, budget)?;
            while let Some(part) = parts.next_if(|part| [part.x, part.y] == [x, y]) {
                bits |= part.bits;
            }
            let word = self.words.entry([x, y]).or_default();
            let (before, always_before) = match generation - word.last_seen {
                0 => (bits, bits),
                1 => (word.cells, word.always_live),
                _ => (0, 0),
            };
            self.births += u64::from((bits & !before).count_ones());
            *word = WordHistory {
                last_seen: generation,
                cells: bits,
                ever_live: word.ever_live | bits,
                always_live: always_before & bits,
            };
        }
        Ok(())
    }

    fn volatility(&self, last_generation: u64) -> f64 {
        let mut ever_live = 0;
        let mut always_live = 0;
        for word in self.words.values() {
            ever_live += u64::from(word.ever_live.count_ones());
            if word.last_seen == last_generation {
                always_live += u64::from(word.always_live.count_ones());
            }
        }
        (ever_live - always_live) as f64 / ever_live as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::grid::GridText;
    use crate::engines::life::analysis::cycle;
    use crate::engines::life::formats;
    use crate::engines::life::reference::{Live, moved, step_plane, to_cells};
    use crate::engines::life::rule::Rule;

    fn plainly(first: Live, period: usize, is_moving: bool) -> CycleFigures {
        let phases: Vec<Live> =
            std::iter::successors(Some(first), |live| Some(step_plane(live, Rule::LIFE))).take(period + 1).collect();
        let ever: Live = phases.iter().flatten().copied().collect();
        let rotor = ever.iter().filter(|cell| phases.iter().any(|phase| !phase.contains(*cell))).count();
        let boxed = if is_moving { phases.clone() } else { vec![ever.clone()] };
        let changes: usize = phases.windows(2).map(|pair| (&pair[0] ^ &pair[1]).len()).sum();
        CycleFigures {
            min_population: phases.iter().map(Live::len).min().unwrap() as u64,
            max_population: phases.iter().map(Live::len).max().unwrap() as u64,
            width: boxed.iter().map(|live| to_cells(live).bounds().width).max().unwrap(),
            height: boxed.iter().map(|live| to_cells(live).bounds().height).max().unwrap(),
            heat: changes as f64 / period as f64,
            volatility: (!is_moving).then(|| rotor as f64 / ever.len() as f64),
        }
    }

    #[test]
    fn agrees_with_keeping_every_phase_wherever_the_object_lies() {
        let budget = &mut Budget::ample();
        for code in ["xs4_33", "xp2_318c", "xp8_gk2gb3z11", "xp14_j9d0d9j", "xp15_4r4z4r4", "xq4_153", "xq4_27dee6"] {
            let text = GridText { text: code.into(), is_array: false };
            let cells = formats::read(&text, None, budget).unwrap().pattern.cells.into_list(budget).unwrap();
            for place in [[0, 0], [-3, 30], [62, -2], [20, 20]] {
                let live = moved(&cells.points().collect(), place);
                let mut universe = Universe::on_plane(&to_cells(&live), Rule::LIFE, budget).unwrap();
                let fate = cycle::analyze(&mut universe, 100, budget).unwrap();
                let expected = plainly(live, fate.cycle.unwrap().period as usize, code.starts_with("xq"));
                assert_eq!(of_whole(&mut universe, fate, budget), Ok(Some(expected)), "{code} at {place:?}");
                assert_eq!(of_whole(&mut universe, fate, &mut Budget::with_work(PHASE_COST)), Ok(None));
            }
        }
    }
}
