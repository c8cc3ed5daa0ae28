//! A drawn grid whose cells are the numbers of their states.

use crate::engines::budget::Budget;
use crate::engines::grid::symbols::{self, ELEVEN, LARGE_NUMBER, Symbol, TEN};
use crate::engines::grid::{Grid, GridError, Mistake, MistakeKind};
use crate::engines::life::states::cells::{StateCells, StateCellsBuilder};

/// The symbols of the states from 2 on.
pub const LATER_STATES: &[Symbol] = &[b'2', b'3', b'4', b'5', b'6', b'7', b'8', b'9', TEN, ELEVEN, LARGE_NUMBER];

const CELL_COST: u64 = 2;

/// Reading a cell's text again, for a number that has no symbol of its own.
const NUMBER_COST: u64 = 40;

/// `live` are the symbols of state 1. Also gives the first row whose length is not that of the top one.
pub fn read_cells(
    grid: &Grid,
    live: &[Symbol],
    states: usize,
    budget: &mut Budget,
) -> Result<(StateCells, Option<Mistake>), GridError> {
    let mut by_symbol = [0; 256];
    live.iter().for_each(|&symbol| by_symbol[usize::from(symbol)] = 1);
    LATER_STATES.iter().zip(2..).for_each(|(&symbol, state)| by_symbol[usize::from(symbol)] = state);

    let mut cells = StateCellsBuilder::default();
    let mut rows_of_texts = grid.cell_texts();
    let mut row_states = Vec::new();
    let _memory = budget.reserve(grid.area.columns.len() as u64)?;
    let mut lacking = None;
    let ragged = grid.visit_rows(&grid.area, budget, |y, row, budget| {
        budget.spend(CELL_COST * row.len() as u64)?;
        row_states.clear();
        row_states.extend(row.iter().map(|&symbol| by_symbol[usize::from(symbol)]));
        if let Some(texts) = rows_of_texts.next().filter(|_| row.contains(&LARGE_NUMBER)) {
            budget.spend(NUMBER_COST * row.len() as u64)?;
            for (state, text) in row_states.iter_mut().zip(texts) {
                *state = symbols::whole_byte(text).unwrap_or(*state);
            }
        }
        if lacking.is_none() {
            let place = row_states.iter().position(|&state| usize::from(state) >= states);
            lacking = place.map(|x| ([grid.area.columns.start + x, y], row_states[x]));
        }
        cells.add([0, (y - grid.area.rows.start) as i64], &row_states, budget)
    })?;
    match lacking {
        Some((place, state)) => Err(grid.mistake_at(place, MistakeKind::NoSuchState(state, states - 1)).into()),
        None => Ok((cells.finish(budget)?, ragged)),
    }
}
