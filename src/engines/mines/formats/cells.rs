//! The cells of a drawn board or position, each as its symbol.

use crate::engines::budget::Budget;
use crate::engines::grid::symbols::{BLANK, Symbol};
use crate::engines::grid::{Grid, GridError, Mistake, MistakeKind, Rectangle};
use crate::engines::mines::minefield::{Cell, MAX_SIDE, Size};

const CELL_COST: u64 = 10;

pub struct DrawnCells {
    pub size: Size,
    /// Where they lie in the grid.
    area: Rectangle,
    /// The grid's column for each of theirs.
    columns: Vec<usize>,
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
        let out_of_range =
            || Mistake { indices: Vec::new(), ..grid.mistake_at([0, 0], MistakeKind::SizeOutOfRange(MAX_SIDE)) };
        let size = Size::new(area.columns.len(), area.rows.len()).ok_or_else(out_of_range)?;
        budget.spend(CELL_COST * size.cells() as u64)?;
        let mut symbols = Vec::with_capacity(size.cells());
        let ragged = grid.visit_rows(&area, budget, |_, row, _| {
            symbols.extend_from_slice(row);
            Ok(())
        })?;
        ragged.map_or(Ok(Self { size, columns: area.columns.clone().collect(), area, symbols }), |mistake| {
            Err(mistake.into())
        })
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

    /// The cells without their blanks, if those are whole columns and stand between every two of the others.
    pub fn without_gaps(&self) -> Option<Self> {
        let width = usize::from(self.size.width);
        let is_filled = |x: usize| self.symbols[x] != BLANK;
        let are_in_columns =
            self.symbols.iter().enumerate().all(|(index, &symbol)| (symbol != BLANK) == is_filled(index % width));
        if !are_in_columns || (1..width).any(|x| is_filled(x - 1) && is_filled(x)) {
            return None;
        }
        let columns: Vec<usize> = (0..width).filter(|&x| is_filled(x)).map(|x| self.columns[x]).collect();
        let symbols = self.symbols.iter().copied().filter(|&symbol| symbol != BLANK).collect();
        Some(Self {
            size: Size::new(columns.len(), self.size.height.into())?,
            area: self.area.clone(),
            columns,
            symbols,
        })
    }

    pub fn at(&self, [x, y]: Cell) -> Symbol {
        self.symbols[usize::from(y) * usize::from(self.size.width) + usize::from(x)]
    }

    pub fn place_in_grid(&self, [x, y]: Cell) -> [usize; 2] {
        [self.columns[usize::from(x)], self.area.rows.start + usize::from(y)]
    }
}
