//! Changing a board's name or email, and closing it.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, Responder, patch};
use garde::Validate;
use serde::Deserialize;
use utoipa::ToSchema;

use super::board::BoardSummary;
use super::{owner, stored};
use crate::api::error::{ApiError, Code, FieldError, describe};
use crate::api::extract::{Jobs, JsonBody};
use crate::api::middleware::access;
use crate::api::names::board_name;
use crate::api::preconditions;
use crate::api::values::Flag;
use crate::engines::budget::Budget;
use crate::store::{Owner, Store, Summary};

/// Any of the fields, and at least one.
#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct ChangeRequest {
    /// It is trimmed, has a visible character, and has none that is a control or overrides the direction of writing.
    #[schema(min_length = 1, max_length = 160)]
    name: Option<String>,
    /// It is trimmed, and has a dot in its domain.
    #[schema(format = Email, max_length = 254)]
    email: Option<String>,
    /// True sets `closed_at`, and cannot be undone. No later win enters the leaderboard, and a lost game shows the mines.
    #[schema(value_type = Option<bool>)]
    closed: Option<Flag>,
}

/// Change a board's name or email, or close it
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
    body.unpack(budget)?.read(|ChangeRequest { name, email, closed }, fields| {
        if name.is_none() && email.is_none() && closed.is_none() {
            fields.add("name", "is required, unless email or closed is given");
        }
        let name = board_name(name.as_deref(), fields);
        Ok(ChangeRequest { name, email: owner::email(email.as_deref(), fields), closed })
    })
}

async fn apply(store: &Store, id: i64, change: &ChangeRequest, http: &HttpRequest) -> Result<Summary, ApiError> {
    // Another turn is needed only when another request's change has succeeded in between.
    loop {
        let board = stored::find(store, id).await?.summary;
        preconditions::check(http, Some(&stored::entity_tag(&board)))?;
        if board.closed_at.is_some() && matches!(change.closed, Some(Flag(false))) {
            return Err(
                FieldError::in_body("/closed".into(), "cannot be false, since a closed board stays closed").into()
            );
        }
        let closes = Flag::is_set(change.closed) && board.closed_at.is_none();
        let owner = Owner {
            name: change.name.as_ref().unwrap_or(&board.owner.name).clone(),
            email: change.email.as_ref().unwrap_or(&board.owner.email).clone(),
        };
        if owner == board.owner && !closes {
            return Ok(board);
        }
        if let Some(changed) = store.boards.change(&board, owner, closes).await? {
            return Ok(changed);
        }
    }
}
