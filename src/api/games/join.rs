//! Starting a game on a board to which one is invited.

use actix_web::http::StatusCode;
use actix_web::middleware::from_fn;
use actix_web::web::{Data, Path};
use actix_web::{HttpRequest, Responder, post};
use garde::Validate;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::start::{self, ATTEMPTS, Order, Started, StartedGame};
use super::stored::ADVICE;
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, SmallJsonBody};
use crate::api::middleware::access;
use crate::api::names::is_a_player;
use crate::api::token::is_one_of;
use crate::api::{boards, idempotency};
use crate::config::Settings;
use crate::engines::budget::Budget;
use crate::jobs::{Scheduler, Subject};
use crate::store::{GameSetup, Idempotency, Store};

#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
struct JoinRequest {
    /// A name that has no game on this board yet. It is compared exactly, and has no white space at either end.
    #[garde(inner(custom(is_a_player)))]
    #[schema(min_length = 1, max_length = 160)]
    player: Option<String>,
}

/// Start a game by invitation
///
/// A name that has a game on this board is refused, so nobody is handed another's token. Since anyone may type any
/// name, the game counts in no player's statistics. It uses up one of the invitation's games, unless a key started it.
#[utoipa::path(
    tag = "Games",
    security(("invitation" = [])),
    params(
        ("id" = i64, Path, minimum = 1, description = "The board's id"),
        (
            "Idempotency-Key" = Option<String>, Header, min_length = 1, max_length = 255,
            description = "Draw it at random. Repeating a request with the same key and `player` returns the same game and token.",
        ),
    ),
    request_body(content = Option<JoinRequest>, examples(("a friend" = (value = json!({"player": "Sam"}))))),
    responses(
        (status = CREATED, description = "The new game", body = StartedGame, headers(("Location" = String, description = "The game's path"))),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
        (status = CONFLICT, description = describe([Code::Conflict])),
    ),
)]
#[post("/boards/{id}/games", wrap = "from_fn(access::write)", wrap = "from_fn(access::key_or_invitation)")]
pub async fn join_board(
    store: Data<Store>,
    settings: Data<Settings>,
    scheduler: Data<Scheduler>,
    jobs: Jobs,
    http: HttpRequest,
    id: Path<i64>,
    body: SmallJsonBody,
) -> Result<impl Responder, ApiError> {
    let key = idempotency::key_of(&http)?;
    // The turn is taken once the body is here, so that one guest's slow connection holds up no other.
    let _turn = scheduler.turns.take(Subject::Board(*id)).await?;
    let read = move |budget: &mut Budget| body.unpack(budget)?.optional().read(|JoinRequest { player }, _| Ok(player));
    let player = jobs.run(ADVICE, read).await?.value;
    let idempotency =
        key.zip(player.as_ref()).map(|(key, name)| Idempotency { key, request_hash: Sha256::digest(name).to_vec() });
    let has_key = access::has_key(http.headers(), &settings);

    for _ in 0..ATTEMPTS {
        let board = boards::stored::find(&store, *id).await?;
        // The guard asked before the body came, and the invitation may have been withdrawn since.
        let invitation = board.invitation.as_ref().map(|invitation| invitation.token.clone());
        if !settings.api_keys.is_empty() && !has_key && !access::bears(http.headers(), invitation.as_slice()) {
            return Err(Code::Unauthorized.into());
        }
        if let Some(player) = &player
            && let Some(repeated) = find_repeated(&store, &jobs, *id, player, idempotency.as_ref()).await?
        {
            return Ok(repeated.respond(StatusCode::CREATED, &settings));
        }
        // Where there are no keys, a board with no invitation is open to all.
        let uses_invitation = !has_key && (board.invitation.is_some() || !settings.api_keys.is_empty());
        if uses_invitation && board.invitation.as_ref().is_none_or(|invitation| invitation.games_left == 0) {
            return Err(ApiError::new(
                Code::Conflict,
                "the invitation has no games left; ask whoever sent it for more",
            ));
        }
        let setup = GameSetup { is_invited: true, ..start::setup_on(&board.summary) };
        let order = Order { setup, player: player.clone(), idempotency: idempotency.clone(), uses_invitation };
        if let Some(started) = start::start(&store, &jobs, order, Some(board)).await? {
            return Ok(started.respond(StatusCode::CREATED, &settings));
        }
    }
    Err(Code::Overloaded.into())
}

/// Returns `None` if the name is free. If it has a game, only a repeat of the request that started it gets that.
async fn find_repeated(
    store: &Store,
    jobs: &Jobs,
    board_id: i64,
    player: &str,
    idempotency: Option<&Idempotency>,
) -> Result<Option<Started>, ApiError> {
    let Some(earlier) = store.games.of_player(board_id, player).await? else { return Ok(None) };
    let is_a_repeat = earlier.idempotency.zip(idempotency).is_some_and(|(first, again)| {
        first.request_hash == again.request_hash && is_one_of(again.key.as_bytes(), &[first.key])
    });
    if !earlier.is_invited || !is_a_repeat {
        return Err(ApiError::name_taken());
    }
    start::show_again(store, jobs, earlier.id).await
}
