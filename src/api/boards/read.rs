//! Reading a stored board.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Either, HttpRequest, HttpResponse, Responder, get};

use super::board::Board;
use super::stored;
use crate::api::error::ApiError;
use crate::api::extract::{Jobs, NoParameters, Query};
use crate::api::middleware::access;
use crate::api::preconditions;
use crate::store::Store;

/// Read a board
///
/// The response is what its creation returned, with its present name, email and `closed_at`.
#[utoipa::path(
    tag = "Boards",
    params(
        ("id" = i64, Path, minimum = 1, description = "The board's id"),
        ("If-None-Match" = Option<String>, Header, description = "An `ETag` from an earlier response"),
    ),
    responses(
        (status = OK, description = "The board", body = Board, headers(("ETag" = String, description = "For `If-None-Match`"))),
        (status = NOT_MODIFIED, description = "The board still exists, and has not changed"),
    ),
)]
#[get("/boards/{id:[0-9]+}", wrap = "from_fn(access::key)")]
pub async fn read_board(
    store: Data<Store>,
    jobs: Jobs,
    http: HttpRequest,
    id: Path<i64>,
    _query: Query<NoParameters>,
) -> Result<impl Responder, ApiError> {
    let board = stored::find(&store, *id).await?;
    let summary = board.summary.clone();
    let response = if preconditions::matches_if_none_match(&http, Some(&stored::entity_tag(&summary))) {
        Either::Left(HttpResponse::NotModified())
    } else {
        Either::Right(stored::whole_board(&store, &jobs, board).await?)
    };
    Ok(stored::with_cache_headers(response, &summary))
}
