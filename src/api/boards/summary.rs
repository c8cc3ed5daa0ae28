//! Reading a stored board without its mines.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json, Path};
use actix_web::{Responder, get};

use super::board::BoardSummary;
use super::stored;
use crate::api::error::ApiError;
use crate::api::extract::{NoParameters, Query};
use crate::api::middleware::access;
use crate::store::Store;

/// Read a board's summary
///
/// It is the board as a list shows it, with nothing that gives its mines away.
#[utoipa::path(
    tag = "Boards",
    params(("id" = i64, Path, minimum = 1, description = "The board's id")),
    responses(
        (status = OK, description = "The summary", body = BoardSummary, headers(("ETag" = String, description = "For `If-Match`"))),
    ),
)]
#[get("/boards/{id}/summary", wrap = "from_fn(access::key)")]
pub async fn read_board_summary(
    store: Data<Store>,
    id: Path<i64>,
    _query: Query<NoParameters>,
) -> Result<impl Responder, ApiError> {
    let summary = stored::find(&store, *id).await?.summary;
    Ok(stored::with_cache_headers(Json(BoardSummary::from(summary.clone())), &summary))
}
