//! The shell game.

use actix_web::{HttpRequest, HttpResponse, post, web};
use foldhash::HashSet;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::State;
use crate::api::answer::{Answer, JSON, add_fields};
use crate::api::input::{Content, RequestFields, Value};
use crate::api::openapi::schemas::Pair;
use crate::api::problem::Problem;
use crate::api::routes::call::{Call, serve};
use crate::config::Limits;
use crate::games::MAX_INTEGER;
use crate::games::budget::{Budget, Purpose};
use crate::games::output::Output;
use crate::games::refusal::Refusal;
use crate::games::shells::{self, Constraint, Outcome, Reason, Swap};

#[derive(ToSchema)]
struct ShellsRequest {
    /// Where the ball starts. Positions count from 0.
    #[schema(maximum = 9007199254740991u64)]
    start: u64,
    /// Each swap names two different positions.
    #[schema(value_type = Vec<Pair>)]
    swaps: Vec<Swap>,
    /// Every position must be below it. By default, enough for all that are named.
    #[schema(minimum = 2, maximum = 9007199254740991u64)]
    cups: Option<u64>,
    /// At most one a cup. A swap that would break one does not happen, and is listed in `blocked`.
    constraints: Option<Vec<CupConstraint>>,
    /// Adds the table before the first swap and after each.
    #[schema(required = false, default = false)]
    trace: bool,
}

#[derive(ToSchema)]
struct CupConstraint {
    /// A cup is known by the position at which it started.
    cup: u64,
    /// How often it may move.
    move_limit: Option<u64>,
    /// The positions to which it will not go.
    space_refusal: Option<Vec<u64>>,
}

#[derive(Serialize, ToSchema)]
struct ShellsAnswer {
    /// Where the ball ends.
    position: u64,
    /// The swaps that did not happen. Present when `constraints` is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    blocked: Option<Vec<BlockedSwap>>,
}

#[derive(Serialize, ToSchema)]
struct BlockedSwap {
    /// Counted from 0.
    swap: usize,
    /// The cup that objected. The one at the swap's first position is asked first.
    cup: u64,
    reason: BlockReason,
}

/// Later releases may add more.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum BlockReason {
    MoveLimit,
    SpaceRefusal,
}

#[derive(Serialize, ToSchema)]
struct Table<'a> {
    /// Where the ball is.
    ball: usize,
    /// Item `c` is where cup `c` stands.
    #[schema(value_type = Vec<usize>)]
    cup_positions: &'a [usize],
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what is written a table at a time")]
struct ShellsResult {
    #[serde(flatten)]
    answer: ShellsAnswer,
    /// Present when `trace` is true.
    #[schema(nullable = false)]
    trace: Option<Vec<Table<'static>>>,
}

/// Follow the ball
///
/// Swaps the cups in order, and says where the ball ends.
#[utoipa::path(
    tag = "Shells",
    request_body(content((ShellsRequest = "application/json", examples(
        ("three cups" = (value = json!({"start": 0, "swaps": [[0, 1], [1, 2], [1, 0]]}))),
        ("traced, with a cup that tires" = (value = json!({
            "start": 0, "swaps": [[0, 1], [1, 2]], "constraints": [{"cup": 0, "move_limit": 1}], "trace": true
        }))),
    )))),
    responses((status = 200, description = "Where the ball is", body = ShellsResult)),
)]
#[post("/shells/find")]
pub async fn find_ball(
    request: HttpRequest,
    body: web::Payload,
    state: web::Data<State>,
) -> Result<HttpResponse, Problem> {
    let play = |call: &mut Call, budget: &mut Budget| {
        // A short constraint takes many times its text, and each swap may be listed as blocked.
        budget.hold(Purpose::Cells, budget.limit(Purpose::Cells).min(8 * call.text.len() as u64))?;
        budget.spend(20 * call.text.len() as u64)?;
        ShellsRequest::read(&mut call.fields, &call.limits)?.play(&call.limits, budget)
    };
    serve(request, body, &state, Content::Json, "send fewer swaps", play).await
}

impl ShellsRequest {
    fn read(fields: &mut RequestFields, limits: &Limits) -> Result<Self, Problem> {
        let cups = fields.field("cups", |cups| cups.whole(2..=MAX_INTEGER));
        let positions = || 0..=cups.map_or(MAX_INTEGER, |cups| cups - 1);
        let position = |value: Value| value.whole(positions());
        let start = fields.field("start", position);
        let swaps = fields.list("swaps", limits.swaps, |fields, path, swap| {
            let swap = fields.pair(path, swap, [positions(), positions()])?;
            fields
                .keep(path, if swap[0] == swap[1] { Err("must name two different positions".into()) } else { Ok(swap) })
        });
        let mut constrained = HashSet::default();
        let constraints = fields.list("constraints", limits.swaps, |fields, path, constraint| {
            fields.object(path, constraint, |fields| {
                let cup = fields.field("cup", position);
                let move_limit = fields.field("move_limit", |limit| limit.whole(0..=MAX_INTEGER));
                let space_refusal =
                    fields.list("space_refusal", limits.swaps, |fields, path, at| fields.keep(path, position(at)));
                fields.require(&["cup"]);
                if !constrained.insert(cup?) {
                    fields.fault("cup", "already has a constraint");
                }
                Some(CupConstraint { cup: cup?, move_limit, space_refusal })
            })
        });
        let trace = fields.field("trace", Value::boolean).unwrap_or(false);
        fields.require(&["start", "swaps"]);
        fields.finish(start.zip(swaps).map(|(start, swaps)| Self { start, swaps, cups, constraints, trace }))
    }

    fn cups(&self) -> u64 {
        let constraints = self.constraints.iter().flatten();
        let constrained = constraints.flat_map(|given| given.space_refusal.iter().flatten().chain([&given.cup]));
        let named = self.swaps.as_flattened().iter().chain(constrained);
        self.cups.unwrap_or_else(|| named.fold(self.start.max(1), |highest, &position| highest.max(position)) + 1)
    }

    fn play(self, limits: &Limits, budget: &mut Budget) -> Result<Answer, Problem> {
        let traced_cups = self.trace.then(|| self.cups());
        let positions = traced_cups.unwrap_or(0).saturating_mul(self.swaps.len() as u64 + 1);
        if positions > limits.trace_positions {
            let most = limits.trace_positions;
            let detail =
                format!("a trace may list {most} cup positions in all; use fewer cups or swaps, or leave trace out");
            return Err(Refusal::TooMuch(detail).into());
        }
        let is_constrained = self.constraints.is_some();
        let constraints = Vec::from_iter(self.constraints.into_iter().flatten().map(|given| Constraint {
            cup: given.cup,
            move_limit: given.move_limit,
            space_refusal: given.space_refusal.into_iter().flatten().collect(),
        }));
        budget.hold(Purpose::Engine, 160 * constraints.len() as u64 + 16 * traced_cups.unwrap_or(0))?;
        let outcome = shells::play(self.start, &self.swaps, &constraints);
        let mut out = Output { bytes: Vec::with_capacity(64), ..Output::default() };
        out.pay(64 * outcome.blocked.len() as u64, budget)?;
        add_fields(&ShellsAnswer::new(&outcome, is_constrained), out.text("{"))?;
        if let Some(cups) = traced_cups {
            out.pay(positions * (u64::from(cups.ilog10()) + 2) + 32 * self.swaps.len() as u64, budget)?;
            out.text(",\"trace\":[");
            shells::trace(cups as usize, &self.swaps, &outcome.blocked, |cup_positions| {
                let table = Table { ball: cup_positions[self.start as usize], cup_positions };
                serde_json::to_writer(&mut out.bytes, &table).map(|()| _ = out.text(","))
            })?;
            out.close_array();
        }
        out.text("}");
        Ok(Answer::new(JSON, out))
    }
}

impl ShellsAnswer {
    fn new(outcome: &Outcome, is_constrained: bool) -> Self {
        let blocked = outcome.blocked.iter().map(|blocked| BlockedSwap {
            swap: blocked.swap,
            cup: blocked.cup,
            reason: match blocked.reason {
                Reason::MoveLimit => BlockReason::MoveLimit,
                Reason::SpaceRefusal => BlockReason::SpaceRefusal,
            },
        });
        Self { position: outcome.position, blocked: is_constrained.then(|| blocked.collect()) }
    }
}
