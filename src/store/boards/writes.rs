//! Storing, changing and deleting boards, and their invitations.

use std::sync::Arc;

use sea_orm::sea_query::{Expr, ExprTrait, OnConflict, Query};
use sea_orm::{ColumnTrait, ConnectionTrait, DbErr, EntityTrait, FromQueryResult, QueryFilter, QueryTrait, Set};

use super::{Boards, Facts, Idempotency, Invitation, NewBoard, Owner, PackedMines, Summary};
use crate::store::batch::Batched;
use crate::store::database::{Database, now, parse};
use crate::store::error::StoreError;
use crate::store::tables::board_mines;
use crate::store::tables::boards::{self, ActiveModel, Column, Entity};

impl Boards {
    /// Returns once the board is durably committed, or with `None` if its key is taken.
    pub async fn insert(
        &self,
        owner: Owner,
        facts: Facts,
        mines: PackedMines,
        idempotency: Option<Idempotency>,
    ) -> Result<Option<Summary>, StoreError> {
        let created_at = now();
        let board = NewBoard { created_at, owner: owner.clone(), facts: facts.clone(), mines, idempotency };
        let id = self.inserts.submit(board).await?;
        Ok(id.map(|id| Summary { id, created_at, closed_at: None, revision: None, owner, facts }))
    }

    /// Gives the board this owner, and perhaps closes it. Returns `None` if it has been changed or deleted since it was read.
    pub async fn change(&self, board: &Summary, owner: Owner, closes: bool) -> Result<Option<Summary>, StoreError> {
        self.database.run(|database| change(database, board.clone(), owner.clone(), closes)).await
    }

    /// Says whether the board was still as it was read. It and its games are hidden at once, and the sweeper removes them.
    pub async fn delete_if_unchanged(&self, board: &Summary) -> Result<bool, StoreError> {
        let hide = Entity::update_many().set(boards::deleted()).filter(boards::is_unchanged(board));
        let is_deleted = self.database.write(hide.into_query()).await? > 0;
        self.sweeper.wake();
        Ok(is_deleted)
    }

    /// Gives the board the invitation `if_new`, unless it has one. That keeps its token, and takes `games_left` if there
    /// is any. Returns `None` if there is no such board.
    pub async fn invite(
        &self,
        id: i64,
        if_new: Invitation,
        games_left: Option<i64>,
    ) -> Result<Option<Invitation>, StoreError> {
        self.database.run(|database| invite(database, id, if_new.clone(), games_left)).await
    }

    pub async fn uninvite(&self, id: i64) -> Result<(), StoreError> {
        let none = ActiveModel { invitation: Set(None), games_left: Set(0), ..Default::default() };
        self.database.write(Entity::update_many().set(none).filter(Column::Id.eq(id)).into_query()).await.map(drop)
    }
}

async fn change(database: Arc<Database>, board: Summary, owner: Owner, closes: bool) -> Result<Option<Summary>, DbErr> {
    let mut changed = Summary { owner, revision: Some(board.revision.unwrap_or(0) + 1), ..board.clone() };
    let transaction = database.begin_writing().await?;
    let update = Entity::update_many().set(boards::changed_owner(&changed)).filter(boards::is_unchanged(&board));
    if update.exec(&transaction).await?.rows_affected == 0 {
        return Ok(None);
    }
    if closes {
        // The time is taken once the row is locked, so that it is after every win that has entered the leaderboard.
        changed.closed_at = Some(now());
        let closed = ActiveModel { closed_at: Set(changed.closed_at), ..Default::default() };
        Entity::update_many().set(closed).filter(Column::Id.eq(board.id)).exec(&transaction).await?;
    }
    transaction.commit().await?;
    Ok(Some(changed))
}

async fn invite(
    database: Arc<Database>,
    id: i64,
    if_new: Invitation,
    games_left: Option<i64>,
) -> Result<Option<Invitation>, DbErr> {
    let if_kept = games_left.map_or(Expr::col(Column::GamesLeft), Expr::value);
    let mut update = Entity::update_many()
        .col_expr(Column::Invitation, Expr::col(Column::Invitation).if_null(if_new.token))
        .col_expr(
            Column::GamesLeft,
            Expr::case(Column::Invitation.is_null(), if_new.games_left).finally(if_kept).into(),
        )
        .filter(Column::Id.eq(id).and(boards::is_visible()))
        .into_query();
    update.returning(Query::returning().columns([Column::Invitation, Column::GamesLeft]));
    let transaction = database.begin_writing().await?;
    let row = transaction.query_one(&update).await?;
    transaction.commit().await?;
    let invitation = row.map(|row| row.try_get_many_by_index()).transpose()?;
    Ok(invitation.map(|(token, games_left)| Invitation { token, games_left }))
}

#[derive(FromQueryResult)]
struct InsertedRow {
    id: i64,
    idempotency_key: Option<String>,
}

impl Batched for NewBoard {
    /// The new id, or `None` if the key is taken.
    type Reply = Option<i64>;

    fn bytes(&self) -> usize {
        self.mines.0.len()
    }

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<Option<i64>>, DbErr> {
        let rows = requests.iter().map(boards::new);
        let mut insert = Entity::insert_many(rows).into_query();
        insert.on_conflict(OnConflict::column(Column::IdempotencyKey).do_nothing().to_owned());
        insert.returning(Query::returning().columns([Column::Id, Column::IdempotencyKey]));

        let transaction = database.begin_writing().await?;
        let mut inserted: Vec<InsertedRow> = parse(&transaction.query_all(&insert).await?)?;
        // Ids are given in the order of the rows, and a row whose key is taken gets none.
        inserted.sort_unstable_by_key(|row| row.id);
        let mut inserted = inserted.into_iter().peekable();
        let mut ids = Vec::new();
        let mut lists = Vec::new();
        for board in requests {
            let key = board.idempotency.as_ref().map(|idempotency| &idempotency.key);
            let id = inserted.next_if(|row| row.idempotency_key.as_ref() == key).map(|row| row.id);
            lists.extend(
                id.map(|id| board_mines::ActiveModel { board_id: Set(id), mine_positions: Set(board.mines.0.clone()) }),
            );
            ids.push(id);
        }
        board_mines::Entity::insert_many(lists).exec_without_returning(&transaction).await?;
        transaction.commit().await?;
        Ok(ids)
    }
}
