//! A board as it is answered.

use chrono::SecondsFormat;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::answer::{Answer, JSON, add_fields};
use crate::api::openapi::schemas::Pair;
use crate::api::problem::Problem;
use crate::games::budget::Budget;
use crate::games::mines::export;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::{Cell, Minefield};
use crate::games::mines::stats::Stats;
use crate::games::output::Output;
use crate::store::{Facts, Summary};

/// How much clicking the board takes.
#[derive(Serialize, ToSchema)]
struct BoardStats {
    /// The fewest clicks that clear the board.
    three_bv: u32,
    /// The 8-connected areas of zeros.
    openings: u32,
    /// The 8-connected groups of numbers that touch no zero.
    islands: u32,
}

#[derive(Serialize, ToSchema)]
pub struct BoardFacts {
    width: u16,
    height: u16,
    mines: u32,
    /// Null on a design.
    #[schema(required)]
    seed: Option<String>,
    /// The first click, if one was given or `no_guess` needed one.
    #[schema(required, value_type = Option<Pair>)]
    start: Option<Cell>,
    no_guess: bool,
    stats: BoardStats,
}

/// A stored board, without its mines.
#[derive(Serialize, ToSchema)]
pub struct BoardSummary {
    /// Never used for another board.
    id: i64,
    name: String,
    email: String,
    #[schema(format = DateTime)]
    created_at: String,
    #[serde(flatten)]
    facts: BoardFacts,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `MineFields` writes")]
struct Mines {
    /// Sorted by row, then column.
    mine_positions: Vec<Pair>,
    /// `layout[y][x]` is `*`, or the number of mines around the cell.
    layout: Vec<String>,
}

/// A stored board.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `MineFields` writes")]
pub struct Board {
    #[serde(flatten)]
    summary: BoardSummary,
    #[serde(flatten)]
    mines: Mines,
}

/// A board that is not stored.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `MineFields` writes")]
pub struct BoardPreview {
    #[serde(flatten)]
    facts: BoardFacts,
    #[serde(flatten)]
    mines: Mines,
}

/// The large end of a board's JSON. It is written before the board is stored, so that nothing
/// can refuse the request afterwards.
pub struct MineFields(Output);

impl MineFields {
    pub fn write(field: &Minefield, layout: &Layout, budget: &mut Budget) -> Result<Self, Problem> {
        let mut out = Output::default();
        export::positions(field, out.text(",\"mine_positions\":"), budget)?;
        export::rows(layout, out.text(",\"layout\":"), budget)?;
        out.text("}");
        Ok(Self(out))
    }

    pub fn after(mut self, head: &impl Serialize) -> Result<Answer, Problem> {
        let mut start = Output::default();
        add_fields(head, start.text("{"))?;
        self.0.bytes.splice(..0, start.bytes);
        Ok(Answer::new(JSON, self.0))
    }
}

impl From<Facts> for BoardFacts {
    fn from(Facts { size, mines, seed, start, no_guess, stats }: Facts) -> Self {
        let Stats { three_bv, openings, islands } = stats;
        let stats = BoardStats { three_bv, openings, islands };
        Self { width: size.width, height: size.height, mines, seed, start, no_guess, stats }
    }
}

impl From<Summary> for BoardSummary {
    fn from(Summary { id, created_at, owner, facts }: Summary) -> Self {
        let created_at = created_at.to_rfc3339_opts(SecondsFormat::Micros, true);
        Self { id, name: owner.name, email: owner.email, created_at, facts: facts.into() }
    }
}
