//! What the routes of one stored board share: finding it, rebuilding it, and its entity tag.

use actix_web::http::header::{self, ETag, EntityTag, HeaderName};
use actix_web::{CustomizeResponder, Responder};

use super::board::{Board, BoardMines};
use crate::api::error::{ApiError, Code};
use crate::api::extract::Jobs;
use crate::api::response::Content;
use crate::engines::budget::Budget;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::Minefield;
use crate::jobs::Done;
use crate::store::{Facts, PackedMines, Store, StoredBoard, Summary};

pub const CACHING: (HeaderName, &str) = (header::CACHE_CONTROL, "private, no-cache");

pub async fn find(store: &Store, id: i64) -> Result<StoredBoard, ApiError> {
    Ok(store.boards.find(id).await?.ok_or(Code::NotFound)?)
}

/// Loads the board's mines if they did not come with it, and runs a job on them.
pub async fn with_mines<T: Send + 'static>(
    store: &Store,
    jobs: &Jobs,
    board: StoredBoard,
    advice: &str,
    job: impl Fn(&Minefield, &mut Budget) -> Result<T, ApiError> + Send + 'static,
) -> Result<Done<T>, ApiError> {
    let Facts { size, mines: count, .. } = board.summary.facts;
    let bytes = PackedMines::bytes_for(count);
    let _waiting_memory = jobs.make_room(bytes)?;
    let mines = match board.mines {
        Some(mines) => mines,
        None => store.boards.mines(board.summary.id).await?.ok_or(Code::NotFound)?,
    };
    let unpack_and_run = move |budget: &mut Budget| {
        let _memory = budget.reserve(bytes)?;
        budget.spend(bytes)?;
        job(&mines.unpack(size, count)?, budget)
    };
    jobs.run(advice, unpack_and_run).await
}

pub async fn whole_board(store: &Store, jobs: &Jobs, board: StoredBoard) -> Result<Done<Content>, ApiError> {
    let summary = board.summary.clone();
    let write = move |field: &Minefield, budget: &mut Budget| {
        let layout = Layout::of(field, budget)?;
        let mines = BoardMines::new(&summary.facts, field, &layout);
        Content::json(&Board { summary: summary.clone().into(), mines }, budget)
    };
    with_mines(store, jobs, board, "export its layout instead", write).await
}

/// The time tells a board from one with the same id in another database.
pub fn entity_tag(board: &Summary) -> EntityTag {
    let revision = board.revision.map(|revision| format!("-{revision}")).unwrap_or_default();
    EntityTag::new_weak(format!("{}-{:x}{revision}", board.id, board.created_at.timestamp_micros()))
}

pub fn with_cache_headers<R: Responder>(response: R, board: &Summary) -> CustomizeResponder<R> {
    let response = response.customize().insert_header(ETag(entity_tag(board))).insert_header(CACHING);
    response.insert_header((header::VARY, "accept-encoding"))
}
