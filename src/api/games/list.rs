//! Games, a page at a time.

use actix_web::get;
use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::game::GameSummary;
use crate::api::error::ApiError;
use crate::api::extract::Query;
use crate::api::middleware::access;
use crate::api::names::has_no_controls;
use crate::api::paging::{Paging, is_a_cursor};
use crate::api::schemas::MAX_INTEGER;
use crate::api::values::{Choice, Whole};
use crate::engines::mines::play::GameStatus;
use crate::store::{GameFilter, Store};

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct GamesQuery {
    /// Only the games on this board.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[param(value_type = Option<i64>, minimum = 1, maximum = 9007199254740991u64)]
    board_id: Option<Whole>,
    /// Only the games of just this player.
    #[garde(inner(custom(has_no_controls)))]
    player: Option<String>,
    /// Only the games with this status.
    #[garde(dive)]
    #[param(value_type = Option<GameStatus>)]
    status: Option<Choice<GameStatus>>,
    /// How many items a page holds. The default is 20.
    #[garde(range(min = 1, max = 100))]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 100)]
    limit: Option<Whole>,
    /// The `next_cursor` of the page before.
    #[garde(inner(custom(is_a_cursor)))]
    cursor: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct GamePage {
    items: Vec<GameSummary>,
    /// Send it as `cursor` for the next page. It is null on the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List games, a page at a time
///
/// The highest id is first. A game that was there at the first page, and is not deleted, appears exactly once.
#[utoipa::path(
    tag = "Games",
    params(GamesQuery),
    responses((
        status = OK,
        description = "One page",
        body = GamePage,
        examples(("none yet" = (value = json!({"items": [], "next_cursor": null})))),
    )),
)]
#[get("/games", wrap = "from_fn(access::key)")]
pub async fn list_games(store: Data<Store>, query: Query<GamesQuery>) -> Result<Json<GamePage>, ApiError> {
    let Query(GamesQuery { board_id, player, status, limit, cursor }) = query;
    let paging = Paging::new(limit, cursor.as_deref());
    let filter = GameFilter {
        board_id: board_id.map(|Whole(id)| id),
        // A form sends a field that was left blank.
        player: player.filter(|player| !player.is_empty()),
        status: status.and_then(Choice::get),
        created_before: None,
    };
    let mut games = store.games.newest(&filter, paging.rows_to_load(), paging.below_id).await?;
    let next_cursor = paging.cut(&mut games, |game| game.id);
    Ok(Json(GamePage { items: games.into_iter().map(GameSummary::from).collect(), next_cursor }))
}
