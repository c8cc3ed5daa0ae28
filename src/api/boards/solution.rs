//! What follows from a position, as a response.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::error::{ApiError, Code};
use crate::api::json::Stream;
use crate::api::response::Content;
use crate::api::schemas::Pair;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::position::Position;
use crate::engines::mines::reasons;
use crate::engines::mines::solver::explain::ExplainedStep;
use crate::engines::mines::solver::{Advice, Solution, SolveError};

/// Kept back from a guess, which takes all the work that it may, to write each cell's probability with.
const WRITING_COST_PER_CELL: u64 = 80;
const WRITING_COST: u64 = 10_000;

#[derive(Serialize, ToSchema)]
pub struct SolvedPosition<'a> {
    /// Every covered cell that is safe in all the layouts that fit, by row and then column.
    #[schema(value_type = Vec<Pair>)]
    safe_cells: Stream<'a, Cell>,
    /// Every one that is a mine in them all.
    #[schema(value_type = Vec<Pair>)]
    mine_cells: Stream<'a, Cell>,
    /// `[y][x]` is the share of those layouts with a mine there, to within 1e-9. It is null without `mines`.
    #[schema(required, value_type = Option<Vec<Vec<f64>>>)]
    probabilities: Option<Stream<'a, Vec<f64>>>,
    /// It is present when a hint was asked for. It is null when no cell can or need be opened, or when none is safe and
    /// `mines` is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Hint>)]
    hint: Option<Option<Hint>>,
}

#[derive(Serialize, ToSchema)]
struct Hint {
    /// The cell to open next.
    #[schema(value_type = Pair)]
    cell: Cell,
    /// If it is false, no cell is safe, and this is the best guess at winning, which is not always the least risky.
    certain: bool,
    /// The last step shows that `cell` is safe. A guess has none.
    steps: Vec<HintStep>,
}

/// Its clues force its cells, given the mines of the steps before it and the flags that stand on certain mines. No clue
/// can be dropped.
#[derive(Serialize, ToSchema)]
struct HintStep {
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

impl HintStep {
    fn of(step: ExplainedStep, budget: &mut Budget) -> Result<Self, BudgetError> {
        let text = reasons::text(&step, budget)?;
        let ExplainedStep { clues, count, safe_cells, mine_cells } = step;
        Ok(Self {
            numbers: clues.iter().map(|clue| clue.cell).collect(),
            counter: count.is_some(),
            safe_cells,
            mine_cells,
            text,
        })
    }
}

pub fn write(
    solution: &Solution,
    position: &Position,
    wants_hint: bool,
    budget: &mut Budget,
) -> Result<Content, ApiError> {
    let size = position.size();
    let work_for_hint = budget.work_left().saturating_sub(WRITING_COST + WRITING_COST_PER_CELL * size.cells() as u64);
    let hint = wants_hint.then(|| budget.within(work_for_hint, |budget| hint(solution, budget)));
    let probabilities = solution.probabilities().map(|mut values| {
        Stream::new((0..size.height).map(move |_| values.by_ref().take(size.width.into()).collect()))
    });
    let solved = SolvedPosition {
        safe_cells: Stream::new(solution.safe_cells()),
        mine_cells: Stream::new(solution.mine_cells()),
        probabilities,
        hint: hint.transpose().map_err(refuse_hint)?,
    };
    Content::json(&solved, budget)
}

fn hint(solution: &Solution, budget: &mut Budget) -> Result<Option<Hint>, SolveError> {
    Ok(match solution.advice(budget)? {
        Some(Advice::Safe { cell, steps }) => {
            let steps = steps.into_iter().map(|step| HintStep::of(step, budget)).collect::<Result<_, _>>()?;
            Some(Hint { cell, certain: true, steps })
        }
        Some(Advice::Guess(cell)) => Some(Hint { cell, certain: false, steps: Vec::new() }),
        None => None,
    })
}

fn refuse_hint(error: SolveError) -> ApiError {
    match error {
        SolveError::Budget(error @ BudgetError::Interrupted) => error.into(),
        SolveError::Budget(_) | SolveError::TooTangled => {
            ApiError::new(Code::WorkLimitExceeded, "the steps of a hint cost more than one request may have; drop hint")
        }
        _ => error.into(),
    }
}
