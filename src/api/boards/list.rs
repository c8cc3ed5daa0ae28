//! Lists of boards: all of them a page at a time, and the newest.

use actix_web::get;
use actix_web::web::{Data, Json};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::BoardSummary;
use super::owner::has_no_controls;
use super::paging::Paging;
use crate::api::error::ApiError;
use crate::api::extract::{NoParameters, Query};
use crate::store::Store;

const RECENT_BOARDS: u64 = 10;

#[derive(Deserialize, Validate, IntoParams)]
#[into_params(parameter_in = Query)]
struct BoardsQuery {
    #[serde(rename = "...paging")]
    #[garde(dive)]
    #[param(ignore, value_type = String)]
    paging: Paging,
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
    params(Paging, BoardsQuery),
    responses((
        status = OK,
        description = "One page",
        body = BoardPage,
        examples(("none yet" = (value = json!({"items": [], "next_cursor": null})))),
    )),
)]
#[get("/boards")]
pub async fn list_boards(store: Data<Store>, query: Query<BoardsQuery>) -> Result<Json<BoardPage>, ApiError> {
    let Query(BoardsQuery { paging, email }) = query;
    let email = email.as_deref().filter(|email| !email.is_empty());
    let mut boards = store.boards.newest(paging.rows_to_load(), paging.below_id(), email).await?;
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
#[get("/boards/recent")]
pub async fn list_recent_boards(
    store: Data<Store>,
    _query: Query<NoParameters>,
) -> Result<Json<RecentBoards>, ApiError> {
    let boards = store.boards.newest(RECENT_BOARDS, None, None).await?;
    Ok(Json(RecentBoards { items: boards.into_iter().map(BoardSummary::from).collect() }))
}
