//! The leaderboard that a game competes on.

use actix_web::get;
use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json, Path};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::page::{Leaderboard, LeaderboardPage, PageQuery, RankedBoard, is_a_cursor};
use crate::api::error::{ApiError, Code};
use crate::api::extract::Query;
use crate::api::middleware::access;
use crate::api::values::Whole;
use crate::engines::mines::spec::Preset;
use crate::store::{GameInfo, Ranking, Store};

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct GameLeaderboardQuery {
    /// How many games to list. The default is 10.
    #[garde(range(min = 1, max = 100))]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 100)]
    limit: Option<Whole>,
    /// The `next_cursor` of the page before.
    #[garde(inner(custom(is_a_cursor)))]
    cursor: Option<String>,
}

/// `played`, `won` and `board` are present for a game on a stored board.
#[derive(Serialize, ToSchema)]
struct GameLeaderboard {
    #[serde(flatten)]
    page: LeaderboardPage,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    played: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    won: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    board: Option<RankedBoard>,
}

/// Read the leaderboard that a game competes on
///
/// That is its board's, or else its preset's, with `own` for its player. A game of another size has none.
#[utoipa::path(
    tag = "Games",
    security(("game_token" = [])),
    params(("id" = i64, Path, minimum = 1, description = "The game's id"), GameLeaderboardQuery),
    responses((status = OK, description = "The leaderboard", body = GameLeaderboard)),
)]
#[get("/games/{id}/leaderboard", wrap = "from_fn(access::key_or_game_token)")]
pub async fn read_game_leaderboard(
    store: Data<Store>,
    id: Path<i64>,
    query: Query<GameLeaderboardQuery>,
) -> Result<Json<GameLeaderboard>, ApiError> {
    let Query(GameLeaderboardQuery { limit, cursor }) = query;
    let GameInfo { setup, player, .. } = store.games.info(*id).await?.ok_or(Code::NotFound)?;
    let query = PageQuery { limit, cursor, player };
    if let Some(board_id) = setup.board_id {
        let Leaderboard { page, played, won, board } = Leaderboard::of_board(&store, board_id, query).await?;
        return Ok(Json(GameLeaderboard { page, played: Some(played), won: Some(won), board: Some(board) }));
    }
    let Some(preset) = Preset::with(setup.size, setup.mines as usize) else {
        return Err(ApiError::new(Code::NotFound, "only stored boards and the presets' sizes have leaderboards"));
    };
    let page = LeaderboardPage::load(&store, Ranking::Preset(preset, setup.guessing), query).await?;
    Ok(Json(GameLeaderboard { page, played: None, won: None, board: None }))
}
