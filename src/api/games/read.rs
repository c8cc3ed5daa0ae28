//! Reading a stored game.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{Responder, get};

use super::game::Game;
use super::stored::{self, ADVICE};
use crate::api::error::ApiError;
use crate::api::extract::{Jobs, NoParameters, Query};
use crate::api::middleware::access;
use crate::api::response::{Content, NO_STORE};
use crate::engines::budget::Budget;
use crate::store::Store;

/// Read a game
///
/// It shows only what the player may see.
#[utoipa::path(
    tag = "Games",
    security(("game_token" = [])),
    params(("id" = i64, Path, minimum = 1, description = "The game's id")),
    responses((status = OK, description = "The game", body = Game)),
)]
#[get("/games/{id:[0-9]+}", wrap = "from_fn(access::key_or_game_token)")]
pub async fn read_game(
    store: Data<Store>,
    jobs: Jobs,
    id: Path<i64>,
    _query: Query<NoParameters>,
) -> Result<impl Responder, ApiError> {
    let loaded = stored::load(&store, &jobs, *id).await?;
    let write = move |budget: &mut Budget| Content::small_json(&loaded.shown(budget)?.0);
    Ok(jobs.run(ADVICE, write).await?.customize().insert_header(NO_STORE))
}
