//! One tile, and how it lies among its neighbours.

use crate::engines::life::area::Point;
use crate::engines::life::plane::patch::{BAND_HEIGHT, BANDS, Patch};

/// One band, so the margins above and below are whole lanes.
pub const MARGIN: usize = BAND_HEIGHT;
pub const SIDE: usize = 64 - 2 * MARGIN;

const FIRST_BAND: usize = 1;
const LAST_BAND: usize = BANDS - 2;
pub const COLUMNS: u64 = ((1 << SIDE) - 1) << MARGIN;

/// The columns that the tile to the west reads, that the tile itself does, and the one to the east.
const COLUMNS_READ: [u64; 3] = [COLUMNS & !(COLUMNS << MARGIN), COLUMNS, COLUMNS & !(COLUMNS >> MARGIN)];

/// Stands for every tile that is not there. It stays dead.
pub const ABSENT: u32 = 0;

/// For each band, some of its columns.
pub type BandColumns = [u64; BANDS];

#[derive(Default)]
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

/// A bit for each of the nine tiles whose patch has a part of these changes.
#[inline]
pub fn readers(changes: &BandColumns) -> u64 {
    let mut directions = 0;
    for (y, changed) in [changes[FIRST_BAND], in_any_band(changes), changes[LAST_BAND]].into_iter().enumerate() {
        for (x, columns) in COLUMNS_READ.into_iter().enumerate() {
            directions |= u64::from(changed & columns != 0) << (3 * y + x);
        }
    }
    directions
}

/// The tile that a cell is in.
pub fn place_of(cell: Point) -> Point {
    cell.map(|at| at.div_euclid(SIDE as i64))
}

/// The place at this index of [`Tile::around`].
pub fn place_around([x, y]: Point, direction: usize) -> Point {
    [x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1]
}
