//! The ways to get cells out of [`Tiles`].

use super::Tiles;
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

    /// The live cells of the tiles that are due, and of those that they have touched. A cell may come twice.
    pub fn cells_of_due_tiles(&self) -> impl Iterator<Item = Point> {
        let due = self.due.iter().map(|&number| &self.tiles[number as usize]);
        let touched = due.clone().flat_map(|tile| set_bits(tile.touched).map(|direction| tile.around[direction]));
        let only_touched = touched.map(|number| &self.tiles[number as usize]).filter(|tile| !tile.is_due);
        due.chain(only_touched).flat_map(|tile| {
            let [x, y] = tile.patch_origin();
            let rows =
                (MARGIN..MARGIN + SIDE).map(move |row| Strip { x, y: y + row as i64, bits: tile.cells().row(row) });
            rows.flat_map(|strip| strip.columns().map(move |x| [x, strip.y]))
        })
    }
}
