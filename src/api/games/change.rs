//! Renaming a game's player, or taking the game off the leaderboard.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, patch};
use garde::Validate;
use serde::Deserialize;
use utoipa::ToSchema;

use super::game::GameSummary;
use super::stored;
use crate::api::error::{ApiError, Code, describe};
use crate::api::extract::{Fields, Jobs, JsonBody};
use crate::api::middleware::access;
use crate::api::names::is_a_player;
use crate::api::values::Flag;
use crate::store::{Ruling, Store, StoreError};

/// Either field, or both.
#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct GameChangeRequest {
    /// On a stored board, a name that has no other game there.
    #[garde(inner(custom(is_a_player)))]
    #[schema(min_length = 1, max_length = 160)]
    player: Option<String>,
    /// False takes the game off the leaderboard, where it still uses up its player's try. True only undoes that.
    #[schema(value_type = Option<bool>)]
    ranked: Option<Flag>,
}

/// Rename a game's player, or unrank the game
///
/// Leaderboards and statistics follow at once. The game's token stays the same.
#[utoipa::path(
    tag = "Games",
    params(("id" = i64, Path, minimum = 1, description = "The game's id")),
    request_body(content = GameChangeRequest, examples(("a cheater" = (value = json!({"ranked": false}))))),
    responses(
        (status = OK, description = "The game as lists show it", body = GameSummary),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
        (status = CONFLICT, description = describe([Code::Conflict])),
        (status = PRECONDITION_FAILED, description = describe([Code::PreconditionFailed])),
    ),
)]
#[patch("/games/{id:[0-9]+}", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn change_game(
    store: Data<Store>,
    jobs: Jobs,
    http: HttpRequest,
    id: Path<i64>,
    body: JsonBody,
) -> Result<Json<GameSummary>, ApiError> {
    let ruling = jobs.run("send a smaller body", move |budget| body.unpack(budget)?.read(check)).await?.value;
    stored::check_preconditions(&store, &http, *id).await?;
    match store.games.rule_on(*id, ruling).await {
        Err(StoreError::Duplicate(_)) => Err(ApiError::name_taken()),
        changed => Ok(Json(changed?.ok_or(Code::NotFound)?.into())),
    }
}

fn check(GameChangeRequest { player, ranked }: GameChangeRequest, fields: &mut Fields) -> Result<Ruling, ApiError> {
    if player.is_none() && ranked.is_none() {
        fields.add("player", "is required, unless ranked is given");
    }
    Ok(Ruling { player, is_struck_off: ranked.map(|Flag(is_ranked)| !is_ranked) })
}
