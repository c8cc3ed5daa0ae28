//! A player's statistics.

use actix_web::get;
use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::error::ApiError;
use crate::api::extract::Query;
use crate::api::middleware::access;
use crate::api::names::is_a_filter;
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::spec::Guessing;
use crate::store::{Statistics, Store};

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StatisticsQuery {
    /// It is compared exactly.
    #[garde(custom(is_a_filter))]
    #[param(min_length = 1, example = "ada")]
    player: String,
}

#[derive(Serialize, ToSchema)]
struct PlayerStatistics {
    /// One for each kind of game that the player has ended, the most played first.
    items: Vec<KindStatistics>,
}

#[derive(Serialize, ToSchema)]
struct KindStatistics {
    width: u16,
    height: u16,
    mines: u32,
    no_guess: bool,
    #[schema(required)]
    difficulty: Option<Difficulty>,
    on_stored_board: bool,
    /// How many games of this kind are won or lost.
    played: u64,
    won: u64,
    /// The best time of a ranked win, if there is one.
    #[schema(required)]
    best_milliseconds: Option<i64>,
    /// The wins since the last loss, in order of ending.
    streak: u64,
    /// The most wins in a row.
    best_streak: u64,
}

impl From<Statistics> for KindStatistics {
    fn from(kind: Statistics) -> Self {
        Self {
            width: kind.size.width,
            height: kind.size.height,
            mines: kind.mines,
            no_guess: kind.guessing != Guessing::Allowed,
            difficulty: kind.guessing.difficulty(),
            on_stored_board: kind.is_on_stored_board,
            played: kind.played,
            won: kind.won,
            best_milliseconds: kind.best_milliseconds,
            streak: kind.streak,
            best_streak: kind.best_streak,
        }
    }
}

/// Read a player's statistics
///
/// Games that were started by invitation do not count, since anyone may type any name there.
#[utoipa::path(
    tag = "Games",
    params(StatisticsQuery),
    responses((status = OK, description = "The player's results", body = PlayerStatistics)),
)]
#[get("/games/statistics", wrap = "from_fn(access::key)")]
pub async fn read_statistics(
    store: Data<Store>,
    query: Query<StatisticsQuery>,
) -> Result<Json<PlayerStatistics>, ApiError> {
    let kinds = store.games.statistics(&query.0.player).await?;
    Ok(Json(PlayerStatistics { items: kinds.into_iter().map(KindStatistics::from).collect() }))
}
