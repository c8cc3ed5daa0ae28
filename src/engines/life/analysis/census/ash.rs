//! The proof that a pattern has settled.
//!
//! The pattern is watched for a window of generations. All the cells seen are parted into islands,
//! each out of every other's reach, so within the window each island runs as it would alone. If
//! each recurs in the window, it would do so for ever. It remains to show that no two will meet:
//!
//! - Two that stand still have shown all their cells already.
//! - Two of one velocity have shown all that they do together, if their common period fits in the window.
//! - For any other two, their spans must stay apart from now on.

use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;
use std::rc::Rc;

use foldhash::HashMap;

use super::links::Links;
use super::orbit::{Island, KEPT_CELL_BYTES, Orbit, REACH};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::analysis::shape::{STEPPED_CELL_COST, Shape, plus};
use crate::engines::life::area::Point;
use crate::engines::life::rule::Rule;

/// Finding a watched cell's island, and comparing it there.
const SORTED_CELL_COST: u64 = 60;
pub const WATCHED_CELL_COST: u64 = STEPPED_CELL_COST + SORTED_CELL_COST;

/// A cell in its generation, in its island and in its orbit, with some of the lists' spare room.
pub const WATCHED_CELL_BYTES: u64 = 64;

/// Looking around a place where a cell was seen.
const PLACE_COST: u64 = 150;
const PLACE_BYTES: u64 = 80;

const PAIR_COST: u64 = 40;

/// Enough for blinkers and gliders, and then for all the common periods.
pub const FIRST_WINDOW: u64 = 4;
pub const USUAL_WINDOW: u64 = 32;

pub enum AshVerdict {
    Settled(Ash),
    /// A longer window may show more.
    NotSeenToRecur,
    MayMeet,
}

/// Two islands that were, or may have been, within reach at these times. Only those in the past count.
pub struct Encounter {
    pub islands: [usize; 2],
    pub times: RangeInclusive<i128>,
}

/// What a settled pattern consists of.
#[derive(Default)]
pub struct Ash {
    pub islands: Vec<Island>,
    /// Each distinct orbit, and how many islands have it.
    pub orbits: Vec<(Rc<Orbit>, u64)>,
    pub encounters: Vec<Encounter>,
    memory: Reservation,
}

/// `earlier` is the pattern `lead` generations before the window. Those are watched too, so that a
/// ship's dying smoke is seen to come from it.
pub fn examine(
    earlier: &Shape,
    rule: &Rule,
    lead: u64,
    window: u64,
    budget: &mut Budget,
) -> Result<AshVerdict, BudgetError> {
    let mut memory = Reservation::default();
    let generations = watch(earlier, rule, lead + window, &mut memory, budget)?;

    let mut ash = Ash { memory, ..Ash::default() };
    let mut known = HashMap::default();
    for history in part_into_islands(&generations, REACH, budget)? {
        let history = &history[lead as usize..];
        if history[0].population() == 0 {
            continue;
        }
        let index = match known.entry(history[0].moved_to_zero()) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let Some(orbit) = Orbit::find(history) else { return Ok(AshVerdict::NotSeenToRecur) };
                *entry.insert(ash.add_orbit(orbit))
            }
        };
        ash.add_island(index, history[0].anchor());
    }
    let objection = ash.find_encounters(budget, |[ship, other], times, budget| {
        if ship.has_velocity_of(other) {
            return Ok((!share_a_period_within(ship, other, window, budget)?).then_some(AshVerdict::NotSeenToRecur));
        }
        Ok((*times.end() >= 0).then_some(AshVerdict::MayMeet))
    })?;
    Ok(objection.unwrap_or(AshVerdict::Settled(ash)))
}

impl Ash {
    /// Each of `islands` is known to recur, and never to meet another.
    pub fn of_proven(islands: &[Shape], rule: &Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut ash = Self::default();
        let mut known = HashMap::default();
        for island in islands {
            budget.spend(island.population() * SORTED_CELL_COST)?;
            let index = match known.entry(island.moved_to_zero()) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let orbit = Orbit::of(island, rule, budget)?;
                    ash.memory
                        .add(orbit.phases.iter().map(Shape::population).sum::<u64>() * KEPT_CELL_BYTES, budget)?;
                    *entry.insert(ash.add_orbit(orbit))
                }
            };
            ash.add_island(index, island.anchor());
        }
        ash.find_encounters(budget, |_, _, _| Ok(None))?;
        Ok(ash)
    }

    /// Gives its index.
    fn add_orbit(&mut self, orbit: Orbit) -> usize {
        self.orbits.push((Rc::new(orbit), 0));
        self.orbits.len() - 1
    }

    fn add_island(&mut self, orbit_index: usize, anchor: Point) {
        let (orbit, count) = &mut self.orbits[orbit_index];
        *count += 1;
        self.islands.push(Island { orbit: orbit.clone(), anchor });
    }

    /// Stops at the first pair that may be within reach at times to which `object` objects, and gives the objection.
    fn find_encounters(
        &mut self,
        budget: &mut Budget,
        object: impl Fn([&Orbit; 2], &RangeInclusive<i128>, &mut Budget) -> Result<Option<AshVerdict>, BudgetError>,
    ) -> Result<Option<AshVerdict>, BudgetError> {
        // With the ships first, each pair that has a ship in it comes up once.
        self.islands.sort_by_key(|island| !island.orbit.is_moving());
        for (index, ship) in self.islands.iter().enumerate().take_while(|(_, island)| island.orbit.is_moving()) {
            budget.spend((self.islands.len() - index) as u64 * PAIR_COST)?;
            for (other_index, other) in self.islands.iter().enumerate().skip(index + 1) {
                let Some(times) = ship.times_near(other) else { continue };
                if let Some(objection) = object([&ship.orbit, &other.orbit], &times, budget)? {
                    return Ok(Some(objection));
                }
                if !ship.orbit.has_velocity_of(&other.orbit) {
                    self.memory.add(2 * size_of::<Encounter>() as u64, budget)?;
                    self.encounters.push(Encounter { islands: [index, other_index], times });
                }
            }
        }
        Ok(None)
    }
}

/// The same with no lead, for common periods alone.
pub fn examine_usual(pattern: &Shape, rule: &Rule, budget: &mut Budget) -> Result<AshVerdict, BudgetError> {
    match examine(pattern, rule, 0, FIRST_WINDOW, budget)? {
        AshVerdict::NotSeenToRecur => examine(pattern, rule, 0, USUAL_WINDOW, budget),
        verdict => Ok(verdict),
    }
}

fn share_a_period_within(a: &Orbit, b: &Orbit, window: u64, budget: &mut Budget) -> Result<bool, BudgetError> {
    budget.spend(b.period())?;
    let mut multiples = (a.period()..=window).step_by(a.phases.len());
    Ok(multiples.any(|multiple| multiple.is_multiple_of(b.period())))
}

/// The pattern and its next `window` generations.
pub fn watch(
    pattern: &Shape,
    rule: &Rule,
    window: u64,
    memory: &mut Reservation,
    budget: &mut Budget,
) -> Result<Vec<Shape>, BudgetError> {
    let mut cells = pattern.population();
    memory.grow_to(cells * WATCHED_CELL_BYTES, budget)?;
    let mut generations = vec![pattern.clone()];
    for time in 0..window as usize {
        let next = generations[time].stepped(rule, budget)?;
        // An island that has died still has a place in each generation.
        cells += next.population().max(pattern.population()) + 1;
        memory.grow_to(cells * WATCHED_CELL_BYTES, budget)?;
        generations.push(next);
    }
    Ok(generations)
}

/// The generations of each island. All start with a live cell, since nothing is born of nothing.
pub fn part_into_islands(
    generations: &[Shape],
    reach: i64,
    budget: &mut Budget,
) -> Result<Vec<Vec<Shape>>, BudgetError> {
    let mut memory = Reservation::default();
    let mut numbers: HashMap<Point, usize> = HashMap::default();
    numbers.reserve(2 * generations[0].cells().len());
    for shape in generations {
        budget.spend(shape.population() * SORTED_CELL_COST)?;
        memory.grow_to((numbers.len() as u64 + shape.population()) * PLACE_BYTES, budget)?;
        for &cell in shape.cells() {
            let next_number = numbers.len();
            numbers.entry(cell).or_insert(next_number);
        }
    }

    budget.spend(numbers.len() as u64 * PLACE_COST)?;
    let within_reach = (0..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| [dx, dy]));
    let onwards: Vec<Point> = within_reach.filter(|&offset| offset > [0, 0]).collect();
    let mut links = Links::new(numbers.len());
    for (&place, &number) in &numbers {
        for &other in onwards.iter().filter_map(|&offset| numbers.get(&plus(place, offset))) {
            links.join(number, other);
        }
    }

    let island_of = links.into_sets();
    let islands = island_of.iter().max().map_or(0, |last| last + 1);
    let mut histories = vec![vec![Shape::default(); generations.len()]; islands];
    for (time, shape) in generations.iter().enumerate() {
        for cell in shape.cells() {
            histories[island_of[numbers[cell]]][time].push(*cell);
        }
    }
    Ok(histories)
}
