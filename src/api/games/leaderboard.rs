//! The fastest games on a board.

use actix_web::get;
use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json, Path};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::error::{ApiError, Code};
use crate::api::extract::Query;
use crate::api::middleware::access;
use crate::api::schemas::Timestamp;
use crate::api::values::Whole;
use crate::store::{GameInfo, Store};

const DEFAULT_LIMIT: u64 = 10;

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct LeaderboardQuery {
    /// How many games to list. The default is 10.
    #[garde(range(min = 1, max = 100))]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 100)]
    limit: Option<Whole>,
}

#[derive(Serialize, ToSchema)]
struct Leaderboard {
    /// The games that a named player won with no hint, fastest first and then by id.
    items: Vec<RankedGame>,
    /// How many games the board has, of any kind.
    played: i64,
    /// How many of those are won.
    won: i64,
}

#[derive(Serialize, ToSchema)]
struct RankedGame {
    game_id: i64,
    player: String,
    milliseconds: i64,
    #[schema(value_type = String, format = DateTime)]
    ended_at: Timestamp,
}

impl RankedGame {
    fn of(GameInfo { id, player, progress, .. }: GameInfo) -> Option<Self> {
        Some(Self {
            game_id: id,
            player: player?,
            milliseconds: progress.milliseconds,
            ended_at: Timestamp(progress.ended_at?),
        })
    }
}

/// Read a board's leaderboard
///
/// Parlor itself has timed each game, from its first open cell to its last move.
#[utoipa::path(
    tag = "Games",
    params(("id" = i64, Path, minimum = 1, description = "The board's id"), LeaderboardQuery),
    responses((status = OK, description = "The leaderboard", body = Leaderboard)),
)]
#[get("/boards/{id}/leaderboard", wrap = "from_fn(access::key)")]
pub async fn read_leaderboard(
    store: Data<Store>,
    id: Path<i64>,
    query: Query<LeaderboardQuery>,
) -> Result<Json<Leaderboard>, ApiError> {
    let limit = query.0.limit.map_or(DEFAULT_LIMIT, Whole::get);
    let fastest = store.games.fastest(*id, limit).await?;
    let counts = store.games.counts(*id).await?.ok_or(Code::NotFound)?;
    let items = fastest.into_iter().filter_map(RankedGame::of).collect();
    Ok(Json(Leaderboard { items, played: counts.games_played, won: counts.games_won }))
}
