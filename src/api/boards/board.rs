//! A board in a response.

use serde::Serialize;
use utoipa::ToSchema;

use crate::api::json::{self, Stream};
use crate::api::schemas::{Pair, Timestamp};
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::formats::text;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::{Cell, Minefield};
use crate::engines::mines::stats::Stats;
use crate::store::{Facts, Summary};

/// A stored board.
#[derive(Serialize, ToSchema)]
pub struct Board<'a> {
    #[serde(flatten)]
    pub summary: BoardSummary,
    #[serde(flatten)]
    pub mines: BoardMines<'a>,
}

/// A stored board, without what gives its mines away.
#[derive(Serialize, ToSchema)]
pub struct BoardSummary {
    /// It is never used for another board.
    id: i64,
    name: String,
    email: String,
    #[schema(inline)]
    created_at: Timestamp,
    /// No win after this time enters the board's leaderboard. It is null while the board is open.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    closed_at: Option<Timestamp>,
    #[serde(flatten)]
    facts: BoardFacts,
}

#[derive(Serialize, ToSchema)]
pub struct BoardFacts {
    width: u16,
    height: u16,
    mines: u32,
    /// The first click, if one was given or `no_guess` needed one.
    #[schema(required, value_type = Option<Pair>)]
    start: Option<Cell>,
    no_guess: bool,
    /// The grade of a `no_guess` board. It is null on any other, and on one stored before there were grades.
    #[schema(required)]
    difficulty: Option<Difficulty>,
    stats: BoardStats,
}

/// How much clicking the board takes.
#[derive(Serialize, ToSchema)]
pub struct BoardStats {
    /// The fewest left clicks that clear the board, with no chords.
    three_bv: u32,
    /// The 8-connected areas of zeros.
    openings: u32,
    /// The 8-connected groups of numbers that touch no zero.
    islands: u32,
}

#[derive(Serialize, ToSchema)]
pub struct BoardMines<'a> {
    /// It is null on a design.
    #[schema(required)]
    seed: Option<&'a str>,
    /// Sorted by row, then column.
    #[schema(value_type = Vec<Pair>)]
    mine_positions: &'a [Cell],
    /// `layout[y][x]` is `*`, or the number of mines around the cell.
    #[schema(value_type = Vec<String>)]
    layout: Stream<'a, String>,
}

impl<'a> BoardMines<'a> {
    pub fn new(facts: &'a Facts, field: &'a Minefield, layout: &'a Layout) -> Self {
        let rows = layout.rows().map(|row| json::ascii(text::symbols(row)));
        Self { seed: facts.seed.as_deref(), mine_positions: field.mines(), layout: Stream::new(rows) }
    }
}

impl From<&Facts> for BoardFacts {
    fn from(&Facts { size, mines, start, no_guess, difficulty, stats, .. }: &Facts) -> Self {
        let Stats { three_bv, openings, islands } = stats;
        let stats = BoardStats { three_bv, openings, islands };
        Self { width: size.width, height: size.height, mines, start, no_guess, difficulty, stats }
    }
}

impl From<Summary> for BoardSummary {
    fn from(Summary { id, created_at, closed_at, owner, facts, .. }: Summary) -> Self {
        Self {
            id,
            name: owner.name,
            email: owner.email,
            created_at: Timestamp(created_at),
            closed_at: closed_at.map(Timestamp),
            facts: (&facts).into(),
        }
    }
}
