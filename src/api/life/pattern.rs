//! Reads the pattern of a request: a file, a text, rows, a matrix or a list of cells.

use std::ops::RangeInclusive;

use super::formats::GridFormat;
use crate::api::drawing::{Drawing, DrawingShape};
use crate::api::error::{ApiError, Code, FieldError};
use crate::api::extract::{Fields, List};
use crate::api::values::Numbers;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::grid::{GridError, GridText};
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::cells::CellsBuilder;
use crate::engines::life::formats;
use crate::engines::life::formats::error::ReadError;
use crate::engines::life::pattern::{Pattern, PatternKind};
use crate::engines::life::rule::RuleError;
use crate::engines::life::states::rule::table;

/// For each byte of a list of cells.
const LIST_BYTE_COST: u64 = 12;

/// Also returns the format in which to respond, unless the request names one.
pub fn read_drawing(
    drawing: &Drawing,
    rule: Option<AnyRule>,
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<(Pattern, GridFormat), ApiError> {
    let (text, _) = table::split_off(&drawing.text.text);
    let file =
        formats::read(&GridText { text: text.into(), ..drawing.text }, rule, budget).map_err(|error| match &error {
            ReadError::Grid(GridError::Budget(BudgetError::Memory)) => {
                fields.fail(fields.error("grid", "has too many live cells to hold"))
            }
            _ if drawing.text.text.contains('\0') => ApiError::new(Code::MalformedBody, "this is not text"),
            ReadError::Grid(error) => drawing.refuse(error.clone(), fields),
            ReadError::Rule(_, cause) => refuse_rule(cause, fields.error("grid", &error), fields),
            ReadError::BoundaryCell(_) | ReadError::StatesB0(_) => {
                fields.errors_or(ApiError::UnsupportedRule(fields.error("grid", &error).into()))
            }
            ReadError::Syntax(_, cause) => fields.fail(drawing.error(&error, cause.may_come_of_joined_lines(), fields)),
        })?;
    if file.needs_line_breaks {
        drawing.require_line_breaks(fields);
    }
    let format = match drawing.shape {
        DrawingShape::Text => file.format.into(),
        DrawingShape::Rows => GridFormat::Rows,
        DrawingShape::Matrix => GridFormat::Matrix,
    };
    Ok((file.pattern, format))
}

pub fn read_cells(
    list: List,
    ranges: &[RangeInclusive<i64>; 2],
    fields: &mut Fields,
    budget: &mut Budget,
) -> Result<Pattern, ApiError> {
    budget.spend(LIST_BYTE_COST * list.bytes())?;
    let mut cells = CellsBuilder::default();
    let mut added = Ok(());
    list.read_values("live_cells", usize::MAX, fields, |path, Numbers(point), fields| {
        added.ok()?;
        added = cells.add(fields.all_within(path, point, ranges)?, 1, budget);
        Some(())
    });
    added?;
    Ok(Pattern::scattered(PatternKind::CellList, cells.finish(budget)?))
}

/// A mistake joins the request's other errors. A real rule that Parlor does not run has a code of its own.
pub fn refuse_rule(cause: &RuleError, error: FieldError, fields: &mut Fields) -> ApiError {
    if cause.is_unsupported() {
        fields.errors_or(ApiError::UnsupportedRule(error.into()))
    } else {
        fields.fail(error.sentence())
    }
}
