//! All boards, a page at a time.

use std::fmt::Display;

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::json;

use super::answer::BoardSummary;
use crate::api::MAX_INTEGER;
use crate::api::answer::Answer;
use crate::api::call::Call;
use crate::api::input::kinds::{Describe, Kind, NO_CONTROLS, Whole};
use crate::api::input::{RequestFields, Value, optional, request};
use crate::api::json::answer;
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::api::schema::{self, AnySchema, Schemas};

pub fn route() -> Route {
    let description =
        "Highest id first. A board that was there at the first page, and is not deleted, appears exactly once.";
    let doc = OperationDoc::new(Tag::Boards, "list_boards", "List boards, a page at a time", description)
        .query::<PageQuery>()
        .json_answer::<BoardPage>(StatusCode::OK, "One page")
        .answer_example("none yet", json!({"items": [], "next_cursor": null}));
    Route::new(Method::GET, "/boards", list_boards).may_fail([Code::DatabaseUnavailable]).documented(doc)
}

request! {
    struct PageQuery {
        /// How many boards a page holds.
        limit: usize = optional(Whole(1..=100)).or_in_query().default(20),
        /// The `next_cursor` of the page before.
        cursor: Option<i64> = optional(Cursor).or_in_query(),
        /// Only boards with this email, in any letter case.
        email: Option<String> = optional(EmailFilter).or_in_query(),
    }
}

answer! {
    struct BoardPage {
        items: Vec<BoardSummary>,
        /// Send it as `cursor` for the next page. Null on the last.
        next_cursor: Option<String>,
    }
}

async fn list_boards(call: Call<'_>) -> Result<HttpResponse, Problem> {
    let PageQuery { limit, cursor, email } = call.query()?;
    // One board more than the page holds shows whether there is another page.
    let mut boards = call.state.store.newest(limit as u64 + 1, cursor, email.as_deref()).await?;
    let next_cursor = (boards.len() > limit).then(|| Cursor::after(boards[limit - 1].id));
    boards.truncate(limit);
    let items = boards.into_iter().map(BoardSummary::from).collect();
    Ok(call.ok(Answer::json(BoardPage { items, next_cursor })).await)
}

/// The id of the last board of a page. A blank one, as a form or a loop's first turn sends, is none.
struct Cursor;

impl Cursor {
    fn after(id: i64) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(id.to_be_bytes())
    }

    fn id_in(text: &str) -> Option<i64> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok()?;
        let id = i64::from_be_bytes(bytes.try_into().ok()?);
        (1..=MAX_INTEGER.cast_signed()).contains(&id).then_some(id)
    }
}

impl Describe for Cursor {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        schema::text().into()
    }
}

impl Kind for Cursor {
    type Output = i64;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<i64> {
        let text = fields.record(path, value.text()).filter(|text| !text.is_empty())?;
        fields.record(path, Self::id_in(&text).ok_or_else(|| value.must_be("the next_cursor of an earlier page")))
    }
}

/// A blank one is none.
struct EmailFilter;

impl Describe for EmailFilter {
    fn schema(&self, _: &mut Schemas) -> AnySchema {
        schema::text().into()
    }
}

impl Kind for EmailFilter {
    type Output = String;

    fn read(&self, value: Value, path: &dyn Display, fields: &mut RequestFields) -> Option<String> {
        // An address has no spaces, so one in the query was a `+` that was not escaped.
        let email = fields.record(path, value.text())?.trim().replace(' ', "+");
        if email.chars().any(char::is_control) {
            fields.fault(path, NO_CONTROLS);
        }
        Some(email).filter(|email| !email.is_empty())
    }
}
