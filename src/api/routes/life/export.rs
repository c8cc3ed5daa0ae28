//! Running a pattern, and answering with a bare file.

use actix_web::{HttpRequest, HttpResponse, post, web};
use serde::Deserialize;
use utoipa::ToSchema;

use super::start::Start;
use super::step::{read_every, read_generations, schedule};
use crate::api::State;
use crate::api::answer::{Answer, PNG, SVG, TEXT};
use crate::api::input::{Content, RequestFields};
use crate::api::openapi::schemas::Binary;
use crate::api::problem::Problem;
use crate::api::routes::call::{Call, serve};
use crate::games::budget::Budget;
use crate::games::life::formats::{self, Format};
use crate::games::output::Output;
use crate::render::life::{self as picture, Style};

/// A text format, or a picture. `macrocell` is for the plane only.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum FileFormat {
    Display,
    Snapshot,
    Compact,
    Plaintext,
    Rle,
    Life106,
    Macrocell,
    Png,
    Svg,
    Gif,
}

impl FileFormat {
    fn text(self) -> Option<Format> {
        match self {
            Self::Display => Some(Format::Display),
            Self::Snapshot => Some(Format::Snapshot),
            Self::Compact => Some(Format::Compact),
            Self::Plaintext => Some(Format::Plaintext),
            Self::Rle => Some(Format::Rle),
            Self::Life106 => Some(Format::Life106),
            Self::Macrocell => Some(Format::Macrocell),
            Self::Png | Self::Svg | Self::Gif => None,
        }
    }
}

#[derive(ToSchema)]
struct ExportRequest<'a> {
    #[serde(flatten)]
    start: Start<'a>,
    /// How many generations to run first. By default 0, or 100 for a `gif`.
    #[schema(maximum = 9007199254740991u64)]
    generations: Option<u64>,
    /// By default that of the request if it is text, or else `rle`.
    format: Option<FileFormat>,
    /// Ignored for a `gif`, which always has frames. No other file has any.
    #[expect(dead_code, reason = "it is accepted and not used")]
    history: Option<bool>,
    /// For a `gif`: it shows generation 0, each `every`-th after it, and the last. By default 1.
    #[schema(minimum = 1)]
    every: Option<u64>,
    /// For a picture: the pixels along a cell's side. By default it suits the grid.
    #[schema(minimum = 1, maximum = 64)]
    cell_size: Option<u64>,
    /// For a `gif`: how long each frame shows, to the nearest 10 ms. By default 100.
    #[schema(minimum = 20, maximum = 10000)]
    frame_ms: Option<u16>,
}

/// Export a pattern as a file
///
/// Takes what a step takes, and answers with the bare file or picture. A `gif` loops through the
/// run, in one viewport that holds every frame.
#[utoipa::path(
    tag = "Life",
    request_body(content(
        (ExportRequest = "application/json", examples(
            ("rows to RLE" = (value = json!({"grid": [".#.", "..#", "###"], "model": "plane"}))),
            ("glider as a GIF" = (value = json!({
                "grid": [".#.", "..#", "###"], "width": 8, "height": 8, "format": "gif", "generations": 31
            }))),
        )),
        (String = "text/plain", examples(("Life 1.05 to RLE" = (value = json!("#Life 1.05\n#P -1 -1\n.*\n..*\n***\n"))))),
        (Binary = "application/octet-stream"),
    )),
    responses((status = 200, description = "The file", content(
        (String = "text/plain"),
        (Binary = "image/png"),
        (String = "image/svg+xml"),
        (Binary = "image/gif"),
    ))),
)]
#[post("/life/export")]
pub async fn export_life(
    request: HttpRequest,
    body: web::Payload,
    state: web::Data<State>,
) -> Result<HttpResponse, Problem> {
    let advice = "lower generations or cell_size, or send a smaller pattern";
    serve(request, body, &state, Content::JsonOrFile, advice, play).await
}

fn play(call: &mut Call, budget: &mut Budget) -> Result<Answer, Problem> {
    let ExportRequest { start, generations, format, every, cell_size, frame_ms, .. } =
        ExportRequest::read(&mut call.fields);
    let (mut universe, own_format) = start.build(call, false, budget)?;
    let (style, mut out) = (Style { cell_size, max_pixels: call.limits.pixels }, Output::default());
    if format == Some(FileFormat::Gif) {
        let schedule = schedule(generations.unwrap_or(100), every, &call.limits)?;
        picture::gif(&mut universe, schedule, frame_ms.unwrap_or(100), style, &mut out, budget)?;
        return Ok(Answer::new("image/gif", out));
    }
    let text_format =
        format.map_or(Some(own_format).filter(|own| own.is_text()), FileFormat::text).unwrap_or(Format::Rle);
    universe.check_format(text_format).map_err(|refusal| call.fields.blame(refusal))?;
    universe.advance(generations.unwrap_or(0), budget)?;
    let media_type = match format {
        Some(FileFormat::Png) => picture::png(&mut universe, style, &mut out, budget).map(|()| PNG)?,
        Some(FileFormat::Svg) => picture::svg(&mut universe, style, &mut out, budget).map(|()| SVG)?,
        _ => formats::write(&mut universe, text_format, call.limits.dense(), &mut out, budget).map(|_| TEXT)?,
    };
    Ok(Answer::new(media_type, out))
}

impl<'a> ExportRequest<'a> {
    fn read(fields: &mut RequestFields<'a>) -> Self {
        const ONLY_GIF: &str = "is only for format gif";
        let start = Start::read(fields);
        let format = fields.scalar("format", |format| {
            // An answer that is sent back names its own format, which may be no file's.
            let is_leftover =
                start.is_an_answer() && !format.is_parameter && format.choice().is_ok_and(|own: Format| !own.is_text());
            if is_leftover { Ok(None) } else { format.choice::<FileFormat>().map(Some) }
        });
        // A format that is at fault is no reason to blame its options too.
        let is_unknown = format.is_none() && fields.has("format");
        let format = format.flatten();
        let is_gif = is_unknown || format == Some(FileFormat::Gif);
        let is_picture = is_unknown || format.is_some_and(|format| format.text().is_none());
        Self {
            generations: read_generations(fields),
            history: fields
                .scalar("history", |on| if on.boolean()? && !is_gif { Err(ONLY_GIF.into()) } else { on.boolean() }),
            every: read_every(fields, is_gif, ONLY_GIF),
            cell_size: fields.scalar("cell_size", |size| {
                if is_picture { size.whole(1..=64) } else { Err("is only for png, svg and gif".into()) }
            }),
            frame_ms: fields
                .scalar("frame_ms", |time| if is_gif { time.whole(20..=10_000) } else { Err(ONLY_GIF.into()) }),
            start,
            format,
        }
    }
}
