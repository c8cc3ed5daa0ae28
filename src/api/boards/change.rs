//! Changing a board's name or email.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, Responder, patch};
use garde::Validate;
use serde::Deserialize;
use utoipa::ToSchema;

use super::board::BoardSummary;
use super::{owner, stored};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, JsonBody};
use crate::api::middleware::access;
use crate::engines::budget::Budget;
use crate::store::{Owner, Store, Summary};

/// Either field, or both.
#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct ChangeRequest {
    /// It is trimmed, and has no control characters.
    #[schema(min_length = 1, max_length = 160)]
    name: Option<String>,
    /// It is trimmed, and has a dot in its domain.
    #[schema(format = Email, max_length = 254)]
    email: Option<String>,
}

/// Change a board's name or email
///
/// Nothing else of a board can change. The `ETag` changes with them.
#[utoipa::path(
    tag = "Boards",
    params(
        ("id" = i64, Path, minimum = 1, description = "The board's id"),
        ("If-Match" = Option<String>, Header, description = "Change it only if it still has this `ETag`"),
    ),
    request_body(content = ChangeRequest, examples(("a new name" = (value = json!({"name": "First board"}))))),
    responses(
        (status = OK, description = "The board as it now is", body = BoardSummary, headers(
            ("ETag" = String, description = "For `If-Match` and `If-None-Match`"),
        )),
        (status = PRECONDITION_FAILED, description = describe([Code::PreconditionFailed])),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
    ),
)]
#[patch("/boards/{id:[0-9]+}", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn change_board(
    store: Data<Store>,
    jobs: Jobs,
    http: HttpRequest,
    id: Path<i64>,
    body: JsonBody,
) -> Result<impl Responder, ApiError> {
    let change = jobs.run("send a smaller body", move |budget| read(&body, budget)).await?.value;
    let board = apply(&store, *id, &change, &http).await?;
    Ok(stored::with_cache_headers(Json(BoardSummary::from(board.clone())), &board))
}

fn read(body: &JsonBody, budget: &mut Budget) -> Result<ChangeRequest, ApiError> {
    body.unpack(budget)?.read(|ChangeRequest { name, email }, fields| {
        if name.is_none() && email.is_none() {
            fields.add("name", "is required, unless email is given");
        }
        Ok(ChangeRequest { name: owner::name(name.as_deref(), fields), email: owner::email(email.as_deref(), fields) })
    })
}

async fn apply(store: &Store, id: i64, change: &ChangeRequest, http: &HttpRequest) -> Result<Summary, ApiError> {
    // Another turn is needed only when another request's change has succeeded in between.
    loop {
        let board = stored::find(store, id).await?.summary;
        stored::check_preconditions(http, &board)?;
        let owner = Owner {
            name: change.name.as_ref().unwrap_or(&board.owner.name).clone(),
            email: change.email.as_ref().unwrap_or(&board.owner.email).clone(),
        };
        if owner == board.owner {
            return Ok(board);
        }
        if let Some(changed) = store.boards.change_owner(&board, owner).await? {
            return Ok(changed);
        }
    }
}
