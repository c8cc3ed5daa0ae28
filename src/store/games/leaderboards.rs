//! Reading leaderboards: a page of one, and one player's rank.

use chrono::{DateTime, Utc};
use sea_orm::sea_query::{Asterisk, Expr, ExprTrait, Order, Query, SelectStatement};
use sea_orm::{ColumnTrait, FromQueryResult};

use super::Games;
use super::records::leaderboard_name;
use crate::engines::mines::spec::{Guessing, Preset};
use crate::store::error::StoreError;
use crate::store::tables::games::{self, IS_A_RANKED_WIN};
use crate::store::tables::records;

/// What a leaderboard ranks.
#[derive(Clone, Copy)]
pub enum Ranking {
    /// Every ranked win on this board.
    Board(i64),
    /// Each player's best ranked win, with mines of the game's own.
    Preset(Preset, Guessing),
}

/// Where a game stands in the order of a leaderboard.
#[derive(Clone, Copy)]
pub struct Place {
    pub milliseconds: i64,
    pub game_id: i64,
}

#[derive(FromQueryResult)]
pub struct RankedWin {
    pub game_id: i64,
    pub player: String,
    pub milliseconds: i64,
    pub ended_at: DateTime<Utc>,
    /// It is `None` on a board's leaderboard.
    pub three_bv: Option<i32>,
}

impl RankedWin {
    pub fn place(&self) -> Place {
        Place { milliseconds: self.milliseconds, game_id: self.game_id }
    }
}

impl Games {
    /// Fastest first, and then by id.
    pub async fn page_of(
        &self,
        ranking: Ranking,
        after: Option<Place>,
        limit: u64,
    ) -> Result<Vec<RankedWin>, StoreError> {
        let mut select = ranking.ranked_games();
        select.and_where_option(after.map(|place| Expr::tuple(ranking.order()).gt(place.as_tuple())));
        for column in ranking.order() {
            select.order_by_expr(column, Order::Asc);
        }
        self.database.read(select.limit(limit).take()).await
    }

    pub async fn entry_of(&self, ranking: Ranking, player: &str) -> Result<Option<RankedWin>, StoreError> {
        let is_theirs = match ranking {
            Ranking::Board(_) => games::Column::Player.eq(player),
            Ranking::Preset(..) => records::Column::Player.eq(player),
        };
        Ok(self.database.read(ranking.ranked_games().and_where(is_theirs).take()).await?.pop())
    }

    /// It counts the games that are ahead, in their index.
    pub async fn rank_at(&self, ranking: Ranking, place: Place) -> Result<i64, StoreError> {
        let mut ahead = ranking.entries();
        ahead.expr(Expr::col(Asterisk).count()).and_where(Expr::tuple(ranking.order()).lt(place.as_tuple()));
        Ok(self.database.read_numbers(ahead).await?.pop().unwrap_or(0) + 1)
    }
}

impl Place {
    fn as_tuple(self) -> Expr {
        Expr::tuple([Expr::value(self.milliseconds), Expr::value(self.game_id)])
    }
}

impl Ranking {
    /// Its rows, with no columns yet. One index holds just these, in [`Self::order`].
    fn entries(self) -> SelectStatement {
        let mut select = Query::select();
        match self {
            Self::Board(id) => select
                .from(games::Entity)
                .and_where(games::Column::BoardId.eq(id))
                .and_where(Expr::cust(IS_A_RANKED_WIN)),
            Self::Preset(preset, guessing) => select
                .from(records::Entity)
                .and_where(records::Column::Leaderboard.eq(leaderboard_name(preset, guessing))),
        };
        select
    }

    fn order(self) -> [Expr; 2] {
        let columns = match self {
            Self::Board(_) => [games::Column::Milliseconds.as_column_ref(), games::Column::Id.as_column_ref()],
            Self::Preset(..) => {
                [records::Column::Milliseconds.as_column_ref(), records::Column::GameId.as_column_ref()]
            }
        };
        columns.map(Expr::col)
    }

    fn ranked_games(self) -> SelectStatement {
        use games::Column::{EndedAt, Id, Milliseconds, Player};
        let mut select = self.entries();
        if let Self::Preset(..) = self {
            select.inner_join(
                games::Entity,
                Expr::col(Id.as_column_ref()).equals(records::Column::GameId.as_column_ref()),
            );
        }
        select.columns([Player, Milliseconds, EndedAt].map(|column| column.as_column_ref()));
        select.expr_as(Expr::col(Id.as_column_ref()), "game_id").expr_as(games::own_three_bv(Id), "three_bv").take()
    }
}
