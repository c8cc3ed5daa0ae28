//! Deleting a board.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse, delete};

use super::stored;
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{NoParameters, Query};
use crate::api::middleware::access;
use crate::api::preconditions;
use crate::store::Store;

/// Delete a board
///
/// Its name, email, idempotency key, invitation and games go with it, at once however much it was played.
#[utoipa::path(
    tag = "Boards",
    params(
        ("id" = i64, Path, minimum = 1, description = "The board's id"),
        ("If-Match" = Option<String>, Header, description = "Delete it only if it still has this `ETag`"),
    ),
    responses(
        (status = NO_CONTENT, description = "The board is gone"),
        (status = PRECONDITION_FAILED, description = describe([Code::PreconditionFailed])),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
    ),
)]
#[delete("/boards/{id:[0-9]+}", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn delete_board(
    store: Data<Store>,
    http: HttpRequest,
    id: Path<i64>,
    _query: Query<NoParameters>,
) -> Result<HttpResponse, ApiError> {
    // Another turn is needed only when the board is changed in between.
    loop {
        let board = stored::find(&store, *id).await?.summary;
        preconditions::check(&http, Some(&stored::entity_tag(&board)))?;
        if store.boards.delete_if_unchanged(&board).await? {
            return Ok(HttpResponse::NoContent().finish());
        }
    }
}
