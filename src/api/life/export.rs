//! Running a pattern, and responding with a bare file.

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use garde::Validate;
use merge2::Merge;
use serde::Deserialize;
use serde_json::value::RawValue;
use utoipa::{IntoParams, ToSchema};

use super::formats::FileFormat;
use super::frames::{self, Frame};
use super::framing::{self, FramingFields, is_power_of_two};
use super::grid::{self, WrittenGrid};
use super::start::{self, GridSide, RuleText, SoupName, StartFields};
use super::symmetry::SymmetryName;
use super::table::RuleTableText;
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonOrFile, List};
use crate::api::middleware::access;
use crate::api::response::{Content, GIF, PNG, SVG, TEXT};
use crate::api::schemas::{Binary, MAX_INTEGER, Pair};
use crate::api::seed::SeedValue;
use crate::api::values::{Choice, Flag, Numbers, Whole};
use crate::config::Limits;
use crate::engines::budget::Budget;
use crate::engines::life::area::{Area, DenseLimit};
use crate::engines::life::cells::raster::View;
use crate::engines::life::edges::Model;
use crate::engines::life::formats::TextFormat;
use crate::engines::life::named_soup::Symmetry;
use crate::engines::life::schedule::Schedule;
use crate::engines::life::setup::DefaultModel;
use crate::engines::life::universe::{Extent, Universe};
use crate::engines::output::Output;
use crate::render::life as picture;
use crate::render::life::canvas::Style;
use crate::render::life::palette;

const GIF_GENERATIONS: u64 = 100;
const DEFAULT_FRAME_MS: u16 = 100;

const ADVICE: &str = "lower generations or show a smaller viewport; for a gif raise every; \
    for any picture lower cell_size or raise cells_per_pixel";

#[derive(Deserialize, Validate, Merge, ToSchema, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct ExportRequest<'a> {
    /// The pattern. Give one of this, `live_cells` and `soup`.
    #[serde(borrow)]
    #[schema(value_type = Option<WrittenGrid>)]
    #[param(ignore, value_type = String)]
    grid: Option<&'a RawValue>,
    /// The live cells, on a grid of `width` by `height` or, without those, on the plane.
    #[schema(value_type = Option<Vec<Pair>>)]
    #[param(ignore, value_type = String)]
    live_cells: Option<List<'a>>,
    /// The default is the rule's suffix, or else `torus`. With no size, pattern files and `live_cells` lie on the `plane`.
    #[garde(dive)]
    #[schema(value_type = Option<Model>)]
    model: Option<Choice<Model>>,
    #[schema(inline)]
    rule: Option<RuleText>,
    #[schema(inline)]
    rule_table: Option<RuleTableText>,
    #[schema(inline)]
    width: Option<GridSide>,
    #[schema(inline)]
    height: Option<GridSide>,
    /// On the plane, where the grid's top left is. The default is the file's position, or else `[0, 0]`.
    #[schema(value_type = Option<Pair>)]
    #[param(value_type = Option<String>)]
    origin: Option<Numbers<2>>,
    #[schema(inline)]
    soup: Option<SoupName>,
    #[schema(value_type = Option<Symmetry>)]
    #[param(value_type = Option<Symmetry>)]
    symmetry: Option<SymmetryName>,
    /// The default is the format of the request if that is text, or else `rle`.
    #[garde(dive)]
    #[schema(value_type = Option<FileFormat>)]
    format: Option<Choice<FileFormat>>,
    /// How many generations to run first. The default is 0. A `gif` ends there, by default 100 after its start.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    generations: Option<Whole>,
    /// For a `gif`: the generation at which it starts. The default is 0.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    from_generation: Option<Whole>,
    /// A `gif` always has frames, and no other file has any.
    #[schema(value_type = Option<bool>)]
    history: Option<Flag>,
    /// For a `gif`: it shows its first generation, each `every`-th after it, and the last. The default is 1.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 9007199254740991u64)]
    every: Option<Whole>,
    /// The rectangle to show: x, y, width and height. On a torus or box it counts from the top left, and must lie
    /// inside. As text it is a pattern on the plane, at its own position.
    #[schema(value_type = Option<Vec<i64>>, min_items = 4, max_items = 4)]
    #[param(value_type = Option<String>)]
    viewport: Option<Numbers<4>>,
    /// For a picture: the pixels along a cell's side. By default it suits the grid.
    #[garde(range(min = 1, max = 64))]
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 64)]
    cell_size: Option<Whole>,
    /// For a picture: the cells along a pixel's side, a power of two. A pixel has the least state above 0 among its
    /// cells. Pixels start at multiples of it, and the view is widened to them. It and `cell_size` cannot both be above 1.
    /// With neither, a picture over the pixel limit is zoomed out to about 1,000 pixels a side.
    #[garde(range(min = 1, max = 1 << View::MAX_ZOOM), inner(custom(is_power_of_two)))]
    #[schema(value_type = Option<u64>, minimum = 1, maximum = 4503599627370496u64)]
    cells_per_pixel: Option<Whole>,
    /// For a picture of the plane with no `viewport`: the dead cells to add at every side. The default is 0.
    #[garde(range(max = 1_000_000))]
    #[schema(value_type = Option<u32>, maximum = 1000000)]
    margin: Option<Whole>,
    /// For a `gif`: how long each frame shows, to the nearest 10 ms. The default is 100.
    #[garde(range(min = 20, max = 10_000))]
    #[schema(value_type = Option<u16>, minimum = 20, maximum = 10000)]
    frame_ms: Option<Whole>,
    /// Not used. It marks the request as a response that is sent back.
    #[schema(value_type = Option<u64>)]
    #[param(ignore, value_type = String)]
    population: Option<&'a RawValue>,
    /// Not used. It lets a response of `/life/random` be sent back.
    #[schema(value_type = Option<SeedValue>)]
    #[param(ignore, value_type = String)]
    seed: Option<&'a RawValue>,
    /// Not used. It lets a response with a history be sent back.
    #[schema(value_type = Option<Vec<Frame>>)]
    #[param(ignore, value_type = String)]
    frames: Option<&'a RawValue>,
    /// Not used. It lets a response of `/life/step` be sent back.
    #[schema(value_type = Option<u64>)]
    #[param(ignore, value_type = String)]
    states: Option<&'a RawValue>,
}

/// Export a pattern as a file
///
/// Takes what a step takes, and responds with the bare file or picture. A response of `/life/step` is exported as it
/// stands. A `gif` loops through the run, in one view that holds every frame. `viewport` shows a part alone, and
/// `cells_per_pixel` zooms out.
#[utoipa::path(
    tag = "Life",
    params(ExportRequest),
    request_body(content(
        (ExportRequest = "application/json", examples(
            ("rows to RLE" = (value = json!({"grid": [".#.", "..#", "###"], "model": "plane"}))),
            ("glider as a GIF" = (value = json!({
                "grid": [".#.", "..#", "###"], "width": 8, "height": 8, "format": "gif", "generations": 31,
            }))),
            ("a part of the plane, far on" = (value = json!({
                "grid": "bo$2bo$3o!", "generations": 4000, "viewport": [998, 998, 7, 7], "format": "png",
            }))),
            ("Star Wars in colour" = (value = json!({"soup": "k_test42", "rule": "345/2/4", "generations": 50, "format": "png"}))),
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
                ("X-Palette" = String, description = "For a picture: the colours of the states, as `rrggbb` with commas"),
            ),
        ),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::UnsupportedRule])),
    ),
)]
#[post("/life/export", wrap = "from_fn(access::key)")]
pub async fn export_life(jobs: Jobs, body: JsonOrFile) -> Result<impl Responder, ApiError> {
    jobs.run(ADVICE, move |budget| export(&body, budget)).await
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

fn export(body: &JsonOrFile, budget: &mut Budget) -> Result<Content, ApiError> {
    let limits = body.limits;
    let ValidExport { mut universe, text_format, format, first, schedule, style, frame_ms } =
        start::unpack(body, &start::LEFTOVERS, budget)?
            .read_with_query(|request, fields| check(request, &limits, fields, budget))?;
    let universe = &mut universe;
    if let Some(format) = text_format {
        let mut text = text_after(universe, first, format, style.viewport, limits.dense(), budget)?;
        if let Some(file) = universe.rule.table().and_then(|table| table.file()).filter(|_| format == TextFormat::Rle) {
            text.charge(file.len() as u64, budget)?;
            text.text(file);
        }
        return Ok(Content::file(TEXT, text));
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
    let colours = palette::as_text(&palette::of(&universe.rule));
    Ok(framing::with_view(Content::file(media_type, out), view).with_header("x-palette", colours))
}

fn check(
    mut request: ExportRequest,
    limits: &Limits,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<ValidExport, ApiError> {
    if request.population.is_some() {
        ignore_how_it_came_about(&mut request, fields);
    }
    let format = request.format.clone().and_then(Choice::get);
    // A format that is wrong is no reason to blame its options too.
    if format.is_some() || request.format.is_none() {
        forbid_other_options(&request, format, fields);
    }
    let [first, last] = generations_shown(&request, format, fields);
    let ExportRequest { viewport, cell_size, cells_per_pixel, margin, .. } = request;
    let style = FramingFields { viewport, cell_size, cells_per_pixel, margin }.style(limits.pixels, fields);
    let ExportRequest { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry, .. } =
        request;
    let start = StartFields { grid, live_cells, model, rule, rule_table, width, height, origin, soup, symmetry };
    let start = start.build(DefaultModel::Torus, limits.dense(), fields, budget)?;
    let text_format = match format {
        Some(format) => format.text(),
        None => Some(start.format.text().unwrap_or(TextFormat::Rle)),
    };
    framing::check_margin(style.margin, &start.universe, fields)?;
    if let Some(viewport) = style.viewport {
        text_format.map_or(Ok(()), |format| start.check_states(format.into(), fields))?;
        framing::check_viewport(viewport, &start.universe, fields)?;
    } else if let Some(format) = text_format {
        start.check_format(format.into(), fields)?;
    }
    Ok(ValidExport {
        universe: start.universe,
        text_format,
        format,
        first,
        schedule: Schedule { generations: last - first, every: request.every.map_or(1, Whole::get) },
        style,
        frame_ms: request.frame_ms.map_or(DEFAULT_FRAME_MS, |milliseconds| milliseconds.get() as u16),
    })
}

/// A response's `generations` and `every` only say how it came about, and its `format` may be no file's, such as
/// `matrix`. The same fields in the query string still apply.
fn ignore_how_it_came_about(request: &mut ExportRequest, fields: &mut Fields) {
    for (name, value) in [("generations", &mut request.generations), ("every", &mut request.every)] {
        if !fields.is_in_query(name) {
            *value = None;
            fields.forget(name);
        }
    }
    let is_json =
        request.format.as_ref().and_then(Choice::unknown_name).is_some_and(|name| ["matrix", "rows"].contains(&name));
    if is_json && !fields.is_in_query("format") {
        request.format = None;
        fields.forget("format");
    }
}

/// The first and the last, which differ only for a `gif`.
fn generations_shown(request: &ExportRequest, format: Option<FileFormat>, fields: &mut Fields) -> [u64; 2] {
    let generations = fields.if_valid("generations", request.generations).map(Whole::get);
    if format != Some(FileFormat::Gif) {
        return [generations.unwrap_or(0); 2];
    }
    let first = request.from_generation.map_or(0, Whole::get);
    let last = generations.unwrap_or(MAX_INTEGER.min(first + GIF_GENERATIONS));
    if first > last {
        fields.add("from_generation", format_args!("must be at most {last}, since the gif ends at generations"));
    }
    [first, last]
}

fn forbid_other_options(request: &ExportRequest, format: Option<FileFormat>, fields: &mut Fields) {
    if format != Some(FileFormat::Gif) {
        let only_for_gif = "is only for format gif";
        fields.forbid("every", request.every.is_some(), only_for_gif);
        fields.forbid("from_generation", request.from_generation.is_some(), only_for_gif);
        fields.forbid("frame_ms", request.frame_ms.is_some(), only_for_gif);
        fields.forbid("history", Flag::is_set(request.history), only_for_gif);
    }
    if format.is_none_or(|format| format.text().is_some()) {
        let only_for_pictures = "is only for png, svg and gif";
        fields.forbid("cell_size", request.cell_size.is_some(), only_for_pictures);
        fields.forbid("cells_per_pixel", request.cells_per_pixel.is_some(), only_for_pictures);
        fields.forbid("margin", request.margin.is_some(), only_for_pictures);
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
