//! Gliders that are kept as a place and a form, and need no stepping.

use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::analysis::shape::{Shape, minus, plus};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::Strip;
use crate::engines::life::plane::tiles::{ROUND, Tiles};
use crate::engines::life::rule::Rule;

pub const POPULATION: u64 = 5;
const SIDE: i64 = 3;
const PERIOD: u64 = 4;

/// How far a glider goes in a round, along each axis.
const TRAVEL: i64 = (ROUND / PERIOD) as i64;

/// How many columns a glider changes in a round.
pub const SWEPT_WIDTH: u64 = (SIDE + TRAVEL) as u64;

/// A cell that is further than this from a glider's box cannot touch the glider within a round. It spreads for seven
/// generations while the box travels, and must then be more than two cells away.
const CLEARANCE: i64 = ROUND as i64 - 1 + TRAVEL + 2;

/// Two gliders whose boxes start this far apart, along some axis, are likewise safe from each other.
const SPACING: i64 = SIDE + 2 * TRAVEL + 2;

/// One phase of a glider that goes in one direction.
#[derive(Clone, Copy)]
pub struct Form {
    rows: [u64; SIDE as usize],
    direction: Point,
}

/// All sixteen forms, or none if this isotropic rule has no such glider.
pub fn forms(rule: &Rule, budget: &mut Budget) -> Result<Vec<Form>, BudgetError> {
    const GOING_SOUTH_EAST: [Point; 5] = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
    let mut forms = Vec::new();
    for direction in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
        let first: Shape = GOING_SOUTH_EAST.iter().map(|[x, y]| [x * direction[0], y * direction[1]]).collect();
        let mut phase = first.clone();
        for _ in 0..PERIOD {
            let bounds = phase.bounds();
            if bounds.size() != [SIDE as u64; 2] || phase.population() != POPULATION {
                return Ok(Vec::new());
            }
            let mut rows = [0; SIDE as usize];
            for [x, y] in phase.cells().iter().map(|&cell| minus(cell, bounds.origin())) {
                rows[y as usize] |= 1 << x;
            }
            forms.push(Form { rows, direction });
            phase = phase.stepped(rule, budget)?;
        }
        if first.shift_to(&phase) != Some(direction) {
            return Ok(Vec::new());
        }
    }
    Ok(forms)
}

#[derive(Clone, Copy)]
pub struct Glider {
    form: Form,
    top_left: Point,
    /// In so many rounds it may be near one of the gliders that were out when it last looked. `None` is never.
    rounds_to_company: Option<u64>,
}

impl Glider {
    /// The glider that is all there is in a small area, and has nothing else near it.
    pub fn find_alone(tiles: &Tiles, area: Area, forms: &[Form]) -> Option<Self> {
        let mut bounds = Area::default();
        tiles.each_strip_within(area, |strip| bounds = bounds.union(strip.bounds()));
        if bounds.size() != [SIDE as u64; 2] {
            return None;
        }
        let mut rows = [0; SIDE as usize];
        tiles.each_strip_within(bounds, |strip| {
            let cells = strip.bounds();
            rows[(strip.y - bounds.top) as usize] |= strip.bits >> (cells.left - strip.x) << (cells.left - bounds.left);
        });
        let form = *forms.iter().find(|form| form.rows == rows)?;
        let glider = Self { form, top_left: bounds.origin(), rounds_to_company: Some(0) };
        (glider.cells_near(tiles) == POPULATION).then_some(glider)
    }

    pub fn strips(self) -> impl Iterator<Item = Strip> {
        let [x, top] = self.top_left;
        (top..).zip(self.form.rows).map(move |(y, bits)| Strip { x, y, bits })
    }

    pub fn fly_a_round(&mut self) {
        self.top_left = plus(self.top_left, self.form.direction.map(|step| step * TRAVEL));
        self.rounds_to_company = self.rounds_to_company.map(|rounds| rounds.saturating_sub(1));
    }

    pub fn surroundings(self) -> Area {
        Area::sized(SIDE as u64, SIDE as u64).moved(self.top_left).widened(CLEARANCE)
    }

    /// How many cells of the tiles could touch it within a round.
    pub fn cells_near(self, tiles: &Tiles) -> u64 {
        let mut count = 0;
        tiles.each_strip_within(self.surroundings(), |strip| count += u64::from(strip.bits.count_ones()));
        count
    }

    pub fn is_near(self, other: Self) -> bool {
        minus(other.top_left, self.top_left).iter().all(|gap| gap.abs() < SPACING)
    }

    /// The least number of rounds until it is near the other, if it ever may be.
    fn rounds_until_near(self, other: Self) -> Option<u64> {
        let mut rounds = 0;
        for axis in 0..2 {
            let gap = other.top_left[axis] - self.top_left[axis];
            let widening = (other.form.direction[axis] - self.form.direction[axis]) * gap.signum();
            if gap.abs() < SPACING {
                continue;
            }
            if widening >= 0 {
                return None;
            }
            rounds = rounds.max((gap.abs() - SPACING) / (2 * TRAVEL) + 1);
        }
        Some(rounds as u64)
    }

    pub fn may_have_company(self) -> bool {
        self.rounds_to_company == Some(0)
    }

    pub fn look_for_company<'a>(&mut self, others: impl Iterator<Item = &'a Self>) {
        self.rounds_to_company = others.filter_map(|&other| self.rounds_until_near(other)).min();
    }

    /// Whether it will never come near this area, nor any glider that it has looked at.
    pub fn has_left(self, area: Area) -> bool {
        let own = self.surroundings();
        self.rounds_to_company.is_none()
            && (0..2).any(|axis| match self.form.direction[axis] {
                1 => own.origin()[axis] >= area.end()[axis],
                _ => own.end()[axis] <= area.origin()[axis],
            })
    }
}
