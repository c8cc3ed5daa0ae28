//! Makes random boards. One that needs no guess is played, and repaired where play sticks.
//!
//! Such a board is returned only from a pass that starts afresh and repairs nothing. That pass also
//! grades it. The player is allowed no step harder than the grade asked for, and a board that turns
//! out easier gives way to a new one.

mod cell_set;
pub mod placement;
mod repair;
mod scout;

use self::placement::scatter;
use self::repair::Repairer;
use self::scout::Scout;
use super::difficulty::Difficulty;
use super::minefield::{Cell, Minefield, Size};
use super::player::{PlayEnd, PlayError, Player};
use crate::engines::budget::Budget;
use crate::engines::seed::SeededRng;

/// On a small board a fresh placement soon does better than more repairs.
const PASSES_PER_PLACEMENT: usize = 100;

/// Of beginner boards about one in a hundred is evil, so this many passes all but surely find one.
const MOST_PASSES: usize = 20_000;
const PASS_COST: u64 = 500;

/// With so few cells left, an evil player weighs them all together with the count of mines.
const ENDGAME_CELLS: usize = 40;

pub struct NoGuessOrder {
    pub size: Size,
    pub mines: usize,
    pub start: Cell,
    /// With none, the board is easy or medium, whichever comes.
    pub difficulty: Option<Difficulty>,
}

impl NoGuessOrder {
    /// Also gives the board's grade.
    pub fn generate(
        &self,
        rng: &mut SeededRng,
        budget: &mut Budget,
    ) -> Result<Option<(Minefield, Difficulty)>, PlayError> {
        let most = self.difficulty.unwrap_or(Difficulty::Medium);
        let least = self.difficulty.unwrap_or(Difficulty::Easy);
        let mut repaired = None;
        let mut passes_on_placement = 0;
        for _ in 0..MOST_PASSES {
            budget.spend(PASS_COST)?;
            passes_on_placement += 1;
            let field = match repaired.take() {
                Some(field) if passes_on_placement < PASSES_PER_PLACEMENT => field,
                _ => {
                    passes_on_placement = 0;
                    scatter(self.size, self.mines, Some(self.start), rng)
                }
            };
            let mut player = Player::new(&field, self.start, budget)?;
            // A scout does not tell easy steps from medium ones.
            let mut scout = if least >= Difficulty::Hard { Scout::new(&field, self.start) } else { None };
            if is_cleared_by(&mut player, &mut scout, most, budget)? {
                if player.hardest >= least && (scout.is_none() || self.has_grade(&field, player.hardest, budget)?) {
                    return Ok(Some((field, player.hardest)));
                }
                continue;
            }
            let mut repairer = Repairer::new(player, self.start, most, rng);
            repairer.repair(budget)?;
            while !is_cleared_by(&mut repairer.player, &mut scout, most, budget)? {
                repairer.repair(budget)?;
            }
            // A board that needed no hard step on the way is not worth another pass.
            if repairer.player.hardest >= least {
                repaired = Some(repairer.finish(budget)?);
            }
        }
        Ok(None)
    }

    fn has_grade(&self, field: &Minefield, grade: Difficulty, budget: &mut Budget) -> Result<bool, PlayError> {
        let mut player = Player::new(field, self.start, budget)?;
        Ok(player.play(budget)? == PlayEnd::Cleared && player.hardest == grade)
    }
}

fn is_cleared_by(
    player: &mut Player,
    scout: &mut Option<Scout>,
    most: Difficulty,
    budget: &mut Budget,
) -> Result<bool, PlayError> {
    loop {
        if let Some(scout) = scout {
            scout.go_ahead_of(player, budget)?;
        }
        if player.is_cleared() {
            return Ok(true);
        }
        if !player.take_step(most, budget)? {
            let weighs_all = most == Difficulty::Evil && player.knowledge.undecided <= ENDGAME_CELLS;
            return Ok(weighs_all && player.play(budget)? == PlayEnd::Cleared);
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::super::layout::Layout;
    use super::super::reference;
    use super::super::stats::Stats;
    use super::*;
    use crate::engines::seed::Seed;

    /// The mean 3BV of many boards, and the rim's share of their mines over its share of the cells.
    fn looks(boards: &[Minefield]) -> (f64, f64) {
        let size = boards[0].size();
        let is_on_rim = |&&[x, y]: &&Cell| x == 0 || y == 0 || x + 1 == size.width || y + 1 == size.height;
        let budget = &mut Budget::ample();
        let mut three_bv = 0;
        let mut on_rim = 0;
        for field in boards {
            three_bv += Stats::of(&Layout::of(field, budget).unwrap(), budget).unwrap().three_bv;
            on_rim += field.mines().iter().filter(is_on_rim).count();
        }
        let even_share = f64::from(2 * (size.width + size.height) - 4) / size.cells() as f64;
        let rim_share = on_rim as f64 / (boards[0].mines().len() * boards.len()) as f64;
        (f64::from(three_bv) / boards.len() as f64, rim_share / even_share)
    }

    fn generated(size: Size, mines: usize, difficulty: Option<Difficulty>, count: usize) -> Vec<Minefield> {
        let rng = &mut Seed::from_entropy(1).rng("test");
        let order = NoGuessOrder { size, mines, start: size.middle(), difficulty };
        (0..count).map(|_| order.generate(rng, &mut Budget::ample()).unwrap().unwrap().0).collect()
    }

    fn is_among_random_boards(order: &NoGuessOrder, rng: &mut SeededRng) -> bool {
        let budget = &mut Budget::ample();
        (0..5000).any(|_| {
            let field = scatter(order.size, order.mines, Some(order.start), rng);
            let mut player = Player::new(&field, order.start, budget).unwrap();
            player.play(budget).unwrap() == PlayEnd::Cleared
                && order.difficulty.is_none_or(|asked| asked == player.hardest)
        })
    }

    #[test]
    fn a_small_board_has_the_grade_that_brute_force_gives_it() {
        let rng = &mut Seed::from_entropy(1).rng("test");
        for (width, height, mines) in [(5, 4, 5), (4, 5, 6), (7, 3, 5)] {
            for difficulty in Difficulty::VARIANTS.iter().copied().map(Some).chain([None]) {
                for start in [[0, 0], [1, 0], [0, 1]] {
                    let order = NoGuessOrder { size: Size { width, height }, mines, start, difficulty };
                    let Some((field, grade)) = order.generate(rng, &mut Budget::ample()).unwrap() else {
                        assert!(!is_among_random_boards(&order, rng), "{width}x{height} {start:?} {difficulty:?}");
                        continue;
                    };
                    assert_eq!(field.mines().len(), mines);
                    assert_eq!(reference::grade(&field, start), Some(grade), "{field:?}");
                    assert_eq!(difficulty.unwrap_or(grade), grade);
                }
            }
        }
    }

    #[test]
    fn graded_boards_keep_an_even_rim() {
        for &difficulty in Difficulty::VARIANTS {
            for (width, height, mines, count) in [(30, 16, 99, 60), (9, 9, 10, 300), (100, 100, 2000, 4)] {
                let (_, rim) = looks(&generated(Size { width, height }, mines, Some(difficulty), count));
                assert!((0.8..=1.2).contains(&rim), "{width}x{height}, {difficulty:?}: {rim}");
            }
        }
    }

    #[test]
    fn expert_boards_look_like_uniformly_drawn_solvable_ones() {
        let size = Size { width: 30, height: 16 };
        let rng = &mut Seed::from_entropy(2).rng("test");
        let is_solvable = |field: &Minefield| {
            let budget = &mut Budget::ample();
            Player::new(field, size.middle(), budget).unwrap().play(budget).unwrap() == PlayEnd::Cleared
        };
        let drawn = std::iter::repeat_with(|| scatter(size, 99, Some(size.middle()), rng));
        let (uniform_three_bv, uniform_rim) = looks(&drawn.filter(is_solvable).take(300).collect::<Vec<_>>());
        let (three_bv, rim) = looks(&generated(size, 99, None, 300));
        assert!((three_bv / uniform_three_bv - 1.0).abs() < 0.05, "{three_bv} against {uniform_three_bv}");
        assert!((rim / uniform_rim - 1.0).abs() < 0.15, "{rim} against {uniform_rim}");
    }

    #[test]
    fn crowded_and_large_boards_have_no_bare_or_heavy_rim() {
        for (width, height, mines, count) in [(30, 16, 170, 100), (100, 100, 2000, 10), (9, 9, 10, 300)] {
            let (_, rim) = looks(&generated(Size { width, height }, mines, None, count));
            assert!((0.8..=1.2).contains(&rim), "{width}x{height}: {rim}");
        }
    }
}
