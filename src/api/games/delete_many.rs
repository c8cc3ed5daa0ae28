//! Deleting all the games that match a filter.

use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, delete};
use chrono::{DateTime, Datelike, Utc};
use garde::Validate;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::error::{ApiError, Code, FieldError, describe};
use crate::api::extract::Query;
use crate::api::middleware::access;
use crate::api::names::is_a_filter;
use crate::api::preconditions;
use crate::api::schemas::MAX_INTEGER;
use crate::api::values::{Choice, Whole};
use crate::engines::mines::play::GameStatus;
use crate::store::{GameFilter, Store};

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct DeletionQuery {
    /// Only the games on this board.
    #[garde(range(min = 1, max = MAX_INTEGER))]
    #[param(value_type = Option<i64>, minimum = 1, maximum = 9007199254740991u64)]
    board_id: Option<Whole>,
    /// Only the games of just this player.
    #[garde(inner(custom(is_a_filter)))]
    #[param(min_length = 1)]
    player: Option<String>,
    /// Only the games with this status.
    #[garde(dive)]
    #[param(value_type = Option<GameStatus>)]
    status: Option<Choice<GameStatus>>,
    /// Only the games whose `created_at` is before this time.
    #[garde(inner(custom(is_a_time)))]
    #[param(format = DateTime, example = "2000-01-01T00:00:00Z")]
    before: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Deletion {
    /// How many games were deleted.
    deleted: u64,
}

/// Delete the games that match
///
/// Give at least one filter. The games go in steps, so a request that is cut short has deleted some of them, and can be
/// sent again.
#[utoipa::path(
    tag = "Games",
    params(DeletionQuery),
    responses(
        (status = OK, description = "The games are gone", body = Deletion),
        (status = FORBIDDEN, description = describe([Code::ForbiddenOrigin])),
        (status = PRECONDITION_FAILED, description = describe([Code::PreconditionFailed])),
    ),
)]
#[delete("/games", wrap = "from_fn(access::write)", wrap = "from_fn(access::key)")]
pub async fn delete_games(
    store: Data<Store>,
    http: HttpRequest,
    query: Query<DeletionQuery>,
) -> Result<Json<Deletion>, ApiError> {
    let Query(DeletionQuery { board_id, player, status, before }) = query;
    if board_id.is_none() && player.is_none() && status.is_none() && before.is_none() {
        return Err(
            FieldError::in_parameter("player", "is required, unless board_id, status or before is given").into()
        );
    }
    preconditions::check(&http, None)?;
    let filter = GameFilter {
        board_id: board_id.map(|Whole(id)| id),
        player,
        status: status.and_then(Choice::get),
        created_before: before.as_deref().and_then(time),
    };
    Ok(Json(Deletion { deleted: store.games.delete_matching(&filter).await? }))
}

/// The `+` of an offset arrives as a space unless it was escaped.
fn time(text: &str) -> Option<DateTime<Utc>> {
    let text = if text.contains(['T', 't']) { text.replace(' ', "+") } else { text.to_owned() };
    // SQLite compares times as text, which holds only for years of four digits.
    Some(DateTime::parse_from_rfc3339(&text).ok()?.to_utc()).filter(|time| (0..=9999).contains(&time.year()))
}

fn is_a_time(text: &str, _: &()) -> garde::Result {
    time(text).map(drop).ok_or_else(|| garde::Error::new("must be a time with its zone, such as 2027-01-31T00:00:00Z"))
}
