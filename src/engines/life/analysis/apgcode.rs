//! Writes the apgcode of a still life, oscillator or spaceship, such as `xq4_153` for the glider.

use serde::Serialize;
use utoipa::ToSchema;

use super::cycle::Fate;
use super::shape::Shape;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::universe::{RunError, Universe};

/// A phase is skipped if its box, with a margin of one, has more cells than this.
const LARGEST_BOX: u64 = 40_000;
const LONGEST_BODY: usize = 1280;

const STRIP_HEIGHT: usize = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// `y` and a digit stand for a run of zeros in this range.
const SHORTEST_COUNTED_RUN: usize = 4;
const LONGEST_COUNTED_RUN: usize = SHORTEST_COUNTED_RUN + DIGITS.len() - 1;

/// A phase in all eight orientations.
const PHASE_COST: u64 = 600;
const CELL_COST: u64 = 40;
const BOX_CELL_COST: u64 = 4;

/// What an object does when it is left alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ObjectKind {
    StillLife,
    Oscillator,
    Spaceship,
}

impl ObjectKind {
    pub fn of(period: u64, displacement: Point) -> Self {
        match (period, displacement) {
            (1, [0, 0]) => Self::StillLife,
            (_, [0, 0]) => Self::Oscillator,
            _ => Self::Spaceship,
        }
    }
}

/// Is shown each phase of an object, and keeps the best body.
#[derive(Default)]
pub struct ApgcodeWriter {
    best: Option<String>,
}

impl ApgcodeWriter {
    fn skips(bounds: Area) -> bool {
        (bounds.width + 2).saturating_mul(bounds.height + 2) > LARGEST_BOX
    }

    pub fn consider(&mut self, phase: &Shape, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(PHASE_COST + phase.population() * CELL_COST)?;
        let bounds = phase.bounds();
        if Self::skips(bounds) {
            return Ok(());
        }
        budget.spend((bounds.width + 2) * (bounds.height + 2) * BOX_CELL_COST)?;
        for orientation in 0..8 {
            let body = write_body(phase.cells(), bounds, orientation);
            let is_better = self.best.as_ref().is_none_or(|best| (body.len(), &body) < (best.len(), best));
            if is_better && body.len() <= LONGEST_BODY {
                self.best = Some(body);
            }
        }
        Ok(())
    }

    pub fn finish(self, kind: ObjectKind, period: u64, population: u64) -> String {
        let (letter, number) = match kind {
            ObjectKind::Spaceship => ('q', period),
            ObjectKind::Oscillator => ('p', period),
            ObjectKind::StillLife => ('s', population),
        };
        match self.best {
            _ if population == 0 => "xs0_0".into(),
            Some(body) => format!("x{letter}{number}_{body}"),
            None => format!("ov_{letter}{number}"),
        }
    }
}

/// The code of a whole pattern, which is in its cycle if it has one. It is only an extra, so it is
/// left out where it would break a limit.
pub fn of_whole(universe: &mut Universe, fate: Fate, budget: &mut Budget) -> Result<Option<String>, BudgetError> {
    let has_codes = universe.bounds().is_none() && universe.rule.two_state().is_some_and(|rule| rule.is_isotropic());
    let Some(cycle) = fate.cycle.filter(|_| has_codes) else { return Ok(None) };
    let kind = ObjectKind::of(cycle.period, cycle.displacement);
    match consider_phases(universe, cycle.period, budget) {
        Ok(writer) => Ok(Some(writer.finish(kind, cycle.period, fate.population))),
        Err(RunError::Budget(BudgetError::Interrupted)) => Err(BudgetError::Interrupted),
        Err(_) => Ok(None),
    }
}

fn consider_phases(universe: &mut Universe, period: u64, budget: &mut Budget) -> Result<ApgcodeWriter, RunError> {
    budget.estimate(period.saturating_mul(PHASE_COST))?;
    let mut writer = ApgcodeWriter::default();
    for phase in 0..period {
        if phase > 0 {
            universe.advance(1, budget)?;
        }
        let extent = universe.extent(budget)?;
        if !ApgcodeWriter::skips(extent.area) {
            writer.consider(&Shape::of(universe, extent.population, budget)?, budget)?;
        }
    }
    Ok(writer)
}

/// The bits of `orientation` reflect x, reflect y, and swap the two.
fn write_body(cells: &[Point], bounds: Area, orientation: u8) -> String {
    let [reflects_x, reflects_y, swaps] = [1, 2, 4].map(|bit| orientation & bit != 0);
    let [right, bottom] = bounds.end().map(|end| end - 1);
    let (width, height) = if swaps { (bounds.height, bounds.width) } else { (bounds.width, bounds.height) };
    let width = width as usize;
    let mut columns = vec![0u8; width * (height as usize).div_ceil(STRIP_HEIGHT)];
    for &[x, y] in cells {
        let x = if reflects_x { right - x } else { x - bounds.left } as usize;
        let y = if reflects_y { bottom - y } else { y - bounds.top } as usize;
        let (x, y) = if swaps { (y, x) } else { (x, y) };
        columns[y / STRIP_HEIGHT * width + x] |= 1 << (y % STRIP_HEIGHT);
    }
    let mut body = String::new();
    for (index, strip) in columns.chunks(width.max(1)).enumerate() {
        if index > 0 {
            body.push('z');
        }
        let mut zeros = 0;
        for &column in strip {
            if column == 0 {
                zeros += 1;
                continue;
            }
            write_zeros(std::mem::take(&mut zeros), &mut body);
            body.push(DIGITS[usize::from(column)].into());
        }
    }
    body
}

fn write_zeros(mut zeros: usize, body: &mut String) {
    while zeros >= SHORTEST_COUNTED_RUN {
        let run = zeros.min(LONGEST_COUNTED_RUN);
        body.push('y');
        body.push(DIGITS[run - SHORTEST_COUNTED_RUN].into());
        zeros -= run;
    }
    body.push_str(["", "0", "w", "x"][zeros]);
}
