//! One tile, and how it lies among its neighbours.

use crate::engines::life::area::Point;
use crate::engines::life::plane::patch::{BAND_HEIGHT, BANDS, Patch};

/// One band, so the margins above and below are whole lanes.
pub const MARGIN: usize = BAND_HEIGHT;
pub const SIDE: usize = 64 - 2 * MARGIN;

const FIRST_BAND: usize = 1;
const LAST_BAND: usize = BANDS - 2;
pub const COLUMNS: u64 = ((1 << SIDE) - 1) << MARGIN;

/// Cells that differ by more than this in x or in y share no neighbour. It is also how far a change goes in two generations.
pub const REACH: usize = 2;

/// Stands for every tile that is not there. It stays dead.
pub const ABSENT: u32 = 0;

/// For each band, some of its columns.
pub type BandColumns = [u64; BANDS];

/// A bit for each of [`Tile::around`].
pub type Directions = u64;
const OWN_DIRECTION: Directions = 1 << 4;

#[derive(Clone, Default)]
pub struct Tile {
    /// The present cells, and room for those of the next round. Their margins are dead.
    patches: [Patch; 2],
    /// The columns that have live cells, and perhaps some whose cells have been killed since the last round.
    pub occupied: BandColumns,
    /// What the last round that stepped it has changed.
    pub changes: BandColumns,
    /// Counted in tiles.
    pub place: Point,
    /// The numbers of the nine tiles that have this one in the middle, in reading order.
    pub around: [u32; 9],
    pub population: u32,
    /// The neighbours that it touched in the last round that stepped it, or since.
    pub touched: Directions,
    pub is_due: bool,
    is_second_present: bool,
}

impl Tile {
    pub fn at(place: Point) -> Self {
        Self { place, ..Self::default() }
    }

    #[inline(always)]
    pub fn cells(&self) -> &Patch {
        &self.patches[usize::from(self.is_second_present)]
    }

    pub fn cells_mut(&mut self) -> &mut Patch {
        &mut self.patches[usize::from(self.is_second_present)]
    }

    /// Neighbours do not see these until [`Self::finish_round`].
    #[inline(always)]
    pub fn next_cells_mut(&mut self) -> &mut Patch {
        &mut self.patches[usize::from(!self.is_second_present)]
    }

    pub fn finish_round(&mut self) {
        self.is_due = in_any_band(&self.changes) != 0;
        self.is_second_present = !self.is_second_present;
    }

    /// Where its patch's top left is, in cells.
    pub fn patch_origin(&self) -> Point {
        self.place.map(|at| at * SIDE as i64 - MARGIN as i64)
    }
}

#[inline]
pub fn in_any_band(bands: &BandColumns) -> u64 {
    bands[FIRST_BAND..=LAST_BAND].iter().fold(0, |all, band| all | band)
}

/// The neighbours that are within [`REACH`] of some cells of a tile. The cells are given by their columns: of those that are
/// so near the top, of them all, and of those that are so near the bottom.
#[inline(always)]
pub fn neighbours_near(cells: [u64; 3]) -> Directions {
    const NEAR_SIDES: [u64; 3] = [COLUMNS & !(COLUMNS << REACH), COLUMNS, COLUMNS & !(COLUMNS >> REACH)];
    let mut directions = 0;
    for (y, columns) in cells.into_iter().enumerate() {
        for (x, near_side) in NEAR_SIDES.into_iter().enumerate() {
            directions |= u64::from(columns & near_side != 0) << (3 * y + x);
        }
    }
    directions & !OWN_DIRECTION
}

/// The tile that a cell is in.
pub fn place_of(cell: Point) -> Point {
    cell.map(|at| at.div_euclid(SIDE as i64))
}

/// The place at this index of [`Tile::around`].
pub fn place_around([x, y]: Point, direction: usize) -> Point {
    [x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1]
}
