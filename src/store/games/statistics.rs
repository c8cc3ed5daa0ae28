//! A player's results, for each kind of game.

use std::cmp::Reverse;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QuerySelect, QueryTrait};

use super::Games;
use crate::engines::mines::minefield::Size;
use crate::engines::mines::spec::Guessing;
use crate::store::error::StoreError;
use crate::store::tables::boards;
use crate::store::tables::games::{self, Column, Entity, IS_A_RANKED_WIN, of_board_or_own};

/// A letter for each game, in order of ending. One text is much quicker to fetch than a row for each game.
const RESULTS: &str =
    "string_agg(CASE games.status WHEN 'won' THEN 'W' ELSE 'L' END, '' ORDER BY games.ended_at, games.id)";

pub struct Statistics {
    pub size: Size,
    pub mines: u32,
    pub guessing: Guessing,
    pub is_on_stored_board: bool,
    pub played: u64,
    pub won: u64,
    pub best_milliseconds: Option<i64>,
    pub streak: u64,
    pub best_streak: u64,
}

#[derive(FromQueryResult)]
struct KindRow {
    width: i32,
    height: i32,
    mines: i32,
    kind_no_guess: bool,
    kind_difficulty: Option<String>,
    is_on_stored_board: bool,
    best_milliseconds: Option<i64>,
    results: String,
}

impl Games {
    /// Of the games that the player has ended, but for invited ones. The kind that was played most is first.
    pub async fn statistics(&self, player: &str) -> Result<Vec<Statistics>, StoreError> {
        let best_time = format!("min(CASE WHEN {IS_A_RANKED_WIN} THEN games.milliseconds END)");
        let ended = Entity::find().filter(Column::Player.eq(player)).filter(Column::EndedAt.is_not_null());
        let mut select = games::on_visible_boards(ended)
            .filter(Expr::col(Column::IsInvited).not())
            .select_only()
            .columns([Column::Width, Column::Height, Column::Mines])
            .column_as(of_board_or_own(boards::Column::NoGuess, Column::NoGuess), "kind_no_guess")
            .column_as(of_board_or_own(boards::Column::Difficulty, Column::Difficulty), "kind_difficulty")
            .column_as(Column::BoardId.is_not_null(), "is_on_stored_board")
            .column_as(Expr::cust(best_time), "best_milliseconds")
            .column_as(Expr::cust(RESULTS), "results")
            .into_query();
        select.group_by_columns([Column::Width, Column::Height, Column::Mines].map(|column| column.as_column_ref()));
        select.group_by_columns(["kind_no_guess", "kind_difficulty", "is_on_stored_board"]);

        let rows: Vec<KindRow> = self.database.read_large(select).await?;
        let mut kinds: Vec<Statistics> = rows.into_iter().map(Statistics::from).collect();
        kinds.sort_by_key(|kind| {
            let options = (kind.guessing != Guessing::Allowed, kind.guessing.difficulty(), kind.is_on_stored_board);
            (Reverse(kind.played), kind.size.width, kind.size.height, kind.mines, options)
        });
        Ok(kinds)
    }
}

impl From<KindRow> for Statistics {
    fn from(row: KindRow) -> Self {
        let streaks = || row.results.split('L').map(|wins| wins.len() as u64);
        Self {
            size: Size { width: row.width as u16, height: row.height as u16 },
            mines: row.mines.cast_unsigned(),
            guessing: Guessing::new(row.kind_no_guess, row.kind_difficulty.and_then(|name| name.parse().ok())),
            is_on_stored_board: row.is_on_stored_board,
            played: row.results.len() as u64,
            won: streaks().sum(),
            best_milliseconds: row.best_milliseconds,
            streak: streaks().next_back().unwrap_or(0),
            best_streak: streaks().max().unwrap_or(0),
        }
    }
}
