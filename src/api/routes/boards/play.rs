//! Playing a stored board.

use actix_web::HttpResponse;
use actix_web::http::{Method, StatusCode};
use serde_json::json;

use super::source::cell_on;
use super::stored;
use crate::api::answer::Answer;
use crate::api::call::Call;
use crate::api::choice::choice;
use crate::api::input::kinds::{ListOf, named};
use crate::api::input::{BodyKind, Deferred, Input, Request, RequestFields, optional, request, required};
use crate::api::json::{JsonWriter, ListWriter, answer};
use crate::api::problem::Problem;
use crate::api::route::Route;
use crate::api::schema;
use crate::games::budget::Budget;
use crate::games::mines::layout::Layout;
use crate::games::mines::minefield::{Cell, Minefield, Size};
use crate::games::mines::play::{Action, Game, GameStatus, Move};

const MOST_MOVES: usize = 1_000_000;

/// Reading the objects of the list, by its length.
const MOVE_BYTE_COST: u64 = 12;

pub fn route() -> Route {
    let description = "A game is a board and a list of moves, which you keep: nothing is stored. \
        A board with a `start` begins with it open. While the game is on, the answer shows only what a player sees.";
    let doc = stored::operation("play_board", "Play a board", description)
        .body::<PlayRequest>(BodyKind::OptionalJson)
        .example("open a corner", json!({"moves": [{"action": "open", "cell": [0, 0]}]}))
        .example("before any move", json!({"moves": []}))
        .json_answer::<GameState>(StatusCode::OK, "The game after these moves");
    Route::new(Method::POST, "/boards/{id:[0-9]+}/play", play_board)
        .stores_nothing()
        .advice("send fewer moves")
        .may_fail(stored::ERRORS)
        .documented(doc)
}

choice!(
    Action as "Action",
    Fixed,
    "`open` floods from a zero, and never opens a flag. `flag` and `unflag` set, and never toggle. \
     `chord`, on an open cell with just that many flags round it, opens its other neighbours.",
);

choice!(GameStatus as "GameStatus", Fixed, "A game is `won` when every safe cell is open, and `lost` when a mine is.");

request! {
    struct PlayRequest<'a> {
        /// Every move so far, up to a million. One that can do nothing is passed over, as is any after the end.
        moves: Option<Deferred<'a>> = optional(ListOf(GameMove::schema)).deferred(),
    }
}

request! {
    struct GameMove<'a> {
        action: Option<Action> = required(named()),
        cell: Option<Deferred<'a>> = required(schema::pair).deferred(),
    }
}

answer! {
    /// While it is `playing`, this is a valid request to solve a position.
    struct GameState {
        status: GameStatus,
        width: u16,
        height: u16,
        mines: usize,
        /// How many cells show `F`.
        flags: usize,
        /// The moves up to the end of the game, idle ones too.
        moves_played: usize,
        /// `position[y][x]` is a digit for an open cell, `?` for a covered one and `F` for a flag. Once won, every
        /// mine is an `F`. Once lost, an opened mine is an `X` and any other unflagged one a `*`.
        position: ListWriter<String>,
    }
}

async fn play_board(mut call: Call<'_>) -> Result<HttpResponse, Problem> {
    let input = call.input().await?;
    let board = stored::find(&call).await?;
    let start = board.facts.start;
    let done = stored::with_mines(&call, &board, move |field, budget| play(&input, field, start, budget)).await?;
    Ok(call.send(done, HttpResponse::Ok()).await)
}

fn play(input: &Input, field: &Minefield, start: Option<Cell>, budget: &mut Budget) -> Result<Answer, Problem> {
    let size = field.size();
    // The moves take a fifth of the room of their JSON, or less.
    let _memory = budget.reserve(input.body_bytes() + input.body_bytes() / 5)?;
    let moves = input.parse(budget, |fields, _, budget| read_moves(size, fields, budget))?;

    let layout = Layout::of(field, budget)?;
    let mut game = Game::new(&layout, start, budget)?;
    let moves_played = game.play(&moves, budget)?;

    let mut position = ListWriter::default();
    for row in game.rows() {
        position.push_with(|json: &mut JsonWriter| json.string_with(|out| out.bytes.extend(row)), budget)?;
    }
    Ok(Answer::json(GameState {
        status: game.status(),
        width: size.width,
        height: size.height,
        mines: field.mines().len(),
        flags: game.flags(),
        moves_played,
        position,
    }))
}

fn read_moves(size: Size, fields: &mut RequestFields, budget: &mut Budget) -> Result<Option<Vec<Move>>, Problem> {
    let Some(list) = PlayRequest::read(fields).moves else { return Ok(Some(Vec::new())) };
    budget.spend(MOVE_BYTE_COST * list.value.byte_length())?;
    let any_cell = cell_on(size);
    Ok(list.read_items(MOST_MOVES, fields, |item, path, fields| {
        fields.object(path, item, |fields| {
            let GameMove { action, cell } = GameMove::read(fields);
            let cell = cell?.read(&any_cell, fields)?;
            Some(Move { action: action?, cell })
        })
    }))
}
