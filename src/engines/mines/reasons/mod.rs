//! Puts a step of a hint into words that a beginner could repeat.
//!
//! Where the clues' counts add and cancel, [`sums`] says how. Otherwise [`suppose`] shows what goes wrong if a cell is
//! the opposite.

mod diagram;
mod sums;
mod suppose;

use self::diagram::Diagram;
use super::phrases::{cells, counted, sentence};
use super::solver::explain::{Clue, CountClue, ExplainedStep};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::minefield::Cell;

const STEP_COST: u64 = 2000;

pub fn text(step: &ExplainedStep, budget: &mut Budget) -> Result<String, BudgetError> {
    budget.spend(STEP_COST)?;
    let reason = match (&step.clues[..], step.count) {
        ([clue], None) => one_number(clue),
        ([], Some(count)) => the_count_alone(count),
        _ => return several_clues(step, budget),
    };
    Ok(sentence(&format!("{reason}, so {}", conclusion(&step.mine_cells, &step.safe_cells))))
}

fn one_number(clue: &Clue) -> String {
    let name = diagram::name(clue);
    let missing = clue.shown - clue.known_mines;
    if clue.shown == 0 {
        format!("{name} touches no mines")
    } else if missing == 0 {
        format!("{name} already touches {}", counted(clue.known_mines, "known mine"))
    } else if clue.known_mines > 0 {
        format!(
            "{name} needs {} and touches just {}",
            counted(missing, "more mine"),
            counted(missing, "other covered cell")
        )
    } else {
        format!("{name} needs {} and touches just {}", counted(missing, "mine"), counted(missing, "covered cell"))
    }
}

fn the_count_alone(CountClue { total, known_mines, .. }: CountClue) -> String {
    match total - known_mines {
        _ if total == 0 => "the board has no mines".into(),
        0 => format!("the board has {}, and no more are left to find", counted(total, "mine")),
        left => format!("the board has {} left to find, and just as many cells for them", counted(left, "mine")),
    }
}

fn several_clues(step: &ExplainedStep, budget: &mut Budget) -> Result<String, BudgetError> {
    let diagram = Diagram::of(step, budget)?;
    let mut sentences = vec![sentence(&diagram.needs())];
    let mut unexplained: Vec<(Cell, bool)> = step.safe_cells.iter().map(|&cell| (cell, false)).collect();
    unexplained.extend(step.mine_cells.iter().map(|&cell| (cell, true)));
    while let Some(&(cell, is_mine)) = unexplained.first() {
        let region = diagram.region_of(cell);
        let (reason, decided_regions) = match sums::find(&diagram, region, budget)? {
            Some(found) => found,
            None => (suppose::refute(&diagram, cell, !is_mine, budget)?, vec![region]),
        };
        budget.spend(STEP_COST * unexplained.len() as u64 / 20)?;
        let (decided, rest) =
            unexplained.into_iter().partition(|&(cell, _)| decided_regions.contains(&diagram.region_of(cell)));
        let decided: Vec<(Cell, bool)> = decided;
        let those = |wanted: bool| {
            decided.iter().filter(|&&(_, is_mine)| is_mine == wanted).map(|&(cell, _)| cell).collect::<Vec<_>>()
        };
        sentences.push(reason);
        sentences.push(sentence(&format!("so {}", conclusion(&those(true), &those(false)))));
        unexplained = rest;
    }
    Ok(sentences.join(" "))
}

fn conclusion(mines: &[Cell], safe: &[Cell]) -> String {
    let say = |list: &[Cell], of_one: &str, of_several: &str| match list.len() {
        0 => None,
        1 => Some(format!("{} {of_one}", cells(list))),
        _ => Some(format!("{} {of_several}", cells(list))),
    };
    let parts = [say(mines, "is a mine", "are mines"), say(safe, "is safe", "are safe")];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", and ")
}
