//! A hint for a game, which is counted.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, post};

use super::stored;
use crate::api::boards::solution::{self, SolvedPosition};
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, JsonBody, NoParameters};
use crate::api::middleware::access;
use crate::engines::budget::Budget;
use crate::engines::mines::solver::Solution;
use crate::store::Store;

/// Take a hint
///
/// It returns what `/boards/solve` does for the game's position, and adds one to the game's `hints`. A game with a hint
/// is not ranked.
#[utoipa::path(
    tag = "Games",
    security(("game_token" = [])),
    params(("id" = i64, Path, minimum = 1, description = "The game's id")),
    responses(
        (status = OK, description = "What follows from the position", body = SolvedPosition),
        (status = CONFLICT, description = describe([Code::Conflict])),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
    ),
)]
#[post("/games/{id}/hint", wrap = "from_fn(access::write)", wrap = "from_fn(access::key_or_game_token)")]
pub async fn take_hint(
    store: Data<Store>,
    jobs: Jobs,
    id: Path<i64>,
    body: JsonBody,
) -> Result<impl Responder, ApiError> {
    let has_ended = || ApiError::new(Code::Conflict, "the game has ended; ask for its review instead");
    let loaded = stored::load(&store, &jobs, *id).await?;
    if !loaded.info().setup.allow_hints {
        return Err(ApiError::new(Code::Conflict, "this game was started with allow_hints false"));
    }
    if loaded.info().progress.has_ended() {
        return Err(has_ended());
    }
    let solve = move |budget: &mut Budget| {
        body.unpack(budget)?.optional().read(|NoParameters {}, _| Ok(()))?;
        let layout = loaded.layout(budget)?;
        let position = loaded.resume(&layout, budget)?.position();
        let solution = Solution::of(&position, Some(loaded.info().setup.mines as usize), budget)?;
        solution::write(&solution, &position, true, budget)
    };
    let hint = jobs.run("open more cells first", solve).await?;
    // It is given only once it is counted, so no game that has had one can be ranked.
    if store.games.count_hint(*id).await? {
        return Ok(hint);
    }
    Err(if store.games.token(*id).await?.is_some() { has_ended() } else { Code::NotFound.into() })
}
