//! Replays a finished game, to count what was solved and to find the guesses.

use super::layout::{Layout, MINE};
use super::minefield::Cell;
use super::play::{Game, Move};
use super::solver::SolveError;
use super::solver::tracker::{Risk, Tracker};
use super::stats::{self, Stats};
use crate::engines::budget::{Budget, BudgetError, Reservation};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beginning {
    /// The board's start was opened for the player.
    OpenedAt(Cell),
    /// The mines were laid round the first click, which so was no guess.
    SafeFirstClick,
    AllCovered,
}

impl Beginning {
    fn start(self) -> Option<Cell> {
        if let Self::OpenedAt(start) = self { Some(start) } else { None }
    }
}

/// In [`Review::opened_by`], for a cell that the board's start opened.
const OPENED_BY_START: i32 = -1;

pub struct Review {
    pub three_bv: u32,
    pub solved_three_bv: u32,
    /// For each cell in reading order, the index of the move that opened it.
    pub opened_by: Vec<Option<i32>>,
    _memory: Reservation,
}

impl Review {
    pub fn of(layout: &Layout, beginning: Beginning, moves: &[Move], budget: &mut Budget) -> Result<Self, BudgetError> {
        let size = layout.size;
        let memory = budget.reserve((size.cells() * size_of::<Option<i32>>()) as u64)?;
        let mut opened_by = vec![None; size.cells()];
        let mut note = |game: &Game, index: i32| {
            for [x, y] in game.last_opened() {
                opened_by[usize::from(y) * usize::from(size.width) + usize::from(x)] = Some(index);
            }
        };
        let mut game = Game::new(layout, beginning.start(), budget)?;
        game.pay_for(moves.len(), budget)?;
        note(&game, OPENED_BY_START);
        for (index, &next) in (0..).zip(moves) {
            game.play_move(next);
            note(&game, index);
        }
        Ok(Self {
            three_bv: Stats::of(layout, budget)?.three_bv,
            solved_three_bv: stats::solved_three_bv(layout, |cell| game.is_open(cell), budget)?,
            opened_by,
            _memory: memory,
        })
    }
}

/// Each guess, with the index of its move. This weighs every layout for each, so it can cost far more than the rest.
pub fn guesses(
    layout: &Layout,
    mines: usize,
    beginning: Beginning,
    moves: &[Move],
    budget: &mut Budget,
) -> Result<Vec<(usize, Risk)>, SolveError> {
    let mut game = Game::new(layout, beginning.start(), budget)?;
    game.pay_for(moves.len(), budget)?;
    let mut tracker = Tracker::new(layout.size, mines, budget)?;
    reveal_last_opened(&game, layout, &mut tracker, budget)?;

    let mut is_safe_click_next = beginning == Beginning::SafeFirstClick;
    let mut guesses = Vec::new();
    for (index, &next) in moves.iter().enumerate() {
        let tried = game.cells_tried_by(next);
        if !tried.is_empty() && !std::mem::take(&mut is_safe_click_next) {
            guesses.extend(tracker.riskiest(&tried, budget)?.map(|risk| (index, risk)));
        }
        game.play_move(next);
        reveal_last_opened(&game, layout, &mut tracker, budget)?;
    }
    Ok(guesses)
}

fn reveal_last_opened(
    game: &Game,
    layout: &Layout,
    tracker: &mut Tracker,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let mut safe_cells = game.last_opened().filter(|&cell| layout.at(cell) != MINE);
    safe_cells.try_for_each(|cell| tracker.reveal(cell, layout.at(cell), budget))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::super::play::{Action, GameStatus};
    use super::super::reference::{all_clues, any_board, fillings, set_of};
    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(600))]

        #[test]
        fn the_guesses_are_those_that_counting_every_layout_finds(
            field in any_board(),
            drawn in prop::collection::vec((select(&[Action::Open, Action::Open, Action::Flag, Action::Chord][..]), 0..60u16, 0..60u16), 0..25),
        ) {
            let size = field.size();
            let budget = &mut Budget::ample();
            let layout = Layout::of(&field, budget).unwrap();
            let mut game = Game::new(&layout, None, budget).unwrap();
            let mut moves = Vec::new();
            let mut expected = Vec::new();
            let mut opened_by = vec![None; size.cells()];
            for (action, x, y) in drawn {
                let next = Move { action, cell: [x % size.width, y % size.height] };
                let is_spared = action == Action::Open && field.mines().contains(&next.cell) && x % 5 > 0;
                if game.status() != GameStatus::Playing || is_spared {
                    continue;
                }
                let layouts = fillings(&all_clues(&game.position(), Some(field.mines().len())), 0);
                let with_mine = |cell: Cell| layouts.iter().filter(|&&layout| layout & set_of(size, [cell]) != 0).count();
                let riskiest = game.cells_tried_by(next).into_iter().rev().max_by_key(|&cell| with_mine(cell));
                if let Some(cell) = riskiest.filter(|&cell| with_mine(cell) > 0) {
                    let safe_cells = size.all_cells().filter(|&other| !game.is_open(other) && with_mine(other) == 0);
                    let distance = |other: &Cell| [0, 1].map(|axis| other[axis].abs_diff(cell[axis]).pow(2)).iter().sum::<u16>();
                    let safe_cell = safe_cells.min_by_key(distance);
                    expected.push((moves.len(), cell, with_mine(cell) as f64 / layouts.len() as f64, safe_cell));
                }
                game.play_move(next);
                for (cell, opened_by) in size.all_cells().zip(&mut opened_by) {
                    *opened_by = opened_by.or(game.is_open(cell).then_some(moves.len() as i32));
                }
                moves.push(next);
            }
            let review = Review::of(&layout, Beginning::AllCovered, &moves, budget).unwrap();
            prop_assert_eq!(review.opened_by, opened_by);
            let guesses = guesses(&layout, field.mines().len(), Beginning::AllCovered, &moves, budget).unwrap();
            prop_assert_eq!(guesses.len(), expected.len());
            for ((index, risk), (expected_index, cell, probability, safe_cell)) in guesses.into_iter().zip(expected) {
                prop_assert_eq!((index, risk.cell, risk.safe_cell), (expected_index, cell, safe_cell));
                prop_assert!((risk.probability - probability).abs() < 1e-12);
            }
            prop_assert!(game.status() != GameStatus::Won || review.solved_three_bv == review.three_bv);
        }
    }
}
