//! Finding and listing games, and reading their moves.

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{
    ColumnTrait, Condition, DbErr, EntityTrait, FromQueryResult, PartialModelTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select,
};

use super::{GameFilter, GameInfo, Games, MoveBatch, PackedMoves, StoredGame};
use crate::store::batch::Batched;
use crate::store::boards::{Idempotency, PackedMines, if_short, mine_list};
use crate::store::database::Database;
use crate::store::error::StoreError;
use crate::store::tables::games::{self, Column, Entity, InfoRow, status_name};
use crate::store::tables::{board_mines, game_mines, game_moves};

/// So many rows of moves are read by one statement, so that each ends in good time.
const ROWS_AT_ONCE: u64 = 5000;

/// The game that a request to start one may be a repeat of.
pub struct EarlierGame {
    pub id: i64,
    pub is_invited: bool,
    pub idempotency: Option<Idempotency>,
}

#[derive(FromQueryResult)]
struct EarlierRow {
    id: i64,
    is_invited: bool,
    idempotency_key: Option<String>,
    request_hash: Option<Vec<u8>>,
}

impl Games {
    pub async fn find(&self, id: i64) -> Result<Option<StoredGame>, StoreError> {
        self.lookups.submit(FindGame(id)).await
    }

    /// It loads neither the game's position nor its mines.
    pub async fn token(&self, id: i64) -> Result<Option<String>, StoreError> {
        self.tokens.submit(FindToken(id)).await
    }

    /// It loads neither the game's position nor its mines.
    pub async fn info(&self, id: i64) -> Result<Option<GameInfo>, StoreError> {
        Ok(self.infos(Entity::find_by_id(id)).await?.pop())
    }

    /// The key of an invited game belongs to its board and its player, so it is not found here.
    pub async fn made_with_key(&self, key: &str) -> Result<Option<EarlierGame>, StoreError> {
        self.earlier(has_key(key)).await
    }

    pub async fn of_player(&self, board_id: i64, player: &str) -> Result<Option<EarlierGame>, StoreError> {
        self.earlier(Column::BoardId.eq(board_id).and(Column::Player.eq(player))).await
    }

    async fn earlier(&self, condition: Expr) -> Result<Option<EarlierGame>, StoreError> {
        let columns = [Column::Id, Column::IsInvited, Column::IdempotencyKey, Column::RequestHash];
        let select = games::visible(Entity::find().filter(condition)).select_only().columns(columns);
        let row: Option<EarlierRow> = self.database.read(select.into_query()).await?.pop();
        Ok(row.map(|EarlierRow { id, is_invited, idempotency_key, request_hash }| {
            let idempotency =
                idempotency_key.zip(request_hash).map(|(key, request_hash)| Idempotency { key, request_hash });
            EarlierGame { id, is_invited, idempotency }
        }))
    }

    /// For a game's own list, if that is too long to be loaded with the game.
    pub async fn mines(&self, id: i64) -> Result<Option<PackedMines>, StoreError> {
        let mut rows: Vec<game_mines::Model> =
            self.database.read_large(game_mines::Entity::find_by_id(id).into_query()).await?;
        Ok(rows.pop().map(|row| PackedMines(row.mine_positions)))
    }

    /// Whether one request added just these moves when the game had `first_move` of them. Both databases know a stored
    /// value's length without reading it, so a long batch is read only for a request that is as long.
    pub async fn has_batch(&self, game_id: i64, first_move: u32, moves: PackedMoves) -> Result<bool, StoreError> {
        use game_moves::Column::{GameId, Moves};
        let length = Expr::from(Func::cust("length").arg(Expr::col(Moves)));
        let is_alike: Expr =
            Expr::case(length.eq(moves.0.len() as i64), Moves.eq(moves.0)).finally(Expr::cust("FALSE")).into();
        let select = game_moves::Entity::find_by_id((game_id, first_move.cast_signed())).filter(is_alike);
        Ok(!self.database.read_numbers(select.select_only().column(GameId).into_query()).await?.is_empty())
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
        filter: &GameFilter,
        limit: u64,
        below: Option<i64>,
    ) -> Result<Vec<GameInfo>, StoreError> {
        self.infos(self.matching(filter, below.unwrap_or(i64::MAX)).limit(limit)).await
    }

    /// The games below an id that pass the filter, by falling id.
    pub(super) fn matching(&self, filter: &GameFilter, below: i64) -> Select<Entity> {
        let earlier = Entity::find().filter(Column::Id.lt(below));
        let select = match (filter.board_id, filter.player.as_deref()) {
            (None, None) => earlier.order_by_desc(Column::Id),
            (Some(board_id), None) => self.database.newest_with(Column::BoardId, board_id, Column::Id, below),
            (None, Some(player)) => self.database.newest_with(Column::Player, player, Column::Id, below),
            // There is at most one.
            (Some(board_id), Some(player)) => {
                earlier.filter(Column::BoardId.eq(board_id)).filter(Column::Player.eq(player))
            }
        };
        select.filter(unindexed_part(filter))
    }

    pub(super) async fn infos(&self, select: Select<Entity>) -> Result<Vec<GameInfo>, StoreError> {
        let rows: Vec<InfoRow> = self.database.read(select_infos(select).into_query()).await?;
        Ok(rows.into_iter().map(GameInfo::try_from).collect::<Result<_, DbErr>>()?)
    }
}

pub(super) fn select_infos(select: Select<Entity>) -> Select<Entity> {
    InfoRow::select_cols(games::visible(select).select_only())
}

/// The conditions of a filter that no index serves.
pub(super) fn unindexed_part(filter: &GameFilter) -> Condition {
    Condition::all()
        .add_option(filter.status.map(|status| Column::Status.eq(status_name(status))))
        .add_option(filter.created_before.map(|time| Column::CreatedAt.lt(time)))
}

/// It has the condition of the index `games_by_key`.
pub(super) fn has_key(key: &str) -> Expr {
    Column::IdempotencyKey.eq(key).and(Expr::cust("NOT games.is_invited"))
}

fn move_batch(row: game_moves::Model) -> MoveBatch {
    MoveBatch { milliseconds: row.milliseconds, moves: PackedMoves(row.moves) }
}

pub(super) struct FindGame(i64);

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
        let select = select_infos(Entity::find().filter(Column::Id.is_in(requests.iter().map(|&Self(id)| id))));
        let select = select.columns([Column::Token, Column::Surface]).column_as(mines, "mine_positions");

        let mut games = Vec::new();
        for GameRow { info, token, surface, mine_positions } in database.fetch(&select.into_query()).await? {
            games.push(StoredGame { info: info.try_into()?, token, surface, mines: mine_positions.map(PackedMines) });
        }
        Ok(requests.iter().map(|&Self(id)| games.iter().find(|game| game.info.id == id).cloned()).collect())
    }
}

pub(super) struct FindToken(i64);

#[derive(FromQueryResult)]
pub(super) struct TokenRow {
    pub id: i64,
    pub token: String,
}

impl Batched for FindToken {
    type Reply = Option<String>;

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<Self::Reply>, DbErr> {
        let select = games::visible(Entity::find().filter(Column::Id.is_in(requests.iter().map(|&Self(id)| id))));
        let rows: Vec<TokenRow> =
            database.fetch(&select.select_only().columns([Column::Id, Column::Token]).into_query()).await?;
        let token_of = |&Self(id): &Self| Some(rows.iter().find(|row| row.id == id)?.token.clone());
        Ok(requests.iter().map(token_of).collect())
    }
}
