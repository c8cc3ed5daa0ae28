//! Groups the cells that touch the same numbers, and splits the groups into connected parts.

use smallvec::{SmallVec, smallvec};

use crate::engines::budget::{Budget, Reservation};
use crate::engines::cost;
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::solver::error::SolveError;
use crate::engines::mines::solver::knowledge::Knowledge;

/// For each pair of a number and a cell that it touches.
const TOUCH_COST: u64 = 60;
const TOUCH_BYTES: u64 = 150;

/// A cell has eight neighbours, and few of these lists are longer than four. Those need no allocation.
type Indices = SmallVec<[usize; 4]>;

pub struct Number {
    pub at: Cell,
    pub need: u8,
    /// The groups round it, by their index in its part.
    pub groups: Indices,
}

/// Cells that no number tells apart, so that only their count of mines matters.
#[derive(Default)]
pub struct Group {
    pub cells: Indices,
    /// By their index in its part.
    pub numbers: Indices,
}

/// Numbers that are linked through their cells, in the order in which a search from the first meets them.
#[derive(Default)]
pub struct Part {
    pub numbers: Vec<Number>,
    pub groups: Vec<Group>,
}

impl Part {
    pub fn cell_count(&self) -> usize {
        self.groups.iter().map(|group| group.cells.len()).sum()
    }

    /// For each number, how many cells it touches.
    pub fn cells_by_number(&self) -> impl Iterator<Item = usize> {
        self.numbers.iter().map(|number| number.groups.iter().map(|&group| self.groups[group].cells.len()).sum())
    }
}

pub struct Parts {
    pub parts: Vec<Part>,
    _memory: Reservation,
}

impl Parts {
    pub fn of(knowledge: &Knowledge, numbers: &[usize], budget: &mut Budget) -> Result<Self, SolveError> {
        if let Some(&broken) = numbers.iter().find(|&&number| knowledge.is_broken(number)) {
            return Err(SolveError::Clash(vec![knowledge.size.cell_at(broken)]));
        }
        let touch_count: usize = numbers.iter().map(|&number| knowledge.undecided_count(number) as usize).sum();
        let memory = budget.reserve(TOUCH_BYTES * touch_count as u64)?;
        budget.spend(TOUCH_COST * touch_count as u64 + 2 * cost::sorting(touch_count))?;
        let groups = groups_round(knowledge, numbers);
        Ok(Self { parts: split(knowledge, numbers, groups), _memory: memory })
    }
}

/// Here a group's numbers are indices into `numbers`.
fn groups_round(knowledge: &Knowledge, numbers: &[usize]) -> Vec<Group> {
    let mut touches: Vec<(u32, u32)> = Vec::new();
    for (index, &number) in numbers.iter().enumerate() {
        touches.extend(knowledge.undecided_around(number).map(|cell| (cell as u32, index as u32)));
    }
    touches.sort_unstable();
    let numbers_of = |touches: &[(u32, u32)]| touches.iter().map(|&(_, number)| number as usize).collect();
    let mut by_cell: Vec<(Indices, usize)> =
        touches.chunk_by(|a, b| a.0 == b.0).map(|touches| (numbers_of(touches), touches[0].0 as usize)).collect();
    by_cell.sort_unstable();

    let mut groups: Vec<Group> = Vec::new();
    for (numbers, cell) in by_cell {
        match groups.last_mut() {
            Some(group) if group.numbers == numbers => group.cells.push(cell),
            _ => groups.push(Group { cells: smallvec![cell], numbers }),
        }
    }
    groups
}

fn split(knowledge: &Knowledge, numbers: &[usize], mut groups: Vec<Group>) -> Vec<Part> {
    let mut groups_of: Vec<Indices> = vec![Indices::new(); numbers.len()];
    for (index, group) in groups.iter().enumerate() {
        group.numbers.iter().for_each(|&number| groups_of[number].push(index));
    }
    // Where each number and each group stands in its part, once it has been met.
    let mut number_places: Vec<Option<usize>> = vec![None; numbers.len()];
    let mut group_places: Vec<Option<usize>> = vec![None; groups.len()];

    let mut parts = Vec::new();
    for first in 0..numbers.len() {
        if number_places[first].is_some() || groups_of[first].is_empty() {
            continue;
        }
        let mut part = Part::default();
        let mut met = vec![first];
        number_places[first] = Some(0);
        while let Some(&index) = met.get(part.numbers.len()) {
            let mut own_groups = std::mem::take(&mut groups_of[index]);
            for group in &mut own_groups {
                let old_index = *group;
                *group = *group_places[old_index].get_or_insert_with(|| {
                    let mut moved = std::mem::take(&mut groups[old_index]);
                    for number in &mut moved.numbers {
                        let old_index = *number;
                        *number = *number_places[old_index].get_or_insert_with(|| pushed(&mut met, old_index));
                    }
                    pushed(&mut part.groups, moved)
                });
            }
            let at = knowledge.size.cell_at(numbers[index]);
            part.numbers.push(Number { at, need: knowledge.need(numbers[index]).cast_unsigned(), groups: own_groups });
        }
        parts.push(part);
    }
    parts
}

/// Gives the item's index.
fn pushed<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
