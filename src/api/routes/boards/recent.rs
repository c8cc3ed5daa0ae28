//! The newest boards.

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode};
use serde_json::json;

use super::answer::BoardSummary;
use crate::api::answer::Answer;
use crate::api::call::Call;
use crate::api::input::NoParameters;
use crate::api::json::answer;
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;

const RECENT_BOARDS: u64 = 10;

pub fn route() -> Route {
    let description = "The ten with the highest ids.";
    let doc = OperationDoc::new(Tag::Boards, "list_recent_boards", "List the newest boards", description)
        .query::<NoParameters>()
        .json_answer::<RecentBoards>(StatusCode::OK, "Up to ten boards")
        .answer_example("none yet", json!({"items": []}));
    Route::new(Method::GET, "/boards/recent", list_recent_boards).may_fail([Code::DatabaseUnavailable]).documented(doc)
}

answer! {
    struct RecentBoards {
        items: Vec<BoardSummary>,
    }
}

async fn list_recent_boards(call: Call<'_>) -> Result<HttpResponse, Problem> {
    call.query::<NoParameters>()?;
    let boards = call.state.store.newest(RECENT_BOARDS, None, None).await?;
    let items = boards.into_iter().map(BoardSummary::from).collect();
    Ok(call.ok(Answer::json(RecentBoards { items })).await)
}
