//! Exporting a stored board's layout.

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode};
use strum::{Display, IntoStaticStr, VariantArray};

use super::stored;
use crate::api::answer::{Answer, BINARY, PNG, SVG, TEXT};
use crate::api::call::Call;
use crate::api::choice::choice;
use crate::api::input::kinds::{Viewport, named};
use crate::api::input::{optional, request};
use crate::api::json::ListWriter;
use crate::api::problem::{Fault, Problem};
use crate::api::route::Route;
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::formats::{emoji, mbf, tatham, text};
use crate::games::mines::layout::{Layout, MINE};
use crate::games::mines::minefield::{Cell, MAX_SIDE, Minefield, Size};
use crate::games::mines::play::Game;
use crate::games::output::Output;
use crate::render;

pub fn route() -> Route {
    let description = "As a matrix, as text, as a picture, or for another program. Large pictures drop detail; \
        one of up to 128x128 cells always has its numbers.";
    let doc = stored::operation("read_board_layout", "Export a board's layout", description)
        .query::<LayoutQuery>()
        .file_answer("The layout", [BINARY, PNG, SVG, TEXT])
        .json_answer::<Matrix>(StatusCode::OK, "The layout");
    Route::new(Method::GET, "/boards/{id:[0-9]+}/layout", read_board_layout)
        .advice("ask for another format")
        .may_fail(stored::ERRORS)
        .documented(doc)
}

#[derive(Clone, Copy, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum LayoutFormat {
    Matrix,
    Text,
    Svg,
    Png,
    Mbf,
    Spoilers,
    Tatham,
}

choice!(
    LayoutFormat as "LayoutFormat",
    Fixed,
    "`matrix` is a JSON array of rows, with -1 for a mine. `text` is the rows of `layout`, a line each. \
     `mbf` is a width byte, a height byte, a big-endian 16-bit count, then an x and a y byte a mine; \
     its sides go up to 255. `spoilers` is for Discord. `tatham` is a game id of Simon Tatham's Mines, and needs a `start`.",
);

request! {
    struct LayoutQuery {
        format: LayoutFormat = optional(named()).or_in_query().default(LayoutFormat::Matrix),
        /// `x,y,width,height`: this part alone, for `matrix`, `text`, `spoilers`, `svg` and `png`. It lies inside the board.
        viewport: Option<[i64; 4]> = optional(VIEWPORT).or_in_query(),
    }
}

const VIEWPORT: Viewport = Viewport { corner: 0..=MAX_SIDE as i64 - 1, side: 1..=MAX_SIDE as i64 };

type Matrix = ListWriter<Vec<i8>>;

async fn read_board_layout(call: Call<'_>) -> Result<HttpResponse, Problem> {
    let query: LayoutQuery = call.query()?;
    let is_whole_only = matches!(query.format, LayoutFormat::Mbf | LayoutFormat::Tatham);
    if query.viewport.is_some() && is_whole_only {
        return Err(Fault::in_parameter("viewport", "is only for matrix, text, spoilers, svg and png").into());
    }
    let summary = stored::find(&call).await?;
    let start = summary.facts.start;
    let done = stored::with_mines(&call, &summary, move |field, budget| write(field, start, &query, budget)).await?;
    let mut response = HttpResponse::Ok();
    response.insert_header(stored::CACHING);
    Ok(call.send(done, response).await)
}

fn part(layout: &Layout, viewport: [i64; 4]) -> Result<Layout, Fault> {
    let [x, y, width, height] = viewport.map(|number| number as u16);
    let whole = layout.size;
    let outside =
        || Fault::in_parameter("viewport", format!("must lie inside the {}x{} board", whole.width, whole.height));
    layout.cropped([x, y], Size { width, height }).ok_or_else(outside)
}

fn write(field: &Minefield, start: Option<Cell>, query: &LayoutQuery, budget: &mut Budget) -> Result<Answer, Problem> {
    let whole = Layout::of(field, budget)?;
    let layout = part(&whole, query.viewport.unwrap_or([0, 0, whole.size.width.into(), whole.size.height.into()]))?;
    let mut out = Output::default();
    let media_type = match query.format {
        LayoutFormat::Matrix => return Ok(Answer::json(matrix(&layout, budget)?)),
        LayoutFormat::Text => {
            text::write(&layout, &mut out, budget)?;
            TEXT
        }
        LayoutFormat::Svg => {
            render::board::svg(&layout, &mut out, budget)?;
            SVG
        }
        LayoutFormat::Png => {
            render::board::png(&layout, &mut out, budget)?;
            PNG
        }
        LayoutFormat::Mbf => {
            let too_large = || Fault::in_parameter("format", "cannot be mbf for a board with a side over 255");
            out.bytes = mbf::write(field).ok_or_else(too_large)?;
            BINARY
        }
        LayoutFormat::Spoilers => {
            let corner = query.viewport.map_or([0, 0], |[x, y, ..]| [x as u16, y as u16]);
            emoji::write_spoilers(&layout, corner, &Game::new(&whole, start, budget)?, &mut out, budget)?;
            if !emoji::fits_one_message(&String::from_utf8_lossy(&out.bytes)) {
                let detail = format!(
                    "must show a part that fits one Discord message, of {} characters and {} spoilers, as 9x9 cells do",
                    emoji::MESSAGE_CHARACTERS,
                    emoji::MESSAGE_SPOILERS
                );
                return Err(Fault::in_parameter("viewport", detail).into());
            }
            TEXT
        }
        LayoutFormat::Tatham => {
            let no_start = || Fault::in_parameter("format", "cannot be tatham for a board that has no start");
            tatham::write(field, start.ok_or_else(no_start)?, &mut out, budget)?;
            TEXT
        }
    };
    Ok(Answer::file(media_type, out))
}

fn matrix(layout: &Layout, budget: &mut Budget) -> Result<Matrix, BudgetError> {
    let number = |&shown: &u8| if shown == MINE { -1 } else { shown.cast_signed() };
    ListWriter::of(layout.rows().map(|row| row.iter().map(number).collect()), budget)
}
