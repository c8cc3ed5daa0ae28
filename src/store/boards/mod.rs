//! Storing, finding, changing and deleting boards.

mod model;

use std::sync::Arc;

use sea_orm::sea_query::{Expr, ExprTrait, OnConflict, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DbErr, EntityTrait, FromQueryResult, PartialModelTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Set,
};

pub use self::model::{Facts, Idempotency, Owner, PackedMines, StoredBoard, Summary};
use super::batch::{Batched, Batcher};
use super::database::{Database, parse};
use super::error::StoreError;
use super::games::now;
use super::tables::board_mines;
use super::tables::boards::{self, Column, Entity, KeyedRow, SummaryRow};

pub struct Boards {
    database: Arc<Database>,
    lookups: Batcher<FindBoard>,
    inserts: Batcher<NewBoard>,
}

impl Boards {
    pub(super) fn new(database: &Arc<Database>) -> Self {
        Self { database: database.clone(), lookups: Batcher::start(database), inserts: Batcher::start(database) }
    }

    /// Returns once the board is durably committed, or with `None` if its key is taken.
    pub async fn insert(
        &self,
        owner: Owner,
        facts: Facts,
        mines: PackedMines,
        idempotency: Option<Idempotency>,
    ) -> Result<Option<Summary>, StoreError> {
        let summary = Summary { id: 0, created_at: now(), revision: None, owner, facts };
        let id = self.inserts.submit(NewBoard { summary: summary.clone(), mines, idempotency }).await?;
        Ok(id.map(|id| Summary { id, ..summary }))
    }

    pub async fn find(&self, id: i64) -> Result<Option<StoredBoard>, StoreError> {
        self.lookups.submit(FindBoard(id)).await
    }

    /// For a list that is too long to be loaded with its board.
    pub async fn mines(&self, id: i64) -> Result<Option<PackedMines>, StoreError> {
        let mut rows: Vec<board_mines::Model> =
            self.database.read_large(board_mines::Entity::find_by_id(id).into_query()).await?;
        Ok(rows.pop().map(|row| PackedMines(row.mine_positions)))
    }

    /// The boards that have these idempotency keys, oldest first, each with the hash of the request that made it.
    pub async fn made_with_keys(&self, keys: [String; 2]) -> Result<Vec<(Summary, Vec<u8>)>, StoreError> {
        let select = Entity::find().filter(Column::IdempotencyKey.is_in(keys)).order_by_asc(Column::Id);
        let select = SummaryRow::select_cols(select.select_only()).column(Column::RequestHash);
        let found: Vec<KeyedRow> = self.database.read(select.into_query()).await?;
        Ok(found.into_iter().map(|row| (row.summary.into(), row.request_hash)).collect())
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
        let select = SummaryRow::select_cols(select.limit(limit).select_only());
        let rows: Vec<SummaryRow> = self.database.read(select.into_query()).await?;
        Ok(rows.into_iter().map(Summary::from).collect())
    }

    /// Returns `None` if the board has been changed or deleted since it was read.
    pub async fn change_owner(&self, board: &Summary, owner: Owner) -> Result<Option<Summary>, StoreError> {
        let changed = Summary { owner, revision: Some(board.revision.unwrap_or(0) + 1), ..board.clone() };
        let update = Entity::update_many().set(boards::changed_owner(&changed)).filter(boards::is_unchanged(board));
        Ok((self.database.write(update.into_query()).await? > 0).then_some(changed))
    }

    /// Says whether the board was still as it was read. Its mines and its games go with it.
    pub async fn delete_if_unchanged(&self, board: &Summary) -> Result<bool, StoreError> {
        let delete = Entity::delete_many().filter(boards::is_unchanged(board));
        Ok(self.database.write(delete.into_query()).await? > 0)
    }
}

/// The list of mines in `table` whose `key` column is `owner`.
pub(super) fn mine_list(table: impl EntityTrait, key: impl ColumnTrait, owner: impl ColumnTrait) -> Expr {
    let is_its_own = Expr::col(key.as_column_ref()).equals(owner.as_column_ref());
    Query::select().column("mine_positions").from(table).and_where(is_its_own).take().into()
}

/// `list` where the column `count` says that it is short, and else null.
pub(super) fn if_short(count: impl ColumnTrait, list: Expr) -> Expr {
    Expr::case(count.lte(PackedMines::MOST_IN_A_SHORT_LIST), list).into()
}

struct FindBoard(i64);

#[derive(FromQueryResult)]
struct BoardRow {
    #[sea_orm(nested)]
    summary: SummaryRow,
    mine_positions: Option<Vec<u8>>,
}

impl Batched for FindBoard {
    type Reply = Option<StoredBoard>;

    async fn execute(database: &Database, requests: &[Self]) -> Result<Vec<Self::Reply>, DbErr> {
        let select = Entity::find().filter(Column::Id.is_in(requests.iter().map(|&Self(id)| id))).select_only();
        let mines = mine_list(board_mines::Entity, board_mines::Column::BoardId, Column::Id);
        let select = SummaryRow::select_cols(select).column_as(if_short(Column::Mines, mines), "mine_positions");
        let rows: Vec<BoardRow> = database.fetch(&select.into_query()).await?;
        let board =
            |row: BoardRow| StoredBoard { summary: row.summary.into(), mines: row.mine_positions.map(PackedMines) };
        let boards: Vec<StoredBoard> = rows.into_iter().map(board).collect();
        Ok(requests.iter().map(|&Self(id)| boards.iter().find(|board| board.summary.id == id).cloned()).collect())
    }
}

struct NewBoard {
    summary: Summary,
    mines: PackedMines,
    idempotency: Option<Idempotency>,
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
        let rows = requests.iter().map(|board| boards::new(&board.summary, board.idempotency.clone()));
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
