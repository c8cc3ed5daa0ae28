//! Life 1.06: a line of `x y` for each live cell.

use super::recognise::File;
use super::{Format, read_point};
use crate::games::budget::{Budget, BudgetError};
use crate::games::life::cells::{Cells, CellsBuilder};
use crate::games::life::pattern::{Anchor, Pattern};
use crate::games::life::rule::Bounds;
use crate::games::output::Output;
use crate::games::refusal::Refusal;
use crate::games::text::lines;

pub fn read(file: &mut File, budget: &mut Budget) -> Result<Pattern, Refusal> {
    let source = file.source;
    let mut cells = CellsBuilder::default();
    for line in lines(source.text).map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(rule) = line.strip_prefix("#R") {
            file.note_rule(rule);
        } else if !line.starts_with('#') {
            budget.spend(100)?;
            cells.add(read_point(source, line)?, 1, budget)?;
        }
    }
    Ok(Pattern::scattered(Format::Life106, cells.finish(), Anchor::Middle))
}

pub fn write(cells: Cells, bounds: Option<Bounds>, out: &mut Output, budget: &mut Budget) -> Result<(), BudgetError> {
    let cells = cells.moved(bounds.map_or([0, 0], |bounds| bounds.middle().map(|middle| -middle)));
    out.expect(4 * cells.population(), budget)?;
    out.text("#Life 1.06").end_line();
    for [x, y] in cells.points() {
        out.pay(12, budget)?;
        out.number(x).text(" ").number(y).end_line();
    }
    Ok(())
}
