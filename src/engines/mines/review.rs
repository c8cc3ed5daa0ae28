//! Replays a finished game, to count what was solved and to find the guesses.

use super::layout::{Layout, MINE};
use super::minefield::Cell;
use super::play::{Game, Move};
use super::solver::SolveError;
use super::solver::tracker::{Risk, Tracker};
use super::stats::{self, Stats};
use crate::engines::budget::{Budget, BudgetError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beginning {
    /// The board's start was opened for the player.
    OpenedAt(Cell),
    /// The mines were laid round the first click, which so was no guess.
    SafeFirstClick,
    AllCovered,
}

pub struct Review {
    pub three_bv: u32,
    pub solved_three_bv: u32,
    /// Each with the index of its move.
    pub guesses: Vec<(usize, Risk)>,
}

pub fn review(
    layout: &Layout,
    mines: usize,
    beginning: Beginning,
    moves: impl Iterator<Item = Move>,
    budget: &mut Budget,
) -> Result<Review, SolveError> {
    let start = if let Beginning::OpenedAt(start) = beginning { Some(start) } else { None };
    let mut game = Game::new(layout, start, budget)?;
    let mut tracker = Tracker::new(layout.size, mines, budget)?;
    reveal_last_opened(&game, layout, &mut tracker, budget)?;

    let mut is_safe_click_next = beginning == Beginning::SafeFirstClick;
    let mut guesses = Vec::new();
    for (index, next) in moves.enumerate() {
        let tried = game.cells_tried_by(next);
        if !tried.is_empty() && !std::mem::take(&mut is_safe_click_next) {
            guesses.extend(tracker.riskiest(&tried, budget)?.map(|risk| (index, risk)));
        }
        game.play_move(next, budget)?;
        reveal_last_opened(&game, layout, &mut tracker, budget)?;
    }
    Ok(Review {
        three_bv: Stats::of(layout, budget)?.three_bv,
        solved_three_bv: stats::solved_three_bv(layout, |cell| game.is_open(cell), budget)?,
        guesses,
    })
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
                    let was_needless = size.all_cells().any(|other| !game.is_open(other) && with_mine(other) == 0);
                    expected.push((moves.len(), cell, with_mine(cell) as f64 / layouts.len() as f64, was_needless));
                }
                game.play_move(next, budget).unwrap();
                moves.push(next);
            }
            let review = review(&layout, field.mines().len(), Beginning::AllCovered, moves.into_iter(), budget).unwrap();
            prop_assert_eq!(review.guesses.len(), expected.len());
            for ((index, risk), (expected_index, cell, probability, was_needless)) in review.guesses.into_iter().zip(expected) {
                prop_assert_eq!((index, risk.cell, risk.was_needless), (expected_index, cell, was_needless));
                prop_assert!((risk.probability - probability).abs() < 1e-12);
            }
            prop_assert!(game.status() != GameStatus::Won || review.solved_three_bv == review.three_bv);
        }
    }
}
