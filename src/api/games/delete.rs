//! Deleting a game.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse, delete};

use super::stored;
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{NoParameters, Query};
use crate::api::middleware::access;
use crate::store::Store;

/// Delete a game
///
/// Its moves and its player's name go with it. That player can then start the board again.
#[utoipa::path(
    tag = "Games",
    params(("id" = i64, Path, minimum = 1, description = "The game's id")),
    responses(
        (status = NO_CONTENT, description = "The game is gone"),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
        (status = PRECONDITION_FAILED, description = describe([Code::PreconditionFailed])),
    ),
)]
#[delete("/games/{id:[0-9]+}", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn delete_game(
    store: Data<Store>,
    http: HttpRequest,
    id: Path<i64>,
    _query: Query<NoParameters>,
) -> Result<HttpResponse, ApiError> {
    stored::check_preconditions(&store, &http, *id).await?;
    if store.games.delete(*id).await? { Ok(HttpResponse::NoContent().finish()) } else { Err(Code::NotFound.into()) }
}
