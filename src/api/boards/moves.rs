//! A list of moves in a request.

use garde::Validate;
use serde::Deserialize;
use utoipa::ToSchema;

use super::source::cell_on;
use crate::api::error::ApiError;
use crate::api::extract::{Fields, List};
use crate::api::schemas::Pair;
use crate::api::values::{Choice, Numbers};
use crate::engines::budget::{Budget, Reservation};
use crate::engines::mines::minefield::Size;
use crate::engines::mines::play::{Action, Move};
use crate::engines::mines::progress::MOST_MOVES;

/// For each byte of the list.
const LIST_BYTE_COST: u64 = 12;

/// A move takes a fifth of the room of its JSON, or less.
const JSON_BYTES_PER_BYTE: u64 = 5;

#[derive(Deserialize, Validate, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GameMove {
    #[garde(required, dive)]
    #[schema(required, value_type = Action)]
    action: Option<Choice<Action>>,
    #[garde(required)]
    #[schema(required, value_type = Pair)]
    cell: Option<Numbers<2>>,
}

pub fn read(
    list: Option<List>,
    size: Size,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<(Vec<Move>, Reservation), ApiError> {
    let Some(list) = list else { return Ok(Default::default()) };
    budget.spend(LIST_BYTE_COST * list.bytes())?;
    let memory = budget.reserve(list.bytes() / JSON_BYTES_PER_BYTE)?;
    let moves = list.read_objects("moves", MOST_MOVES, fields, |path, GameMove { action, cell }, fields| {
        let cell = cell_on(size, format_args!("{path}/cell"), cell?, fields)?;
        Some(Move { action: action?.get()?, cell })
    });
    Ok((moves, memory))
}
