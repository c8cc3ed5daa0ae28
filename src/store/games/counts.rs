//! What a board counts of its games, so that a leaderboard need not count them and an invitation cannot be overdrawn.

use std::collections::BTreeMap;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, DatabaseTransaction, DbErr, EntityTrait, QueryFilter, QueryTrait};

use crate::store::tables::boards::{self, Column};

#[derive(Default)]
pub struct CountChange {
    pub played: i64,
    pub won: i64,
    pub invited: i64,
    /// A win was worked out while the board was open, so it must be committed before the board is closed.
    pub needs_open_board: bool,
}

/// The changes of one transaction, in the order in which their boards are locked.
#[derive(Default)]
pub struct CountChanges(BTreeMap<i64, CountChange>);

impl CountChanges {
    pub fn of(&mut self, board_id: i64) -> &mut CountChange {
        self.0.entry(board_id).or_default()
    }

    /// Fails as stale if a board is no longer as the changes need it.
    pub async fn apply(self, transaction: &DatabaseTransaction) -> Result<(), DbErr> {
        for (board_id, change) in self.0 {
            let added = |column: Column, amount: i64| Expr::col(column).add(amount);
            let invited = Some(change.invited).filter(|&invited| invited > 0);
            let update = boards::Entity::update_many()
                .col_expr(Column::GamesPlayed, added(Column::GamesPlayed, change.played))
                .col_expr(Column::GamesWon, added(Column::GamesWon, change.won))
                .col_expr(Column::GamesLeft, added(Column::GamesLeft, -change.invited))
                .filter(Column::Id.eq(board_id))
                .filter(boards::is_visible())
                .apply_if(invited, |update, invited| update.filter(Column::GamesLeft.gte(invited)))
                .apply_if(change.needs_open_board.then(|| Column::ClosedAt.is_null()), QueryFilter::filter);
            if update.exec(transaction).await?.rows_affected == 0 {
                return Err(DbErr::RecordNotUpdated);
            }
        }
        Ok(())
    }
}
