//! A pattern cut into pieces that do not touch, of which most are simple objects.

use crate::games::budget::{Budget, BudgetError, Reservation};
use crate::games::life::analysis::census::ash;
use crate::games::life::analysis::census::links::Links;
use crate::games::life::analysis::census::orbit::Orbit;
use crate::games::life::analysis::shape::Shape;
use crate::games::life::area::{Area, Point};
use crate::games::life::rule::Rule;

/// A piece is simple if it recurs within so many generations, as common objects do.
const WINDOW: u64 = 4;

/// Only cells that touch are linked, so that a trail falls into its objects however dense it is.
const REACH: i64 = 1;

const PAIR_COST: u64 = 5;
const CELL_COST: u64 = 10;

struct Piece {
    cells: Shape,
    bounds: Area,
    /// If it is not simple, a cell that is about to change.
    active_cell: Option<Point>,
}

pub struct Pieces {
    pieces: Vec<Piece>,
    _memory: Reservation,
}

/// Pieces that are not simple, by their numbers.
pub type Group = Vec<usize>;

/// A group, and what lies round it.
pub struct Part {
    /// Those of the group come first.
    pub cells: Vec<Point>,
    pub active_cell: Point,
}

impl Pieces {
    pub fn of(pattern: &Shape, rule: &Rule, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut memory = Reservation::default();
        let generations = ash::watch(pattern, rule, WINDOW, &mut memory, budget)?;
        let piece = |history: Vec<Shape>| {
            let cells = history[0].clone();
            let dying = cells.cells().iter().copied().find(|&cell| !history[1].has(cell));
            let active_cell = Orbit::find(&history).is_none().then(|| dying.unwrap_or(cells.anchor()));
            Piece { bounds: cells.bounds(), cells, active_cell }
        };
        let pieces = ash::part_into_islands(&generations, REACH, budget)?.into_iter().map(piece).collect();
        Ok(Self { pieces, _memory: memory })
    }

    /// Pieces within `margin` of each other are in one group.
    pub fn groups(&self, margin: i64, budget: &mut Budget) -> Result<Vec<Group>, BudgetError> {
        let active: Vec<usize> = (0..self.pieces.len()).filter(|&at| self.pieces[at].active_cell.is_some()).collect();
        budget.spend((self.pieces.len() + active.len().pow(2)) as u64 * PAIR_COST)?;
        let mut links = Links::new(active.len());
        for (index, &number) in active.iter().enumerate() {
            let near = self.pieces[number].bounds.widened(margin);
            for other in (0..index).filter(|&other| overlap(near, self.pieces[active[other]].bounds)) {
                links.join(index, other);
            }
        }
        let mut groups: Vec<Group> = Vec::new();
        for (set, number) in links.into_sets().into_iter().zip(active) {
            groups.resize_with(groups.len().max(set + 1), Group::new);
            groups[set].push(number);
        }
        Ok(groups)
    }

    pub fn part_round(&self, group: &Group, margin: i64, budget: &mut Budget) -> Result<Part, BudgetError> {
        budget.spend(self.pieces.len() as u64 * PAIR_COST)?;
        let own = group.iter().map(|&number| &self.pieces[number]);
        let area = own.clone().map(|piece| piece.bounds).fold(Area::default(), Area::union).widened(margin);
        let around = self.pieces.iter().filter(|piece| piece.active_cell.is_none() && overlap(area, piece.bounds));
        let cells: Vec<Point> = own.clone().chain(around).flat_map(|piece| piece.cells.cells()).copied().collect();
        budget.spend(cells.len() as u64 * CELL_COST)?;
        let largest = own.max_by_key(|piece| piece.cells.population());
        Ok(Part { cells, active_cell: largest.and_then(|piece| piece.active_cell).unwrap_or_default() })
    }

    /// Leaves a group out of all later groups and parts.
    pub fn set_aside(&mut self, group: &Group) {
        for &number in group {
            self.pieces[number] = Piece { cells: Shape::default(), bounds: Area::default(), active_cell: None };
        }
    }
}

fn overlap(a: Area, b: Area) -> bool {
    !a.intersection(b).is_empty()
}
