//! Exporting a stored board's layout.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, get};
use garde::Validate;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::stored;
use super::viewport::Viewport;
use crate::api::error::{ApiError, FieldError};
use crate::api::extract::{Jobs, Query};
use crate::api::json::Stream;
use crate::api::middleware::access;
use crate::api::response::{BINARY, Content, PNG, SVG, TEXT};
use crate::api::schemas::Binary;
use crate::api::values::Choice;
use crate::engines::budget::Budget;
use crate::engines::mines::formats::{emoji, mbf, tatham, text};
use crate::engines::mines::layout::{Layout, MINE};
use crate::engines::mines::minefield::{Cell, Minefield};
use crate::engines::mines::play::Game;
use crate::engines::output::Output;
use crate::render;
use crate::render::board::Faces;
use crate::store::Store;

/// `matrix` is a JSON array of rows, with -1 for a mine. `text` is the rows of `layout`, a line each. `mbf` is a width
/// byte, a height byte, a big-endian 16-bit count, and then an x and a y byte for each mine; its sides go up to 255.
/// `spoilers` is for Discord. `tatham` is a game id of Simon Tatham's Mines, and needs a `start`.
#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum LayoutFormat {
    #[default]
    Matrix,
    Text,
    Svg,
    Png,
    Mbf,
    Spoilers,
    Tatham,
}

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct LayoutQuery {
    /// The default is `matrix`.
    #[garde(dive)]
    #[param(value_type = Option<LayoutFormat>)]
    format: Option<Choice<LayoutFormat>>,
    /// `x,y,width,height`: this part alone, for `matrix`, `text`, `spoilers`, `svg` and `png`. It lies inside the board.
    #[param(value_type = Option<String>, pattern = "^-?[0-9]+,-?[0-9]+,[0-9]+,[0-9]+$")]
    viewport: Option<Viewport>,
}

/// Export a board's layout
///
/// It comes as a matrix, as text, as a picture, or for another program. Large pictures drop detail, but one of up to
/// 128x128 cells always has its numbers.
#[utoipa::path(
    tag = "Boards",
    params(("id" = i64, Path, minimum = 1, description = "The board's id"), LayoutQuery),
    responses((status = OK, description = "The layout", content(
        (inline(Binary) = "application/octet-stream"),
        (inline(Binary) = "image/png"),
        (inline(Binary) = "image/svg+xml"),
        (String = "text/plain"),
        (Vec<Vec<i32>> = "application/json"),
    ))),
)]
#[get("/boards/{id}/layout", wrap = "from_fn(access::key)")]
pub async fn read_board_layout(
    store: Data<Store>,
    jobs: Jobs,
    id: Path<i64>,
    query: Query<LayoutQuery>,
) -> Result<impl Responder, ApiError> {
    let Query(LayoutQuery { format, viewport }) = query;
    let format = format.and_then(Choice::get).unwrap_or_default();
    if viewport.is_some() && matches!(format, LayoutFormat::Mbf | LayoutFormat::Tatham) {
        return Err(FieldError::in_parameter("viewport", "is only for matrix, text, spoilers, svg and png").into());
    }
    let board = stored::find(&store, *id).await?;
    let start = board.summary.facts.start;
    let viewport = Viewport::on_board(viewport, board.summary.facts.size)?;
    let write = move |field: &Minefield, budget: &mut Budget| write(field, start, format, viewport, budget);
    let layout = stored::with_mines(&store, &jobs, board, "ask for another format", write).await?;
    Ok(layout.customize().insert_header(stored::CACHING))
}

fn write(
    field: &Minefield,
    start: Option<Cell>,
    format: LayoutFormat,
    viewport: Viewport,
    budget: &mut Budget,
) -> Result<Content, ApiError> {
    let whole = Layout::of(field, budget)?;
    let layout = whole.cropped(viewport.corner, viewport.size);
    let mut out = Output::default();
    let media_type = match format {
        LayoutFormat::Matrix => {
            let number = |&shown: &u8| if shown == MINE { -1 } else { shown.cast_signed() };
            let rows = layout.rows().map(|row| row.iter().map(number).collect::<Vec<i8>>());
            return Content::json(&Stream::new(rows), budget);
        }
        LayoutFormat::Text => {
            text::write(&layout, &mut out, budget)?;
            TEXT
        }
        LayoutFormat::Svg => {
            render::board::svg(&Faces::of_layout(&layout), &mut out, budget)?;
            SVG
        }
        LayoutFormat::Png => {
            render::board::png(&Faces::of_layout(&layout), &mut out, budget)?;
            PNG
        }
        LayoutFormat::Mbf => {
            let too_large = || FieldError::in_parameter("format", "cannot be mbf for a board with a side over 255");
            out.bytes = mbf::write(field).ok_or_else(too_large)?;
            BINARY
        }
        LayoutFormat::Spoilers => {
            let game = Game::new(&whole, start, budget)?;
            check_fits_one_message(viewport, &game)?;
            emoji::write_spoilers(&layout, viewport.corner, &game, &mut out, budget)?;
            TEXT
        }
        LayoutFormat::Tatham => {
            let no_start = || FieldError::in_parameter("format", "cannot be tatham for a board that has no start");
            tatham::write(field, start.ok_or_else(no_start)?, &mut out, budget)?;
            TEXT
        }
    };
    Ok(Content::file(media_type, out))
}

fn check_fits_one_message(viewport: Viewport, game: &Game) -> Result<(), FieldError> {
    if emoji::fits_one_message(viewport.size, viewport.corner, game) {
        return Ok(());
    }
    let detail = format!(
        "must show a part that fits one Discord message, as 9x9 cells do: its cells and spoilers may add up to {}",
        emoji::MESSAGE_ITEMS
    );
    Err(FieldError::in_parameter("viewport", detail))
}
