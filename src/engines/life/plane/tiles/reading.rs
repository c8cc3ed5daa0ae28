//! The ways to get cells out of [`Tiles`].

use super::Tiles;
use super::round::OtherPhase;
use super::tile::{ABSENT, MARGIN, SIDE, Tile, place_of};
use crate::engines::bits::set_bits;
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::{Cells, CellsBuilder, Strip};
use crate::engines::life::plane::patch::{BAND_HEIGHT, Patch};

const LISTED_TILE_COST: u64 = 300;

impl Tile {
    #[inline]
    fn each_strip_within(&self, area: Area, see: &mut impl FnMut(Strip)) {
        if self.population == 0 {
            return;
        }
        let [x, y] = self.patch_origin();
        let columns = Strip { x, y, bits: u64::MAX }.bits_within(area);
        let [first_row, end_row] = [area.top, area.end()[1]].map(|row| (row - y).clamp(0, 64) as usize);
        let bands = first_row / BAND_HEIGHT..end_row.div_ceil(BAND_HEIGHT);
        for band in bands.filter(|&band| self.occupied[band] & columns != 0) {
            for row in first_row.max(band * BAND_HEIGHT)..end_row.min((band + 1) * BAND_HEIGHT) {
                let bits = self.cells().row(row) & columns;
                if bits != 0 {
                    see(Strip { x, y: y + row as i64, bits });
                }
            }
        }
    }
}

impl Tiles {
    pub fn cells(&self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        let live = self.tiles.iter().filter(|tile| tile.population > 0);
        let squares = live.map(|tile| (tile.place.map(|at| at * SIDE as i64), tile.cells()));
        let row = |patch: &&Patch, y: usize| patch.row(MARGIN + y) >> MARGIN;
        let mut cells = CellsBuilder::default();
        cells.add_squares(squares.collect(), SIDE, LISTED_TILE_COST, row, budget)?;
        cells.finish(budget)
    }

    fn tile_at(&self, place: Point) -> &Tile {
        &self.tiles[self.numbers.get(&place).copied().unwrap_or(ABSENT) as usize]
    }

    pub fn is_alive(&self, cell: Point) -> bool {
        let [column, row] = cell.map(|at| MARGIN + at.rem_euclid(SIDE as i64) as usize);
        self.tile_at(place_of(cell)).cells().row(row) >> column & 1 == 1
    }

    /// Shows the live cells in a small area, tile by tile and from the top down.
    #[inline]
    pub fn each_strip_within(&self, area: Area, mut see: impl FnMut(Strip)) {
        let area = area.intersection(self.bounds);
        if area.is_empty() {
            return;
        }
        let [left, top] = place_of(area.origin());
        let [right, bottom] = place_of(area.end().map(|end| end - 1));
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                self.tile_at([x, y]).each_strip_within(area, &mut see);
            }
        }
    }

    /// The live cells of the tiles that the next round steps.
    pub fn cells_of_due_tiles(&self) -> impl Iterator<Item = Point> {
        self.due.iter().map(|&number| &self.tiles[number as usize]).flat_map(|tile| {
            let [x, y] = tile.patch_origin();
            let rows =
                (MARGIN..MARGIN + SIDE).map(move |row| Strip { x, y: y + row as i64, bits: tile.cells().row(row) });
            rows.flat_map(|strip| strip.columns().map(move |x| [x, strip.y]))
        })
    }

    /// Shows each cell that is alive now or next, with bit 0 set for now and bit 1 for next. It stops, and returns
    /// false, on finding that the pattern's period is not 1 or 2.
    pub fn each_cell_of_two_phases(
        &self,
        mut see: impl FnMut(Point, u8),
        budget: &mut Budget,
    ) -> Result<bool, BudgetError> {
        // A tile that is empty now may have cells in the other phase.
        for tile in &self.tiles[1..] {
            budget.spend(LISTED_TILE_COST)?;
            let sweep = OtherPhase { tiles: &self.tiles, tile };
            let Some(next) = self.kernel.circuit.run(self.kernel.vectors, sweep) else { return Ok(false) };
            let [x, y] = tile.patch_origin();
            let is_in_use = |row: usize| tile.cells().row(row) | next.row(row) != 0;
            let rows_in_use = (MARGIN..MARGIN + SIDE).fold(0, |rows, row| rows | u64::from(is_in_use(row)) << row);
            for row in set_bits(rows_in_use) {
                let [now, next] = [tile.cells().row(row), next.row(row)];
                for column in set_bits(now | next) {
                    let phases = (now >> column & 1) | (next >> column & 1) << 1;
                    see([x + column as i64, y + row as i64], phases as u8);
                }
            }
        }
        Ok(true)
    }
}
