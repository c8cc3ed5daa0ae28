//! Starting a game.

use actix_web::http::{StatusCode, header};
use actix_web::middleware::from_fn;
use actix_web::web::Data;
use actix_web::{Responder, post};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::game::{Game, GameCells, GameSummary};
use super::stored::{self, ADVICE, CACHING};
use crate::api::boards::source::{MOST_MINES, SizeFields};
use crate::api::boards::{self, owner, spec};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonBody};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::MAX_INTEGER;
use crate::api::values::{Choice, Flag, Whole};
use crate::config::Settings;
use crate::engines::budget::Budget;
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::generate::placement::most_mines;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::{MAX_SIDE, Minefield, Size};
use crate::engines::mines::play::{self, GameStatus};
use crate::engines::mines::spec::{Guessing, Preset, SpecError};
use crate::jobs::Done;
use crate::store::{self, GameInfo, Progress, Store, StoredGame};

const TOKEN_BYTES: usize = 24;

/// Give `board_id` to play a stored board. Or give `preset`, or `width`, `height` and `mines`, for a game with mines of
/// its own, which are laid at the first click so that it opens an area.
#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct GameRequest {
    /// The stored board to play.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[schema(value_type = Option<i64>, minimum = 1, maximum = 9007199254740991u64)]
    board_id: Option<Whole>,
    /// In cells.
    #[garde(range(min = 1, max = MAX_SIDE.into()))]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    width: Option<Whole>,
    /// In cells.
    #[garde(range(min = 1, max = MAX_SIDE.into()))]
    #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
    height: Option<Whole>,
    /// For a random board, from 1 to one fewer than the cells.
    #[garde(range(max = MOST_MINES))]
    #[schema(value_type = Option<u32>, maximum = 1000000)]
    mines: Option<Whole>,
    #[garde(dive)]
    #[schema(value_type = Option<Preset>)]
    preset: Option<Choice<Preset>>,
    /// If true, deduction alone clears the game's own mines from the first click.
    #[schema(value_type = Option<bool>)]
    no_guess: Option<Flag>,
    /// Asks for `no_guess` mines of just this grade.
    #[garde(dive)]
    #[schema(value_type = Option<Difficulty>)]
    difficulty: Option<Choice<Difficulty>>,
    /// It is trimmed, and compared exactly. A player has one game on a stored board, and asking again returns that one.
    #[schema(min_length = 1, max_length = 160)]
    player: Option<String>,
}

/// A game with its token.
#[derive(Serialize, ToSchema)]
struct StartedGame<'a> {
    #[serde(flatten)]
    game: Game<'a>,
    /// As `Authorization: Bearer TOKEN` it opens this game to its player, and nothing else. No other response has it.
    token: &'a str,
}

/// The large end of a [`StartedGame`].
#[derive(Serialize)]
struct CellsAndToken<'a> {
    #[serde(flatten)]
    cells: GameCells<'a>,
    token: &'a str,
}

/// Start a game
///
/// Parlor keeps the game's moves and its time, so a site can hand the token to a player whom it does not trust.
#[utoipa::path(
    tag = "Games",
    request_body(content = GameRequest, examples(
        ("mines of its own" = (value = json!({"preset": "beginner", "no_guess": true}))),
        ("a chosen grade" = (value = json!({"preset": "expert", "difficulty": "hard", "player": "ada"}))),
    )),
    responses(
        (status = CREATED, description = "The new game", body = StartedGame, headers(("Location" = String, description = "The game's path"))),
        (status = OK, description = "The game that this player already has on this board", body = StartedGame),
        (status = NOT_FOUND, description = describe([Code::NotFound])),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
    ),
)]
#[post("/games", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn create_game(
    store: Data<Store>,
    settings: Data<Settings>,
    jobs: Jobs,
    body: JsonBody,
) -> Result<impl Responder, ApiError> {
    let order = jobs.run(ADVICE, move |budget| body.unpack(budget)?.read(read_order)).await?.value;
    // Another turn is needed only when the player's earlier game is deleted in between.
    let (status, id, game) = loop {
        if let Some((id, game)) = start(&store, &jobs, &order).await? {
            break (StatusCode::CREATED, id, game);
        }
        if let Some((id, game)) = find_earlier(&store, &jobs, &order).await? {
            break (StatusCode::OK, id, game);
        }
    };
    let location = (header::LOCATION, format!("{}/games/{id}", settings.path_prefix()));
    Ok(game.customize().with_status(status).insert_header(location).insert_header(CACHING))
}

#[derive(Clone, Copy)]
enum Source {
    Board(i64),
    Own { size: Size, mines: usize, guessing: Guessing },
}

struct Order {
    source: Source,
    player: Option<String>,
}

fn read_order(given: GameRequest, fields: &mut Fields) -> Result<Order, ApiError> {
    let player = owner::player(given.player.as_deref(), fields);
    let GameRequest { width, height, mines, preset, .. } = given;
    if let Some(Whole(board_id)) = given.board_id {
        let options = [
            ("width", width.is_some()),
            ("height", height.is_some()),
            ("mines", mines.is_some()),
            ("preset", preset.is_some()),
            ("no_guess", given.no_guess.is_some()),
            ("difficulty", given.difficulty.is_some()),
        ];
        for (name, is_given) in options {
            fields.forbid(name, is_given, "is only for a game with mines of its own, not for one with board_id");
        }
        return Ok(Order { source: Source::Board(board_id), player });
    }
    let guessing = spec::guessing(given.no_guess, given.difficulty, fields);
    let source = SizeFields { width, height, mines, preset }.random_source("a preset or a board_id", fields);
    let (size, mines) = fields.require(source.map(|source| (source.size(), source.mines())))?;
    // A first click in the middle keeps the most cells free.
    let most = most_mines(size, Some(size.middle()));
    if mines == 0 {
        fields.add("mines", SpecError::NoMines);
    } else if mines > most {
        let Size { width, height } = size;
        fields.add(
            "mines",
            format_args!("must be at most {most} on a {width}x{height} board, so that any first click opens an area"),
        );
    }
    Ok(Order { source: Source::Own { size, mines, guessing }, player })
}

/// Returns `None` if the player already has a game on the board.
async fn start(store: &Store, jobs: &Jobs, order: &Order) -> Result<Option<(i64, Done<Content>)>, ApiError> {
    let progress = Progress {
        status: GameStatus::Playing,
        flags: 0,
        moves_played: 0,
        started_at: None,
        ended_at: None,
        milliseconds: 0,
    };
    let new_info = |board_id, size, mines, start, guessing| {
        let player = order.player.clone();
        GameInfo { id: 0, board_id, player, size, mines, start, guessing, hints: 0, created_at: store::now(), progress }
    };
    let token = BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; TOKEN_BYTES]>());
    let begun = match order.source {
        Source::Board(board_id) => {
            let board = boards::stored::find(store, board_id).await?;
            let facts = &board.summary.facts;
            let info = new_info(Some(board_id), facts.size, facts.mines, facts.start, Guessing::Allowed);
            boards::stored::with_mines(store, jobs, board, ADVICE, move |field, budget| {
                begin(&info, &token, field, budget)
            })
            .await?
        }
        Source::Own { size, mines, guessing } => {
            let info = new_info(None, size, mines as u32, None, guessing);
            jobs.run(ADVICE, move |budget| begin(&info, &token, &Minefield::empty(size), budget)).await?
        }
    };
    let Done { value: (game, cells), memory, work_left } = begun;
    let info = game.info.clone();
    let Some(id) = store.games.insert(game).await? else { return Ok(None) };
    let value = cells.with_leading_fields(&GameSummary::from(GameInfo { id, ..info }))?;
    Ok(Some((id, Done { value, memory, work_left })))
}

/// Also writes the large end of the response, so that nothing can refuse the request once the game is stored.
fn begin(
    info: &GameInfo,
    token: &str,
    field: &Minefield,
    budget: &mut Budget,
) -> Result<(StoredGame, Content), ApiError> {
    let layout = Layout::of(field, budget)?;
    let game = play::Game::new(&layout, info.start, budget)?;
    let has_ended = game.status() != GameStatus::Playing;
    let progress = Progress {
        status: game.status(),
        flags: game.flags() as u32,
        started_at: (info.start.is_some() || has_ended).then_some(info.created_at),
        ended_at: has_ended.then_some(info.created_at),
        ..info.progress
    };
    let cells = Content::json(&CellsAndToken { cells: GameCells::new(info, &game), token }, budget)?;
    let info = GameInfo { progress, ..info.clone() };
    Ok((StoredGame { info, token: token.to_owned(), surface: game.packed_surface(), mines: None }, cells))
}

async fn find_earlier(store: &Store, jobs: &Jobs, order: &Order) -> Result<Option<(i64, Done<Content>)>, ApiError> {
    let Source::Board(board_id) = order.source else { return Ok(None) };
    let Some(earlier) = store.games.newest(1, None, Some(board_id), order.player.as_deref()).await?.pop() else {
        return Ok(None);
    };
    let loaded = match stored::load(store, jobs, earlier.id).await {
        Err(error) if error.code() == Code::NotFound => return Ok(None),
        loaded => loaded?,
    };
    let write = move |budget: &mut Budget| {
        let layout = loaded.layout(budget)?;
        let game = loaded.resume(&layout, budget)?;
        Content::json(&StartedGame { game: Game::new(loaded.info(), &game), token: &loaded.stored.token }, budget)
    };
    Ok(Some((earlier.id, jobs.run(ADVICE, write).await?)))
}
