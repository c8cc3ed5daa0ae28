//! The rule table of a request: its field, or what follows the pattern in one text.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::error::{ApiError, Code};
use crate::api::extract::Fields;
use crate::engines::budget::Budget;
use crate::engines::life::states::rule::table::{self, RuleTable, TableError};

/// The text of a Golly `.rule` file, of up to 4 MiB, which is then the rule. It may also follow the pattern in the same
/// text, from its line `@RULE` on.
#[derive(Deserialize, ToSchema)]
pub struct RuleTableText(String);

/// `grid` is the pattern's whole text. The field overrides a table in that, as the body overrides any file.
pub fn read(
    field: Option<&RuleTableText>,
    grid: &str,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<Option<Arc<RuleTable>>, ApiError> {
    let (name, table) = match (field, table::split_off(grid)) {
        (_, (pattern, Some(_))) if pattern.trim().is_empty() => {
            return Err(fields.fail(fields.error("grid", "must have its pattern before the line @RULE")));
        }
        (Some(RuleTableText(text)), _) => ("rule_table", RuleTable::read(text, text, budget)),
        (None, (_, Some(file))) => ("grid", RuleTable::read(file, grid, budget)),
        (None, (_, None)) => return Ok(None),
    };
    table.map(Some).map_err(|error| match error {
        TableError::Budget(error) => fields.errors_or(error),
        TableError::TooIntricate => fields.errors_or(ApiError::new(Code::WorkLimitExceeded, error.to_string())),
        _ if error.is_unsupported() => fields.errors_or(ApiError::UnsupportedRule(fields.error(name, error).into())),
        _ => fields.fail(fields.error(name, error).sentence()),
    })
}
