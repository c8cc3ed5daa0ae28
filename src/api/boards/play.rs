//! Playing a stored board, with moves that the caller keeps.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, post};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::moves::{self, GameMove};
use super::stored;
use crate::api::error::ApiError;
use crate::api::extract::{Jobs, JsonBody, List};
use crate::api::json::{self, Stream};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::api::schemas::Pair;
use crate::engines::budget::Budget;
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::{Cell, Minefield};
use crate::engines::mines::play::{Game, GameStatus, Reveal};
use crate::store::Store;

#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct PlayRequest<'a> {
    /// Every move so far, up to a million. One that can do nothing is passed over, as is any after the end.
    #[serde(borrow)]
    #[schema(value_type = Option<Vec<GameMove>>)]
    moves: Option<List<'a>>,
}

/// While it is `playing`, this is a valid request to solve a position.
#[derive(Serialize, ToSchema)]
struct GameState<'a> {
    status: GameStatus,
    width: u16,
    height: u16,
    mines: u64,
    /// How many cells show `F`.
    flags: u64,
    /// The moves up to the end of the game, idle ones too.
    moves_played: u64,
    /// `position[y][x]` is a digit for an open cell, `?` for a covered one and `F` for a flag. Once the game is won,
    /// every mine is an `F`. Once it is lost, an opened mine is an `X` and any other unflagged one a `*`.
    #[schema(value_type = Vec<String>)]
    position: Stream<'a, String>,
    /// The flags on safe cells, by row and then column, once the game is lost. Until then it is empty.
    #[schema(value_type = Vec<Pair>)]
    wrong_flags: Stream<'a, Cell>,
}

/// Play a board
///
/// You keep the list of moves, and nothing is stored, so this is for players whom you trust; `/games` is for others.
/// A board with a `start` begins with it open. While the game is on, the response shows only what a player sees.
#[utoipa::path(
    tag = "Boards",
    params(("id" = i64, Path, minimum = 1, description = "The board's id")),
    request_body(content = Option<PlayRequest>, examples(
        ("open a corner" = (value = json!({"moves": [{"action": "open", "cell": [0, 0]}]}))),
        ("before any move" = (value = json!({"moves": []}))),
    )),
    responses((status = OK, description = "The game after these moves", body = GameState)),
)]
#[post("/boards/{id}/play", wrap = "from_fn(access::key)")]
pub async fn play_board(
    store: Data<Store>,
    jobs: Jobs,
    id: Path<i64>,
    body: JsonBody,
) -> Result<impl Responder, ApiError> {
    let board = stored::find(&store, *id).await?;
    let start = board.summary.facts.start;
    stored::with_mines(&store, &jobs, board, "send fewer moves", move |field, budget| play(&body, field, start, budget))
        .await
}

fn play(body: &JsonBody, field: &Minefield, start: Option<Cell>, budget: &mut Budget) -> Result<Content, ApiError> {
    let size = field.size();
    let (moves, _memory) = body
        .unpack(budget)?
        .optional()
        .read(|request: PlayRequest, fields| moves::read(request.moves, size, fields, budget))?;
    let layout = Layout::of(field, budget)?;
    let mut game = Game::new(&layout, start, budget)?;
    game.pay_for(moves.len(), budget)?;
    let moves_played = game.play(&moves);
    let state = GameState {
        status: game.status(),
        width: size.width,
        height: size.height,
        mines: field.mines().len() as u64,
        flags: game.flags() as u64,
        moves_played: moves_played as u64,
        position: Stream::new(game.rows(Reveal::AllMines).map(json::ascii)),
        wrong_flags: Stream::new(game.wrong_flags(Reveal::AllMines)),
    };
    Content::json(&state, budget)
}
