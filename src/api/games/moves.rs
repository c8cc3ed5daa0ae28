//! Adding moves to a game.
//!
//! A refusal that came after some moves were played would tell what they had opened, at no risk. So everything that can
//! refuse a request, the budget included, is asked before its first move.

use std::sync::Arc;
use std::time::Duration;

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, post};
use chrono::{DateTime, Utc};
use garde::Validate;
use serde::Deserialize;
use tokio::time::Instant;
use utoipa::ToSchema;

use super::game::{Game, pay_for_response};
use super::stored::{self, LoadedGame};
use crate::api::boards::moves::{self, GameMove};
use crate::api::error::{ApiError, Code, FieldError, describe};
use crate::api::extract::{Jobs, JsonBody, List};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::MAX_INTEGER;
use crate::api::seed::random_seed;
use crate::api::values::Whole;
use crate::engines::budget::Budget;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::own_mines::OwnMines;
use crate::engines::mines::play::Move;
use crate::engines::mines::stats::Stats;
use crate::engines::seed::Seed;
use crate::jobs::Done;
use crate::store::{self, GameChange, GameInfo, PackedMines, PackedMoves, Store};

const ADVICE: &str = "send fewer moves at a time";

/// Moves that lose a race with another replica are played but not stored, and how long they took would tell whether they
/// met a mine. So such a try always lasts this long, and so long for each unit of work that it has paid for.
const LOST_RACE_TIME: Duration = Duration::from_millis(30);
const LOST_RACE_NANOSECONDS_PER_UNIT: u64 = 5;

#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
struct MovesRequest<'a> {
    /// They are added all or none. One that can do nothing is passed over, as is any after the end. A game takes ten
    /// moves for each cell, but at least 10,000 and at most a million.
    #[serde(borrow)]
    #[garde(required)]
    #[schema(required, value_type = Vec<GameMove>)]
    moves: Option<List<'a>>,
    /// The `moves_played` that you last saw. With it, repeating a request changes nothing, and a game that has moved on
    /// in another way is a `conflict`.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    after: Option<Whole>,
}

/// Make moves
///
/// It responds once the moves are durably committed. Send `after` to make the request safe to retry.
#[utoipa::path(
    tag = "Games",
    security(("game_token" = [])),
    params(("id" = i64, Path, minimum = 1, description = "The game's id")),
    request_body(content = MovesRequest, examples(
        ("the first click" = (value = json!({"moves": [{"action": "open", "cell": [4, 4]}], "after": 0}))),
    )),
    responses(
        (status = OK, description = "The game after these moves", body = Game),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
        (status = CONFLICT, description = describe([Code::Conflict])),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::NoGuessUnreachable])),
    ),
)]
#[post("/games/{id}/moves", wrap = "from_fn(access::write)", wrap = "from_fn(access::key_or_game_token)")]
pub async fn add_moves(
    store: Data<Store>,
    jobs: Jobs,
    id: Path<i64>,
    body: JsonBody,
) -> Result<impl Responder, ApiError> {
    let arrival = store::now();
    let body = Arc::new(body);
    // Another turn is needed only when the game or its board has been changed in between.
    loop {
        let loaded = stored::load(&store, &jobs, *id).await?;
        let body = body.clone();
        let drawn_seed = random_seed();
        let began = Instant::now();
        let work_before = jobs.work_left();
        let job = move |budget: &mut Budget| read_and_play(&body, &loaded, &drawn_seed, arrival, budget);
        let Done { value: (outcome, value), memory, work_left } = jobs.run(ADVICE, job).await?;
        match outcome {
            Outcome::Unchanged => {}
            Outcome::Moved(change) => {
                if !store.games.change(*change).await? {
                    let for_work = Duration::from_nanos(LOST_RACE_NANOSECONDS_PER_UNIT * (work_before - work_left));
                    tokio::time::sleep_until(began + LOST_RACE_TIME + for_work).await;
                    continue;
                }
            }
            Outcome::PerhapsRepeated { after, moves, conflict } => {
                if !store.games.has_batch(*id, after, moves).await? {
                    return Err(conflict);
                }
            }
        }
        return Ok(Done { value, memory, work_left });
    }
}

enum Outcome {
    Unchanged,
    Moved(Box<GameChange>),
    /// Nothing was played. The request is a repeat if one request added just these moves at `after`.
    PerhapsRepeated {
        after: u32,
        moves: PackedMoves,
        conflict: ApiError,
    },
}

/// Also writes the response, so that nothing can refuse the request once the moves are stored.
fn read_and_play(
    body: &JsonBody,
    loaded: &LoadedGame,
    drawn_seed: &Seed,
    arrival: DateTime<Utc>,
    budget: &mut Budget,
) -> Result<(Outcome, Content), ApiError> {
    let info = loaded.info();
    let (after, (moves, _memory)) = body.unpack(budget)?.read(|request: MovesRequest, fields| {
        Ok((request.after.map(Whole::get), moves::read(request.moves, info.setup.size, fields, budget)?))
    })?;
    let played = info.progress.moves_played;
    let outcome = match after {
        Some(after) if after != u64::from(played) => out_of_step(info, after, &moves)?,
        _ if moves.is_empty() || info.progress.has_ended() => Outcome::Unchanged,
        _ if played as usize + moves.len() > info.setup.move_limit as usize => {
            let detail = format_args!("could take the game past {} moves; it has {played}", info.setup.move_limit);
            return Err(FieldError::in_body("/moves".into(), detail).into());
        }
        _ => return play(loaded, &moves, drawn_seed, loaded.time_of(arrival), budget),
    };
    Ok((outcome, Content::small_json(&loaded.shown(budget)?.0)?))
}

fn out_of_step(info: &GameInfo, after: u64, moves: &[Move]) -> Result<Outcome, ApiError> {
    let played = info.progress.moves_played;
    let detail = format!("after is {after}, but moves_played is {played}; read the game, and go on from there");
    let conflict = ApiError::new(Code::Conflict, detail);
    let Some(after) = u32::try_from(after).ok().filter(|&after| after < played) else { return Err(conflict) };
    // Moves that came after the end were not kept.
    let kept = if info.progress.has_ended() { moves.len().min((played - after) as usize) } else { moves.len() };
    Ok(Outcome::PerhapsRepeated { after, moves: PackedMoves::of(&moves[..kept]), conflict })
}

fn play(
    loaded: &LoadedGame,
    moves: &[Move],
    drawn_seed: &Seed,
    arrival: DateTime<Utc>,
    budget: &mut Budget,
) -> Result<(Outcome, Content), ApiError> {
    let mut info = loaded.info().clone();
    let setup = &info.setup;
    let _response_memory = pay_for_response(setup.size, info.progress.flags as usize + moves.len(), budget)?;
    let mut layout = loaded.layout(budget)?;
    let mut laid_mines = None;
    if !info.has_mines()
        && let Some(click) = loaded.resume(&layout, budget)?.first_click(moves, budget)?
    {
        let own = OwnMines { size: setup.size, mines: setup.mines as usize, guessing: setup.guessing };
        let field = own.lay(click, setup.seed.as_ref().unwrap_or(drawn_seed), budget)?;
        layout = Layout::of(&field, budget)?;
        info.three_bv = Some(Stats::of(&layout, budget)?.three_bv);
        laid_mines = Some(PackedMines::of(&field));
    }
    let mut game = loaded.resume(&layout, budget)?;
    game.pay_for(moves.len(), budget)?;

    // Nothing below may fail for want of work or memory.
    let played = &moves[..game.play(moves)];
    let info = info.moved_on(info.progress.after(played.len(), &game, arrival));
    let response = Content::small_json(&Game::new(&info, &game))?;
    let surface = Some(game.packed_surface()).filter(|surface| *surface != loaded.stored.surface);
    let change = GameChange { game: info, moves: PackedMoves::of(played), surface, laid_mines };
    Ok((Outcome::Moved(change.into()), response))
}
