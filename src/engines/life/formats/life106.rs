//! Life 1.06: a line of `x y` for each live cell.

use super::error::ReadError;
use super::file::OpenFile;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::cost;
use crate::engines::life::any_rule::AnyRule;
use crate::engines::life::cells::{Cells, CellsBuilder};
use crate::engines::life::edges::Bounds;
use crate::engines::life::pattern::{Pattern, PatternKind};
use crate::engines::output::Output;
use crate::engines::text::filled_lines;

const SHORTEST_LINE_BYTES: u64 = 4;
const USUAL_LINE_BYTES: u64 = 12;

pub fn read(file: &mut OpenFile, budget: &mut Budget) -> Result<Pattern, ReadError> {
    let mut cells = CellsBuilder::default();
    for line in filled_lines(file.source.text) {
        if let Some(rule) = line.strip_prefix("#R") {
            file.note_rule(rule);
        } else if !line.starts_with('#') {
            budget.spend(cost::LINE_OF_NUMBERS)?;
            cells.add(file.read_point(line)?, 1, budget)?;
        }
    }
    Ok(Pattern::scattered(PatternKind::PositionedFile, cells.finish(budget)?))
}

pub fn write(
    cells: Cells,
    rule: &AnyRule,
    bounds: Option<Bounds>,
    out: &mut Output,
    budget: &mut Budget,
) -> Result<(), BudgetError> {
    let [middle_x, middle_y] = bounds.map_or([0, 0], Bounds::middle);
    out.reserve(SHORTEST_LINE_BYTES * cells.population(), budget)?;
    out.text("#Life 1.06").end_line();
    if !rule.is_life() {
        out.text(&format!("#R {rule}")).end_line();
    }
    for [x, y] in cells.points() {
        out.charge(USUAL_LINE_BYTES, budget)?;
        out.number(x - middle_x).text(" ").number(y - middle_y).end_line();
    }
    Ok(())
}
