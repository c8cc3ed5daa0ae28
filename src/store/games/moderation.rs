//! What a site's owner does to games: renaming a player, taking a game off the leaderboard, and deleting.

use std::sync::Arc;

use sea_orm::sea_query::{Expr, IntoTableRef, LockType};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Set,
};

use super::counts::CountChanges;
use super::queries::{select_infos, unindexed_part};
use super::writes::next_revision;
use super::{GameFilter, GameInfo, Games, records};
use crate::store::database::{Database, parse};
use crate::store::error::{StoreError, unless_stale};
use crate::store::sweeper::{MOST_OWNERS, one_step_of, weight};
use crate::store::tables::games::{self, Column, Entity, InfoRow};

/// With no index to serve a filter, one statement looks at so many ids.
const IDS_AT_ONCE: i64 = 100_000;

/// A change to a game. What is `None` stays as it is.
#[derive(Clone)]
pub struct Ruling {
    pub player: Option<String>,
    pub is_struck_off: Option<bool>,
}

impl Games {
    /// Returns the game as it now is, or `None` if there is none.
    pub async fn rule_on(&self, id: i64, ruling: Ruling) -> Result<Option<GameInfo>, StoreError> {
        self.database.run(|database| apply(database, id, ruling.clone())).await
    }

    /// Says whether there was such a game.
    pub async fn delete(&self, id: i64) -> Result<bool, StoreError> {
        Ok(self.hide(Condition::all().add(Column::Id.eq(id))).await? > 0)
    }

    /// Deletes the games in bounded steps, each committed by itself, and returns how many there were.
    pub async fn delete_matching(&self, filter: &GameFilter) -> Result<u64, StoreError> {
        let newest = Entity::find().select_only().column(Column::Id).order_by_desc(Column::Id).limit(1);
        let mut below = self.database.read_numbers(newest.into_query()).await?.pop().unwrap_or(0) + 1;
        let is_indexed = filter.board_id.is_some() || filter.player.is_some();
        let mut deleted = 0;
        while below > 1 {
            let lowest = if is_indexed { 1 } else { below - IDS_AT_ONCE };
            let found =
                self.infos(self.matching(filter, below).filter(Column::Id.gte(lowest)).limit(MOST_OWNERS)).await?;
            let weighed =
                |game: GameInfo| (game.id, weight(game.setup.size.width.into(), game.setup.size.height.into()));
            let ids = one_step_of(found.into_iter().map(weighed));
            below = ids.last().copied().unwrap_or(lowest);
            if ids.is_empty() {
                continue;
            }
            // A game may have ended or been renamed since it was found.
            let has_player = filter.player.as_ref().map(|player| Column::Player.eq(player));
            let began = std::time::Instant::now();
            deleted += self.hide(unindexed_part(filter).add_option(has_player).add(Column::Id.is_in(ids))).await?;
            // Other writers get at least half of the time.
            tokio::time::sleep(began.elapsed()).await;
        }
        Ok(deleted)
    }

    async fn hide(&self, condition: Condition) -> Result<u64, StoreError> {
        // Another turn is needed only when the board of one of the games is deleted in between.
        loop {
            if let Some(hidden) = unless_stale(self.database.run(|database| hide(database, condition.clone())).await)? {
                self.sweeper.wake();
                return Ok(hidden);
            }
        }
    }
}

async fn lock(condition: Condition, transaction: &DatabaseTransaction) -> Result<Vec<GameInfo>, DbErr> {
    let mut select = select_infos(Entity::find().filter(condition).order_by_asc(Column::Id)).into_query();
    select.lock_with_tables(LockType::Update, [Entity.into_table_ref()]);
    parse::<InfoRow>(&transaction.query_all(&select).await?)?.into_iter().map(GameInfo::try_from).collect()
}

async fn apply(database: Arc<Database>, id: i64, ruling: Ruling) -> Result<Option<GameInfo>, DbErr> {
    let transaction = database.begin_writing().await?;
    let Some(before) = lock(Condition::all().add(Column::Id.eq(id)), &transaction).await?.pop() else {
        return Ok(None);
    };
    let after = GameInfo {
        player: ruling.player.or_else(|| before.player.clone()),
        is_struck_off: ruling.is_struck_off.unwrap_or(before.is_struck_off),
        revision: before.revision + 1,
        ..before.clone()
    };
    let changed = games::ActiveModel {
        player: Set(after.player.clone()),
        is_struck_off: Set(after.is_struck_off),
        revision: Set(after.revision),
        ..Default::default()
    };
    Entity::update_many().set(changed).filter(Column::Id.eq(id)).exec(&transaction).await?;
    records::update(&[&before], &[&after], &transaction).await?;
    transaction.commit().await?;
    Ok(Some(after))
}

/// Returns how many games it hid. The sweeper removes their rows.
async fn hide(database: Arc<Database>, condition: Condition) -> Result<u64, DbErr> {
    let transaction = database.begin_writing().await?;
    let hidden = lock(condition, &transaction).await?;
    let are_hidden: Expr = Column::Id.is_in(hidden.iter().map(|game| game.id));
    let update = Entity::update_many().set(games::deleted()).col_expr(Column::Revision, next_revision());
    update.filter(are_hidden).exec(&transaction).await?;

    let mut counts = CountChanges::default();
    for game in &hidden {
        if let Some(board_id) = game.setup.board_id {
            let counts = counts.of(board_id);
            counts.played -= 1;
            counts.won -= i64::from(game.is_won());
        }
    }
    counts.apply(&transaction).await?;
    records::update(&hidden.iter().collect::<Vec<_>>(), &[], &transaction).await?;
    transaction.commit().await?;
    Ok(hidden.len() as u64)
}
