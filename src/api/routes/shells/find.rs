//! Following the ball.

use std::fmt::Display;

use actix_web::http::StatusCode;
use foldhash::HashSet;
use serde_json::json;

use crate::api::MAX_INTEGER;
use crate::api::answer::Answer;
use crate::api::choice::choice;
use crate::api::input::kinds::{AnySeed, Boolean, Kind, ListOf, Pair, Whole};
use crate::api::input::{
    BodyKind, Deferred, Input, Request, RequestFields, Value, ignored, optional, request, required,
};
use crate::api::json::{IfPresent, JsonValue, ListWriter, answer};
use crate::api::openapi::{OperationDoc, Tag};
use crate::api::problem::{Code, Problem};
use crate::api::route::Route;
use crate::api::schema;
use crate::config::Limits;
use crate::games::budget::{Budget, Reservation};
use crate::games::shells::{BlockReason, Blocked, Constraint, Outcome, ShellGame, Swap};

const ANY_POSITION: Whole<u64> = Whole(0..=MAX_INTEGER);

/// For each byte of the lists' text. A short constraint takes many times its text once it is read.
const LIST_BYTE_COST: u64 = 20;
const BYTES_PER_LIST_BYTE: u64 = 7;

pub fn route() -> Route {
    let description = "Swaps the cups in order, and says where the ball ends.";
    let doc = OperationDoc::new(Tag::Shells, "find_ball", "Follow the ball", description)
        .body::<ShellsRequest>(BodyKind::Json)
        .example("three cups", json!({"start": 0, "swaps": [[0, 1], [1, 2], [1, 0]]}))
        .example(
            "traced, with a cup that tires",
            json!({"start": 0, "swaps": [[0, 1], [1, 2]], "constraints": [{"cup": 0, "move_limit": 1}], "trace": true}),
        )
        .json_answer::<ShellsResult>(StatusCode::OK, "Where the ball is");
    Route::job("/shells/find", find_ball).advice("send fewer swaps").documented(doc)
}

request! {
    struct ShellsRequest<'a> {
        /// Every position must be below it. By default, enough for all that are named.
        cups: Option<u64> = optional(Whole(2..=MAX_INTEGER)),
        /// Where the ball starts. Positions count from 0.
        start: Option<Deferred<'a>> = required(ANY_POSITION).deferred(),
        /// Each swap names two different positions.
        swaps: Option<Deferred<'a>> = required(ListOf(schema::pair)).deferred(),
        /// At most one a cup. A swap that would break one does not happen, and is listed in `blocked`.
        constraints: Option<Deferred<'a>> = optional(ListOf(CupConstraint::schema)).deferred(),
        /// Adds the table before the first swap and after each.
        trace: bool = optional(Boolean).default(false),
    }
    unused {
        seed = ignored(AnySeed),
    }
}

request! {
    struct CupConstraint<'a> {
        /// A cup is known by the position at which it started.
        cup: Option<Deferred<'a>> = required(ANY_POSITION).deferred(),
        /// How often it may move.
        move_limit: Option<u64> = optional(Whole(0..=MAX_INTEGER)),
        /// The positions to which it will not go.
        space_refusal: Option<Deferred<'a>> = optional(ListOf(ANY_POSITION)).deferred(),
    }
}

answer! {
    struct ShellsResult {
        /// Where the ball ends.
        position: u64,
        /// The swaps that did not happen. Present when `constraints` is given.
        blocked: IfPresent<ListWriter<BlockedSwap>>,
        /// Present when `trace` is true.
        trace: IfPresent<ListWriter<Table<'static>>>,
    }
}

answer! {
    struct BlockedSwap {
        /// Counted from 0.
        swap: usize,
        /// The cup that objected. The one at the swap's first position is asked first.
        cup: u64,
        reason: BlockReason,
    }
}

choice!(BlockReason as "BlockReason", MayGrow, "The constraint that the swap would have broken.");

answer! {
    struct Table<'a> {
        /// Where the ball is.
        ball: usize,
        /// Item `c` is where cup `c` stands.
        cup_positions: &'a [usize],
    }
}

/// A valid request.
struct ValidGame {
    game: ShellGame,
    lists_blocked: bool,
    /// How many cups the trace shows, if there is one.
    traced_cups: Option<u64>,
    _memory: Reservation,
}

fn find_ball(input: &Input, budget: &mut Budget) -> Result<Answer, Problem> {
    let ValidGame { game, lists_blocked, traced_cups, _memory } = input.parse(budget, parse)?;
    let outcome = game.play(budget)?;

    let blocked = outcome.blocked.iter().map(|&Blocked { swap, cup, reason }| BlockedSwap { swap, cup, reason });
    let blocked = lists_blocked.then(|| ListWriter::of(blocked, budget)).transpose()?;
    let trace = traced_cups.map(|cups| trace(&game, cups, &outcome, &input.limits, budget)).transpose()?;
    let position = outcome.position;
    Ok(Answer::json(ShellsResult { position, blocked: IfPresent(blocked), trace: IfPresent(trace) }))
}

fn parse(fields: &mut RequestFields, limits: &Limits, budget: &mut Budget) -> Result<Option<ValidGame>, Problem> {
    let request = ShellsRequest::read(fields);
    let lists = request.swaps.iter().chain(&request.constraints);
    let list_bytes: u64 = lists.map(|list| list.value.byte_length()).sum();
    let memory = budget.reserve(BYTES_PER_LIST_BYTE * list_bytes)?;
    budget.spend(LIST_BYTE_COST * list_bytes)?;

    let positions = Positions { highest: request.cups.map_or(MAX_INTEGER, |cups| cups - 1), most_listed: limits.swaps };
    let start = request.start.and_then(|start| start.read(&positions.one(), fields));
    let swaps = request.swaps.and_then(|swaps| positions.read_swaps(swaps, fields));
    let constraints = request.constraints.and_then(|constraints| positions.read_constraints(constraints, fields));
    let (Some(start), Some(swaps)) = (start, swaps) else { return Ok(None) };

    let lists_blocked = constraints.is_some();
    let game = ShellGame { start, swaps, constraints: constraints.unwrap_or_default() };
    let traced_cups = request.trace.then(|| request.cups.unwrap_or_else(|| game.cups_needed()));
    Ok(Some(ValidGame { game, lists_blocked, traced_cups, _memory: memory }))
}

/// Reads the fields that name positions, once the number of cups is known.
struct Positions {
    highest: u64,
    most_listed: usize,
}

impl Positions {
    fn one(&self) -> Whole<u64> {
        Whole(0..=self.highest)
    }

    fn read_swaps<'a>(&self, swaps: Deferred<'a>, fields: &mut RequestFields<'a>) -> Option<Vec<Swap>> {
        let pair = Pair([0..=self.highest, 0..=self.highest]);
        swaps.read_items(self.most_listed, fields, |swap, path, fields| {
            let [first, second] = pair.read(swap, path, fields)?;
            if first == second {
                fields.fault(path, "must name two different positions");
            }
            Some([first, second])
        })
    }

    fn read_constraints<'a>(&self, list: Deferred<'a>, fields: &mut RequestFields<'a>) -> Option<Vec<Constraint>> {
        let mut constrained = HashSet::default();
        list.read_items(self.most_listed, fields, |constraint, path, fields| {
            fields.object(path, constraint, |fields| self.read_constraint(&mut constrained, fields))
        })
    }

    fn read_constraint(&self, constrained: &mut HashSet<u64>, fields: &mut RequestFields) -> Option<Constraint> {
        let CupConstraint { cup, move_limit, space_refusal } = CupConstraint::read(fields);
        let cup = cup.and_then(|cup| cup.read(&self.one(), fields));
        let read_position =
            |position: Value, path: &dyn Display, fields: &mut RequestFields| self.one().read(position, path, fields);
        let refused = space_refusal.and_then(|list| list.read_items(self.most_listed, fields, read_position));
        let cup = cup?;
        if !constrained.insert(cup) {
            fields.fault("cup", "already has a constraint");
        }
        Some(Constraint { cup, move_limit, space_refusal: refused.into_iter().flatten().collect() })
    }
}

fn trace(
    game: &ShellGame,
    cups: u64,
    outcome: &Outcome,
    limits: &Limits,
    budget: &mut Budget,
) -> Result<ListWriter<Table<'static>>, Problem> {
    let most = limits.trace_positions;
    if cups.saturating_mul(game.swaps.len() as u64 + 1) > most {
        let detail =
            format!("a trace may list {most} cup positions in all; use fewer cups or swaps, or leave trace out");
        return Err(Problem::new(Code::WorkLimitExceeded, detail));
    }
    let mut tables = ListWriter::default();
    game.trace(cups as usize, outcome, budget, |cup_positions, budget| {
        let table = Table { ball: cup_positions[game.start as usize], cup_positions };
        tables.push_with(|json| table.write(json), budget)
    })?;
    Ok(tables)
}
