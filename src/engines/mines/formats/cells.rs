//! The cells of a drawn board or position, each as its symbol.

use crate::engines::budget::Budget;
use crate::engines::grid::symbols::{BLANK, Symbol};
use crate::engines::grid::{Grid, GridError, MistakeKind, Rectangle};
use crate::engines::mines::minefield::{Cell, MAX_SIDE, Size};

const CELL_COST: u64 = 10;

pub struct DrawnCells {
    pub size: Size,
    /// Where they lie in the grid.
    area: Rectangle,
    symbols: Vec<Symbol>,
}

impl DrawnCells {
    /// `hidden` are the symbols that show no count: mines, or covered cells.
    pub fn of(grid: &Grid, hidden: &[Symbol], budget: &mut Budget) -> Result<Self, GridError> {
        let mut area = grid.area.clone();
        let has_blank_edges =
            [area.columns.len(), area.rows.len()] != [grid.filled.columns.len(), grid.filled.rows.len()];
        if grid.has_fields() && has_blank_edges && grid.symbols.has_any(b"12345678") {
            Self::within(grid, grid.filled.clone(), budget)?.drop_margins(&mut area, hidden);
        }
        Self::within(grid, area, budget)
    }

    fn within(grid: &Grid, area: Rectangle, budget: &mut Budget) -> Result<Self, GridError> {
        let out_of_range = || grid.mistake_at([0, 0], MistakeKind::SizeOutOfRange(MAX_SIDE));
        let size = Size::new(area.columns.len(), area.rows.len()).ok_or_else(|| out_of_range().about_the_whole())?;
        budget.spend(CELL_COST * size.cells() as u64)?;
        let mut symbols = Vec::with_capacity(size.cells());
        let ragged = grid.visit_rows(&area, budget, |_, row, _| {
            symbols.extend_from_slice(row);
            Ok(())
        })?;
        ragged.map_or(Ok(Self { size, area, symbols }), |mistake| Err(mistake.into()))
    }

    /// In a sheet that leaves only its zeros blank, the blanks beside a hidden cell on its edge are no cells.
    fn drop_margins(&self, whole: &mut Rectangle, hidden: &[Symbol]) {
        let [right, bottom] = [self.size.width - 1, self.size.height - 1];
        let mut without_margins = whole.clone();
        for [x, y] in self.size.all_cells().filter(|&cell| hidden.contains(&self.at(cell))) {
            let mut around = (y.saturating_sub(1)..=bottom.min(y + 1))
                .flat_map(|row| (x.saturating_sub(1)..=right.min(x + 1)).map(move |column| [column, row]));
            if around.any(|cell| self.at(cell) == BLANK) {
                return;
            }
            let Rectangle { columns, rows } = &mut without_margins;
            for (is_on_edge, edge, filled_edge) in [
                (x == 0, &mut columns.start, self.area.columns.start),
                (x == right, &mut columns.end, self.area.columns.end),
                (y == 0, &mut rows.start, self.area.rows.start),
                (y == bottom, &mut rows.end, self.area.rows.end),
            ] {
                if is_on_edge {
                    *edge = filled_edge;
                }
            }
        }
        *whole = without_margins;
    }

    pub fn at(&self, [x, y]: Cell) -> Symbol {
        self.symbols[usize::from(y) * usize::from(self.size.width) + usize::from(x)]
    }

    pub fn place_in_grid(&self, [x, y]: Cell) -> [usize; 2] {
        [self.area.columns.start + usize::from(x), self.area.rows.start + usize::from(y)]
    }
}
