//! Following the ball.

use std::ops::RangeInclusive;

use actix_web::middleware::from_fn;
use actix_web::{Responder, post};
use foldhash::HashSet;
use garde::Validate;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

use crate::api::error::{ApiError, Code};
use crate::api::extract::{Fields, Jobs, JsonBody, List};
use crate::api::json::Stream;
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::{MAX_INTEGER, Pair};
use crate::api::seed::SeedValue;
use crate::api::values::{Flag, Numbers, Whole};
use crate::engines::budget::{Budget, Reservation};
use crate::engines::shells::{BlockReason, Blocked, Constraint, Outcome, ShellGame, Swap};

/// For each byte of the lists' text. A short constraint takes many times its text once it is read.
const LIST_BYTE_COST: u64 = 20;
const BYTES_PER_LIST_BYTE: u64 = 7;

#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct ShellsRequest<'a> {
    /// Every position must be below it. By default there are enough for all that are named.
    #[garde(range(min = 2, max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, minimum = 2, maximum = 9007199254740991u64)]
    cups: Option<Whole>,
    /// Where the ball starts. Positions count from 0.
    #[garde(required)]
    #[schema(required, value_type = i64, minimum = 0, maximum = 9007199254740991u64)]
    start: Option<Whole>,
    /// Each swap names two different positions.
    #[serde(borrow)]
    #[garde(required)]
    #[schema(required, value_type = Vec<Pair>)]
    swaps: Option<List<'a>>,
    /// At most one for each cup. A swap that would break one does not happen, and is listed in `blocked`.
    #[schema(value_type = Option<Vec<CupConstraint>>)]
    constraints: Option<List<'a>>,
    /// If true, the response has the table before the first swap and after each.
    #[schema(value_type = Option<bool>)]
    trace: Option<Flag>,
    /// Not used. It lets a response of `/shells/random` be sent as it is.
    #[schema(value_type = Option<SeedValue>)]
    #[expect(dead_code, reason = "it is accepted, and never read")]
    seed: Option<&'a RawValue>,
}

#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct CupConstraint<'a> {
    /// A cup is known by the position at which it started.
    #[garde(required)]
    #[schema(required, value_type = i64, minimum = 0, maximum = 9007199254740991u64)]
    cup: Option<Whole>,
    /// How often it may move.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    move_limit: Option<Whole>,
    /// The positions to which it will not go.
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<u64>>)]
    space_refusal: Option<List<'a>>,
}

#[derive(Serialize, ToSchema)]
struct ShellsResult<'a> {
    /// Where the ball ends.
    position: u64,
    /// The swaps that did not happen. It is present when `constraints` is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<BlockedSwap>>, nullable = false)]
    blocked: Option<Stream<'a, BlockedSwap>>,
    /// It is present when `trace` is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Table>>, nullable = false)]
    trace: Option<Stream<'a, Table<'a>>>,
}

#[derive(Serialize, ToSchema)]
struct BlockedSwap {
    /// Counted from 0.
    swap: u64,
    /// The cup that objected. The one at the swap's first position is asked first.
    cup: u64,
    reason: BlockReason,
}

#[derive(Serialize, ToSchema)]
struct Table<'a> {
    /// Where the ball is.
    #[schema(value_type = u64)]
    ball: usize,
    /// Item `c` is where cup `c` stands.
    #[schema(value_type = Vec<u64>)]
    cup_positions: &'a [usize],
}

/// Follow the ball
///
/// Swaps the cups in order, and says where the ball ends.
#[utoipa::path(
    tag = "Shells",
    request_body(content = ShellsRequest, examples(
        ("three cups" = (value = json!({"start": 0, "swaps": [[0, 1], [1, 2], [1, 0]]}))),
        ("traced, with a cup that tires" = (value = json!({
            "start": 0, "swaps": [[0, 1], [1, 2]], "constraints": [{"cup": 0, "move_limit": 1}], "trace": true,
        }))),
    )),
    responses((status = OK, description = "Where the ball is", body = ShellsResult)),
)]
#[post("/shells/find", wrap = "from_fn(access::key)")]
pub async fn find_ball(jobs: Jobs, body: JsonBody) -> Result<impl Responder, ApiError> {
    jobs.run("send fewer swaps", move |budget| follow(&body, budget)).await
}

struct ValidGame {
    game: ShellGame,
    lists_blocked: bool,
    /// How many cups the trace shows, if there is one.
    traced_cups: Option<u64>,
    _memory: Reservation,
}

fn follow(body: &JsonBody, budget: &mut Budget) -> Result<Content, ApiError> {
    let limits = body.limits;
    let ValidGame { game, lists_blocked, traced_cups, _memory } = body
        .unpack(budget)?
        .never_suggesting(&["seed"])
        .read(|given, fields| read_game(given, limits.swaps, fields, budget))?;
    let outcome = game.play(budget)?;
    let traced = traced_cups.map(|cups| trace(&game, cups, &outcome, limits.trace_positions, budget)).transpose()?;

    let blocked =
        outcome.blocked.iter().map(|&Blocked { swap, cup, reason }| BlockedSwap { swap: swap as u64, cup, reason });
    let trace = traced.as_ref().zip(traced_cups).map(|((positions, _), cups)| {
        let tables = positions.chunks(cups as usize);
        Stream::new(tables.map(|cup_positions| Table { ball: cup_positions[game.start as usize], cup_positions }))
    });
    let blocked = lists_blocked.then(|| Stream::new(blocked));
    Content::json(&ShellsResult { position: outcome.position, blocked, trace }, budget)
}

fn read_game(
    given: ShellsRequest,
    most_listed: usize,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<ValidGame, ApiError> {
    let list_bytes: u64 = given.swaps.iter().chain(&given.constraints).copied().map(List::bytes).sum();
    let memory = budget.reserve(BYTES_PER_LIST_BYTE * list_bytes)?;
    budget.spend(LIST_BYTE_COST * list_bytes)?;

    let cups = fields.if_valid("cups", given.cups).map(Whole::get);
    let highest = cups.map_or(MAX_INTEGER, |cups| cups - 1);
    let positions = Positions { range: 0..=highest.cast_signed(), most_listed };
    let start = given.start.and_then(|Whole(start)| fields.within("start", start, &positions.range));
    let swaps = given.swaps.map(|swaps| positions.read_swaps(swaps, fields));
    let constraints = given.constraints.map(|constraints| positions.read_constraints(constraints, fields));

    let lists_blocked = constraints.is_some();
    let game = ShellGame {
        start: fields.require(start)?.cast_unsigned(),
        swaps: fields.require(swaps)?,
        constraints: constraints.unwrap_or_default(),
    };
    let traced_cups = Flag::is_set(given.trace).then(|| cups.unwrap_or_else(|| game.cups_needed()));
    Ok(ValidGame { game, lists_blocked, traced_cups, _memory: memory })
}

/// Reads the lists that name positions, once the number of cups is known.
struct Positions {
    range: RangeInclusive<i64>,
    most_listed: usize,
}

impl Positions {
    fn read_swaps(&self, swaps: List, fields: &mut Fields) -> Vec<Swap> {
        let ranges = [self.range.clone(), self.range.clone()];
        swaps.read_values("swaps", self.most_listed, fields, |path, Numbers(swap), fields| {
            let [first, second] = fields.all_within(path, swap, &ranges)?;
            if first == second {
                fields.add(path, "must name two different positions");
            }
            Some([first.cast_unsigned(), second.cast_unsigned()])
        })
    }

    fn read_constraints(&self, constraints: List, fields: &mut Fields) -> Vec<Constraint> {
        let mut constrained = HashSet::default();
        constraints.read_objects("constraints", self.most_listed, fields, |path, constraint, fields| {
            let CupConstraint { cup, move_limit, space_refusal } = constraint;
            let refused = space_refusal.map(|list| {
                let name = format_args!("{path}/space_refusal");
                list.read_values(name, self.most_listed, fields, |path, Whole(position), fields| {
                    fields.within(path, position, &self.range).map(i64::cast_unsigned)
                })
            });
            let cup = fields.within(format_args!("{path}/cup"), cup?.0, &self.range)?.cast_unsigned();
            if !constrained.insert(cup) {
                fields.add(format_args!("{path}/cup"), "already has a constraint");
            }
            let move_limit = move_limit.map(Whole::get);
            Some(Constraint { cup, move_limit, space_refusal: refused.into_iter().flatten().collect() })
        })
    }
}

/// Where each cup stands in each table, one table after another.
fn trace(
    game: &ShellGame,
    cups: u64,
    outcome: &Outcome,
    most_positions: u64,
    budget: &mut Budget,
) -> Result<(Vec<usize>, Reservation), ApiError> {
    let count = cups.saturating_mul(game.swaps.len() as u64 + 1);
    if count > most_positions {
        let detail = format!(
            "a trace may list {most_positions} cup positions in all; use fewer cups or swaps, or leave trace out"
        );
        return Err(ApiError::new(Code::WorkLimitExceeded, detail));
    }
    let memory = budget.reserve(count * size_of::<usize>() as u64)?;
    let mut positions = Vec::with_capacity(count as usize);
    game.trace(cups as usize, outcome, budget, |table, budget| {
        positions.extend_from_slice(table);
        budget.spend(size_of_val(table) as u64)
    })?;
    Ok((positions, memory))
}
