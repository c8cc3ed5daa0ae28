//! Finding, listing and ranking games, and the way to their writes.

mod model;
mod writes;

use std::sync::Arc;

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{
    ColumnTrait, DbErr, EntityTrait, FromQueryResult, PartialModelTrait, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait, Select,
};

pub use self::model::{GameInfo, MoveBatch, NewMoves, PackedMoves, Progress, StoredGame, now};
use self::writes::NewGame;
use super::batch::{Batched, Batcher};
use super::boards::{PackedMines, if_short, mine_list};
use super::database::Database;
use super::error::StoreError;
use super::tables::games::{Column, Entity, InfoRow, status_name};
use super::tables::{board_mines, boards, game_mines, game_moves};
use crate::engines::mines::play::GameStatus;

/// It is the condition of the index `games_by_time`, which is used only if the query has it word for word.
const IS_RANKED: &str = "status = 'won' AND hints = 0 AND player IS NOT NULL";

/// So many rows are read or deleted by one statement, so that each ends in good time.
const ROWS_AT_ONCE: u64 = 5000;

pub struct Games {
    database: Arc<Database>,
    lookups: Batcher<FindGame>,
    inserts: Batcher<NewGame>,
    moves: Batcher<NewMoves>,
}

/// Of all the games on one board.
#[derive(FromQueryResult)]
pub struct GameCounts {
    pub games_played: i64,
    pub games_won: i64,
}

impl Games {
    pub(super) fn new(database: &Arc<Database>) -> Self {
        Self {
            database: database.clone(),
            lookups: Batcher::start(database),
            inserts: Batcher::start(database),
            moves: Batcher::start(database),
        }
    }

    /// Returns the new id once it is committed, or `None` if the player already has a game on the board.
    pub async fn insert(&self, game: StoredGame) -> Result<Option<i64>, StoreError> {
        self.inserts.submit(NewGame(game)).await
    }

    /// Returns true once they are committed, or false if the game has been moved on or deleted since it was read.
    pub async fn add_moves(&self, moves: NewMoves) -> Result<bool, StoreError> {
        self.moves.submit(moves).await
    }

    /// Says whether the game is still on, and so has had the hint counted.
    pub async fn count_hint(&self, id: i64) -> Result<bool, StoreError> {
        let update = Entity::update_many().col_expr(Column::Hints, Expr::col(Column::Hints).add(1));
        let update = update.filter(Column::Id.eq(id)).filter(Column::Status.eq(status_name(GameStatus::Playing)));
        Ok(self.database.write(update.into_query()).await? > 0)
    }

    /// Says whether there was such a game.
    pub async fn delete(&self, id: i64) -> Result<bool, StoreError> {
        Ok(self.database.run(move |database| writes::delete(database, Column::Id.eq(id))).await? > 0)
    }

    /// Deletes the games of a board that has very many, until the rest can go with the board in one statement.
    pub async fn thin_out(&self, board_id: i64) -> Result<(), StoreError> {
        while self.counts(board_id).await?.is_some_and(|counts| counts.games_played > ROWS_AT_ONCE as i64) {
            let some = Entity::find()
                .filter(Column::BoardId.eq(board_id))
                .select_only()
                .column(Column::Id)
                .limit(ROWS_AT_ONCE);
            let condition = Column::Id.in_subquery(some.into_query());
            if self.database.run(|database| writes::delete(database, condition)).await? == 0 {
                break;
            }
        }
        Ok(())
    }

    pub async fn find(&self, id: i64) -> Result<Option<StoredGame>, StoreError> {
        self.lookups.submit(FindGame(id)).await
    }

    /// For a game's own list, if that is too long to be loaded with the game.
    pub async fn mines(&self, id: i64) -> Result<Option<PackedMines>, StoreError> {
        let mut rows: Vec<game_mines::Model> =
            self.database.read_large(game_mines::Entity::find_by_id(id).into_query()).await?;
        Ok(rows.pop().map(|row| PackedMines(row.mine_positions)))
    }

    /// The moves that one request added when the game had `first_move` of them.
    pub async fn batch_at(&self, game_id: i64, first_move: u32) -> Result<Option<MoveBatch>, StoreError> {
        let select = game_moves::Entity::find_by_id((game_id, first_move.cast_signed()));
        let mut rows: Vec<game_moves::Model> = self.database.read_large(select.into_query()).await?;
        Ok(rows.pop().map(move_batch))
    }

    /// The moves that the game had when it was read, in order. Returns `None` if it has been deleted since.
    pub async fn all_moves(&self, game: &GameInfo) -> Result<Option<Vec<MoveBatch>>, StoreError> {
        use game_moves::Column::{FirstMove, GameId};
        let total = game.progress.moves_played.cast_signed();
        let mut batches = Vec::new();
        let mut loaded = 0;
        while loaded < total {
            let select =
                game_moves::Entity::find().filter(GameId.eq(game.id)).filter(FirstMove.between(loaded, total - 1));
            let select = select.order_by_asc(FirstMove).limit(ROWS_AT_ONCE);
            let rows: Vec<game_moves::Model> = self.database.read_large(select.into_query()).await?;
            let page: Vec<MoveBatch> = rows.into_iter().map(move_batch).collect();
            match page.iter().map(|batch| batch.moves.unpack().len() as i32).sum() {
                0 => return Ok(None),
                count => loaded += count,
            }
            batches.extend(page);
        }
        Ok(Some(batches))
    }

    /// The highest id is first.
    pub async fn newest(
        &self,
        limit: u64,
        below: Option<i64>,
        board_id: Option<i64>,
        player: Option<&str>,
    ) -> Result<Vec<GameInfo>, StoreError> {
        let below = below.unwrap_or(i64::MAX);
        let earlier = Entity::find().filter(Column::Id.lt(below));
        let select = match (board_id, player) {
            (None, None) => earlier.order_by_desc(Column::Id),
            (Some(board_id), None) => self.database.newest_with(Column::BoardId, board_id, Column::Id, below),
            (None, Some(player)) => self.database.newest_with(Column::Player, player, Column::Id, below),
            // There is at most one.
            (Some(board_id), Some(player)) => {
                earlier.filter(Column::BoardId.eq(board_id)).filter(Column::Player.eq(player))
            }
        };
        self.infos(select.limit(limit)).await
    }

    /// The games that a named player won with no hint, fastest first.
    pub async fn fastest(&self, board_id: i64, limit: u64) -> Result<Vec<GameInfo>, StoreError> {
        let ranked = Entity::find().filter(Column::BoardId.eq(board_id)).filter(Expr::cust(IS_RANKED));
        self.infos(ranked.order_by_asc(Column::Milliseconds).order_by_asc(Column::Id).limit(limit)).await
    }

    /// Returns `None` if there is no such board.
    pub async fn counts(&self, board_id: i64) -> Result<Option<GameCounts>, StoreError> {
        let select = boards::Entity::find_by_id(board_id).select_only();
        let select = select.columns([boards::Column::GamesPlayed, boards::Column::GamesWon]);
        Ok(self.database.read(select.into_query()).await?.pop())
    }

    async fn infos(&self, select: Select<Entity>) -> Result<Vec<GameInfo>, StoreError> {
        let rows: Vec<InfoRow> = self.database.read(InfoRow::select_cols(select.select_only()).into_query()).await?;
        Ok(rows.into_iter().map(GameInfo::try_from).collect::<Result<_, DbErr>>()?)
    }
}

fn move_batch(row: game_moves::Model) -> MoveBatch {
    MoveBatch { milliseconds: row.milliseconds, moves: PackedMoves(row.moves) }
}

struct FindGame(i64);

#[derive(FromQueryResult)]
struct GameRow {
    #[sea_orm(nested)]
    info: InfoRow,
    token: String,
    surface: Vec<u8>,
    mine_positions: Option<Vec<u8>>,
}

impl Batched for FindGame {
    type Reply = Option<StoredGame>;

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<Self::Reply>, DbErr> {
        let of_board = mine_list(board_mines::Entity, board_mines::Column::BoardId, Column::BoardId);
        let of_its_own = mine_list(game_mines::Entity, game_mines::Column::GameId, Column::Id);
        let mines = if_short(Column::Mines, Func::coalesce([of_board, of_its_own]).into());
        let select = Entity::find().filter(Column::Id.is_in(requests.iter().map(|&Self(id)| id))).select_only();
        let select =
            InfoRow::select_cols(select).columns([Column::Token, Column::Surface]).column_as(mines, "mine_positions");

        let mut games = Vec::new();
        for GameRow { info, token, surface, mine_positions } in database.fetch(&select.into_query()).await? {
            games.push(StoredGame { info: info.try_into()?, token, surface, mines: mine_positions.map(PackedMines) });
        }
        Ok(requests.iter().map(|&Self(id)| games.iter().find(|game| game.info.id == id).cloned()).collect())
    }
}
