//! Lists of boards: all of them a page at a time, and the newest.

use actix_web::get;
use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::BoardSummary;
use super::owner::email_from_query;
use crate::api::error::ApiError;
use crate::api::extract::{NoParameters, Query};
use crate::api::middleware::access;
use crate::api::names::has_no_controls;
use crate::api::paging::{Paging, is_a_cursor};
use crate::api::values::Whole;
use crate::store::Store;

const RECENT_BOARDS: u64 = 10;

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct BoardsQuery {
    /// How many items a page holds. The default is 20.
    #[garde(range(min = 1, max = 100))]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 100)]
    limit: Option<Whole>,
    /// The `next_cursor` of the page before.
    #[garde(inner(custom(is_a_cursor)))]
    cursor: Option<String>,
    /// Only boards with this email, in any letter case.
    #[garde(inner(custom(has_no_controls)))]
    email: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct BoardPage {
    items: Vec<BoardSummary>,
    /// Send it as `cursor` for the next page. It is null on the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

/// List boards, a page at a time
///
/// The highest id is first. A board that was there at the first page, and is not deleted, appears exactly once.
#[utoipa::path(
    tag = "Boards",
    params(BoardsQuery),
    responses((
        status = OK,
        description = "One page",
        body = BoardPage,
        examples(("none yet" = (value = json!({"items": [], "next_cursor": null})))),
    )),
)]
#[get("/boards", wrap = "from_fn(access::key)")]
pub async fn list_boards(store: Data<Store>, query: Query<BoardsQuery>) -> Result<Json<BoardPage>, ApiError> {
    let Query(BoardsQuery { limit, cursor, email }) = query;
    let paging = Paging::new(limit, cursor.as_deref());
    let email = email.as_deref().map(email_from_query).filter(|email| !email.is_empty());
    let mut boards = store.boards.newest(paging.rows_to_load(), paging.below_id, email.as_deref()).await?;
    let next_cursor = paging.cut(&mut boards, |board| board.id);
    Ok(Json(BoardPage { items: boards.into_iter().map(BoardSummary::from).collect(), next_cursor }))
}

#[derive(Serialize, ToSchema)]
struct RecentBoards {
    items: Vec<BoardSummary>,
}

/// List the newest boards
///
/// These are the ten with the highest ids.
#[utoipa::path(
    tag = "Boards",
    responses((
        status = OK,
        description = "Up to ten boards",
        body = RecentBoards,
        examples(("none yet" = (value = json!({"items": []})))),
    )),
)]
#[get("/boards/recent", wrap = "from_fn(access::key)")]
pub async fn list_recent_boards(
    store: Data<Store>,
    _query: Query<NoParameters>,
) -> Result<Json<RecentBoards>, ApiError> {
    let boards = store.boards.newest(RECENT_BOARDS, None, None).await?;
    Ok(Json(RecentBoards { items: boards.into_iter().map(BoardSummary::from).collect() }))
}
