//! Starting a game.

use actix_web::http::StatusCode;
use actix_web::middleware::from_fn;
use actix_web::web::Data;
use actix_web::{HttpRequest, Responder, post};
use garde::Validate;
use serde::Deserialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::start::{self, ATTEMPTS, Order, Started, StartedGame};
use super::stored::ADVICE;
use crate::api::boards::source::{MOST_MINES, SizeFields};
use crate::api::boards::{self, spec};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonBody};
use crate::api::idempotency;
use crate::api::middleware::access;
use crate::api::names::is_a_player;
use crate::api::schemas::MAX_INTEGER;
use crate::api::seed::SeedValue;
use crate::api::values::{Choice, Flag, Whole};
use crate::config::Settings;
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::generate::placement::most_mines;
use crate::engines::mines::minefield::{MAX_SIDE, Size};
use crate::engines::mines::own_mines::OwnMines;
use crate::engines::mines::progress::move_limit;
use crate::engines::mines::spec::{Guessing, Preset, SpecError};
use crate::engines::seed::Seed;
use crate::store::{GameSetup, Idempotency, Store};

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
    /// From 1 to as many as leave any first click and its neighbours free.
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
    /// For mines of its own: the first `open` lays the board that `/boards/preview` gives for this seed and that start.
    /// No response has it, and the game is not ranked.
    #[garde(dive)]
    seed: Option<SeedValue>,
    /// It is compared exactly, and has no white space at either end. A player has one game on a stored board, and
    /// asking again returns that one.
    #[garde(inner(custom(is_a_player)))]
    #[schema(min_length = 1, max_length = 160)]
    player: Option<String>,
    /// If false, the game gives no hints. The default is true.
    #[schema(value_type = Option<bool>)]
    allow_hints: Option<Flag>,
}

/// Start a game
///
/// Parlor keeps the game's moves and its time, so a site can hand the token to a player whom it does not trust.
#[utoipa::path(
    tag = "Games",
    params((
        "Idempotency-Key" = Option<String>, Header, min_length = 1, max_length = 255,
        description = "Repeating a request with the same key returns the same game. The key lasts as long as its game.",
    )),
    request_body(content = GameRequest, examples(
        ("mines of its own" = (value = json!({"preset": "beginner", "no_guess": true}))),
        ("a chosen grade" = (value = json!({"preset": "expert", "difficulty": "hard", "player": "ada"}))),
    )),
    responses(
        (status = CREATED, description = "The new game", body = StartedGame, headers(("Location" = String, description = "The game's path"))),
        (status = OK, description = "The game that this player already has on this board", body = StartedGame),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
        (status = NOT_FOUND, description = describe([Code::NotFound])),
        (status = CONFLICT, description = describe([Code::Conflict])),
        (status = UNPROCESSABLE_ENTITY, description = describe([Code::NoGuessUnreachable, Code::IdempotencyMismatch])),
    ),
)]
#[post("/games", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn create_game(
    store: Data<Store>,
    settings: Data<Settings>,
    jobs: Jobs,
    http: HttpRequest,
    body: JsonBody,
) -> Result<impl Responder, ApiError> {
    let key = idempotency::key_of(&http)?;
    let wanted = jobs.run(ADVICE, move |budget| body.unpack(budget)?.read(check)).await?.value;
    let idempotency = key.map(|key| Idempotency { key, request_hash: wanted.fingerprint() });
    for _ in 0..ATTEMPTS {
        if let Some(repeated) = find_by_key(&store, &jobs, idempotency.as_ref()).await? {
            return Ok(repeated.respond(StatusCode::CREATED, &settings));
        }
        if let Some(started) = start_new(&store, &jobs, &wanted, idempotency.clone()).await? {
            return Ok(started.respond(StatusCode::CREATED, &settings));
        }
        if let Some(Idempotency { key, .. }) = &idempotency {
            if store.games.made_with_key(key).await?.is_some() {
                continue;
            }
            store.games.free_key(key).await?;
        }
        if let Some(earlier) = find_by_player(&store, &jobs, &wanted).await? {
            return Ok(earlier.respond(StatusCode::OK, &settings));
        }
    }
    Err(Code::Overloaded.into())
}

enum Source {
    Board(i64),
    Own(OwnMines, Option<Seed>),
}

/// A valid request.
struct Wanted {
    source: Source,
    player: Option<String>,
    allow_hints: bool,
}

impl Wanted {
    /// Equal for requests with the same meaning. It is stored, so it must never change.
    fn fingerprint(&self) -> Vec<u8> {
        let source = match &self.source {
            Source::Board(id) => json!(id),
            Source::Own(OwnMines { size, mines, guessing }, seed) => {
                let no_guess = *guessing != Guessing::Allowed;
                json!([
                    size.width,
                    size.height,
                    mines,
                    no_guess,
                    guessing.difficulty(),
                    seed.as_ref().map(Seed::as_str)
                ])
            }
        };
        Sha256::digest(json!([source, self.player, self.allow_hints]).to_string()).to_vec()
    }
}

fn check(request: GameRequest, fields: &mut Fields) -> Result<Wanted, ApiError> {
    let GameRequest { board_id, width, height, mines, preset, no_guess, difficulty, seed, player, allow_hints } =
        request;
    let allow_hints = allow_hints.is_none_or(|Flag(allow_hints)| allow_hints);
    if let Some(Whole(board_id)) = board_id {
        let options = [
            ("width", width.is_some()),
            ("height", height.is_some()),
            ("mines", mines.is_some()),
            ("preset", preset.is_some()),
            ("no_guess", no_guess.is_some()),
            ("difficulty", difficulty.is_some()),
            ("seed", seed.is_some()),
        ];
        for (name, is_given) in options {
            fields.forbid(name, is_given, "is only for a game with mines of its own, not for one with board_id");
        }
        return Ok(Wanted { source: Source::Board(board_id), player, allow_hints });
    }
    let guessing = spec::guessing(no_guess, difficulty, fields);
    let source = SizeFields { width, height, mines, preset }.random_source("a preset or a board_id", fields);
    let (size, mines) = fields.require(source.map(|source| (source.size(), source.mines())))?;
    // A first click in the middle keeps the most cells free.
    let most = most_mines(size, Some(size.middle()));
    if mines == 0 {
        fields.add("mines", SpecError::NoMines);
    } else if mines > most {
        let Size { width, height } = size;
        let detail =
            format!("must be at most {most} on a {width}x{height} board, so that any first click opens an area");
        fields.add("mines", detail);
    }
    let source = Source::Own(OwnMines { size, mines, guessing }, seed.and_then(SeedValue::get));
    Ok(Wanted { source, player, allow_hints })
}

async fn start_new(
    store: &Store,
    jobs: &Jobs,
    wanted: &Wanted,
    idempotency: Option<Idempotency>,
) -> Result<Option<Started>, ApiError> {
    let allow_hints = wanted.allow_hints;
    let (setup, board) = match &wanted.source {
        Source::Board(id) => {
            let board = boards::stored::find(store, *id).await?;
            (GameSetup { allow_hints, ..start::setup_on(&board.summary) }, Some(board))
        }
        &Source::Own(own, ref seed) => {
            let trial_seed = seed.clone();
            jobs.run(ADVICE, move |budget| Ok(own.try_from_a_corner(trial_seed.as_ref(), budget)?)).await?;
            let setup = GameSetup {
                board_id: None,
                size: own.size,
                mines: own.mines as u32,
                start: None,
                guessing: own.guessing,
                seed: seed.clone(),
                allow_hints,
                move_limit: move_limit(own.size),
                is_invited: false,
            };
            (setup, None)
        }
    };
    start::start(
        store,
        jobs,
        Order { setup, player: wanted.player.clone(), idempotency, uses_invitation: false },
        board,
    )
    .await
}

async fn find_by_key(
    store: &Store,
    jobs: &Jobs,
    idempotency: Option<&Idempotency>,
) -> Result<Option<Started>, ApiError> {
    let Some(Idempotency { key, request_hash }) = idempotency else { return Ok(None) };
    let Some(earlier) = store.games.made_with_key(key).await? else { return Ok(None) };
    if earlier.idempotency.is_none_or(|earlier| earlier.request_hash != *request_hash) {
        return Err(Code::IdempotencyMismatch.into());
    }
    start::show_again(store, jobs, earlier.id).await
}

async fn find_by_player(store: &Store, jobs: &Jobs, wanted: &Wanted) -> Result<Option<Started>, ApiError> {
    let (Source::Board(board_id), Some(player)) = (&wanted.source, &wanted.player) else { return Ok(None) };
    let Some(earlier) = store.games.of_player(*board_id, player).await? else { return Ok(None) };
    if earlier.is_invited {
        let detail = "someone with an invitation has taken this name on this board; rename or delete their game";
        return Err(ApiError::new(Code::Conflict, detail));
    }
    start::show_again(store, jobs, earlier.id).await
}
