//! Reading a stored board.

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode};

use super::answer::Board;
use super::stored;
use crate::api::call::Call;
use crate::api::input::NoParameters;
use crate::api::problem::Problem;
use crate::api::route::Route;
use crate::api::schema;

pub fn route() -> Route {
    let doc = stored::operation(
        "read_board",
        "Read a board",
        "The answer is what its creation returned, with its present name and email.",
    )
    .header("If-None-Match", "An `ETag` from an earlier answer", schema::text())
    .query::<NoParameters>()
    .json_answer::<Board>(StatusCode::OK, "The board")
    .answer_header("ETag", "For `If-None-Match`")
    .or_answer(StatusCode::NOT_MODIFIED, "The board still exists, and has not changed");
    Route::new(Method::GET, "/boards/{id:[0-9]+}", read_board)
        .advice("export its layout instead")
        .may_fail(stored::ERRORS)
        .documented(doc)
}

async fn read_board(call: Call<'_>) -> Result<HttpResponse, Problem> {
    call.query::<NoParameters>()?;
    let summary = stored::find(&call).await?;
    if stored::matches_if_none_match(&call, &summary) {
        return Ok(stored::response(StatusCode::NOT_MODIFIED, &summary).finish());
    }
    let board = stored::whole_board(&call, &summary).await?;
    Ok(call.send(board, stored::response(StatusCode::OK, &summary)).await)
}
