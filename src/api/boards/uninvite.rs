//! Making a board's invitation void.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, HttpResponse, delete};

use super::stored;
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{NoParameters, Query};
use crate::api::middleware::access;
use crate::api::preconditions;
use crate::store::Store;

/// Withdraw a board's invitation
///
/// Its token is void from now on. The games that it has started go on.
#[utoipa::path(
    tag = "Games",
    params(("id" = i64, Path, minimum = 1, description = "The board's id")),
    responses(
        (status = NO_CONTENT, description = "The board has no invitation"),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
        (status = PRECONDITION_FAILED, description = describe([Code::PreconditionFailed])),
    ),
)]
#[delete("/boards/{id}/invitation", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn delete_invitation(
    store: Data<Store>,
    http: HttpRequest,
    id: Path<i64>,
    _query: Query<NoParameters>,
) -> Result<HttpResponse, ApiError> {
    if stored::find(&store, *id).await?.invitation.is_some() {
        preconditions::check(&http, None)?;
        store.boards.uninvite(*id).await?;
    }
    Ok(HttpResponse::NoContent().finish())
}
