//! A quick proof that some numbers decide nothing, which is what weighing them nearly always finds.
//!
//! It looks for a few layouts that between them have each cell both ways. It gives up on anything large or stubborn.

use smallvec::SmallVec;

use super::knowledge::Knowledge;
use crate::engines::budget::{Budget, BudgetError};

/// A bit for each cell.
type Cells = u64;
const MOST_CELLS: usize = Cells::BITS as usize;

/// Four bits for each number. The lower three count how many more of its cells may be of one kind. The fourth is set, until
/// one too many borrows from it.
type Counters = u128;
const COUNTER_BITS: usize = 4;
const MOST_NUMBERS: usize = Counters::BITS as usize / COUNTER_BITS;
const GUARDS: Counters = Counters::MAX / 0xf * 8;

const MOST_TRIES: u64 = 2000;
const TRY_COST: u64 = 5;
const NUMBER_COST: u64 = 50;

/// How many more cells may be of one kind, round each number and in all.
#[derive(Clone, Copy)]
struct Room {
    by_number: Counters,
    in_all: usize,
}

impl Room {
    fn less_one(self, numbers: Counters) -> Option<Self> {
        let by_number = self.by_number - numbers;
        let in_all = self.in_all.checked_sub(1)?;
        (by_number & GUARDS == GUARDS).then_some(Self { by_number, in_all })
    }
}

struct Search {
    /// For each cell, a 1 in the counter of each number that touches it.
    numbers_of: SmallVec<[Counters; MOST_CELLS]>,
    /// The cells that have been safe in some layout, and those that have been mines.
    seen: [Cells; 2],
    /// The cell that the present layout is to have in its unseen way.
    chosen: usize,
    tries_left: u64,
}

/// False proves nothing. With `mines_left` the count is a clue too, and `numbers` are the whole frontier.
pub fn decides_nothing(
    knowledge: &Knowledge,
    numbers: &[usize],
    mines_left: Option<usize>,
    budget: &mut Budget,
) -> Result<bool, BudgetError> {
    let is_unsuited = |&number: &usize| knowledge.decides_alone(number) || knowledge.is_broken(number);
    if numbers.len() > MOST_NUMBERS || numbers.iter().any(is_unsuited) {
        return Ok(false);
    }
    budget.spend(numbers.len() as u64 * NUMBER_COST)?;
    let mut cells: SmallVec<[usize; MOST_CELLS]> = SmallVec::new();
    let mut search = Search { numbers_of: SmallVec::new(), seen: [0; 2], chosen: 0, tries_left: MOST_TRIES };
    let [mut for_safe, mut for_mines] = [Room { by_number: GUARDS, in_all: MOST_CELLS }; 2];
    for (index, &number) in numbers.iter().enumerate() {
        let one: Counters = 1 << (index * COUNTER_BITS);
        for_mines.by_number += one * knowledge.need(number) as Counters;
        for_safe.by_number += one * (knowledge.undecided_count(number) - knowledge.need(number)) as Counters;
        for cell in knowledge.undecided_around(number) {
            match cells.iter().rposition(|&other| other == cell) {
                Some(known) => search.numbers_of[known] += one,
                None => {
                    cells.push(cell);
                    search.numbers_of.push(one);
                }
            }
        }
    }
    let count = if mines_left.is_some() { knowledge.undecided } else { cells.len() };
    if count > MOST_CELLS {
        return Ok(false);
    }
    if let Some(mines) = mines_left {
        search.numbers_of.resize(count, 0);
        for_mines.in_all = mines;
        for_safe.in_all = count.saturating_sub(mines);
    }
    let has_all_both_ways = search.sees_all_both_ways([for_safe, for_mines]);
    budget.spend((MOST_TRIES - search.tries_left) * TRY_COST)?;
    Ok(has_all_both_ways)
}

impl Search {
    fn sees_all_both_ways(&mut self, room: [Room; 2]) -> bool {
        for cell in 0..self.numbers_of.len() {
            for kind in 0..2 {
                self.chosen = cell;
                if self.seen[kind] >> cell & 1 == 0 && !self.fills_with(cell, kind, 0, room) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether a layout has `cell` of this kind, when the cells from `next` on are still to be filled in.
    fn fills_with(&mut self, cell: usize, kind: usize, next: usize, mut room: [Room; 2]) -> bool {
        let Some(less) = room[kind].less_one(self.numbers_of[cell]).filter(|_| self.tries_left > 0) else {
            return false;
        };
        self.tries_left -= 1;
        room[kind] = less;
        let next = next + usize::from(next == self.chosen);
        let is_filled = next == self.numbers_of.len() || {
            // A layout tells most if it has each cell as none before did.
            let first_kind = (self.seen[0] >> next & 1) as usize;
            self.fills_with(next, first_kind, next + 1, room) || self.fills_with(next, 1 - first_kind, next + 1, room)
        };
        self.seen[kind] |= Cells::from(is_filled) << cell;
        is_filled
    }
}

#[cfg(test)]
mod tests {
    use super::super::exact;
    use super::*;
    use crate::engines::mines::difficulty::Difficulty;
    use crate::engines::mines::generate::placement::scatter;
    use crate::engines::mines::minefield::Size;
    use crate::engines::mines::player::Player;
    use crate::engines::seed::Seed;

    #[test]
    fn it_never_contradicts_the_exact_solver_and_seldom_gives_up() {
        let rng = &mut Seed::from_entropy(1).rng("test");
        let [mut decidable, mut undecidable, mut proven] = [0; 3];
        for _ in 0..2000 {
            let budget = &mut Budget::ample();
            let field = scatter(Size { width: 8, height: 8 }, 14, Some([3, 3]), rng);
            let mut player = Player::new(&field, [3, 3], budget).unwrap();
            player.play_locally(Difficulty::Medium, budget).unwrap();
            if player.is_cleared() {
                continue;
            }
            let knowledge = &player.knowledge;
            let frontier = knowledge.frontier(budget).unwrap();
            let by_numbers = exact::certain_cells(knowledge, &frontier, budget).unwrap();
            let with_count = exact::odds(knowledge, &frontier, 14, budget).unwrap().verdicts(knowledge);
            for (verdicts, mines_left) in [(by_numbers, None), (with_count, Some(14 - knowledge.found_mines))] {
                let is_proven = decides_nothing(knowledge, &frontier, mines_left, budget).unwrap();
                assert!(!is_proven || verdicts.is_empty(), "{field:?}");
                decidable += usize::from(!verdicts.is_empty());
                undecidable += usize::from(verdicts.is_empty());
                proven += usize::from(is_proven);
            }
        }
        assert!(decidable > 100 && proven * 10 > undecidable * 9, "{decidable}, {proven} of {undecidable}");
    }
}
