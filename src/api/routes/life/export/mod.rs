//! Running a pattern, and answering with a bare file.

use serde_json::json;
use strum::VariantArray;

use super::frames::{self, EVERY, GENERATIONS};
use super::grid::{self, GridFormat};
use super::start::StartFields;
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
use crate::render::life::{self as picture, Style};

const GIF_GENERATIONS: u64 = 100;

pub fn route() -> Route {
    let description = "Takes what a step takes, and answers with the bare file or picture. A `gif` loops through the \
        run, in one viewport that holds every frame.";
    let doc = OperationDoc::new(Tag::Life, "export_life", "Export a pattern as a file", description)
        .body::<ExportRequest>(BodyKind::JsonOrFile)
        .example("rows to RLE", json!({"grid": [".#.", "..#", "###"], "model": "plane"}))
        .example(
            "glider as a GIF",
            json!({"grid": [".#.", "..#", "###"], "width": 8, "height": 8, "format": "gif", "generations": 31}),
        )
        .file_example("Life 1.05 to RLE", "#Life 1.05\n#P -1 -1\n.*\n..*\n***\n")
        .file_answer("The file", [PNG, GIF, SVG, TEXT]);
    Route::job("/life/export", export_life)
        .advice("lower generations or cell_size, or send a smaller pattern")
        .may_fail([Code::UnsupportedRule])
        .documented(doc)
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
        /// How many generations to run first. By default 0, or 100 for a `gif`.
        generations: Option<u64> = optional(GENERATIONS).or_in_query(),
        /// A `gif` always has frames, and no other file has any.
        history: bool = optional(Boolean).or_in_query().default(false),
        /// For a `gif`: it shows generation 0, each `every`-th after it, and the last.
        every: u64 = optional(EVERY).or_in_query().default(1),
        /// For a picture: the pixels along a cell's side. By default it suits the grid.
        cell_size: Option<u64> = optional(Whole(1..=64)).or_in_query(),
        /// For a `gif`: how long each frame shows, to the nearest 10 ms.
        frame_ms: u16 = optional(Whole(20..=10_000)).or_in_query().default(100),
    }
}

struct ValidExport {
    universe: Universe,
    format: FileFormat,
    schedule: Schedule,
    style: Style,
    frame_ms: u16,
}

fn parse(fields: &mut RequestFields, limits: &Limits, budget: &mut Budget) -> Result<Option<ValidExport>, Problem> {
    let request = ExportRequest::read(fields);
    let given_format = request.format.filter(|&format| !(request.start.is_an_answer() && is_json_only(format)));
    let format = given_format.and_then(|format| format.read(&named::<FileFormat>(), fields));
    // A format that is at fault is no reason to blame its options too.
    if format.is_some() || given_format.is_none() {
        forbid_other_options(format, &request, fields);
    }
    let start = request.start.build(DefaultModel::Torus, fields, limits, budget)?;
    let format = match (format, start.format) {
        (Some(format), _) => format,
        (None, GridFormat::Text(own)) => FileFormat::Text(own),
        (None, _) => FileFormat::Text(TextFormat::Rle),
    };
    if let FileFormat::Text(format) = format {
        start.check_format(GridFormat::Text(format), fields)?;
    }
    let generations = request.generations.unwrap_or(if format == FileFormat::Gif { GIF_GENERATIONS } else { 0 });
    Ok(Some(ValidExport {
        universe: start.universe,
        format,
        schedule: Schedule { generations, every: request.every },
        style: Style { cell_size: request.cell_size, max_pixels: limits.pixels },
        frame_ms: request.frame_ms,
    }))
}

/// An answer that is sent back names its own format, which may be no file's.
fn is_json_only(format: Deferred) -> bool {
    !format.value.is_parameter && matches!(format.value.choice(), Ok(GridFormat::Matrix | GridFormat::Rows))
}

fn forbid_other_options(format: Option<FileFormat>, request: &ExportRequest, fields: &mut RequestFields) {
    const ONLY_GIF: &str = "is only for format gif";
    if format != Some(FileFormat::Gif) {
        fields.forbid("every", ONLY_GIF);
        fields.forbid("frame_ms", ONLY_GIF);
        if request.history {
            fields.forbid("history", ONLY_GIF);
        }
    }
    if matches!(format, None | Some(FileFormat::Text(_))) {
        fields.forbid("cell_size", "is only for png, svg and gif");
    }
}

fn export_life(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let ValidExport { mut universe, format, schedule, style, frame_ms } = input.parse(budget, parse)?;
    let universe = &mut universe;
    let mut out = Output::default();
    let media_type = match format {
        FileFormat::Text(format) => {
            GridFormat::Text(format).foresee(universe, 1, budget)?;
            universe.advance(schedule.generations, budget)?;
            out = grid::text_file(universe, format, input.limits.dense(), budget)?;
            TEXT
        }
        FileFormat::Png => {
            picture::png(universe, schedule.generations, style, &mut out, budget)?;
            PNG
        }
        FileFormat::Svg => {
            picture::svg(universe, schedule.generations, style, &mut out, budget)?;
            SVG
        }
        FileFormat::Gif => {
            frames::check_count(schedule, &input.limits)?;
            picture::gif(universe, schedule, frame_ms, style, &mut out, budget)?;
            GIF
        }
    };
    Ok(Answer::file(media_type, out))
}
