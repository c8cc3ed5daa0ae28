//! How a finished game was played.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, get};
use serde::Serialize;
use utoipa::ToSchema;

use super::stored::{self, ADVICE, CACHING, History, LoadedGame};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, NoParameters, Query};
use crate::api::json::Stream;
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::Pair;
use crate::engines::budget::Budget;
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::play::{Action, Move};
use crate::engines::mines::review::{self, Beginning};
use crate::store::Store;

#[derive(Serialize, ToSchema)]
struct GameReview<'a> {
    /// The fewest left clicks that clear the board, with no chords.
    three_bv: u32,
    /// The openings of which a zero is open, and the open numbers that touch no zero.
    solved_three_bv: u32,
    /// `moves_played`, and one more if the board's `start` was opened for the player.
    clicks: u32,
    /// `solved_three_bv` over `clicks`. It is null with no clicks.
    #[schema(required)]
    efficiency: Option<f64>,
    /// `solved_three_bv` over the seconds. It is null if the game took no time.
    #[schema(required)]
    three_bv_per_second: Option<f64>,
    /// Each `open` or `chord` that tried a cell which was not certainly safe.
    guesses: Vec<Guess>,
    #[schema(value_type = Vec<PlayedMove>)]
    moves: Stream<'a, PlayedMove>,
}

#[derive(Serialize, ToSchema)]
struct Guess {
    /// Its index in `moves`.
    r#move: u32,
    /// The riskiest cell that it tried, and of equals the first by row.
    #[schema(value_type = Pair)]
    cell: Cell,
    /// That cell's exact probability of being a mine, given what showed and the count of mines.
    risk: f64,
    /// Whether some covered cell was certainly safe.
    needless: bool,
}

#[derive(Serialize, ToSchema)]
struct PlayedMove {
    action: Action,
    #[schema(value_type = Pair)]
    cell: Cell,
    /// When it arrived, counted from `started_at`. It is 0 before that.
    milliseconds: i64,
}

/// Review a finished game
///
/// It counts what was solved, and lists every guess with its exact risk, so it shows whether a loss was bad luck.
#[utoipa::path(
    tag = "Games",
    security(("game_token" = [])),
    params(("id" = i64, Path, minimum = 1, description = "The game's id")),
    responses(
        (status = OK, description = "The review", body = GameReview),
        (status = CONFLICT, description = describe([Code::Conflict])),
    ),
)]
#[get("/games/{id}/review", wrap = "from_fn(access::key_or_game_token)")]
pub async fn review_game(
    store: Data<Store>,
    jobs: Jobs,
    id: Path<i64>,
    _query: Query<NoParameters>,
) -> Result<impl Responder, ApiError> {
    let loaded = stored::load(&store, &jobs, *id).await?;
    if loaded.info().progress.ended_at.is_none() {
        return Err(ApiError::new(Code::Conflict, "the game is still on; it has a review once it is won or lost"));
    }
    let history = History::load(&store, &jobs, loaded.info()).await?;
    let review = jobs.run(ADVICE, move |budget| write(&loaded, &history, budget)).await?;
    Ok(review.customize().insert_header(CACHING))
}

fn write(loaded: &LoadedGame, history: &History, budget: &mut Budget) -> Result<Content, ApiError> {
    let info = loaded.info();
    let beginning = match (info.start, info.board_id) {
        (Some(start), _) => Beginning::OpenedAt(start),
        (None, Some(_)) => Beginning::AllCovered,
        (None, None) => Beginning::SafeFirstClick,
    };
    let layout = loaded.layout(budget)?;
    let found =
        review::review(&layout, info.mines as usize, beginning, history.moves().map(|(played, _)| played), budget)?;

    let clicks = info.progress.moves_played + u32::from(info.start.is_some());
    let solved_per = |amount: f64| (amount > 0.0).then(|| f64::from(found.solved_three_bv) / amount);
    let guesses = found.guesses.iter().map(|(index, risk)| Guess {
        r#move: *index as u32,
        cell: risk.cell,
        risk: risk.probability,
        needless: risk.was_needless,
    });
    let moves = history.moves().map(|(Move { action, cell }, milliseconds)| PlayedMove { action, cell, milliseconds });
    let review = GameReview {
        three_bv: found.three_bv,
        solved_three_bv: found.solved_three_bv,
        clicks,
        efficiency: solved_per(clicks.into()),
        three_bv_per_second: solved_per(info.progress.milliseconds as f64 / 1000.0),
        guesses: guesses.collect(),
        moves: Stream::new(moves),
    };
    Content::json(&review, budget)
}
