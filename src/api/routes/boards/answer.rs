//! A board as it is answered.

use chrono::{DateTime, Utc};

use crate::api::json::{Flattened, JsonWriter, ListWriter, answer};
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::difficulty::Difficulty;
use crate::games::mines::formats::text;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::{Cell, Minefield};
use crate::games::mines::stats::Stats;
use crate::store::{Facts, Summary};

answer! {
    /// How much clicking the board takes.
    struct BoardStats {
        /// The fewest clicks that clear the board.
        three_bv: u32,
        /// The 8-connected areas of zeros.
        openings: u32,
        /// The 8-connected groups of numbers that touch no zero.
        islands: u32,
    }
}

answer! {
    pub struct BoardFacts {
        width: u16,
        height: u16,
        mines: u32,
        /// The first click, if one was given or `no_guess` needed one.
        start: Option<Cell>,
        no_guess: bool,
        /// The grade of a `no_guess` board. Null on any other, and on one stored before there were grades.
        difficulty: Option<Difficulty>,
        stats: BoardStats,
    }
}

answer! {
    /// A stored board, without its mines.
    pub struct BoardSummary {
        /// Never used for another board.
        id: i64,
        name: String,
        email: String,
        created_at: DateTime<Utc>,
        facts: Flattened<BoardFacts>,
    }
}

answer! {
    /// The large end of a board's JSON.
    pub struct BoardMines {
        /// Null on a design.
        seed: Option<String>,
        /// Sorted by row, then column.
        mine_positions: ListWriter<Cell>,
        /// `layout[y][x]` is `*`, or the number of mines around the cell.
        layout: ListWriter<String>,
    }
}

answer! {
    /// A stored board.
    pub struct Board {
        summary: Flattened<BoardSummary>,
        mines: Flattened<BoardMines>,
    }
}

impl Board {
    pub fn new(summary: Summary, mines: BoardMines) -> Self {
        Self { summary: Flattened(summary.into()), mines: Flattened(mines) }
    }
}

impl BoardMines {
    pub fn write(
        field: &Minefield,
        layout: &Layout,
        seed: Option<String>,
        budget: &mut Budget,
    ) -> Result<Self, BudgetError> {
        let mine_positions = ListWriter::of(field.mines().iter().copied(), budget)?;
        let mut rows = ListWriter::default();
        for row in layout.rows() {
            let write_row = |json: &mut JsonWriter| json.string_with(|out| out.bytes.extend(text::symbols(row)));
            rows.push_with(write_row, budget)?;
        }
        Ok(Self { seed, mine_positions, layout: rows })
    }
}

impl From<Facts> for BoardFacts {
    fn from(Facts { size, mines, start, no_guess, difficulty, stats, .. }: Facts) -> Self {
        let Stats { three_bv, openings, islands } = stats;
        let stats = BoardStats { three_bv, openings, islands };
        Self { width: size.width, height: size.height, mines, start, no_guess, difficulty, stats }
    }
}

impl From<Summary> for BoardSummary {
    fn from(Summary { id, created_at, owner, facts, .. }: Summary) -> Self {
        Self { id, name: owner.name, email: owner.email, created_at, facts: Flattened(facts.into()) }
    }
}
