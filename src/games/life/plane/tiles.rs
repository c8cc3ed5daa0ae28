//! The plane as 48x48 tiles, which go eight generations a round and remember nothing.
//!
//! A tile is the inside of a [`Patch`], whose margin is filled from the neighbours before each
//! round. Where a whole patch is as it was a round ago, its tile is not stepped.

use fearless_simd::Simd;
use foldhash::HashMap;

use super::leaf::LeafKernel;
use super::patch::{BAND_HEIGHT, BANDS, Patch};
use crate::games::budget::{Budget, BudgetError, Reservation};
use crate::games::life::area::Point;
use crate::games::life::cells::{Cells, CellsBuilder, Strip};
use crate::games::life::kernel::{Gates, Sweep};

/// One band, so the margins above and below are whole lanes.
const MARGIN: usize = BAND_HEIGHT;
const SIDE: usize = 64 - 2 * MARGIN;
pub const ROUND: u64 = MARGIN as u64;

const FIRST_BAND: usize = 1;
const LAST_BAND: usize = BANDS - 2;
const COLUMNS: u64 = ((1 << SIDE) - 1) << MARGIN;

/// The columns that the tile to the west reads, that the tile itself does, and the one to the east.
const COLUMNS_READ: [u64; 3] = [COLUMNS & !(COLUMNS << MARGIN), COLUMNS, COLUMNS & !(COLUMNS >> MARGIN)];

const STRIP_COST: u64 = 60;
const NEW_TILE_COST: u64 = 600;
const MARGIN_COST: u64 = 60;
const LISTED_TILE_COST: u64 = 300;

/// With its entries in the table and the lists.
const TILE_BYTES: u64 = size_of::<Tile>() as u64 + 100;

/// Stands for every tile that is not there. It stays dead.
const ABSENT: u32 = 0;

#[derive(Default)]
struct Tile {
    patch: Patch,
    /// Counted in tiles.
    place: Point,
    /// The numbers of the three rows of three tiles that have this one in the middle.
    around: [[u32; 3]; 3],
    is_due: bool,
}

pub struct Tiles {
    tiles: Vec<Tile>,
    numbers: HashMap<Point, u32>,
    /// The tiles that the next round steps.
    due: Vec<u32>,
    memory: Reservation,
}

impl Tiles {
    pub fn new(cells: &Cells, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut tiles = Self {
            tiles: vec![Tile::default()],
            numbers: HashMap::default(),
            due: Vec::new(),
            memory: Reservation::default(),
        };
        for &strip in cells.strips() {
            budget.spend(STRIP_COST)?;
            tiles.add_strip(strip, budget)?;
        }
        for number in 1..tiles.tiles.len() as u32 {
            tiles.wake_readers(number, [u64::MAX; BANDS], budget)?;
        }
        Ok(tiles)
    }

    fn add_strip(&mut self, Strip { mut x, y, mut bits }: Strip, budget: &mut Budget) -> Result<(), BudgetError> {
        while bits != 0 {
            let [column, row] = [x, y].map(|at| at.rem_euclid(SIDE as i64) as usize);
            let part = bits << (MARGIN + column) & COLUMNS;
            if part != 0 {
                let number = self.find_or_add([x, y].map(|at| at.div_euclid(SIDE as i64)), budget)?;
                *self.tiles[number as usize].patch.row_mut(MARGIN + row) |= part;
            }
            bits >>= SIDE - column;
            x += (SIDE - column) as i64;
        }
        Ok(())
    }

    fn find_or_add(&mut self, place: Point, budget: &mut Budget) -> Result<u32, BudgetError> {
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number);
        }
        budget.spend(NEW_TILE_COST)?;
        self.memory.grow_to(self.tiles.len() as u64 * TILE_BYTES, budget)?;
        let number = self.tiles.len() as u32;
        self.numbers.insert(place, number);
        self.tiles.push(Tile { place, ..Tile::default() });
        for y in 0..3 {
            for x in 0..3 {
                if let Some(&other) = self.numbers.get(&place_around(place, x, y)) {
                    self.tiles[number as usize].around[y][x] = other;
                    self.tiles[other as usize].around[2 - y][2 - x] = number;
                }
            }
        }
        Ok(number)
    }

    /// Makes due every tile whose patch has a part of `changes`, which are a tile's by band.
    fn wake_readers(&mut self, number: u32, changes: [u64; BANDS], budget: &mut Budget) -> Result<(), BudgetError> {
        let in_any_band = changes[FIRST_BAND..=LAST_BAND].iter().fold(0, |all, band| all | band);
        for (y, changed) in [changes[FIRST_BAND], in_any_band, changes[LAST_BAND]].into_iter().enumerate() {
            for x in (0..3).filter(|&x| changed & COLUMNS_READ[x] != 0) {
                let tile = &self.tiles[number as usize];
                let reader = match tile.around[y][x] {
                    ABSENT => self.find_or_add(place_around(tile.place, x, y), budget)?,
                    reader => reader,
                };
                if !std::mem::replace(&mut self.tiles[reader as usize].is_due, true) {
                    self.due.push(reader);
                }
            }
        }
        Ok(())
    }

    /// How many tiles the next round steps.
    pub fn due(&self) -> usize {
        self.due.len()
    }

    /// Goes [`ROUND`] generations, and says how much has changed: the changed columns of each band, added up.
    /// After an error the tiles mean nothing.
    pub fn run_round(&mut self, kernel: &LeafKernel, budget: &mut Budget) -> Result<usize, BudgetError> {
        let due = std::mem::take(&mut self.due);
        for &number in &due {
            budget.spend(MARGIN_COST)?;
            let tile = &self.tiles[number as usize];
            let around = tile.around.map(|row| row.map(|other| &self.tiles[other as usize].patch));
            let patch = with_margin(around);
            let tile = &mut self.tiles[number as usize];
            tile.patch = patch;
            tile.is_due = false;
        }
        let mut changed_columns = 0;
        for number in due {
            budget.spend(kernel.cost(ROUND))?;
            let patch = &mut self.tiles[number as usize].patch;
            let changes = kernel.circuit.run(kernel.vectors, RoundSweep { patch });
            for band in &changes[FIRST_BAND..=LAST_BAND] {
                changed_columns += (band & COLUMNS).count_ones() as usize;
            }
            self.wake_readers(number, changes, budget)?;
        }
        Ok(changed_columns)
    }

    pub fn cells(&self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        let squares = self.tiles[1..].iter().map(|tile| (tile.place.map(|at| at * SIDE as i64), &tile.patch));
        let row = |patch: &&Patch, y: usize| (patch.row(MARGIN + y) & COLUMNS) >> MARGIN;
        let mut cells = CellsBuilder::default();
        cells.add_squares(squares.collect(), SIDE, LISTED_TILE_COST, row, budget)?;
        cells.finish(budget)
    }
}

/// The place at `[y][x]` of [`Tile::around`].
fn place_around(middle: Point, x: usize, y: usize) -> Point {
    [middle[0] + x as i64 - 1, middle[1] + y as i64 - 1]
}

/// The middle one of nine tiles, and as much of the others as its margin holds.
fn with_margin([north, level, south]: [[&Patch; 3]; 3]) -> Patch {
    let across = |[west, own, east]: [&Patch; 3], line: usize, band: usize| {
        let [west, own, east] = [west, own, east].map(|patch| patch.0[line][band] & COLUMNS);
        west >> SIDE | own | east << SIDE
    };
    let mut patch = Patch::default();
    for (line, rows) in patch.0.iter_mut().enumerate() {
        for (band, row) in rows.iter_mut().enumerate() {
            *row = match band {
                ..FIRST_BAND => across(north, line, LAST_BAND),
                FIRST_BAND..=LAST_BAND => across(level, line, band),
                _ => across(south, line, FIRST_BAND),
            };
        }
    }
    patch
}

/// Gives the columns of each band that have changed.
struct RoundSweep<'a> {
    patch: &'a mut Patch,
}

impl Sweep for RoundSweep<'_> {
    type Output = [u64; BANDS];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) -> Self::Output {
        let before = *self.patch;
        self.patch.advance(simd, gates, MARGIN);
        let mut changes = [0; BANDS];
        for (old, new) in before.0.iter().zip(&self.patch.0) {
            for band in 0..BANDS {
                changes[band] |= old[band] ^ new[band];
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::life::kernel::Circuit;
    use crate::games::life::reference::{self, Live, any_rule_without_b0, moved, soup, to_cells};
    use crate::games::life::rule::Rule;

    fn check(start: &Live, rule: Rule, rounds: u64) {
        let budget = &mut Budget::ample();
        let expected = (0..rounds * ROUND).fold(start.clone(), |live, _| reference::step_plane(&live, rule));
        for vectors in reference::vector_levels() {
            let kernel = LeafKernel { circuit: Circuit::new(rule), vectors };
            let mut tiles = Tiles::new(&to_cells(start), budget).unwrap();
            for _ in 0..rounds {
                tiles.run_round(&kernel, budget).unwrap();
            }
            assert_eq!(reference::from_cells(&tiles.cells(budget).unwrap()), expected);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(30))]

        #[test]
        fn agrees_with_a_plain_stepper_wherever_the_pattern_lies(
            rule in any_rule_without_b0(),
            seed: u64,
            place in prop_oneof![[-70..70i64, -70..70i64], [-1i64 << 49..1 << 49, -1i64 << 49..1 << 49]],
            rounds in 0..4u64,
        ) {
            check(&moved(&soup(20, 12, seed), place), rule, rounds);
        }

        #[test]
        fn a_glider_wakes_or_makes_the_tiles_in_its_way(
            [east, south] in [prop::sample::select(vec![-1, 1]), prop::sample::select(vec![-1, 1])],
            [x, y] in [0..48i64, 0..48i64],
        ) {
            let glider = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
            let block_in_its_way = [[110, 111], [111, 111], [110, 112], [111, 112]];
            let cells = glider.into_iter().chain(block_in_its_way);
            check(&cells.map(|[dx, dy]| [x + dx * east, y + dy * south]).collect(), Rule::LIFE, 60);
        }
    }
}
