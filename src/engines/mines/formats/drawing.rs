//! A board that is drawn with a symbol for each cell. Its numbers must be the right counts.

use super::cells::DrawnCells;
use super::design::Design;
use crate::engines::budget::Budget;
use crate::engines::grid::symbols::{BLANK, FALSE, MINUS_ONE, Symbol, SymbolSet, TRUE};
use crate::engines::grid::{Grid, GridError, MistakeKind, Notation, Spaces};
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::Minefield;

const MINES: &[Symbol] = &[b'*', b'X', b'x', b'M', b'm', b'9', MINUS_ONE, TRUE];
const SAFE: &[Symbol] = &[b'.', b'-', b'0', b'O', b'o', b'E', b'e', b'_', FALSE];

const BOARD: Notation = Notation {
    symbols: &[
        b'*', b'X', b'x', b'M', b'm', b'9', MINUS_ONE, TRUE, // mines
        b'.', b'-', b'0', b'O', b'o', b'E', b'e', b'_', FALSE, // safe
        b'1', b'2', b'3', b'4', b'5', b'6', b'7', b'8', // counts
    ],
    expected: "a mine is *, X, M, 9 or -1, and safe are ., -, O, E, _, a blank or the count of mines around",
    has_empty_symbol: |symbols| symbols.has_any(SAFE),
    spaces: Spaces::Cells,
    keeps_empty_lines: |_| false,
    comment: None,
    prefers_size: false,
};

/// Only the counts can show that the spaces of `* 2 *` are no cells, or that a first line `2 2` is no row.
const WHERE_COUNTS_ARE_WRONG: [Notation; 2] =
    [Notation { spaces: Spaces::Separators, ..BOARD }, Notation { prefers_size: true, ..BOARD }];

pub fn read(text: &str, budget: &mut Budget) -> Result<Design, GridError> {
    let outcome = read_as(text, &BOARD, budget);
    let is_in_doubt = |kind: &MistakeKind| matches!(kind, MistakeKind::WrongCount { .. });
    if matches!(&outcome, Err(GridError::Mistakes(mistakes)) if is_in_doubt(&mistakes[0].kind)) {
        for notation in &WHERE_COUNTS_ARE_WRONG {
            match read_as(text, notation, budget) {
                Err(GridError::Mistakes(_)) => {}
                outcome => return outcome,
            }
        }
    }
    outcome
}

fn read_as(text: &str, notation: &Notation, budget: &mut Budget) -> Result<Design, GridError> {
    let grid = Grid::read(text, notation, budget)?;
    let has_spaces_as_cells = grid.symbols.has(BLANK) && !grid.has_fields();
    let ones_are_mines = grid.symbols.has_only(&[b'0', b'1', TRUE, FALSE]) && !has_spaces_as_cells;
    let cells = DrawnCells::of(&grid, MINES, budget)?;
    let mines = SymbolSet::from(if ones_are_mines { &[b'1', TRUE] } else { MINES });
    let field = Minefield::from_fn(cells.size, |cell| mines.has(cells.at(cell)));
    // With no other count, a 0 is just a safe cell.
    if !ones_are_mines && grid.symbols.has_any(b"12345678") {
        check_counts(&grid, &cells, &Layout::of(&field, budget)?)?;
    }
    let count = field.mines().len();
    if let Some((_, position)) = grid.stated_total.filter(|&(total, _)| total != count) {
        return Err(MistakeKind::WrongTotal { count, things: "mines" }.at(position).into());
    }
    Ok(Design { field, start: None, needs_line_breaks: grid.needs_line_breaks() })
}

fn check_counts(grid: &Grid, cells: &DrawnCells, layout: &Layout) -> Result<(), GridError> {
    for (cell, &count) in cells.size.all_cells().zip(layout.rows().flatten()) {
        if let digit @ b'0'..=b'8' = cells.at(cell)
            && digit - b'0' != count
        {
            let kind = MistakeKind::WrongCount { shown: digit - b'0', count };
            return Err(grid.mistake_at(cells.place_in_grid(cell), kind).into());
        }
    }
    Ok(())
}
