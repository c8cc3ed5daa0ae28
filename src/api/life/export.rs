//! Running a pattern, and responding with a bare file.

use actix_web::{Responder, post};
use garde::Validate;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::formats::FileFormat;
use super::framing::{self, FramingFields};
use super::start::{self, ResponseFields, StartFields};
use super::{frames, grid};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, Request};
use crate::api::response::{Content, GIF, PNG, SVG, TEXT};
use crate::api::schemas::{Binary, MAX_INTEGER};
use crate::config::Limits;
use crate::engines::budget::Budget;
use crate::engines::life::area::{Area, DenseLimit};
use crate::engines::life::formats::TextFormat;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::setup::DefaultModel;
use crate::engines::life::universe::{Extent, Universe};
use crate::engines::output::Output;
use crate::render::life as picture;
use crate::render::life::canvas::Style;

const GIF_GENERATIONS: u64 = 100;
const DEFAULT_FRAME_MS: u16 = 100;

const ADVICE: &str = "lower generations or show a smaller viewport; for a gif raise every; \
    for any picture lower cell_size or raise cells_per_pixel";

#[derive(Deserialize, Validate, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct ExportRequest {
    #[serde(rename = "...start")]
    #[garde(dive)]
    #[param(ignore)]
    start: StartFields,
    /// The default is the format of the request if that is text, or else `rle`.
    format: Option<FileFormat>,
    /// How many generations to run first. The default is 0. A `gif` ends there, by default 100 after its start.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(maximum = 9007199254740991u64)]
    generations: Option<u64>,
    /// For a `gif`: the generation at which it starts. The default is 0.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(maximum = 9007199254740991u64)]
    from_generation: Option<u64>,
    /// A `gif` always has frames, and no other file has any.
    history: Option<bool>,
    /// For a `gif`: it shows its first generation, each `every`-th after it, and the last. The default is 1.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(minimum = 1, maximum = 9007199254740991u64)]
    every: Option<u64>,
    #[serde(rename = "...framing")]
    #[garde(dive)]
    #[param(ignore)]
    framing: FramingFields,
    #[serde(rename = "...leftovers")]
    #[param(ignore)]
    _leftovers: ResponseFields,
}

/// Export a pattern as a file
///
/// Takes what a step takes, and responds with the bare file or picture. A response of `/life/step` is exported as it
/// stands. A `gif` loops through the run, in one view that holds every frame. `viewport` shows a part alone, and
/// `cells_per_pixel` zooms out.
#[utoipa::path(
    tag = "Life",
    params(StartFields, ExportRequest, FramingFields),
    request_body(content(
        (ExportRequest = "application/json", examples(
            ("rows to RLE" = (value = json!({"grid": [".#.", "..#", "###"], "model": "plane"}))),
            ("glider as a GIF" = (value = json!({
                "grid": [".#.", "..#", "###"], "width": 8, "height": 8, "format": "gif", "generations": 31,
            }))),
            ("a part of the plane, far on" = (value = json!({
                "grid": "bo$2bo$3o!", "generations": 4000, "viewport": [998, 998, 7, 7], "format": "png",
            }))),
        )),
        (String = "text/plain", examples(("Life 1.05 to RLE" = (value = json!("#Life 1.05\n#P -1 -1\n.*\n..*\n***\n"))))),
        (inline(Binary) = "application/octet-stream"),
    )),
    responses(
        (
            status = OK,
            description = "The file",
            content(
                (inline(Binary) = "image/png"),
                (inline(Binary) = "image/gif"),
                (inline(Binary) = "image/svg+xml"),
                (String = "text/plain"),
            ),
            headers(
                ("X-Viewport" = String, description = "For a picture: the cells that it shows, as `x,y,width,height`"),
                ("X-Cells-Per-Pixel" = String, description = "For a picture: how far it is zoomed out, or else 1"),
            ),
        ),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::UnsupportedRule])),
    ),
    extensions(("x-read-only" = json!(true))),
)]
#[post("/life/export")]
pub async fn export_life(jobs: Jobs, request: Request<ExportRequest>) -> Result<impl Responder, ApiError> {
    jobs.run(ADVICE, move |budget| export(&request, budget)).await
}

struct ValidExport {
    universe: Universe,
    /// It is `None` for a picture.
    text_format: Option<TextFormat>,
    format: Option<FileFormat>,
    /// The generation of the file, or of the first frame.
    first: u64,
    /// The frames of a `gif`, counted from there.
    schedule: Schedule,
    style: Style,
    frame_ms: u16,
}

fn export(request: &Request<ExportRequest>, budget: &mut Budget) -> Result<Content, ApiError> {
    let limits = request.limits;
    let ValidExport { mut universe, text_format, format, first, schedule, style, frame_ms } =
        request.read(budget, |given, fields, budget| check(given, &limits, fields, budget))?;
    let universe = &mut universe;
    if let Some(format) = text_format {
        return Ok(Content::file(TEXT, text_after(universe, first, format, style.viewport, limits.dense(), budget)?));
    }
    let mut out = Output::default();
    let (media_type, view) = match format {
        Some(FileFormat::Gif) => {
            frames::check_count(schedule, &limits)?;
            (GIF, picture::gif(universe, first, schedule, frame_ms, style, &mut out, budget)?)
        }
        Some(FileFormat::Svg) => (SVG, picture::svg(universe, first, style, &mut out, budget)?),
        _ => (PNG, picture::png(universe, first, style, &mut out, budget)?),
    };
    Ok(framing::with_view(Content::file(media_type, out), view))
}

fn check(
    mut given: ExportRequest,
    limits: &Limits,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<ValidExport, ApiError> {
    if start::is_a_response(fields) {
        ignore_how_it_came_about(&mut given, fields);
    }
    // A format that is wrong is no reason to blame its options too.
    if given.format.is_some() || !fields.has("format") {
        forbid_other_options(&given, fields);
    }
    let [first, last] = generations_shown(&given, fields);
    let style = given.framing.style(limits.pixels, fields);
    let start = given.start.build(DefaultModel::Torus, limits.dense(), fields, budget)?;
    let text_format = match given.format {
        Some(format) => format.text(),
        None => Some(start.format.text().unwrap_or(TextFormat::Rle)),
    };
    if let Some(viewport) = style.viewport {
        framing::check_viewport(viewport, &start.universe, fields)?;
    } else if let Some(format) = text_format {
        start.check_format(format.into(), fields)?;
    }
    Ok(ValidExport {
        universe: start.universe,
        text_format,
        format: given.format,
        first,
        schedule: Schedule { generations: last - first, every: given.every.unwrap_or(1) },
        style,
        frame_ms: given.framing.frame_ms.unwrap_or(DEFAULT_FRAME_MS),
    })
}

/// The `generations` and `every` of a response do not run it on, and its format may be no file's. The query's count.
fn ignore_how_it_came_about(given: &mut ExportRequest, fields: &mut Fields) {
    for (name, value) in [("generations", &mut given.generations), ("every", &mut given.every)] {
        fields.ignore_in_body(name);
        *value = value.filter(|_| fields.has(name));
    }
    if matches!(fields.json_of("format"), Some("\"matrix\"" | "\"rows\"")) {
        fields.ignore_in_body("format");
    }
}

/// The first and the last, which differ only for a `gif`.
fn generations_shown(given: &ExportRequest, fields: &mut Fields) -> [u64; 2] {
    if given.format != Some(FileFormat::Gif) {
        return [given.generations.unwrap_or(0); 2];
    }
    let first = given.from_generation.unwrap_or(0);
    let last = given.generations.unwrap_or(MAX_INTEGER.min(first + GIF_GENERATIONS));
    if first > last {
        fields.add("from_generation", format_args!("must be at most {last}, since the gif ends at generations"));
    }
    [first, last]
}

fn forbid_other_options(given: &ExportRequest, fields: &mut Fields) {
    if given.format != Some(FileFormat::Gif) {
        let history = given.history.unwrap_or(false).then_some("history");
        for name in ["every", "from_generation", "frame_ms"].into_iter().chain(history) {
            fields.forbid(name, "is only for format gif");
        }
    }
    if given.format.is_none_or(|format| format.text().is_some()) {
        for name in ["cell_size", "cells_per_pixel"] {
            fields.forbid(name, "is only for png, svg and gif");
        }
    }
}

/// Runs the universe on to its file. One that is known to be too large is refused before the run.
fn text_after(
    universe: &mut Universe,
    generations: u64,
    format: TextFormat,
    viewport: Option<Area>,
    limit: DenseLimit,
    budget: &mut Budget,
) -> Result<Output, ApiError> {
    let Some(area) = viewport else {
        grid::estimate(format.into(), universe, 1, budget)?;
        universe.advance(generations, budget)?;
        let extent = universe.extent(budget)?;
        return grid::write_text(universe, extent, format, limit, budget);
    };
    if format.bytes_per_cell().is_some() && !limit.allows(area) {
        return Err(viewport_too_large(area, limit));
    }
    universe.advance(generations, budget)?;
    let mut part = universe.part(area, budget)?;
    let extent = Extent { area, ..part.extent(budget)? };
    grid::write_text(&mut part, extent, format, limit, budget)
}

fn viewport_too_large(Area { left, top, width, height }: Area, limit: DenseLimit) -> ApiError {
    let side = limit.cells.isqrt().min(limit.side);
    let detail = format!(
        "{width}x{height} cells are too many for this format; lower viewport to {left},{top},{},{}, or ask for format rle",
        width.min(side),
        height.min(side),
    );
    ApiError::new(Code::WorkLimitExceeded, detail)
}
