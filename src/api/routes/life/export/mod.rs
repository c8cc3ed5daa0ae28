//! Running a pattern, and answering with a bare file.

mod framing;
mod text;

use serde_json::json;
use strum::VariantArray;

use self::framing::FramingFields;
use super::frames::{self, EVERY, GENERATIONS};
use super::grid::GridFormat;
use super::start::StartFields;
use crate::api::MAX_INTEGER;
use crate::api::answer::{Answer, GIF, PNG, SVG, TEXT};
use crate::api::choice::{Choice, ValueSet};
use crate::api::input::kinds::{Boolean, Whole, named};
use crate::api::input::{BodyKind, Deferred, Input, Request, RequestFields, flattened, optional, request};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::formats::TextFormat;
use crate::games::life::schedule::Schedule;
use crate::games::life::setup::DefaultModel;
use crate::games::life::universe::Universe;
use crate::games::output::Output;
use crate::render::life as picture;
use crate::render::life::canvas::Style;

const GIF_GENERATIONS: u64 = 100;

const ADVICE: &str = "lower generations or show a smaller viewport; for a gif raise every; \
    for any picture lower cell_size or raise cells_per_pixel";

pub fn route() -> Route {
    let description = "Takes what a step takes, and answers with the bare file or picture. A `gif` loops through the \
        run, in one view that holds every frame. `viewport` shows a part alone, and `cells_per_pixel` zooms out.";
    let doc = OperationDoc::new(Tag::Life, "export_life", "Export a pattern as a file", description)
        .body::<ExportRequest>(BodyKind::JsonOrFile)
        .example("rows to RLE", json!({"grid": [".#.", "..#", "###"], "model": "plane"}))
        .example(
            "glider as a GIF",
            json!({"grid": [".#.", "..#", "###"], "width": 8, "height": 8, "format": "gif", "generations": 31}),
        )
        .example(
            "a part of the plane, far on",
            json!({"grid": "bo$2bo$3o!", "generations": 4000, "viewport": [998, 998, 7, 7], "format": "png"}),
        )
        .file_example("Life 1.05 to RLE", "#Life 1.05\n#P -1 -1\n.*\n..*\n***\n")
        .file_answer("The file", [PNG, GIF, SVG, TEXT])
        .answer_header("X-Viewport", "For a picture: the cells that it shows, as `x,y,width,height`")
        .answer_header("X-Cells-Per-Pixel", "For a picture: how far it is zoomed out, or else 1");
    Route::job("/life/export", export_life).advice(ADVICE).may_fail([Code::UnsupportedRule]).documented(doc)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileFormat {
    Text(TextFormat),
    Png,
    Svg,
    Gif,
}

impl Choice for FileFormat {
    const SCHEMA_NAME: &str = "FileFormat";
    const DESCRIPTION: &str = "`macrocell` is for the plane only. In an answer that is sent back, `matrix` and `rows` \
        stand for the default.";
    const VALUES: ValueSet = ValueSet::MayGrow;

    fn all() -> Vec<Self> {
        TextFormat::VARIANTS.iter().copied().map(Self::Text).chain([Self::Png, Self::Svg, Self::Gif]).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Text(format) => format.into(),
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }
}

request! {
    struct ExportRequest<'a> {
        start: StartFields<'a> = flattened(),
        /// By default that of the request if it is text, or else `rle`.
        format: Option<Deferred<'a>> = optional(named::<FileFormat>()).or_in_query().deferred(),
        /// How many generations to run first. By default 0. A `gif` ends there, by default 100 after its start.
        generations: Option<u64> = optional(GENERATIONS).or_in_query(),
        /// For a `gif`: the generation at which it starts.
        from_generation: u64 = optional(GENERATIONS).or_in_query().default(0),
        /// A `gif` always has frames, and no other file has any.
        history: bool = optional(Boolean).or_in_query().default(false),
        /// For a `gif`: it shows its first generation, each `every`-th after it, and the last.
        every: u64 = optional(EVERY).or_in_query().default(1),
        framing: FramingFields = flattened(),
        /// For a `gif`: how long each frame shows, to the nearest 10 ms.
        frame_ms: u16 = optional(Whole(20..=10_000)).or_in_query().default(100),
    }
}

struct ValidExport {
    universe: Universe,
    format: FileFormat,
    /// The generation of the file, or of the first frame.
    first_generation: u64,
    /// The frames of a `gif`, counted from there.
    schedule: Schedule,
    style: Style,
    frame_ms: u16,
}

fn parse(fields: &mut RequestFields, limits: &Limits, budget: &mut Budget) -> Result<Option<ValidExport>, Problem> {
    // The `generations` and `every` of an answer say only how it came about.
    fields.drop_from_an_answer(&["generations", "every"]);
    let request = ExportRequest::read(fields);
    let given_format = request.format.filter(|&format| !(request.start.is_an_answer() && is_json_only(format)));
    let format = given_format.and_then(|format| format.read(&named::<FileFormat>(), fields));
    // A format that is at fault is no reason to blame its options too.
    if format.is_some() || given_format.is_none() {
        forbid_other_options(format, &request, fields);
    }
    let [first_generation, last_generation] = generations_shown(format, &request, fields);
    let style = request.framing.style(limits, fields);
    let start = request.start.build(DefaultModel::Torus, fields, limits, budget)?;
    let format = match (format, start.format) {
        (Some(format), _) => format,
        (None, GridFormat::Text(own)) => FileFormat::Text(own),
        (None, _) => FileFormat::Text(TextFormat::Rle),
    };
    if let Some(viewport) = style.viewport {
        framing::check_viewport(viewport, &start.universe, fields)?;
    } else if let FileFormat::Text(format) = format {
        start.check_format(GridFormat::Text(format), fields)?;
    }
    let schedule = Schedule { generations: last_generation - first_generation, every: request.every };
    Ok(Some(ValidExport {
        universe: start.universe,
        format,
        first_generation,
        schedule,
        style,
        frame_ms: request.frame_ms,
    }))
}

/// The first and the last, which differ only for a `gif`.
fn generations_shown(format: Option<FileFormat>, request: &ExportRequest, fields: &mut RequestFields) -> [u64; 2] {
    if format != Some(FileFormat::Gif) {
        return [request.generations.unwrap_or(0); 2];
    }
    let first = request.from_generation;
    let last = request.generations.unwrap_or(MAX_INTEGER.min(first + GIF_GENERATIONS));
    if first > last {
        fields.fault("from_generation", format!("must be at most {last}, since the gif ends at generations"));
    }
    [first, last]
}

/// An answer that is sent back names its own format, which may be no file's.
fn is_json_only(format: Deferred) -> bool {
    !format.value.is_parameter && matches!(format.value.choice(), Ok(GridFormat::Matrix | GridFormat::Rows))
}

fn forbid_other_options(format: Option<FileFormat>, request: &ExportRequest, fields: &mut RequestFields) {
    const ONLY_GIF: &str = "is only for format gif";
    const ONLY_PICTURES: &str = "is only for png, svg and gif";
    if format != Some(FileFormat::Gif) {
        fields.forbid("every", ONLY_GIF);
        fields.forbid("from_generation", ONLY_GIF);
        fields.forbid("frame_ms", ONLY_GIF);
        if request.history {
            fields.forbid("history", ONLY_GIF);
        }
    }
    if matches!(format, None | Some(FileFormat::Text(_))) {
        fields.forbid("cell_size", ONLY_PICTURES);
        fields.forbid("cells_per_pixel", ONLY_PICTURES);
    }
}

fn export_life(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let ValidExport { mut universe, format, first_generation, schedule, style, frame_ms } =
        input.parse(budget, parse)?;
    let universe = &mut universe;
    let mut out = Output::default();
    let (media_type, view) = match format {
        FileFormat::Text(format) => {
            let text = text::after(universe, first_generation, format, style.viewport, input.limits.dense(), budget)?;
            return Ok(Answer::file(TEXT, text));
        }
        FileFormat::Png => (PNG, picture::png(universe, first_generation, style, &mut out, budget)?),
        FileFormat::Svg => (SVG, picture::svg(universe, first_generation, style, &mut out, budget)?),
        FileFormat::Gif => {
            frames::check_count(schedule, &input.limits)?;
            (GIF, picture::gif(universe, first_generation, schedule, frame_ms, style, &mut out, budget)?)
        }
    };
    Ok(framing::with_view(Answer::file(media_type, out), view))
}
