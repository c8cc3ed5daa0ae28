//! Exporting a stored board's layout.

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode};
use strum::{Display, IntoStaticStr, VariantArray};

use super::stored;
use crate::api::answer::{Answer, BINARY, PNG, SVG, TEXT};
use crate::api::call::Call;
use crate::api::choice::choice;
use crate::api::input::kinds::named;
use crate::api::input::{optional, request};
use crate::api::json::ListWriter;
use crate::api::problem::{Fault, Problem};
use crate::api::route::Route;
use crate::games::budget::{Budget, BudgetError};
use crate::games::mines::export;
use crate::games::mines::layout::{Layout, MINE};
use crate::games::mines::minefield::Minefield;
use crate::games::output::Output;
use crate::render;

pub fn route() -> Route {
    let description =
        "As a matrix, as text, as a picture, or as an MBF file, whose sides go up to 255. Large pictures drop detail.";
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
}

choice!(
    LayoutFormat as "LayoutFormat",
    Fixed,
    "`matrix` is a JSON array of rows, with -1 for a mine. `text` is the rows of `layout`, a line each. \
     `mbf` is a width byte, a height byte, a big-endian 16-bit count, then an x and a y byte a mine.",
);

request! {
    struct LayoutQuery {
        format: LayoutFormat = optional(named()).or_in_query().default(LayoutFormat::Matrix),
    }
}

type Matrix = ListWriter<Vec<i8>>;

async fn read_board_layout(call: Call<'_>) -> Result<HttpResponse, Problem> {
    let LayoutQuery { format } = call.query()?;
    let summary = stored::find(&call).await?;
    let done = stored::with_mines(&call, &summary, move |field, budget| write(field, format, budget)).await?;
    let mut response = HttpResponse::Ok();
    response.insert_header(stored::CACHING);
    Ok(call.send(done, response).await)
}

fn write(field: &Minefield, format: LayoutFormat, budget: &mut Budget) -> Result<Answer, Problem> {
    let layout = Layout::of(field, budget)?;
    let mut out = Output::default();
    let media_type = match format {
        LayoutFormat::Matrix => return Ok(Answer::json(matrix(&layout, budget)?)),
        LayoutFormat::Text => {
            export::text(&layout, &mut out, budget)?;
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
            out.bytes = export::mbf(field).ok_or_else(too_large)?;
            BINARY
        }
    };
    Ok(Answer::file(media_type, out))
}

fn matrix(layout: &Layout, budget: &mut Budget) -> Result<Matrix, BudgetError> {
    let number = |&shown: &u8| if shown == MINE { -1 } else { shown.cast_signed() };
    ListWriter::of(layout.rows().map(|row| row.iter().map(number).collect()), budget)
}
