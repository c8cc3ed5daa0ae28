//! How a finished game was played.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, get};
use serde::Serialize;
use utoipa::ToSchema;

use super::stored::{self, ADVICE, History, LoadedGame};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, NoParameters, Query};
use crate::api::json::Stream;
use crate::api::middleware::access;
use crate::api::response::{Content, NO_STORE};
use crate::api::schemas::Pair;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::cost;
use crate::engines::mines::minefield::Cell;
use crate::engines::mines::play::{Action, GameStatus, Move};
use crate::engines::mines::review::{self, Beginning, Review};
use crate::engines::mines::solver::SolveError;
use crate::engines::mines::solver::tracker::Risk;
use crate::store::Store;

/// The most that each part of a review takes as JSON.
const FIGURES_BYTES: u64 = 300;
const MOVE_BYTES: u64 = 70;
const CELL_BYTES: u64 = 8;
const GUESS_BYTES: u64 = 110;

#[derive(Serialize, ToSchema)]
struct GameReview<'a> {
    /// The fewest left clicks that clear the board, with no chords. It is null if the game was resigned before its mines
    /// were laid.
    #[schema(required)]
    three_bv: Option<u32>,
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
    /// Each `open` or `chord` that tried a cell which was not certainly safe. It is null if working them out is more
    /// work than a request may have.
    #[schema(required)]
    guesses: Option<Vec<Guess>>,
    /// `[y][x]` is the index of the move that opened the cell, -1 if the board's `start` did, or null.
    // The items have no type in the document, since a generated Rust client would refuse a null among integers.
    #[schema(value_type = Vec<Vec<serde_json::Value>>)]
    opened_by: Vec<&'a [Option<i32>]>,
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
    /// The nearest such cell, and of equals the first by row.
    #[schema(required, value_type = Option<Pair>)]
    safe_cell: Option<Cell>,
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
    if loaded.info().progress.status == GameStatus::Playing {
        return Err(ApiError::new(Code::Conflict, "the game is still on; it has a review once it is won or lost"));
    }
    let history = History::load(&store, &jobs, loaded.info()).await?;
    let review = jobs.run(ADVICE, move |budget| write(&loaded, &history, budget)).await?;
    Ok(review.customize().insert_header(NO_STORE))
}

fn write(loaded: &LoadedGame, history: &History, budget: &mut Budget) -> Result<Content, ApiError> {
    let info = loaded.info();
    let beginning = match (info.setup.start, info.setup.board_id) {
        (Some(start), _) => Beginning::OpenedAt(start),
        (None, Some(_)) => Beginning::AllCovered,
        (None, None) => Beginning::SafeFirstClick,
    };
    let layout = loaded.layout(budget)?;
    let (moves, _memory) = history.moves(budget)?;
    let found = Review::of(&layout, beginning, &moves, budget)?;

    // The guesses get what work is left once the response is provided for.
    let cells = layout.size.cells();
    let most_guesses = moves.len().min(cells) as u64;
    let bytes =
        FIGURES_BYTES + MOVE_BYTES * moves.len() as u64 + CELL_BYTES * cells as u64 + GUESS_BYTES * most_guesses;
    let spare_work = budget.work_left().saturating_sub(cost::BYTE_WRITTEN * bytes);
    let mines = info.setup.mines as usize;
    let guesses = match budget.within(spare_work, |budget| review::guesses(&layout, mines, beginning, &moves, budget)) {
        Err(SolveError::TooTangled | SolveError::Budget(BudgetError::Work | BudgetError::Memory)) => None,
        guesses => Some(guesses?.into_iter().map(Guess::from).collect()),
    };

    let clicks = info.progress.moves_played + u32::from(info.setup.start.is_some());
    let solved_per = |amount: f64| (amount > 0.0).then(|| f64::from(found.solved_three_bv) / amount);
    let played = |(Move { action, cell }, milliseconds)| PlayedMove { action, cell, milliseconds };
    let review = GameReview {
        three_bv: info.has_mines().then_some(found.three_bv),
        solved_three_bv: found.solved_three_bv,
        clicks,
        efficiency: solved_per(clicks.into()),
        three_bv_per_second: solved_per(info.progress.milliseconds as f64 / 1000.0),
        guesses,
        opened_by: found.opened_by.chunks(layout.size.width.into()).collect(),
        moves: Stream::new(history.timed_moves().map(played)),
    };
    Content::json(&review, budget)
}

impl From<(usize, Risk)> for Guess {
    fn from((index, Risk { cell, probability, safe_cell }): (usize, Risk)) -> Self {
        Self { r#move: index as u32, cell, risk: probability, needless: safe_cell.is_some(), safe_cell }
    }
}
