//! The players' best times at a preset's size.

use actix_web::get;
use actix_web::middleware::from_fn;
use actix_web::web::{Data, Json};
use garde::Validate;
use serde::Deserialize;
use utoipa::IntoParams;

use super::page::{LeaderboardPage, PageQuery, is_a_cursor};
use crate::api::boards::spec;
use crate::api::error::ApiError;
use crate::api::extract::{Fields, Query};
use crate::api::middleware::access;
use crate::api::names::has_no_controls;
use crate::api::values::{Choice, Flag, Whole};
use crate::engines::mines::difficulty::Difficulty;
use crate::engines::mines::spec::Preset;
use crate::store::{Ranking, Store};

#[derive(Deserialize, Validate, IntoParams)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[into_params(parameter_in = Query)]
struct PresetQuery {
    /// The size and the mines of the games.
    #[garde(required, dive)]
    #[param(value_type = Preset, example = "expert")]
    preset: Option<Choice<Preset>>,
    /// If true, the games that were asked to need no guess. Each grade has a leaderboard of its own.
    #[param(value_type = Option<bool>)]
    no_guess: Option<Flag>,
    /// The games that were asked for at just this grade.
    #[garde(dive)]
    #[param(value_type = Option<Difficulty>)]
    difficulty: Option<Choice<Difficulty>>,
    /// How many games to list. The default is 10.
    #[garde(range(min = 1, max = 100))]
    #[param(value_type = Option<u32>, minimum = 1, maximum = 100)]
    limit: Option<Whole>,
    /// The `next_cursor` of the page before.
    #[garde(inner(custom(is_a_cursor)))]
    cursor: Option<String>,
    /// The player whose item is wanted as `own`.
    #[garde(inner(custom(has_no_controls)))]
    player: Option<String>,
}

/// Read a preset's leaderboard
///
/// It has each player's best ranked win, among the games with mines of their own and just these options.
#[utoipa::path(
    tag = "Games",
    params(PresetQuery),
    responses((status = OK, description = "The leaderboard", body = LeaderboardPage)),
)]
#[get("/leaderboard", wrap = "from_fn(access::key)")]
pub async fn read_preset_leaderboard(
    store: Data<Store>,
    query: Query<PresetQuery>,
) -> Result<Json<LeaderboardPage>, ApiError> {
    let Query(PresetQuery { preset, no_guess, difficulty, limit, cursor, player }) = query;
    let fields = &mut Fields::of_query_alone();
    let guessing = spec::guessing(no_guess, difficulty, fields);
    fields.check()?;
    let ranking = Ranking::Preset(fields.require(preset.and_then(Choice::get))?, guessing);
    Ok(Json(LeaderboardPage::load(&store, ranking, PageQuery { limit, cursor, player }).await?))
}
