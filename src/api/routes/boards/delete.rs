//! Deleting a board.

use actix_web::HttpResponse;
use actix_web::http::header::{IF_MATCH, IF_NONE_MATCH};
use actix_web::http::{Method, StatusCode};

use super::stored;
use crate::api::call::Call;
use crate::api::input::NoParameters;
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::api::schema;

pub fn route() -> Route {
    let doc = stored::destructive_operation(
        "delete_board",
        "Delete a board",
        "Its name, email and idempotency key go with it.",
    )
    .header("If-Match", "Delete it only if it still has this `ETag`", schema::text())
    .query::<NoParameters>()
    .answer(StatusCode::NO_CONTENT, "The board is gone");
    Route::new(Method::DELETE, "/boards/{id:[0-9]+}", delete_board)
        .may_fail(stored::ERRORS)
        .may_fail([Code::PreconditionFailed])
        .documented(doc)
}

async fn delete_board(call: Call<'_>) -> Result<HttpResponse, Problem> {
    call.query::<NoParameters>()?;
    if [IF_MATCH, IF_NONE_MATCH].iter().any(|name| call.request.headers().contains_key(name)) {
        // Another turn is needed only when the board is changed in between, and then only `*` still matches.
        loop {
            let board = stored::find(&call).await?;
            stored::check_preconditions(&call, &board)?;
            if call.state.store.delete_if_unchanged(&board).await? {
                return Ok(HttpResponse::NoContent().finish());
            }
        }
    }
    let existed = call.state.store.delete(stored::id(&call)?).await?;
    if existed { Ok(HttpResponse::NoContent().finish()) } else { Err(Code::NotFound.into()) }
}
