//! Finding and listing boards.

use sea_orm::sea_query::{Expr, ExprTrait, Query};
use sea_orm::{
    ColumnTrait, DbErr, EntityTrait, FromQueryResult, PartialModelTrait, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait,
};

use super::{Boards, Invitation, PackedMines, StoredBoard, Summary};
use crate::store::batch::Batched;
use crate::store::database::Database;
use crate::store::error::StoreError;
use crate::store::tables::board_mines;
use crate::store::tables::boards::{self, Column, Entity, SummaryRow};

impl Boards {
    pub async fn find(&self, id: i64) -> Result<Option<StoredBoard>, StoreError> {
        self.lookups.submit(FindBoard(id)).await
    }

    /// For a list that is too long to be loaded with its board.
    pub async fn mines(&self, id: i64) -> Result<Option<PackedMines>, StoreError> {
        let mut rows: Vec<board_mines::Model> =
            self.database.read_large(board_mines::Entity::find_by_id(id).into_query()).await?;
        Ok(rows.pop().map(|row| PackedMines(row.mine_positions)))
    }

    /// The ids of the boards that have these idempotency keys, oldest first, each with the hash of the request that made it.
    pub async fn made_with_keys(&self, keys: [String; 2]) -> Result<Vec<(i64, Vec<u8>)>, StoreError> {
        let select = Entity::find().filter(Column::IdempotencyKey.is_in(keys)).order_by_asc(Column::Id);
        let select = select.select_only().columns([Column::Id, Column::RequestHash]);
        let found: Vec<KeyedRow> = self.database.read(select.into_query()).await?;
        Ok(found.into_iter().map(|row| (row.id, row.request_hash)).collect())
    }

    /// The highest id is first.
    pub async fn newest(
        &self,
        limit: u64,
        below: Option<i64>,
        email: Option<&str>,
    ) -> Result<Vec<Summary>, StoreError> {
        let below = below.unwrap_or(i64::MAX);
        let select = match email {
            None => Entity::find().filter(Column::Id.lt(below)).order_by_desc(Column::Id),
            Some(email) => self.database.newest_with(Column::EmailKey, boards::email_key(email), Column::Id, below),
        };
        let select = SummaryRow::select_cols(select.filter(boards::is_visible()).limit(limit).select_only());
        let rows: Vec<SummaryRow> = self.database.read(select.into_query()).await?;
        Ok(rows.into_iter().map(Summary::from).collect())
    }
}

/// The list of mines in `table` whose `key` column is `owner`.
pub fn mine_list(table: impl EntityTrait, key: impl ColumnTrait, owner: impl ColumnTrait) -> Expr {
    let is_its_own = Expr::col(key.as_column_ref()).equals(owner.as_column_ref());
    Query::select().column("mine_positions").from(table).and_where(is_its_own).take().into()
}

/// `list` where the column `count` says that it is short, and else null.
pub fn if_short(count: impl ColumnTrait, list: Expr) -> Expr {
    Expr::case(count.lte(PackedMines::MOST_IN_A_SHORT_LIST), list).into()
}

#[derive(FromQueryResult)]
struct KeyedRow {
    id: i64,
    request_hash: Vec<u8>,
}

pub(super) struct FindBoard(i64);

#[derive(FromQueryResult)]
struct BoardRow {
    #[sea_orm(nested)]
    summary: SummaryRow,
    games_played: i64,
    games_won: i64,
    invitation: Option<String>,
    games_left: i64,
    mine_positions: Option<Vec<u8>>,
}

impl Batched for FindBoard {
    type Reply = Option<StoredBoard>;

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<Self::Reply>, DbErr> {
        let select =
            Entity::find().filter(Column::Id.is_in(requests.iter().map(|&Self(id)| id))).filter(boards::is_visible());
        let mines = mine_list(board_mines::Entity, board_mines::Column::BoardId, Column::Id);
        let select = SummaryRow::select_cols(select.select_only())
            .columns([Column::GamesPlayed, Column::GamesWon, Column::Invitation, Column::GamesLeft])
            .column_as(if_short(Column::Mines, mines), "mine_positions");
        let rows: Vec<BoardRow> = database.fetch(&select.into_query()).await?;
        let board = |row: BoardRow| StoredBoard {
            summary: row.summary.into(),
            games_played: row.games_played,
            games_won: row.games_won,
            invitation: row.invitation.map(|token| Invitation { token, games_left: row.games_left }),
            mines: row.mine_positions.map(PackedMines),
        };
        let boards: Vec<StoredBoard> = rows.into_iter().map(board).collect();
        Ok(requests.iter().map(|&Self(id)| boards.iter().find(|board| board.summary.id == id).cloned()).collect())
    }
}
