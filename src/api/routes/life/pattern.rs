//! Reads the pattern of a request: a file, a text, rows, a matrix or a list of cells.

use super::grid::GridFormat;
use super::rule_wording::file_rule_problem;
use crate::api::input::kinds::{Kind, Pair};
use crate::api::input::{Deferred, RequestFields};
use crate::api::problem::{Code, Detail, Problem};
use crate::api::routes::drawing::{Drawing, Shape};
use crate::games::budget::{Budget, BudgetError};
use crate::games::cost;
use crate::games::grid::GridError;
use crate::games::life::cells::CellsBuilder;
use crate::games::life::formats;
use crate::games::life::formats::error::ReadError;
use crate::games::life::pattern::{Pattern, PatternKind};
use crate::games::life::rule::Rule;

pub struct GivenPattern {
    pub pattern: Pattern,
    /// The format in which to answer, unless the request names one.
    pub format: GridFormat,
}

/// Each reader gives `None` only after it has noted a fault.
pub type Reading = Result<Option<GivenPattern>, Problem>;

pub fn read_drawing(
    drawing: Option<Drawing>,
    rule: Option<Rule>,
    fields: &mut RequestFields,
    budget: &mut Budget,
) -> Reading {
    let Some(drawing) = drawing else { return Ok(None) };
    let file = match formats::read(&drawing.text, rule, budget) {
        Ok(file) => file,
        Err(ReadError::Grid(GridError::Budget(BudgetError::Memory))) => {
            return Err(fields.locate("grid", "has too many live cells to hold").into());
        }
        Err(_) if drawing.text.contains('\0') => return Err(Problem::new(Code::MalformedBody, "this is not text")),
        Err(ReadError::Grid(error)) => return Err(drawing.refuse(error, fields)),
        Err(ReadError::Rule(at, error)) => return Err(file_rule_problem(&error, at, fields)),
        Err(error @ ReadError::BoundaryCell(_)) => {
            return Err(Problem::about(
                Code::UnsupportedRule,
                fields.locate("grid", Detail::Sentence(error.to_string())),
            ));
        }
        Err(ReadError::Syntax(at, error)) => {
            fields.fault("grid", drawing.explained(format!("{at}: {error}"), error.may_come_of_joined_lines()));
            return Ok(None);
        }
    };
    if file.needs_line_breaks {
        drawing.require_line_breaks(fields);
    }
    let format = match drawing.shape {
        Shape::Text => GridFormat::Text(file.format),
        Shape::Rows => GridFormat::Rows,
        Shape::Matrix => GridFormat::Matrix,
    };
    Ok(Some(GivenPattern { pattern: file.pattern, format }))
}

/// `cell` has the range of each coordinate.
pub fn read_cells(list: Deferred, cell: &Pair<i64>, fields: &mut RequestFields, budget: &mut Budget) -> Reading {
    let Deferred { name, value } = list;
    let Some(items) = fields.record(name, value.items().ok_or_else(|| value.must_be("an array of [x, y]"))) else {
        return Ok(None);
    };
    let mut cells = CellsBuilder::default();
    for (index, item) in items.enumerate() {
        budget.spend(cost::LINE_OF_NUMBERS)?;
        match cell.read(item, &format_args!("{name}/{index}"), fields) {
            Some(point) => cells.add(point, 1, budget)?,
            None if fields.is_full() => return Ok(None),
            None => {}
        }
    }
    let pattern = Pattern::scattered(PatternKind::CellList, cells.finish(budget)?);
    Ok(Some(GivenPattern { pattern, format: GridFormat::Matrix }))
}
