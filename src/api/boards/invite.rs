//! Making a board's invitation.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json, Path};
use actix_web::{Responder, post};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Jobs, JsonBody};
use crate::api::middleware::access;
use crate::api::response::NO_STORE;
use crate::api::schemas::MAX_INTEGER;
use crate::api::token::random_token;
use crate::api::values::Whole;
use crate::engines::budget::Budget;
use crate::store::{Invitation, Store};

const DEFAULT_MAX_GAMES: i64 = 1000;

#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
struct InvitationRequest {
    /// How many more games the invitation may start. If it is left out, a new invitation may start 1,000, and an
    /// existing one stays as it is.
    #[garde(range(max = MAX_INTEGER))]
    #[schema(value_type = Option<u64>, maximum = 9007199254740991u64)]
    max_games: Option<Whole>,
}

#[derive(Serialize, ToSchema)]
struct BoardInvitation {
    /// As `Authorization: Bearer TOKEN` it starts games on this board and reads its leaderboard, and opens nothing else.
    token: String,
    /// How many more games it may start.
    games_left: i64,
}

/// Invite people to a board
///
/// The token lets people who have no key play this board, under names of their own choice. A board has one invitation,
/// and asking again keeps its token.
#[utoipa::path(
    tag = "Games",
    params(("id" = i64, Path, minimum = 1, description = "The board's id")),
    request_body(content = Option<InvitationRequest>, examples(("ten friends" = (value = json!({"max_games": 10}))))),
    responses(
        (status = OK, description = "The invitation", body = BoardInvitation),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
    ),
)]
#[post("/boards/{id}/invitation", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn create_invitation(
    store: Data<Store>,
    jobs: Jobs,
    id: Path<i64>,
    body: JsonBody,
) -> Result<impl Responder, ApiError> {
    let read =
        move |budget: &mut Budget| body.unpack(budget)?.optional().read(|request: InvitationRequest, _| Ok(request));
    let max_games = jobs.run("send a smaller body", read).await?.value.max_games.map(|Whole(games)| games);
    let if_new = Invitation { token: random_token(), games_left: max_games.unwrap_or(DEFAULT_MAX_GAMES) };
    let Invitation { token, games_left } = store.boards.invite(*id, if_new, max_games).await?.ok_or(Code::NotFound)?;
    Ok(Json(BoardInvitation { token, games_left }).customize().insert_header(NO_STORE))
}
