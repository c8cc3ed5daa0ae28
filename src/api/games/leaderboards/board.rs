//! The fastest games on a board.

use actix_web::get;
use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json, Path};
use garde::Validate;
use serde::Deserialize;
use utoipa::IntoParams;

use super::page::{Leaderboard, PageQuery, is_a_cursor};
use crate::api::error::ApiError;
use crate::api::extract::Query;
use crate::api::middleware::access;
use crate::api::names::has_no_controls;
use crate::api::values::Whole;
use crate::store::Store;

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct LeaderboardQuery {
    /// How many games to list. The default is 10.
    #[garde(range(min = 1, max = 100))]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 100)]
    limit: Option<Whole>,
    /// The `next_cursor` of the page before.
    #[garde(inner(custom(is_a_cursor)))]
    cursor: Option<String>,
    /// The player whose item is wanted as `own`.
    #[garde(inner(custom(has_no_controls)))]
    player: Option<String>,
}

/// Read a board's leaderboard
///
/// Parlor itself has timed each game, from its first open cell to its last move.
#[utoipa::path(
    tag = "Games",
    security(("invitation" = [])),
    params(("id" = i64, Path, minimum = 1, description = "The board's id"), LeaderboardQuery),
    responses((status = OK, description = "The leaderboard", body = Leaderboard)),
)]
#[get("/boards/{id}/leaderboard", wrap = "from_fn(access::key_or_invitation)")]
pub async fn read_leaderboard(
    store: Data<Store>,
    id: Path<i64>,
    query: Query<LeaderboardQuery>,
) -> Result<Json<Leaderboard>, ApiError> {
    let Query(LeaderboardQuery { limit, cursor, player }) = query;
    Ok(Json(Leaderboard::of_board(&store, *id, PageQuery { limit, cursor, player }).await?))
}
