//! A pattern cut into pieces that do not touch, of which most are simple objects.

use foldhash::HashSet;

use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::analysis::census::ash;
use crate::engines::life::analysis::census::links::Links;
use crate::engines::life::analysis::census::orbit::{self, Orbit};
use crate::engines::life::analysis::shape::Shape;
use crate::engines::life::area::{Area, Point};
use crate::engines::life::rule::Rule;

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
    /// The active cells of the pieces whose emitters have been found.
    explained: HashSet<Point>,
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
            let active_cell = Orbit::find(&history).is_none().then(|| active_cell(&history));
            Piece { bounds: cells.bounds(), cells, active_cell }
        };
        let pieces = ash::part_into_islands(&generations, REACH, budget)?.into_iter().map(piece).collect();
        Ok(Self { pieces, explained: HashSet::default(), _memory: memory })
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
        groups.retain(|group| !group.iter().all(|&number| self.is_explained(number)));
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

    /// Notes that a group's emitters have been found. It still joins wider groups, since it may share their surroundings.
    pub fn explain(&mut self, group: &Group) {
        self.explained.extend(group.iter().filter_map(|&number| self.pieces[number].active_cell));
    }

    pub fn is_any_explained(&self, part: &Part) -> bool {
        part.cells.iter().any(|cell| self.explained.contains(cell))
    }

    fn is_explained(&self, number: usize) -> bool {
        self.pieces[number].active_cell.is_some_and(|cell| self.explained.contains(&cell))
    }
}

impl Part {
    /// The parts of it that change, and that stay out of each other's reach for a whole period.
    pub fn separated(&self, period: u64, rule: &Rule, budget: &mut Budget) -> Result<Vec<Self>, BudgetError> {
        let whole: Shape = self.cells.iter().copied().collect();
        let mut memory = Reservation::default();
        let generations = ash::watch(&whole, rule, period, &mut memory, budget)?;
        let islands = ash::part_into_islands(&generations, orbit::REACH, budget)?;
        let changing = islands.iter().filter(|history| history[0] != history[1]);
        Ok(changing
            .map(|history| Self { cells: history[0].cells().to_vec(), active_cell: active_cell(history) })
            .collect())
    }
}

/// A cell that is about to die, if there is one.
fn active_cell(history: &[Shape]) -> Point {
    history[0].cells().iter().copied().find(|&cell| !history[1].has(cell)).unwrap_or(history[0].anchor())
}

fn overlap(a: Area, b: Area) -> bool {
    !a.intersection(b).is_empty()
}
