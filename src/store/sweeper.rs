//! Removes the rows of deleted boards and games.
//!
//! Deleting one only hides it, since a cascade could hold the database for any length of time. Its rows then go in
//! bounded steps, with a pause after each. All that is left to do is in the tables, so any replica can go on with it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use sea_orm::sea_query::{Expr, ExprTrait, LockBehavior, LockType, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, QueryFilter, QuerySelect, QueryTrait,
};
use tokio::sync::Notify;

use super::database::Database;
use super::error::StoreError;
use super::tables::{boards, game_moves, games};

/// A step deletes about this many rows, or large values that take as long.
const ROWS_IN_A_STEP: i32 = 4000;
const CELLS_PER_ROW: i32 = 250;

/// What a board or game weighs however small it is, with its indexes and its list of mines.
const ROWS_PER_OWNER: i32 = 8;
pub const MOST_OWNERS: u64 = (ROWS_IN_A_STEP / ROWS_PER_OWNER) as u64;

/// So often it looks for what another replica has left.
const POLL_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Sweeper {
    database: Arc<Database>,
    more_to_do: Arc<Notify>,
}

impl Sweeper {
    pub fn start(database: &Arc<Database>) -> Self {
        let sweeper = Self { database: database.clone(), more_to_do: Arc::default() };
        tokio::spawn(sweeper.clone().keep_sweeping());
        sweeper
    }

    pub fn wake(&self) {
        self.more_to_do.notify_one();
    }

    async fn keep_sweeping(self) {
        loop {
            // An outage passes, and the requests that it fails are logged.
            if let Err(error @ StoreError::Internal(_)) = self.sweep().await {
                tracing::warn!("the rows of deleted boards and games could not be removed: {error}");
            }
            _ = tokio::time::timeout(POLL_INTERVAL, self.more_to_do.notified()).await;
        }
    }

    /// Returns once there is nothing that it can remove.
    pub async fn sweep(&self) -> Result<(), StoreError> {
        if !self.database.run(has_work).await? {
            return Ok(());
        }
        loop {
            let began = Instant::now();
            if !self.database.run(step).await? {
                return Ok(());
            }
            // Other writers get at least half of the time.
            tokio::time::sleep(began.elapsed()).await;
        }
    }
}

async fn has_work(database: Arc<Database>) -> Result<bool, DbErr> {
    let any_deleted =
        |table| Expr::exists(Query::select().column("id").from(table).and_where(Expr::col("is_deleted")).take());
    let select = Query::select().expr(Expr::cust("1")).and_where(any_deleted("boards").or(any_deleted("games"))).take();
    database.has_rows_quietly(&select).await
}

/// Says whether it removed anything.
async fn step(database: Arc<Database>) -> Result<bool, DbErr> {
    let transaction = database.begin_writing().await?;
    let has_removed =
        remove_games(Expr::col(games::Column::IsDeleted), &transaction).await? || remove_boards(&transaction).await?;
    transaction.commit().await?;
    Ok(has_removed)
}

/// A board goes last, once it has no games.
async fn remove_boards(transaction: &DatabaseTransaction) -> Result<bool, DbErr> {
    use boards::Column::{Height, Id, IsDeleted, Width};
    let select = boards::Entity::find().filter(Expr::col(IsDeleted)).select_only().columns([Id, Width, Height]);
    let found: Vec<(i64, i32, i32)> = select.limit(MOST_OWNERS).into_tuple().all(transaction).await?;
    let ids = one_step_of(found.into_iter().map(|(id, width, height)| (id, weight(width, height))));
    if ids.is_empty() {
        return Ok(false);
    }
    if remove_games(games::Column::BoardId.is_in(ids.clone()), transaction).await? {
        return Ok(true);
    }
    let its_games = games::Entity::find().filter(Expr::col(games::Column::BoardId).equals(Id.as_column_ref()));
    let has_games = Expr::exists(its_games.select_only().column(games::Column::Id).into_query());
    let delete = boards::Entity::delete_many().filter(Id.is_in(ids)).filter(has_games.not());
    Ok(delete.exec(transaction).await?.rows_affected > 0)
}

async fn remove_games(condition: Expr, transaction: &DatabaseTransaction) -> Result<bool, DbErr> {
    use games::Column::{Height, Id, MovesPlayed, Width};
    let select = games::Entity::find().filter(condition).select_only().columns([Id, Width, Height, MovesPlayed]);
    let select = select.limit(MOST_OWNERS).lock_with_behavior(LockType::Update, LockBehavior::SkipLocked);
    let found: Vec<(i64, i32, i32, i32)> = select.into_tuple().all(transaction).await?;
    match found.first() {
        None => return Ok(false),
        Some(&(id, _, _, moves)) if moves > ROWS_IN_A_STEP => remove_last_moves(id, moves, transaction).await?,
        Some(_) => {
            let ids =
                one_step_of(found.into_iter().map(|(id, width, height, moves)| (id, weight(width, height) + moves)));
            games::Entity::delete_many().filter(Id.is_in(ids)).exec(transaction).await?;
        }
    }
    Ok(true)
}

/// Each move may have a row of its own.
async fn remove_last_moves(game_id: i64, moves: i32, transaction: &DatabaseTransaction) -> Result<(), DbErr> {
    use game_moves::Column::{FirstMove, GameId};
    let kept = moves - ROWS_IN_A_STEP;
    game_moves::Entity::delete_many().filter(GameId.eq(game_id)).filter(FirstMove.gte(kept)).exec(transaction).await?;
    let update = games::Entity::update_many().col_expr(games::Column::MovesPlayed, Expr::value(kept));
    transaction.execute(&update.filter(games::Column::Id.eq(game_id)).into_query()).await.map(drop)
}

/// What a board or game of this size weighs, in rows.
pub fn weight(width: i32, height: i32) -> i32 {
    ROWS_PER_OWNER + width * height / CELLS_PER_ROW
}

/// The first items, at least one, whose weights fit in a step.
pub fn one_step_of<T>(weighed: impl Iterator<Item = (T, i32)>) -> Vec<T> {
    let mut total = 0;
    let mut items = Vec::new();
    for (item, weight) in weighed {
        total += weight;
        if total > ROWS_IN_A_STEP && !items.is_empty() {
            break;
        }
        items.push(item);
    }
    items
}
