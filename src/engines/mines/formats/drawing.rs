//! A board that is drawn with a symbol for each cell. Its numbers must be the right counts.

use super::cells::DrawnCells;
use super::design::Design;
use crate::engines::budget::Budget;
use crate::engines::grid::symbols::{BLANK, FALSE, MINUS_ONE, Symbol, SymbolSet, TRUE};
use crate::engines::grid::{self, Grid, GridError, GridText, MistakeKind, Notation};
use crate::engines::mines::layout::Layout;
use crate::engines::mines::minefield::{Cell, Minefield};

const MINES: &[Symbol] = &[b'*', b'X', b'x', b'M', b'm', b'9', MINUS_ONE, TRUE];
const SAFE: &[Symbol] = &[b'.', b'-', b'O', b'o', b'E', b'e', b'_', FALSE];

const BOARD: Notation = Notation {
    kinds: &[MINES, SAFE, b"012345678"],
    expected: "a mine is *, X, M, 9 or -1, and safe are ., -, O, E, _, a blank or the count of mines around",
    has_empty_symbol: |symbols| symbols.has(b'0') || symbols.has_any(SAFE),
    spaces_are_cells: |_| true,
    is_trimmed: None,
    is_comment: |_| false,
    counts_agree: top_counts_agree,
    longest_counting_row: 2,
};

/// Only the counts can show that a first line `2 2` is no row.
fn top_counts_agree(top: &[Symbol], second: &[Symbol]) -> bool {
    let shows_count = |x: usize| {
        let near = x.saturating_sub(1)..top.len().min(x + 2);
        let mines = top[near.clone()].iter().chain(&second[near]).filter(|symbol| MINES.contains(symbol));
        !matches!(top[x], b'0'..=b'8') || usize::from(top[x] - b'0') == mines.count()
    };
    let ones_are_mines = top.iter().chain(second).all(|symbol| b"01".contains(symbol));
    ones_are_mines || (0..top.len()).all(shows_count)
}

pub fn read(sent: &GridText, budget: &mut Budget) -> Result<Design, GridError> {
    const FOR_COORDINATES: &str = "send it as mine_positions, with width and height";
    match read_cells(sent, budget) {
        // A board has no negative coordinates, so `-1 1` is a row.
        Err(error) if !sent.text.contains('-') => {
            Err(grid::note_coordinates(error, &sent.text, &BOARD, FOR_COORDINATES))
        }
        outcome => outcome,
    }
}

fn read_cells(text: &GridText, budget: &mut Budget) -> Result<Design, GridError> {
    let grid = Grid::read(text, &BOARD, budget)?;
    let has_spaces_as_cells = grid.symbols.has(BLANK) && !grid.has_fields();
    let ones_are_mines = grid.symbols.has_only(&[b'0', b'1', TRUE, FALSE]) && !has_spaces_as_cells;
    // With no other count, a 0 is just a safe cell.
    let shows_counts = !ones_are_mines && grid.symbols.has_any(b"12345678");
    let mines = SymbolSet::from(if ones_are_mines { &[b'1', TRUE] } else { MINES });
    let field_of = |cells: &DrawnCells| Minefield::from_fn(cells.size, |cell| mines.has(cells.at(cell)));

    let mut cells = DrawnCells::of(&grid, MINES, budget)?;
    // Only the counts can show that the spaces of `* 2 *` are no cells.
    if has_spaces_as_cells
        && shows_counts
        && let Some(closed_up) = cells.without_gaps()
        && wrong_count(&cells, &Layout::of(&field_of(&cells), budget)?).is_some()
    {
        cells = closed_up;
    }
    let field = field_of(&cells);
    if shows_counts && let Some((cell, kind)) = wrong_count(&cells, &Layout::of(&field, budget)?) {
        return Err(grid.mistake_at(cells.place_in_grid(cell), kind).into());
    }
    let count = field.mines().len();
    if let Some((_, position)) = grid.stated_total.filter(|&(total, _)| total != count) {
        return Err(MistakeKind::WrongTotal { count, things: "mines" }.at(position).into());
    }
    Ok(Design { field, start: None, needs_line_breaks: grid.needs_line_breaks() })
}

/// The first cell whose number is not its count of mines.
fn wrong_count(cells: &DrawnCells, layout: &Layout) -> Option<(Cell, MistakeKind)> {
    cells.size.all_cells().zip(layout.rows().flatten()).find_map(|(cell, &count)| match cells.at(cell) {
        digit @ b'0'..=b'8' if digit - b'0' != count => {
            Some((cell, MistakeKind::WrongCount { shown: digit - b'0', count }))
        }
        _ => None,
    })
}
