//! Changing a board's name or email.

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode};
use serde_json::json;

use super::answer::BoardSummary;
use super::owner::{Email, Name};
use super::stored;
use crate::api::answer::Answer;
use crate::api::call::Call;
use crate::api::input::{BodyKind, Request, RequestFields, optional, request};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::api::schema;
use crate::store::{Owner, Summary};

pub fn route() -> Route {
    let description = "Nothing else of a board can change. The `ETag` changes with them.";
    let doc = stored::destructive_operation("change_board", "Change a board's name or email", description)
        .header("If-Match", "Change it only if it still has this `ETag`", schema::text())
        .body::<ChangeRequest>(BodyKind::Json)
        .example("a new name", json!({"name": "First board"}))
        .json_answer::<BoardSummary>(StatusCode::OK, "The board as it now is")
        .answer_header("ETag", "For `If-Match` and `If-None-Match`");
    Route::new(Method::PATCH, "/boards/{id:[0-9]+}", change_board)
        .advice("send a smaller body")
        .may_fail(stored::ERRORS)
        .may_fail([Code::PreconditionFailed])
        .documented(doc)
}

request! {
    /// Either field, or both.
    struct ChangeRequest {
        /// Trimmed, with no control characters.
        name: Option<String> = optional(Name),
        /// Trimmed, with a dot in its domain.
        email: Option<String> = optional(Email),
    }
}

fn parse(fields: &mut RequestFields) -> ChangeRequest {
    let change = ChangeRequest::read(fields);
    if !fields.has("name") && !fields.has("email") && fields.check().is_ok() {
        fields.fault("name", "is required, unless email is given");
    }
    change
}

async fn change_board(mut call: Call<'_>) -> Result<HttpResponse, Problem> {
    let input = call.input().await?;
    let change = call.run(move |budget| input.parse(budget, |fields, _, _| Ok(Some(parse(fields))))).await?.value;
    let board = apply(&call, &change).await?;
    let response = stored::response(StatusCode::OK, &board);
    Ok(call.send(call.without_work(Answer::json(BoardSummary::from(board))), response).await)
}

async fn apply(call: &Call<'_>, change: &ChangeRequest) -> Result<Summary, Problem> {
    // Another turn is needed only when another request's change has succeeded in between.
    loop {
        let board = stored::find(call).await?;
        stored::check_preconditions(call, &board)?;
        let owner = Owner {
            name: change.name.as_ref().unwrap_or(&board.owner.name).clone(),
            email: change.email.as_ref().unwrap_or(&board.owner.email).clone(),
        };
        if owner == board.owner {
            return Ok(board);
        }
        if let Some(changed) = call.state.store.change_owner(&board, owner).await? {
            return Ok(changed);
        }
    }
}
