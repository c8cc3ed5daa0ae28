//! Keeps each player's best time on each preset's leaderboard, in the transaction that changes the games.

use std::collections::BTreeSet;

use sea_orm::sea_query::{Expr, ExprTrait, OnConflict, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, EntityTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Set,
};
use sha2::{Digest, Sha256};

use super::GameInfo;
use crate::engines::mines::spec::{Guessing, Preset};
use crate::store::tables::games::{self, IS_A_RANKED_WIN};
use crate::store::tables::records::{ActiveModel, Column, Entity};

/// It is stored, so it must never change.
pub fn leaderboard_name(preset: Preset, guessing: Guessing) -> String {
    let source = preset.source();
    let kind = match guessing {
        Guessing::Allowed => "plain",
        Guessing::Never => "no_guess",
        Guessing::NeverAt(grade) => grade.into(),
    };
    format!("{}x{}x{} {kind}", source.size().width, source.size().height, source.mines())
}

/// A ranked win that competes on a preset's leaderboard.
struct Entry<'a> {
    game: &'a GameInfo,
    player: &'a str,
    leaderboard: String,
}

fn entries<'a>(games: &[&'a GameInfo]) -> Vec<Entry<'a>> {
    let entry = |&game: &&'a GameInfo| {
        let competes = game.is_won() && game.is_ranked() && game.setup.board_id.is_none();
        let preset = Preset::with(game.setup.size, game.setup.mines as usize).filter(|_| competes)?;
        Some(Entry {
            game,
            player: game.player.as_deref()?,
            leaderboard: leaderboard_name(preset, game.setup.guessing),
        })
    };
    games.iter().filter_map(entry).collect()
}

/// Call it once the games are written. `before` are those that changed as they were, and `after` as they now are.
pub async fn update(before: &[&GameInfo], after: &[&GameInfo], transaction: &DatabaseTransaction) -> Result<(), DbErr> {
    let [withdrawn, offered] = [before, after].map(entries);
    lock_players(withdrawn.iter().chain(&offered).map(|entry| entry.player), transaction).await?;
    if !withdrawn.is_empty() {
        let mut delete = Entity::delete_many()
            .filter(Column::GameId.is_in(withdrawn.iter().map(|entry| entry.game.id)))
            .into_query();
        let rows = transaction.query_all(delete.returning(Query::returning().column(Column::GameId))).await?;
        let records: Vec<i64> = rows.iter().map(|row| row.try_get_by_index(0)).collect::<Result<_, _>>()?;
        for entry in withdrawn.iter().filter(|entry| records.contains(&entry.game.id)) {
            if let Some((game_id, milliseconds)) = best_win_like(entry, transaction).await? {
                offer(entry, game_id, milliseconds, transaction).await?;
            }
        }
    }
    for entry in &offered {
        offer(entry, entry.game.id, entry.game.progress.milliseconds, transaction).await?;
    }
    Ok(())
}

/// A record depends on all of its player's games, so their changes take turns. SQLite has one writer anyway.
async fn lock_players(players: impl Iterator<Item = &str>, transaction: &DatabaseTransaction) -> Result<(), DbErr> {
    let key = |player| Sha256::digest(player).first_chunk().map_or(0, |&bytes| i64::from_be_bytes(bytes));
    let keys: BTreeSet<i64> = players.map(key).collect();
    if keys.is_empty() || transaction.get_database_backend() != DbBackend::Postgres {
        return Ok(());
    }
    let locks: Vec<String> = keys.iter().map(|key| format!("pg_advisory_xact_lock({key})")).collect();
    transaction.execute_unprepared(&format!("SELECT {}", locks.join(", "))).await.map(drop)
}

/// The id and the time of the same player's best ranked win on the same leaderboard.
async fn best_win_like(entry: &Entry<'_>, transaction: &DatabaseTransaction) -> Result<Option<(i64, i64)>, DbErr> {
    use games::Column::{BoardId, Difficulty, EndedAt, Height, Id, Milliseconds, Mines, NoGuess, Player, Width};
    let setup = &entry.game.setup;
    let has_grade = setup.guessing.difficulty().map_or(Difficulty.is_null(), |grade| Difficulty.eq(grade.to_string()));
    let wins = games::Entity::find()
        .filter(Player.eq(entry.player).and(EndedAt.is_not_null()).and(Expr::cust(IS_A_RANKED_WIN)))
        .filter(Width.eq(i32::from(setup.size.width)).and(Height.eq(i32::from(setup.size.height))))
        .filter(Mines.eq(setup.mines.cast_signed()).and(NoGuess.eq(setup.guessing != Guessing::Allowed)).and(has_grade))
        // As a plain condition, this could make the database walk every game that has mines of its own.
        .filter(Expr::col(BoardId).if_null(0).eq(0));
    let fastest_first = wins.order_by_asc(Milliseconds).order_by_asc(Id);
    fastest_first.select_only().columns([Id, Milliseconds]).into_tuple().one(transaction).await
}

/// Makes a win the record of the entry's player on its leaderboard, unless they have a better one.
async fn offer(
    entry: &Entry<'_>,
    game_id: i64,
    milliseconds: i64,
    transaction: &DatabaseTransaction,
) -> Result<(), DbErr> {
    let record = ActiveModel {
        game_id: Set(game_id),
        leaderboard: Set(entry.leaderboard.clone()),
        player: Set(entry.player.to_owned()),
        milliseconds: Set(milliseconds),
    };
    let is_better = "(excluded.milliseconds, excluded.game_id) < (records.milliseconds, records.game_id)";
    let mut replace = OnConflict::columns([Column::Leaderboard, Column::Player]);
    replace.update_columns([Column::GameId, Column::Milliseconds]).action_and_where(Expr::cust(is_better));
    transaction.execute(Entity::insert(record).into_query().on_conflict(replace)).await.map(drop)
}
