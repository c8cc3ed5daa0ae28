//! What a pattern becomes: when it first recurs, with what period, and how far it moves.
//!
//! Looking at every generation would cost more than stepping does, and would stop HashLife from
//! skipping. So the run takes long strides, with a stretch of single steps at each horizon, as
//! in baby-step giant-step. Once the run is periodic, some single step matches a stride's end.
//! Fingerprints only suggest a match; cells decide.

use foldhash::HashMap;
use serde::Serialize;
use utoipa::ToSchema;

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::Point;
use crate::engines::life::universe::{RunError, Universe};

const FIRST_HORIZON: u64 = 16;

/// Noting one generation's fingerprint.
const SIGHTING_COST: u64 = 300;
const SIGHTING_BYTES: u64 = 128;

const TRIAL_DIVISION_COST: u64 = 10;

/// `unsettled` means that the whole did not recur, as with a gun or anything that emits gliders. `/life/census` says more
/// about those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Kind)]
pub enum FateKind {
    Extinct,
    StillLife,
    Oscillator,
    Spaceship,
    Unsettled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub settles_at: u64,
    pub period: u64,
    pub displacement: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub cycle: Option<Cycle>,
    /// At `settles_at`, or else at the last generation.
    pub population: u64,
}

impl Fate {
    pub fn kind(self) -> FateKind {
        match self.cycle {
            None => FateKind::Unsettled,
            Some(cycle) if cycle.displacement != [0, 0] => FateKind::Spaceship,
            Some(cycle) if cycle.period > 1 => FateKind::Oscillator,
            Some(_) if self.population == 0 => FateKind::Extinct,
            Some(_) => FateKind::StillLife,
        }
    }
}

/// Generation `from` comes again after `span` more, a multiple of the period.
struct Recurrence {
    from: u64,
    span: u64,
}

/// Finds the cycle if `settles_at + period` is at most `max_generations`, and then leaves `start` in it.
///
/// Invariants:
/// - After the round for a horizon `h`, any cycle with `settles_at + period <= h` has been found.
///   Up to `h`, generations were noted at most `stride` apart, and after `h` a whole `stride` of them
///   one by one. So one of those single steps lies a multiple of the period after a noted generation
///   that is in the cycle.
/// - A recurrence is reported only after cells have been compared, so it is always real. It may lie
///   past the limit, which is checked once the least period and first generation are known.
/// - The run stops exactly on `max_generations`, to count the population there, unless it has recurred.
pub fn analyze(start: &mut Universe, max_generations: u64, budget: &mut Budget) -> Result<Fate, RunError> {
    let mut search = Search::new(start.saved(budget)?);
    let mut last_population = 0;
    let mut horizon = 0;
    let mut found = search.advance(0, budget)?;
    while found.is_none() && horizon < max_generations {
        horizon = next_horizon(horizon, search.generation, max_generations);
        let is_last_round = horizon == max_generations;
        let stride = horizon.isqrt().next_power_of_two();
        found = search.run_to(horizon, stride, budget)?;
        if found.is_some() {
            break;
        }
        if is_last_round {
            last_population = search.universe.extent(budget)?.population;
        }
        // Only the last stretch may pass the limit.
        let stretch_end = if is_last_round { horizon + stride } else { (horizon + stride).min(max_generations) };
        found = search.run_to(stretch_end, 1, budget)?;
    }
    let unsettled = Fate { cycle: None, population: last_population };
    let Some(Recurrence { from, span }) = found else { return Ok(unsettled) };

    let mut in_cycle = search.universe.saved(budget)?;
    drop(search);
    let (period, displacement) = least_period(&mut in_cycle, span, budget)?;
    let settles_at = settle(start, from, period, budget)?;
    if settles_at + period > max_generations {
        return Ok(unsettled);
    }
    let population = start.extent(budget)?.population;
    Ok(Fate { cycle: Some(Cycle { settles_at, period, displacement }), population })
}

/// Horizons double, and the last is the limit itself. None lies behind the run.
fn next_horizon(horizon: u64, generation: u64, max_generations: u64) -> u64 {
    if horizon * 4 >= max_generations {
        return max_generations;
    }
    (horizon * 2).max(FIRST_HORIZON).max(generation).min(max_generations)
}

struct Search {
    universe: Universe,
    generation: u64,
    /// The generations that had each fingerprint.
    seen: HashMap<u64, Vec<u64>>,
    memory: Reservation,
}

impl Search {
    fn new(universe: Universe) -> Self {
        Self { universe, generation: 0, seen: HashMap::default(), memory: Reservation::default() }
    }

    fn run_to(&mut self, end: u64, stride: u64, budget: &mut Budget) -> Result<Option<Recurrence>, BudgetError> {
        while self.generation < end {
            if let Some(found) = self.advance(stride.min(end - self.generation), budget)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn advance(&mut self, generations: u64, budget: &mut Budget) -> Result<Option<Recurrence>, BudgetError> {
        self.memory.grow_to(self.seen.len() as u64 * SIGHTING_BYTES, budget)?;
        budget.spend(SIGHTING_COST)?;
        self.universe.advance(generations, budget)?;
        self.generation += generations;
        let earlier = self.seen.entry(self.universe.fingerprint(budget)?).or_default();
        for &from in earlier.iter() {
            let span = self.generation - from;
            if shift_after(&mut self.universe, span, budget)?.is_some() {
                return Ok(Some(Recurrence { from: self.generation, span }));
            }
        }
        earlier.push(self.generation);
        Ok(None)
    }
}

fn after(universe: &Universe, generations: u64, budget: &mut Budget) -> Result<Universe, BudgetError> {
    let mut later = universe.saved(budget)?;
    later.advance(generations, budget)?;
    later.saved(budget)
}

fn shift_after(universe: &mut Universe, generations: u64, budget: &mut Budget) -> Result<Option<Point>, BudgetError> {
    let mut later = after(universe, generations, budget)?;
    universe.shift_to(&mut later, budget)
}

/// Divides `span` by each of its prime factors that the pattern can do without.
fn least_period(in_cycle: &mut Universe, span: u64, budget: &mut Budget) -> Result<(u64, Point), BudgetError> {
    let mut period = span;
    let mut unfactored = span;
    let mut factor = 2;
    while unfactored > 1 {
        budget.spend(TRIAL_DIVISION_COST)?;
        if factor > unfactored / factor {
            factor = unfactored;
        }
        if !unfactored.is_multiple_of(factor) {
            factor += 1;
            continue;
        }
        unfactored /= factor;
        if shift_after(in_cycle, period / factor, budget)?.is_some() {
            period /= factor;
        }
    }
    Ok((period, shift_after(in_cycle, period, budget)?.unwrap_or_default()))
}

/// Moves `universe` to the first generation that recurs, which is at most `latest`, by bisection.
fn settle(universe: &mut Universe, mut latest: u64, period: u64, budget: &mut Budget) -> Result<u64, BudgetError> {
    let mut ahead = after(universe, period, budget)?;
    if universe.shift_to(&mut ahead, budget)?.is_some() {
        return Ok(0);
    }
    let mut unsettled = 0;
    while latest - unsettled > 1 {
        let half = (latest - unsettled) / 2;
        let mut middle = after(universe, half, budget)?;
        let mut middle_ahead = after(&ahead, half, budget)?;
        if middle.shift_to(&mut middle_ahead, budget)?.is_some() {
            latest = unsettled + half;
        } else {
            *universe = middle;
            ahead = middle_ahead;
            unsettled += half;
        }
    }
    universe.advance(1, budget)?;
    Ok(latest)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engines::life::area::DenseLimit;
    use crate::engines::life::edges::{Bounds, Edges};
    use crate::engines::life::pattern::{Pattern, PatternKind};
    use crate::engines::life::reference::{self, Live, any_rule, moved, soup, to_cells};
    use crate::engines::life::rule::Rule;
    use crate::engines::life::setup::Setup;

    /// Keeps every generation, and compares each with all before it.
    fn plainly(mut live: Live, rule: Rule, bounds: Option<Bounds>, max_generations: u64) -> Fate {
        let mut seen: Vec<(Live, Point)> = Vec::new();
        for generation in 0..=max_generations {
            let [x, y] = if bounds.is_some() { [0, 0] } else { to_cells(&live).bounds().origin() };
            let shape = moved(&live, [-x, -y]);
            if let Some(at) = seen.iter().position(|(earlier, _)| *earlier == shape) {
                let displacement = [x - seen[at].1[0], y - seen[at].1[1]];
                let cycle = Cycle { settles_at: at as u64, period: generation - at as u64, displacement };
                return Fate { cycle: Some(cycle), population: shape.len() as u64 };
            }
            live = match bounds {
                Some(bounds) => reference::step_bounded(&live, bounds, rule),
                None => reference::step_plane(&live, rule),
            };
            seen.push((shape, [x, y]));
        }
        Fate { cycle: None, population: seen.last().unwrap().0.len() as u64 }
    }

    fn check(live: Live, rule: Rule, suffix: Option<Bounds>, max_generations: u64) {
        let budget = &mut Budget::ample();
        let pattern = Pattern::scattered(PatternKind::CellList, to_cells(&live));
        let setup = Setup { rule: Some(rule.into()), suffix, ..Setup::default() };
        let mut universe = setup.build(pattern, DenseLimit { cells: 100, side: 10 }, budget).unwrap();
        assert_eq!(
            analyze(&mut universe, max_generations, budget).unwrap(),
            plainly(live, rule, suffix, max_generations)
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn agrees_with_keeping_every_generation_of_a_bounded_grid(
            (width, height, wraps) in (1..7u64, 1..7u64, any::<bool>()),
            rule in any_rule(),
            seed: u64,
            max_generations in 1..200u64,
        ) {
            let edges = if wraps { Edges::Torus } else { Edges::Box };
            check(soup(width, height, seed), rule, Some(Bounds { edges, width, height }), max_generations);
        }

        #[test]
        fn agrees_with_keeping_every_generation_of_the_plane(seed: u64, max_generations in 1..80u64) {
            check(soup(4, 4, seed), Rule::LIFE, None, max_generations);
        }
    }
}
