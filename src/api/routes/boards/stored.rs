//! What the routes of one stored board share: finding it, rebuilding it, and its entity tag.

use actix_web::HttpResponseBuilder;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, ETag, EntityTag, Header, IfMatch, IfNoneMatch};

use super::answer::{Board, BoardMines};
use crate::api::MAX_INTEGER;
use crate::api::answer::Answer;
use crate::api::call::Call;
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::games::budget::Budget;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::Minefield;
use crate::jobs::Done;
use crate::store::Summary;

pub const CACHING: (header::HeaderName, &str) = (header::CACHE_CONTROL, "private, no-cache");

/// What any route of a stored board may answer.
pub const ERRORS: [Code; 2] = [Code::NotFound, Code::DatabaseUnavailable];

pub fn operation(id: &str, summary: &str, description: &str) -> OperationDoc {
    OperationDoc::new(Tag::Boards, id, summary, description).id_in_path("The board's id", "the first board created", 1)
}

/// For an operation whose example, run untouched, would spoil someone's board.
pub fn destructive_operation(id: &str, summary: &str, description: &str) -> OperationDoc {
    let operation = OperationDoc::new(Tag::Boards, id, summary, description);
    operation.id_in_path("The board's id", "no board: put the id of your own here", MAX_INTEGER.cast_signed())
}

pub fn id(call: &Call) -> Result<i64, Problem> {
    call.request.match_info().query("id").parse().map_err(|_| Code::NotFound.into())
}

pub async fn find(call: &Call<'_>) -> Result<Summary, Problem> {
    Ok(call.state.store.summary(id(call)?).await?.ok_or(Code::NotFound)?)
}

/// Loads the board's mines, and runs a job on them.
pub async fn with_mines(
    call: &Call<'_>,
    summary: &Summary,
    job: impl Fn(&Minefield, &mut Budget) -> Result<Answer, Problem> + Send + 'static,
) -> Result<Done<Answer>, Problem> {
    let facts = summary.facts.clone();
    // While it is loaded and waits for its turn, the list of mines counts as a body does.
    let mut memory = call.state.admission.room_for_body();
    if !memory.grow_to(facts.packed_bytes()) {
        return Err(Code::Overloaded.into());
    }
    let mines = call.state.store.mines(summary).await?.ok_or(Code::NotFound)?;
    let unpack_and_run = move |budget: &mut Budget| {
        let _memory = budget.reserve(facts.packed_bytes())?;
        budget.spend(facts.packed_bytes())?;
        job(&mines.unpack(&facts)?, budget)
    };
    call.run(unpack_and_run).await
}

pub async fn whole_board(call: &Call<'_>, summary: &Summary) -> Result<Done<Answer>, Problem> {
    let head = summary.clone();
    let write = move |field: &Minefield, budget: &mut Budget| {
        let layout = Layout::of(field, budget)?;
        Ok(Answer::json(Board::new(head.clone(), BoardMines::write(field, &layout, head.facts.seed.clone(), budget)?)))
    };
    with_mines(call, summary, write).await
}

/// The time tells a board from one with the same id in another database.
pub fn entity_tag(summary: &Summary) -> EntityTag {
    let revision = summary.revision.map(|revision| format!("-{revision}")).unwrap_or_default();
    EntityTag::new_weak(format!("{}-{:x}{revision}", summary.id, summary.created_at.timestamp_micros()))
}

/// The start of an answer about this board, with its headers for caches.
pub fn response(status: StatusCode, summary: &Summary) -> HttpResponseBuilder {
    let mut response = HttpResponseBuilder::new(status);
    response
        .insert_header(ETag(entity_tag(summary)))
        .insert_header(CACHING)
        .insert_header((header::VARY, "Accept-Encoding"));
    response
}

/// Whether `If-None-Match` names the board as it now is.
pub fn matches_if_none_match(call: &Call, summary: &Summary) -> bool {
    match IfNoneMatch::parse(call.request) {
        Ok(IfNoneMatch::Any) => true,
        Ok(IfNoneMatch::Items(tags)) => tags.iter().any(|tag| tag.weak_eq(&entity_tag(summary))),
        Err(_) => false,
    }
}

/// Passes a request with neither `If-Match` nor `If-None-Match`. The tags are weak, so they are compared weakly.
pub fn check_preconditions(call: &Call, summary: &Summary) -> Result<(), Problem> {
    let matches = match IfMatch::parse(call.request) {
        _ if !call.request.headers().contains_key(header::IF_MATCH) => true,
        Ok(IfMatch::Any) => true,
        Ok(IfMatch::Items(tags)) => tags.iter().any(|tag| tag.weak_eq(&entity_tag(summary))),
        Err(_) => false,
    };
    if matches && !matches_if_none_match(call, summary) { Ok(()) } else { Err(Code::PreconditionFailed.into()) }
}
