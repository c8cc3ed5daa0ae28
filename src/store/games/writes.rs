//! The writes that change games together with their boards' counts of them.
//!
//! The counts are kept so that a leaderboard need not count its games. Games are always locked before boards.

use std::collections::BTreeMap;
use std::sync::Arc;

use sea_orm::sea_query::{Expr, ExprTrait, IntoIden, OnConflict, Query, TableRef, ValueTuple};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, FromQueryResult, QueryFilter, QueryTrait,
    Set, Value,
};

use super::{NewMoves, StoredGame};
use crate::engines::mines::play::GameStatus;
use crate::store::batch::Batched;
use crate::store::database::{Database, parse};
use crate::store::tables::games::{self, Column, Entity, status_name};
use crate::store::tables::{boards, game_mines, game_moves};

/// For each board, how many more games it has, and how many more that are won.
#[derive(Default)]
struct CountChanges(BTreeMap<i64, [i64; 2]>);

impl CountChanges {
    fn add(&mut self, board_id: Option<i64>, played: i64, won: i64) {
        if let Some(board_id) = board_id.filter(|_| played != 0 || won != 0) {
            let [more_played, more_won] = self.0.entry(board_id).or_default();
            *more_played += played;
            *more_won += won;
        }
    }

    async fn commit(self, transaction: DatabaseTransaction) -> Result<(), DbErr> {
        use boards::Column::{GamesPlayed, GamesWon, Id};
        for (board_id, [played, won]) in self.0 {
            let update = boards::Entity::update_many().filter(Id.eq(board_id));
            let update = update.col_expr(GamesPlayed, Expr::col(GamesPlayed).add(played));
            update.col_expr(GamesWon, Expr::col(GamesWon).add(won)).exec(&transaction).await?;
        }
        transaction.commit().await
    }
}

pub struct NewGame(pub StoredGame);

#[derive(FromQueryResult)]
struct InsertedRow {
    id: i64,
    token: String,
}

impl Batched for NewGame {
    /// The new id, or `None` if the player already has a game on the board.
    type Reply = Option<i64>;

    fn bytes(&self) -> usize {
        self.0.surface.len()
    }

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<Option<i64>>, DbErr> {
        let mut insert = Entity::insert_many(requests.iter().map(|Self(game)| games::new(game))).into_query();
        insert.on_conflict(OnConflict::columns([Column::BoardId, Column::Player]).do_nothing().to_owned());
        insert.returning(Query::returning().columns([Column::Id, Column::Token]));

        let transaction = database.begin_writing().await?;
        let inserted: Vec<InsertedRow> = parse(&transaction.query_all(&insert).await?)?;
        let mut counts = CountChanges::default();
        let mut ids = Vec::new();
        for Self(game) in requests {
            let id = inserted.iter().find(|row| row.token == game.token).map(|row| row.id);
            if id.is_some() {
                counts.add(game.info.board_id, 1, (game.info.progress.status == GameStatus::Won).into());
            }
            ids.push(id);
        }
        counts.commit(transaction).await?;
        Ok(ids)
    }
}

impl Batched for NewMoves {
    /// Whether the game was still as it was read.
    type Reply = bool;

    fn bytes(&self) -> usize {
        self.moves.0.len() + self.surface.len() + self.laid_mines.as_ref().map_or(0, |mines| mines.0.len())
    }

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<bool>, DbErr> {
        // Of several requests for one game only the first can succeed.
        let mut firsts: BTreeMap<i64, &Self> = BTreeMap::new();
        for request in requests {
            firsts.entry(request.game_id).or_insert(request);
        }
        let transaction = database.begin_writing().await?;
        let moved_ids = move_games_on(firsts.values().copied(), &transaction).await?;
        firsts.retain(|id, _| moved_ids.contains(id));

        let mut moves = Vec::new();
        let mut mine_lists = Vec::new();
        let mut counts = CountChanges::default();
        for (&id, request) in &firsts {
            moves.push(game_moves::ActiveModel {
                game_id: Set(id),
                first_move: Set(request.first_move.cast_signed()),
                milliseconds: Set(request.progress.milliseconds),
                moves: Set(request.moves.0.clone()),
            });
            if let Some(mines) = &request.laid_mines {
                mine_lists.push(game_mines::ActiveModel { game_id: Set(id), mine_positions: Set(mines.0.clone()) });
            }
            counts.add(request.board_id, 0, (request.progress.status == GameStatus::Won).into());
        }
        game_moves::Entity::insert_many(moves).exec_without_returning(&transaction).await?;
        game_mines::Entity::insert_many(mine_lists).exec_without_returning(&transaction).await?;
        counts.commit(transaction).await?;
        let is_applied =
            |request: &Self| firsts.get(&request.game_id).is_some_and(|&first| std::ptr::eq(first, request));
        Ok(requests.iter().map(is_applied).collect())
    }
}

/// Updates, in one statement, each game that still has as many moves as when it was read. Returns their ids.
async fn move_games_on<'a>(
    requests: impl Iterator<Item = &'a NewMoves>,
    transaction: &DatabaseTransaction,
) -> Result<Vec<i64>, DbErr> {
    use Column::{EndedAt, Flags, Id, Milliseconds, MovesPlayed, StartedAt, Status, Surface};
    const CHANGED: [Column; 7] = [Status, Flags, MovesPlayed, StartedAt, EndedAt, Milliseconds, Surface];
    let row = |NewMoves { game_id, first_move, progress, surface, .. }: &NewMoves| {
        let values: [Value; 9] = [
            (*game_id).into(),
            first_move.cast_signed().into(),
            status_name(progress.status).into(),
            progress.flags.cast_signed().into(),
            progress.moves_played.cast_signed().into(),
            progress.started_at.into(),
            progress.ended_at.into(),
            progress.milliseconds.into(),
            surface.clone().into(),
        ];
        ValueTuple::Many(values.into())
    };
    // Both databases call the columns of a list of values `column1`, `column2` and so on.
    let given = |number: usize| Expr::col(("given", format!("column{number}")));
    let mut update = Query::update();
    update.table(Entity).from(TableRef::ValuesList(requests.map(row).collect(), "given".into_iden()));
    update.and_where(Expr::col((Entity, Id)).eq(given(1))).and_where(Expr::col((Entity, MovesPlayed)).eq(given(2)));
    update.values(CHANGED.into_iter().zip((3..).map(given))).returning_col(Id);
    transaction.query_all(&update).await?.iter().map(|row| row.try_get_by_index(0)).collect()
}

#[derive(FromQueryResult)]
struct DeletedRow {
    board_id: Option<i64>,
    status: String,
}

/// Returns how many games were deleted. Their moves and mines go with them.
pub async fn delete(database: Arc<Database>, condition: Expr) -> Result<usize, DbErr> {
    let mut delete = Entity::delete_many().filter(condition).into_query();
    delete.returning(Query::returning().columns([Column::BoardId, Column::Status]));
    let transaction = database.begin_writing().await?;
    let deleted: Vec<DeletedRow> = parse(&transaction.query_all(&delete).await?)?;
    let mut counts = CountChanges::default();
    for game in &deleted {
        counts.add(game.board_id, -1, -i64::from(game.status == status_name(GameStatus::Won)));
    }
    counts.commit(transaction).await?;
    Ok(deleted.len())
}
