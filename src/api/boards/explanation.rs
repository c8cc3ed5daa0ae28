//! Puts the steps of a hint into words that a beginner can follow.

use foldhash::HashSet;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::schemas::Pair;
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::minefield::Cell;
use crate::games::mines::phrases::{cells, counted, listed};
use crate::games::mines::position::Position;
use crate::games::mines::solver::explain::{Clue, CountClue, ExplainedStep};

const STEP_COST: u64 = 2000;

/// Its clues force its cells, given the mines of the steps before it. No clue can be dropped.
#[derive(Serialize, ToSchema)]
pub struct HintStep {
    /// The open numbers that are its clues.
    #[schema(value_type = Vec<Pair>)]
    numbers: Vec<Cell>,
    /// Whether the count of mines is a clue too.
    counter: bool,
    #[schema(value_type = Vec<Pair>)]
    safe_cells: Vec<Cell>,
    #[schema(value_type = Vec<Pair>)]
    mine_cells: Vec<Cell>,
    /// The reason, for people. Its wording may change.
    text: String,
}

pub fn worded_steps(
    steps: Vec<ExplainedStep>,
    position: &Position,
    budget: &mut Budget,
) -> Result<Vec<HintStep>, BudgetError> {
    let mut worded = Vec::new();
    let mut known_mines = HashSet::default();
    for step in steps {
        budget.spend(STEP_COST)?;
        let is_undecided = |cell: Cell| position.number_at(cell).is_none() && !known_mines.contains(&cell);
        let reason = match (&step.clues[..], step.count) {
            ([clue], None) => one_number(clue),
            ([first, second], None) => {
                let shared = cells_touching_both(first.cell, second.cell, position).filter(|&cell| is_undecided(cell));
                two_numbers(first, second, shared.count() as u8)
            }
            ([], Some(count)) if count.total == 0 => "The board has no mines".into(),
            ([], Some(count)) => {
                format!("The board has {}, and no more are left to find", counted(count.total, "mine"))
            }
            ([clue], Some(count)) if count.total - count.known_mines == usize::from(missing_mines(clue)) => format!(
                "The board has {} left to find, and the {} needs just as many, which leaves none for other cells",
                counted(missing_mines(clue), "mine"),
                name(clue)
            ),
            (clues, count) => many_clues(clues, count),
        };
        let text = format!("{reason}, so {}.", conclusion(&step));
        known_mines.extend(step.mine_cells.iter().copied());
        let ExplainedStep { clues, count, safe_cells, mine_cells } = step;
        let numbers = clues.iter().map(|clue| clue.cell).collect();
        worded.push(HintStep { numbers, counter: count.is_some(), safe_cells, mine_cells, text });
    }
    Ok(worded)
}

fn cells_touching_both([x, y]: Cell, [other_x, other_y]: Cell, position: &Position) -> impl Iterator<Item = Cell> {
    let between = |first: u16, second: u16| first.max(second).saturating_sub(1)..=first.min(second) + 1;
    let near_both = between(y, other_y).flat_map(move |row| between(x, other_x).map(move |column| [column, row]));
    near_both.filter(|&cell| position.size().contains(cell))
}

fn name(clue: &Clue) -> String {
    format!("{} at {}", clue.shown, cells(&[clue.cell]))
}

fn missing_mines(clue: &Clue) -> u8 {
    clue.shown - clue.known_mines
}

fn need(clue: &Clue) -> String {
    counted(missing_mines(clue), if clue.known_mines > 0 { "more mine" } else { "mine" })
}

fn one_number(clue: &Clue) -> String {
    let name = name(clue);
    if clue.shown == 0 {
        format!("The {name} touches no mines")
    } else if missing_mines(clue) == 0 {
        format!("The {name} already touches {}", counted(clue.known_mines, "known mine"))
    } else {
        let room =
            counted(clue.other_covered, if clue.known_mines > 0 { "other covered cell" } else { "covered cell" });
        format!("The {name} needs {} and touches just {room}", need(clue))
    }
}

/// Two numbers force cells only when one must put all that the other needs into the cells that they share.
fn two_numbers(first: &Clue, second: &Clue, shared: u8) -> String {
    let own_cells = |clue: &Clue| clue.other_covered - shared;
    let first_fills_second = missing_mines(first) == missing_mines(second) + own_cells(first);
    let (giver, taker) = if first_fills_second { (first, second) } else { (second, first) };
    let place = match own_cells(giver) {
        0 => format!("every cell where it can go also touches the {}", name(taker)),
        own => format!(
            "has room for just {own} away from the {}, which leaves {} for the cells that they share",
            name(taker),
            missing_mines(taker)
        ),
    };
    format!("The {} needs {}, and {place}. That is all that the {} can take", name(giver), need(giver), name(taker))
}

fn many_clues(clues: &[Clue], count: Option<CountClue>) -> String {
    let describe = |clue: &Clue| format!("the {} needs {}", name(clue), need(clue));
    let needs = listed(clues.iter().map(describe));
    let opening = match count {
        Some(CountClue { total, known_mines }) => {
            format!("The board has {} left to find, while", counted(total - known_mines, "mine"))
        }
        None => "Take these numbers together:".into(),
    };
    format!("{opening} {needs}. The ways to meet all these needs at once agree")
}

fn conclusion(step: &ExplainedStep) -> String {
    let say = |list: &[Cell], of_one: &str, of_several: &str| match list.len() {
        0 => None,
        1 => Some(format!("{} {of_one}", cells(list))),
        _ => Some(format!("{} {of_several}", cells(list))),
    };
    let parts = [say(&step.mine_cells, "is a mine", "are mines"), say(&step.safe_cells, "is safe", "are safe")];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", and ")
}
