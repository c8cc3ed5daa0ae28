//! Adding moves to a game.

use std::sync::Arc;

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, post};
use chrono::{DateTime, Utc};
use garde::Validate;
use serde::Deserialize;
use utoipa::ToSchema;

use super::game::Game;
use super::stored::{self, LoadedGame};
use crate::api::boards::moves::{self, GameMove, MOST_MOVES};
use crate::api::error::{ApiError, Code, FieldError, describe};
use crate::api::extract::{Jobs, JsonBody, List};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::MAX_INTEGER;
use crate::api::seed::random_seed;
use crate::api::values::Whole;
use crate::engines::budget::Budget;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::{Cell, Minefield};
use crate::engines::mines::play::{self, GameStatus, Move};
use crate::engines::mines::spec::{BoardSpec, MineSource};
use crate::engines::seed::Seed;
use crate::jobs::Done;
use crate::store::{self, GameInfo, NewMoves, PackedMines, PackedMoves, Progress, Store};

const ADVICE: &str = "send fewer moves at a time";

#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
struct MovesRequest<'a> {
    /// They are added all or none. One that can do nothing is passed over, as is any after the end. A game holds up to a
    /// million.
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
        (status = CONFLICT, description = describe([Code::Conflict])),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::NoGuessUnreachable])),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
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
    // Another turn is needed only when another request's moves have been committed in between.
    loop {
        let loaded = stored::load(&store, &jobs, *id).await?;
        let progress = loaded.info().progress;
        let body = body.clone();
        let seed = random_seed();
        let played = jobs.run(ADVICE, move |budget| play(&body, &seed, &loaded, arrival, budget)).await?;
        let Done { value: (outcome, value), memory, work_left } = played;
        match outcome {
            Outcome::Unchanged => {}
            Outcome::Moved(moves) => {
                if !store.games.add_moves(*moves).await? {
                    continue;
                }
            }
            Outcome::OutOfStep { after, moves } => check_is_a_repeat(&store, *id, progress, after, &moves).await?,
        }
        return Ok(Done { value, memory, work_left });
    }
}

enum Outcome {
    Unchanged,
    Moved(Box<NewMoves>),
    /// `after` is not the game's count of moves, so nothing was played.
    OutOfStep {
        after: u64,
        moves: PackedMoves,
    },
}

/// Also writes the response, so that nothing can refuse the request once the moves are stored.
fn play(
    body: &JsonBody,
    seed: &Seed,
    loaded: &LoadedGame,
    arrival: DateTime<Utc>,
    budget: &mut Budget,
) -> Result<(Outcome, Content), ApiError> {
    let info = loaded.info();
    let (after, (moves, _memory)) = body.unpack(budget)?.read(|request: MovesRequest, fields| {
        Ok((request.after.map(Whole::get), moves::read(request.moves, info.size, fields, budget)?))
    })?;
    let mut layout = loaded.layout(budget)?;
    let first_move = info.progress.moves_played;
    if let Some(after) = after.filter(|&after| after != u64::from(first_move)) {
        let response = Content::json(&Game::new(info, &loaded.resume(&layout, budget)?), budget)?;
        return Ok((Outcome::OutOfStep { after, moves: PackedMoves::of(&moves) }, response));
    }

    let mut laid_mines = None;
    if !info.has_mines()
        && let Some(click) = loaded.resume(&layout, budget)?.play_until_first_click(&moves, budget)?
    {
        let field = lay_mines(info, click, seed, budget)?;
        layout = Layout::of(&field, budget)?;
        laid_mines = Some(PackedMines::of(&field));
    }
    let mut game = loaded.resume(&layout, budget)?;
    let played = &moves[..game.play(&moves, budget)?];
    if first_move as usize + played.len() > MOST_MOVES {
        let detail = format_args!("would take the game past {MOST_MOVES} moves; it has {first_move}");
        return Err(FieldError::in_body("/moves".into(), detail).into());
    }
    if played.is_empty() {
        return Ok((Outcome::Unchanged, Content::json(&Game::new(info, &game), budget)?));
    }

    let progress = progress_after(info.progress, &game, played, arrival);
    let response = Content::json(&Game::new(&GameInfo { progress, ..info.clone() }, &game), budget)?;
    let new_moves = NewMoves {
        game_id: info.id,
        board_id: info.board_id,
        first_move,
        moves: PackedMoves::of(played),
        progress,
        surface: game.packed_surface(),
        laid_mines,
    };
    Ok((Outcome::Moved(new_moves.into()), response))
}

fn lay_mines(info: &GameInfo, first_click: Cell, seed: &Seed, budget: &mut Budget) -> Result<Minefield, ApiError> {
    let source = MineSource::Random { size: info.size, mines: info.mines as usize };
    let spec = BoardSpec::new(source, Some(first_click), info.guessing, None);
    let spec = spec.map_err(|_| ApiError::Internal("a stored game's mines do not fit its board".into()))?;
    Ok(spec.generate(seed, budget)?.0)
}

fn progress_after(before: Progress, game: &play::Game, played: &[Move], arrival: DateTime<Utc>) -> Progress {
    let started_at = before.started_at.or(game.has_open_cells().then_some(arrival));
    // The clock never runs backwards, though replicas' clocks differ and requests overtake each other.
    let now =
        started_at.map_or(arrival, |start| arrival.max(start + chrono::Duration::milliseconds(before.milliseconds)));
    Progress {
        status: game.status(),
        flags: game.flags() as u32,
        moves_played: before.moves_played + played.len() as u32,
        started_at,
        ended_at: (game.status() != GameStatus::Playing).then_some(now),
        milliseconds: started_at.map_or(0, |start| (now - start).num_milliseconds()),
    }
}

/// A request is a repeat if these very moves were added at `after`. Those that came after the end were not kept.
async fn check_is_a_repeat(
    store: &Store,
    id: i64,
    progress: Progress,
    after: u64,
    moves: &PackedMoves,
) -> Result<(), ApiError> {
    let played = u64::from(progress.moves_played);
    if after < played
        && let Some(batch) = store.games.batch_at(id, after as u32).await?
    {
        let kept = batch.moves.unpack().len();
        let ended_the_game = progress.ended_at.is_some() && after + kept as u64 == played;
        if batch.moves.unpack().eq(moves.unpack().take(if ended_the_game { kept } else { usize::MAX })) {
            return Ok(());
        }
    }
    Err(ApiError::new(
        Code::Conflict,
        format!("after is {after}, but moves_played is {played}; read the game, and go on from there"),
    ))
}
