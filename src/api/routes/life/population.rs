//! A run's populations, without its grids.

use actix_web::http::StatusCode;
use serde_json::json;

use super::frames::{self, EVERY, GENERATIONS};
use super::grid::GridFormat;
use super::start::StartFields;
use crate::api::answer::Answer;
use crate::api::input::{BodyKind, Input, Request, RequestFields, flattened, ignored, optional, request};
use crate::api::json::{JsonValue, ListWriter, answer};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::config::Limits;
use crate::games::budget::Budget;
use crate::games::life::area::Point;
use crate::games::life::edges::Model;
use crate::games::life::schedule::Schedule;
use crate::games::life::setup::DefaultModel;
use crate::games::life::universe::{Extent, Universe};

/// Writing a frame's numbers.
const FRAME_COST: u64 = 200;

pub fn route() -> Route {
    let description = "The frames that a `history` of `/life/step` would give, with the live cells' bounding box in \
        place of each grid. So a frame is as small for a huge pattern as for a tiny one.";
    let doc = OperationDoc::new(Tag::Life, "life_population", "Follow a pattern's population", description)
        .body::<PopulationRequest>(BodyKind::JsonOrFile)
        .example(
            "R-pentomino",
            json!({"grid": [".##", "##.", ".#."], "model": "plane", "generations": 1200, "every": 100}),
        )
        .file_example("diehard", "6bo$2o$bo3b3o!\n")
        .json_answer::<PopulationCurve>(StatusCode::OK, "The population at each frame");
    Route::job("/life/population", follow_population)
        .advice("lower generations, raise every, or send a smaller pattern")
        .may_fail([Code::UnsupportedRule])
        .documented(doc)
}

request! {
    struct PopulationRequest<'a> {
        start: StartFields<'a> = flattened(),
        /// How many generations to run.
        generations: u64 = optional(GENERATIONS).or_in_query().default(100),
        /// The frames are generation 0, each `every`-th after it, and the last.
        every: u64 = optional(EVERY).or_in_query().default(1),
    }
    unused {
        format = ignored(GridFormat::schema),
    }
}

answer! {
    /// With no live cells, `origin` is `[0, 0]` and the size is 0.
    struct PopulationFrame {
        generation: u64,
        population: u64,
        /// The top left of the live cells' bounding box. On a torus or box it counts from the grid's top left.
        origin: Point,
        width: u64,
        height: u64,
    }
}

answer! {
    struct PopulationCurve {
        frames: ListWriter<PopulationFrame>,
        model: Model,
        rule: String,
    }
}

fn parse(
    fields: &mut RequestFields,
    limits: &Limits,
    budget: &mut Budget,
) -> Result<Option<(Universe, Schedule)>, Problem> {
    let PopulationRequest { start, generations, every } = PopulationRequest::read(fields);
    if !start.is_an_answer() {
        fields.forbid("format", "is not used here, since the answer has no grid");
    }
    let start = start.build(DefaultModel::Torus, fields, limits, budget)?;
    Ok(Some((start.universe, Schedule { generations, every })))
}

fn follow_population(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let (mut universe, schedule) = input.parse(budget, parse)?;
    frames::check_count(schedule, &input.limits)?;
    let mut frames = ListWriter::default();
    schedule.play(&mut universe, budget, |generation, universe, budget| -> Result<(), Problem> {
        budget.spend(FRAME_COST)?;
        let Extent { area, population } = universe.live_extent(budget)?;
        let frame =
            PopulationFrame { generation, population, origin: area.origin(), width: area.width, height: area.height };
        Ok(frames.push(frame, budget)?)
    })?;
    Ok(Answer::json(PopulationCurve { frames, model: universe.model(), rule: universe.rule.to_string() }))
}
