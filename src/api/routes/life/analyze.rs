//! Saying what a pattern is.

use actix_web::{HttpRequest, HttpResponse, post, web};
use serde::Serialize;
use utoipa::ToSchema;

use super::Model;
use super::start::Start;
use crate::api::State;
use crate::api::answer::{Answer, JSON};
use crate::api::input::{Content, RequestFields};
use crate::api::openapi::schemas::{Binary, Pair};
use crate::api::problem::Problem;
use crate::api::routes::call::{Call, serve};
use crate::games::MAX_INTEGER;
use crate::games::budget::Budget;
use crate::games::life::analysis::{self, Cycle, Fate};
use crate::games::life::cells::Point;

#[derive(ToSchema)]
struct AnalyzeRequest<'a> {
    #[serde(flatten)]
    start: Start<'a>,
    /// How long to wait for the pattern to recur: `settles_at + period` is at most this.
    #[schema(required = false, minimum = 1, maximum = 9007199254740991u64, default = 10000)]
    max_generations: u64,
}

/// `unsettled` means that the whole did not recur, as with a gun or anything that emits gliders.
/// Later releases may add more.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Extinct,
    StillLife,
    Oscillator,
    Spaceship,
    Unsettled,
}

/// `period`, `displacement` and `settles_at` are null when the pattern is unsettled.
#[derive(Serialize, ToSchema)]
struct Analysis {
    kind: Kind,
    /// The least number of generations after which the pattern recurs.
    #[schema(required)]
    period: Option<u64>,
    /// How far it moves in one period. Only a spaceship, on the plane, moves at all.
    #[schema(required, value_type = Option<Pair>)]
    displacement: Option<Point>,
    /// The first generation that recurs.
    #[schema(required)]
    settles_at: Option<u64>,
    /// At `settles_at`, or else at the last generation.
    population: u64,
    model: Model,
    rule: String,
}

/// Say what a pattern is
///
/// Finds the first generation that recurs, exactly, with the least period. The pattern lies on the
/// plane unless a model, a size or a suffix says otherwise. An answer of `/life/step` may be sent as it is.
#[utoipa::path(
    tag = "Life",
    request_body(content(
        (AnalyzeRequest = "application/json", examples(
            ("glider" = (value = json!({"grid": [".#.", "..#", "###"]}))),
            ("glider on a torus" = (value = json!({"grid": [".#.", "..#", "###"], "width": 8, "height": 8}))),
        )),
        (String = "text/plain", examples(("diehard" = (value = json!("6bo$2o$bo3b3o!\n"))))),
        (Binary = "application/octet-stream"),
    )),
    responses((status = 200, description = "What the pattern becomes", body = Analysis)),
)]
#[post("/life/analyze")]
pub async fn analyze_life(
    request: HttpRequest,
    body: web::Payload,
    state: web::Data<State>,
) -> Result<HttpResponse, Problem> {
    let advice = "lower max_generations, or send a smaller pattern";
    serve(request, body, &state, Content::JsonOrFile, advice, play).await
}

fn play(call: &mut Call, budget: &mut Budget) -> Result<Answer, Problem> {
    let AnalyzeRequest { start, max_generations } = AnalyzeRequest::read(&mut call.fields);
    let (universe, _) = start.build(call, true, budget)?;
    let (model, rule) = (Model::of(&universe), universe.rule.to_string());
    let Fate { cycle, population } = analysis::analyze(universe, max_generations, budget)?;
    let kind = match cycle {
        None => Kind::Unsettled,
        Some(Cycle { displacement, .. }) if displacement != [0, 0] => Kind::Spaceship,
        Some(Cycle { period: 1, .. }) if population == 0 => Kind::Extinct,
        Some(Cycle { period: 1, .. }) => Kind::StillLife,
        Some(_) => Kind::Oscillator,
    };
    let (period, settles_at) = cycle.map(|cycle| (cycle.period, cycle.settles_at)).unzip();
    let displacement = cycle.map(|cycle| cycle.displacement);
    let analysis = Analysis { kind, period, displacement, settles_at, population, model, rule };
    Ok(Answer { media_type: JSON, bytes: serde_json::to_vec(&analysis)? })
}

impl<'a> AnalyzeRequest<'a> {
    fn read(fields: &mut RequestFields<'a>) -> Self {
        let start = Start::read(fields);
        // Anywhere else, `generations` is more likely a slip for `max_generations`.
        if start.is_an_answer() {
            _ = ["format", "generations"].map(|ignored| fields.take(ignored));
        }
        let max_generations = fields.scalar("max_generations", |most| most.whole(1..=MAX_INTEGER)).unwrap_or(10_000);
        Self { start, max_generations }
    }
}
