//! Lists of boards, newest first.

use actix_web::{HttpRequest, get, web};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::Serialize;
use utoipa::{IntoParams, ToSchema};

use super::answer::BoardSummary;
use crate::api::State;
use crate::api::input::{Query, RequestFields, Value};
use crate::api::problem::Problem;
use crate::games::text::without_controls;

#[derive(Serialize, ToSchema)]
struct RecentBoards {
    items: Vec<BoardSummary>,
}

#[derive(Serialize, ToSchema)]
struct BoardPage {
    items: Vec<BoardSummary>,
    /// Send it as `cursor` for the next page. Null on the last.
    #[schema(required)]
    next_cursor: Option<String>,
}

#[derive(IntoParams)]
#[into_params(parameter_in = Query)]
struct PageQuery {
    /// How many boards a page holds.
    #[param(required = false, minimum = 1, maximum = 100, default = 20)]
    limit: usize,
    /// The `next_cursor` of the page before.
    #[param(value_type = Option<String>)]
    cursor: Option<i64>,
    /// Only boards with this email, in any letter case.
    email: Option<String>,
}

/// List the newest boards
///
/// The ten with the highest ids.
#[utoipa::path(tag = "Boards", responses(
    (status = 200, description = "Up to ten boards", body = RecentBoards, examples(("none yet" = (value = json!({"items": []}))))),
))]
#[get("/boards/recent")]
pub async fn list_recent_boards(
    request: HttpRequest,
    state: web::Data<State>,
) -> Result<web::Json<RecentBoards>, Problem> {
    Query::refuse_any(&request)?;
    let items = state.store.newest(10, None, None).await?;
    Ok(web::Json(RecentBoards { items: items.into_iter().map(Into::into).collect() }))
}

/// List boards, a page at a time
///
/// Highest id first. A board that was there at the first page, and is not deleted, appears exactly once.
#[utoipa::path(tag = "Boards", params(PageQuery), responses(
    (status = 200, description = "One page", body = BoardPage),
))]
#[get("/boards")]
pub async fn list_boards(request: HttpRequest, state: web::Data<State>) -> Result<web::Json<BoardPage>, Problem> {
    let PageQuery { limit, cursor, email } = PageQuery::read(&Query::of(&request))?;
    let mut items = state.store.newest(limit as u64 + 1, cursor, email.as_deref()).await?;
    let next_cursor = (items.len() > limit).then(|| BASE64_URL_SAFE_NO_PAD.encode(items[limit - 1].id.to_be_bytes()));
    items.truncate(limit);
    Ok(web::Json(BoardPage { items: items.into_iter().map(Into::into).collect(), next_cursor }))
}

impl PageQuery {
    fn read(query: &Query) -> Result<Self, Problem> {
        let mut fields = RequestFields::of_query(query);
        let limit = fields.scalar("limit", |limit| limit.whole(1..=100)).unwrap_or(20);
        let cursor = fields.scalar("cursor", read_cursor).flatten();
        let email = fields.scalar("email", read_filter).filter(|email| !email.is_empty());
        fields.check().map(|()| Self { limit, cursor, email })
    }
}

/// A blank one, as a form or a loop's first turn sends, starts at the beginning.
fn read_cursor(value: Value) -> Result<Option<i64>, String> {
    let text = value.text()?;
    let id = BASE64_URL_SAFE_NO_PAD.decode(&*text).ok().and_then(|bytes| bytes.try_into().ok()).map(i64::from_be_bytes);
    match id.filter(|id| (1..=crate::games::MAX_INTEGER.cast_signed()).contains(id)) {
        None if !text.is_empty() => Err(value.must_be("the next_cursor of an earlier page")),
        id => Ok(id),
    }
}

/// An address has no spaces, so one in the query was a `+` that was not escaped.
fn read_filter(value: Value) -> Result<String, String> {
    without_controls(&value.text()?.trim().replace(' ', "+"))
}
