//! Giving a game up.

use std::sync::Arc;

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, post};
use chrono::{DateTime, Utc};

use super::game::{Game, pay_for_response};
use super::stored::{self, ADVICE, LoadedGame};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, JsonBody, NoParameters};
use crate::api::middleware::access;
use crate::api::response::Content;
use crate::engines::budget::Budget;
use crate::jobs::Done;
use crate::store::{self, GameChange, PackedMoves, Store};

/// Resign a game
///
/// The game is lost, with no mine opened. A game that is already lost stays as it is.
#[utoipa::path(
    tag = "Games",
    security(("game_token" = [])),
    params(("id" = i64, Path, minimum = 1, description = "The game's id")),
    responses(
        (status = OK, description = "The lost game", body = Game),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
        (status = CONFLICT, description = describe([Code::Conflict])),
    ),
)]
#[post("/games/{id}/resign", wrap = "from_fn(access::write)", wrap = "from_fn(access::key_or_game_token)")]
pub async fn resign_game(
    store: Data<Store>,
    jobs: Jobs,
    id: Path<i64>,
    body: JsonBody,
) -> Result<impl Responder, ApiError> {
    let arrival = store::now();
    let body = Arc::new(body);
    // Another turn is needed only when the game has been changed in between.
    loop {
        let loaded = stored::load(&store, &jobs, *id).await?;
        let body = body.clone();
        let job = move |budget: &mut Budget| {
            body.unpack(budget)?.optional().read(|NoParameters {}, _| Ok(()))?;
            resign(&loaded, arrival, budget)
        };
        let Done { value: (change, value), memory, work_left } = jobs.run(ADVICE, job).await?;
        if let Some(change) = change
            && !store.games.change(change).await?
        {
            continue;
        }
        return Ok(Done { value, memory, work_left });
    }
}

fn resign(
    loaded: &LoadedGame,
    arrival: DateTime<Utc>,
    budget: &mut Budget,
) -> Result<(Option<GameChange>, Content), ApiError> {
    let info = loaded.info();
    if info.is_won() {
        return Err(ApiError::new(Code::Conflict, "the game is won, so it cannot be resigned"));
    }
    if info.progress.has_ended() {
        return Ok((None, Content::small_json(&loaded.shown(budget)?.0)?));
    }
    let _response_memory = pay_for_response(info.setup.size, info.progress.flags as usize, budget)?;
    let layout = loaded.layout(budget)?;
    let mut game = loaded.resume(&layout, budget)?;
    game.resign();
    let info = info.moved_on(info.progress.after(0, &game, loaded.time_of(arrival)));
    let response = Content::small_json(&Game::new(&info, &game))?;
    Ok((Some(GameChange { game: info, moves: PackedMoves::default(), surface: None, laid_mines: None }), response))
}
