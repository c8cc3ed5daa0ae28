//! One stored board: reading it, exporting it and deleting it.

use actix_web::http::header::{self, ETag, EntityTag, Header, IfNoneMatch};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, delete, get, web};
use serde::Deserialize;
use utoipa::ToSchema;

use super::answer::{Board, BoardSummary, MineFields};
use crate::api::State;
use crate::api::admission::Done;
use crate::api::answer::{Answer, JSON, PNG, SVG, TEXT};
use crate::api::input::{Query, RequestFields, Value};
use crate::api::openapi::schemas::Binary;
use crate::api::problem::{Code, Fault, Problem};
use crate::games::budget::{Budget, Purpose};
use crate::games::mines::export;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::Minefield;
use crate::games::output::Output;
use crate::render;
use crate::store::Summary;

const CACHING: &str = "private, no-cache";

/// `matrix` is a JSON array of rows, with -1 for a mine. `text` is the rows of `layout`, a line each.
/// `mbf` is a width byte, a height byte, a big-endian 16-bit count, then an x and a y byte a mine.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum LayoutFormat {
    Matrix,
    Text,
    Svg,
    Png,
    Mbf,
}

/// Read a board
///
/// The answer equals what its creation returned.
#[utoipa::path(
    tag = "Boards",
    params(
        ("id" = i64, Path, minimum = 1, description = "The board's id"),
        ("If-None-Match" = Option<String>, Header, nullable = false, description = "An `ETag` from an earlier answer"),
    ),
    responses(
        (status = 200, description = "The board", body = Board, headers(("ETag" = String, description = "For `If-None-Match`"))),
        (status = 304, description = "The board still exists, and boards never change"),
    ),
)]
#[get("/boards/{id:[0-9]+}")]
pub async fn read_board(request: HttpRequest, state: web::Data<State>) -> Result<HttpResponse, Problem> {
    Query::refuse_any(&request)?;
    let summary = find(&request, &state).await?;
    if is_cached(&request, &summary) {
        return Ok(cache_headers(&mut HttpResponse::NotModified(), &summary).finish());
    }
    Ok(whole_board(&summary, &state).await?.send(cache_headers(&mut HttpResponse::Ok(), &summary)))
}

/// Export a board's layout
///
/// As a matrix, as text, as a picture, or as an MBF file, whose sides go up to 255. Large pictures drop detail.
#[utoipa::path(
    tag = "Boards",
    params(
        ("id" = i64, Path, minimum = 1, description = "The board's id"),
        ("format" = inline(Option<LayoutFormat>), Query, nullable = false, description = "By default `matrix`"),
    ),
    responses((status = 200, description = "The layout", content(
        (Vec<Vec<i8>> = "application/json"),
        (String = "text/plain"),
        (String = "image/svg+xml"),
        (Binary = "image/png"),
        (Binary = "application/octet-stream"),
    ))),
)]
#[get("/boards/{id:[0-9]+}/layout")]
pub async fn read_board_layout(request: HttpRequest, state: web::Data<State>) -> Result<HttpResponse, Problem> {
    let query = Query::of(&request);
    let mut fields = RequestFields::of_query(&query);
    let format = fields.scalar("format", Value::choice).unwrap_or(LayoutFormat::Matrix);
    fields.check()?;
    let summary = find(&request, &state).await?;
    let done = rebuild(&summary, &state, move |field, budget| format.write(field, budget)).await?;
    Ok(done.send(HttpResponse::Ok().insert_header((header::CACHE_CONTROL, CACHING))))
}

/// Delete a board
///
/// Its name, email and idempotency key go with it.
#[utoipa::path(
    tag = "Boards",
    params(("id" = i64, Path, minimum = 1, description = "The board's id")),
    responses((status = 204, description = "The board is gone")),
)]
#[delete("/boards/{id:[0-9]+}")]
pub async fn delete_board(request: HttpRequest, state: web::Data<State>) -> Result<HttpResponse, Problem> {
    Query::refuse_any(&request)?;
    let existed = state.store.delete(id(&request)?).await?;
    if existed { Ok(HttpResponse::NoContent().finish()) } else { Err(Code::NotFound.into()) }
}

impl LayoutFormat {
    fn write(self, field: &Minefield, budget: &mut Budget) -> Result<Answer, Problem> {
        let (rows, mut out) = (Layout::of(field, budget)?, Output::default());
        let media_type = match self {
            Self::Matrix => export::matrix(&rows, &mut out, budget).map(|()| JSON)?,
            Self::Text => export::text(&rows, &mut out, budget).map(|()| TEXT)?,
            Self::Svg => render::board::svg(&rows, &mut out, budget).map(|()| SVG)?,
            Self::Png => render::board::png(&rows, &mut out, budget).map(|()| PNG)?,
            Self::Mbf => {
                let too_large =
                    || vec![Fault::in_parameter("format", "cannot be mbf for a board with a side over 255")];
                out.bytes = export::mbf(field).ok_or_else(|| Problem::faults(Code::InvalidRequest, too_large()))?;
                "application/octet-stream"
            }
        };
        Ok(Answer::new(media_type, out))
    }
}

fn id(request: &HttpRequest) -> Result<i64, Problem> {
    request.match_info().query("id").parse().map_err(|_| Code::NotFound.into())
}

async fn find(request: &HttpRequest, state: &State) -> Result<Summary, Problem> {
    Ok(state.store.summary(id(request)?).await?.ok_or(Code::NotFound)?)
}

async fn rebuild(
    summary: &Summary,
    state: &State,
    write: impl Fn(&Minefield, &mut Budget) -> Result<Answer, Problem> + Send + 'static,
) -> Result<Done<Answer>, Problem> {
    // While it is loaded and waits for its turn, the list of mines counts as a body does.
    let (facts, mut memory) = (summary.facts.clone(), state.admission.room_for_body());
    if !memory.resize(facts.packed_bytes()) {
        return Err(Code::Overloaded.into());
    }
    let mines = state.store.mines(summary).await?.ok_or(Code::NotFound)?;
    let job = move |budget: &mut Budget| {
        budget.hold(Purpose::Input, facts.packed_bytes())?;
        budget.spend(facts.packed_bytes())?;
        write(&mines.unpack(&facts)?, budget)
    };
    state.admission.run(job).await
}

pub async fn whole_board(summary: &Summary, state: &State) -> Result<Done<Answer>, Problem> {
    let head = BoardSummary::from(summary.clone());
    rebuild(summary, state, move |field, budget| {
        MineFields::write(field, &Layout::of(field, budget)?, budget)?.after(&head)
    })
    .await
}

/// A board never changes. The time tells it from a board with the same id in another database.
fn tag(summary: &Summary) -> EntityTag {
    EntityTag::new_weak(format!("{}-{:x}", summary.id, summary.created_at.timestamp_micros()))
}

pub fn cache_headers<'a>(response: &'a mut HttpResponseBuilder, summary: &Summary) -> &'a mut HttpResponseBuilder {
    response.insert_header(ETag(tag(summary))).insert_header((header::CACHE_CONTROL, CACHING))
}

fn is_cached(request: &HttpRequest, summary: &Summary) -> bool {
    IfNoneMatch::parse(request).is_ok_and(|known| match known {
        IfNoneMatch::Any => true,
        IfNoneMatch::Items(tags) => tags.iter().any(|known| known.weak_eq(&tag(summary))),
    })
}
