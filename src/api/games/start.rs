//! What the two routes that start a game share.

use actix_web::http::{StatusCode, header};
use actix_web::{CustomizeResponder, Responder};
use serde::Serialize;
use utoipa::ToSchema;

use super::game::{Game, GameCells, pay_for_response};
use super::stored::{self, ADVICE};
use crate::api::boards;
use crate::api::error::{ApiError, Code};
use crate::api::extract::Jobs;
use crate::api::response::{Content, NO_STORE};
use crate::api::token::random_token;
use crate::config::Settings;
use crate::engines::budget::Budget;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::Minefield;
use crate::engines::mines::play::{self, Reveal};
use crate::engines::mines::progress::{Progress, move_limit};
use crate::engines::mines::spec::Guessing;
use crate::jobs::Done;
use crate::store::{self, GameInfo, GameSetup, Idempotency, NewGame, Store, StoredBoard, Summary};

/// Another attempt is needed only when another request takes or frees the name or the key in the meantime.
pub const ATTEMPTS: usize = 5;

/// A game with its token.
#[derive(Serialize, ToSchema)]
pub struct StartedGame {
    #[serde(flatten)]
    game: Game,
    /// As `Authorization: Bearer TOKEN` it opens this game to its player, and nothing else. No other response has it.
    token: String,
}

/// A game to start.
#[derive(Clone)]
pub struct Order {
    pub setup: GameSetup,
    pub player: Option<String>,
    pub idempotency: Option<Idempotency>,
    pub uses_invitation: bool,
}

/// The response for a game that has been started, now or earlier.
pub struct Started {
    id: i64,
    content: Done<Content>,
}

impl Started {
    pub fn respond(self, status: StatusCode, settings: &Settings) -> CustomizeResponder<Done<Content>> {
        let location = (header::LOCATION, format!("{}/games/{}", settings.path_prefix(), self.id));
        self.content.customize().with_status(status).insert_header(location).insert_header(NO_STORE)
    }
}

pub fn setup_on(Summary { id, facts, .. }: &Summary) -> GameSetup {
    GameSetup {
        board_id: Some(*id),
        size: facts.size,
        mines: facts.mines,
        start: facts.start,
        guessing: Guessing::new(facts.no_guess, facts.difficulty),
        seed: None,
        allow_hints: true,
        move_limit: move_limit(facts.size),
        is_invited: false,
    }
}

/// `board` is `None` for mines of the game's own. Returns `None` if the store does not take the game.
pub async fn start(
    store: &Store,
    jobs: &Jobs,
    order: Order,
    board: Option<StoredBoard>,
) -> Result<Option<Started>, ApiError> {
    let three_bv = board.as_ref().map(|board| board.summary.facts.stats.three_bv);
    let board_closed_at = board.as_ref().and_then(|board| board.summary.closed_at);
    let size = order.setup.size;
    let token = random_token();
    let created_at = store::now();
    let begin = move |field: &Minefield, budget: &mut Budget| {
        let _response_memory = pay_for_response(size, 0, budget)?;
        let layout = Layout::of(field, budget)?;
        let game = play::Game::new(&layout, order.setup.start, budget)?;
        let Order { setup, player, idempotency, uses_invitation } = order.clone();
        let progress = Progress::at_start(&game, created_at);
        let surface = game.packed_surface();
        let token = token.clone();
        let new_game = NewGame { setup, player, token, created_at, progress, surface, idempotency, uses_invitation };
        Ok((new_game, GameCells::new(&game, Reveal::OpenedMines)))
    };
    let begun = match board {
        Some(board) => boards::stored::with_mines(store, jobs, board, ADVICE, begin).await?,
        None => jobs.run(ADVICE, move |budget| begin(&Minefield::empty(size), budget)).await?,
    };

    let Some(id) = store.games.insert(begun.value.0.clone()).await? else { return Ok(None) };
    let write = move |(new_game, cells): (NewGame, GameCells)| {
        let token = new_game.token.clone();
        let summary = GameInfo { three_bv, board_closed_at, ..new_game.stored_as(id) }.into();
        Content::small_json(&StartedGame { game: Game { summary, cells }, token })
    };
    Ok(Some(Started { id, content: begun.then(write).await? }))
}

/// A game that was started earlier, as it now is. Returns `None` if it has been deleted since it was found.
pub async fn show_again(store: &Store, jobs: &Jobs, id: i64) -> Result<Option<Started>, ApiError> {
    let loaded = match stored::load(store, jobs, id).await {
        Err(error) if error.code() == Code::NotFound => return Ok(None),
        loaded => loaded?,
    };
    let write = move |budget: &mut Budget| {
        let (game, _memory) = loaded.shown(budget)?;
        Content::small_json(&StartedGame { game, token: loaded.stored.token.clone() })
    };
    Ok(Some(Started { id, content: jobs.run(ADVICE, write).await? }))
}
