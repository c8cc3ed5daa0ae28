//! Starting games, and the writes of their players.

use std::collections::BTreeMap;

use sea_orm::sea_query::{Expr, ExprTrait, IntoIden, OnConflict, Query, TableRef, ValueTuple};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, QueryFilter, QuerySelect, QueryTrait, Set,
    Value,
};

use super::counts::CountChanges;
use super::queries::{TokenRow, has_key};
use super::{GameChange, GameInfo, Games, NewGame, records};
use crate::engines::mines::play::GameStatus;
use crate::store::batch::Batched;
use crate::store::database::{Database, parse};
use crate::store::error::{StoreError, unless_stale};
use crate::store::tables::games::{self, Column, Entity, status_name};
use crate::store::tables::{boards, game_mines, game_moves, game_stats};

impl Games {
    /// Returns the new id once it is committed. It is `None` if the player or the key already has a game, or if the
    /// board has been deleted or its invitation used up since it was read.
    pub async fn insert(&self, game: NewGame) -> Result<Option<i64>, StoreError> {
        Ok(unless_stale(self.inserts.submit(game).await)?.flatten())
    }

    /// Frees a key that is held by a game on a deleted board, which has not been swept away yet.
    pub async fn free_key(&self, key: &str) -> Result<(), StoreError> {
        let deleted_boards = boards::Entity::find().filter(boards::is_visible().not());
        let deleted_boards = deleted_boards.select_only().column(boards::Column::Id).into_query();
        let update = Entity::update_many().set(games::ActiveModel { idempotency_key: Set(None), ..Default::default() });
        let update = update.filter(has_key(key)).filter(Column::BoardId.in_subquery(deleted_boards));
        self.database.write(update.into_query()).await.map(drop)
    }

    /// Returns true once it is committed, or false if the game or its board has changed since it was read.
    pub async fn change(&self, change: GameChange) -> Result<bool, StoreError> {
        Ok(unless_stale(self.changes.submit(change).await)? == Some(true))
    }

    /// Says whether the game is still on, and so has had the hint counted.
    pub async fn count_hint(&self, id: i64) -> Result<bool, StoreError> {
        let update = Entity::update_many()
            .col_expr(Column::Hints, Expr::col(Column::Hints).add(1))
            .col_expr(Column::Revision, next_revision())
            .filter(Column::Id.eq(id))
            .filter(Column::Status.eq(status_name(GameStatus::Playing)))
            .filter(Expr::col(Column::IsDeleted).not());
        Ok(self.database.write(update.into_query()).await? > 0)
    }
}

pub(super) fn next_revision() -> Expr {
    Expr::col((Entity, Column::Revision)).add(1)
}

impl Batched for NewGame {
    /// The new id, or `None` if the player or the key already has a game.
    type Reply = Option<i64>;

    fn bytes(&self) -> usize {
        self.surface.len()
    }

    fn locked_board(&self) -> Option<i64> {
        self.setup.board_id
    }

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<Option<i64>>, DbErr> {
        let mut insert = Entity::insert_many(requests.iter().map(games::new)).into_query();
        insert.on_conflict(OnConflict::new().do_nothing().to_owned());
        insert.returning(Query::returning().columns([Column::Id, Column::Token]));

        let transaction = database.begin_writing().await?;
        let inserted: Vec<TokenRow> = parse(&transaction.query_all(&insert).await?)?;
        let mut counts = CountChanges::default();
        let mut ids = Vec::new();
        for game in requests {
            let id = inserted.iter().find(|row| row.token == game.token).map(|row| row.id);
            if let Some(board_id) = id.and(game.setup.board_id) {
                let counts = counts.of(board_id);
                counts.played += 1;
                counts.won += i64::from(game.progress.status == GameStatus::Won);
                counts.invited += i64::from(game.uses_invitation);
            }
            ids.push(id);
        }
        counts.apply(&transaction).await?;
        transaction.commit().await?;
        Ok(ids)
    }
}

impl Batched for GameChange {
    /// Whether the game was still as it was read.
    type Reply = bool;

    fn bytes(&self) -> usize {
        let mines = self.laid_mines.as_ref().map_or(0, |mines| mines.0.len());
        self.moves.0.len() + self.surface.as_ref().map_or(0, Vec::len) + mines
    }

    fn locked_board(&self) -> Option<i64> {
        self.game.setup.board_id.filter(|_| self.game.is_won())
    }

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<bool>, DbErr> {
        // Of several requests for one game only the first can succeed.
        let mut firsts: BTreeMap<i64, &Self> = BTreeMap::new();
        for request in requests {
            firsts.entry(request.game.id).or_insert(request);
        }
        let transaction = database.begin_writing().await?;
        let moved_ids = move_games_on(firsts.values().copied(), &transaction).await?;
        firsts.retain(|id, _| moved_ids.contains(id));
        insert_moves_and_mines(firsts.values().copied(), &transaction).await?;

        let wins: Vec<&GameInfo> = firsts.values().map(|change| &change.game).filter(|game| game.is_won()).collect();
        let mut counts = CountChanges::default();
        for game in &wins {
            if let Some(board_id) = game.setup.board_id {
                let counts = counts.of(board_id);
                counts.won += 1;
                counts.needs_open_board |= !game.is_late;
            }
        }
        counts.apply(&transaction).await?;
        records::update(&[], &wins, &transaction).await?;
        transaction.commit().await?;

        let is_applied =
            |request: &Self| firsts.get(&request.game.id).is_some_and(|&first| std::ptr::eq(first, request));
        Ok(requests.iter().map(is_applied).collect())
    }
}

/// Updates, in one statement, each game that is still at the revision at which it was read. Returns their ids.
async fn move_games_on<'a>(
    changes: impl Iterator<Item = &'a GameChange>,
    transaction: &DatabaseTransaction,
) -> Result<Vec<i64>, DbErr> {
    use Column::{
        EndedAt, Flags, Id, IsLate, Milliseconds, MovesPlayed, Revision, RunningMilliseconds, StartedAt, Status,
        Surface,
    };
    const CHANGED: [Column; 7] = [Status, Flags, MovesPlayed, StartedAt, EndedAt, RunningMilliseconds, IsLate];
    let row = |GameChange { game, surface, .. }: &GameChange| {
        let values: [Value; 11] = [
            game.id.into(),
            game.revision.into(),
            surface.clone().into(),
            game.progress.has_ended().then_some(game.progress.milliseconds).into(),
            status_name(game.progress.status).into(),
            game.progress.flags.cast_signed().into(),
            game.progress.moves_played.cast_signed().into(),
            game.progress.started_at.into(),
            game.progress.ended_at.into(),
            game.progress.milliseconds.into(),
            game.is_late.into(),
        ];
        ValueTuple::Many(values.into())
    };
    // Both databases call the columns of a list of values `column1`, `column2` and so on.
    let given = |number: usize| Expr::col(("given", format!("column{number}")));
    let stored = |column: Column| Expr::col((Entity, column));
    let mut update = Query::update();
    update.table(Entity).from(TableRef::ValuesList(changes.map(row).collect(), "given".into_iden()));
    update.and_where(stored(Id).eq(given(1))).and_where(stored(Revision).eq(given(2)));
    // PostgreSQL does not write a large value again if it is set to itself.
    update.value(Surface, given(3).if_null(stored(Surface))).value(Revision, next_revision());
    update.value(Milliseconds, given(4).if_null(stored(Milliseconds)));
    update.values(CHANGED.into_iter().zip((5..).map(given))).returning_col(Id);
    transaction.query_all(&update).await?.iter().map(|row| row.try_get_by_index(0)).collect()
}

async fn insert_moves_and_mines<'a>(
    changes: impl Iterator<Item = &'a GameChange>,
    transaction: &DatabaseTransaction,
) -> Result<(), DbErr> {
    let mut batches = Vec::new();
    let mut mine_lists = Vec::new();
    let mut stats = Vec::new();
    for GameChange { game, moves, laid_mines, .. } in changes {
        let count = moves.unpack().len() as u32;
        if count > 0 {
            batches.push(game_moves::ActiveModel {
                game_id: Set(game.id),
                first_move: Set((game.progress.moves_played - count).cast_signed()),
                milliseconds: Set(game.progress.milliseconds),
                moves: Set(moves.0.clone()),
            });
        }
        if let Some((mines, three_bv)) = laid_mines.as_ref().zip(game.three_bv) {
            mine_lists.push(game_mines::ActiveModel { game_id: Set(game.id), mine_positions: Set(mines.0.clone()) });
            stats.push(game_stats::ActiveModel { game_id: Set(game.id), three_bv: Set(three_bv.cast_signed()) });
        }
    }
    game_moves::Entity::insert_many(batches).exec_without_returning(transaction).await?;
    game_mines::Entity::insert_many(mine_lists).exec_without_returning(transaction).await?;
    game_stats::Entity::insert_many(stats).exec_without_returning(transaction).await.map(drop)
}
