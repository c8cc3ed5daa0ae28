//! The plane as 48x48 tiles, which go up to eight generations a round and remember nothing.
//!
//! A tile is the inside of a [`super::patch::Patch`], whose margin is filled from the neighbours for each round.
//!
//! Two generations of a tile follow from its own cells and those within two of it. A neighbour touches the tile if it changes
//! any of those, from one even generation to another. So a tile that the last round left as it was goes through the same
//! generations again, and is not stepped, unless a neighbour that is stepped touches it in this round or did in the last.
//! For that, all the rounds of a run must have the same length.

mod reading;
mod round;
#[cfg(test)]
mod tests;
mod tile;
pub mod trails;

use foldhash::HashMap;

use self::round::Round;
use self::tile::{ABSENT, COLUMNS, Directions, MARGIN, Tile, in_any_band, neighbours_near, place_around, place_of};
pub use self::tile::{REACH, SIDE};
use super::leaf::LeafKernel;
use super::patch::BAND_HEIGHT;
use crate::engines::bits::set_bits;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::cells::Strip;
use crate::engines::life::rule::Rule;

/// The longest round.
pub const ROUND: u64 = MARGIN as u64;

const STRIP_COST: u64 = 30;
const NEW_TILE_COST: u64 = 200;

/// Filling a tile's margin, and noting what has changed.
const TILE_COST: u64 = 30;

/// A patch has no columns beside it to read, so its eight lines cost less than in a large grid.
const VECTORS_CHARGED: u64 = 3;

/// Twice a tile, since their list is copied as it grows, and its entries in the table and the other lists.
const TILE_BYTES: u64 = 2 * size_of::<Tile>() as u64 + 100;

pub struct Tiles {
    kernel: LeafKernel,
    tiles: Vec<Tile>,
    numbers: HashMap<Point, u32>,
    /// The tiles that have changed since the last round began. The next starts with them.
    due: Vec<u32>,
    /// The tiles that the last round stepped.
    stepped: Vec<u32>,
    /// For each of those, the neighbours that it touched.
    touched: Vec<Directions>,
    bounds: Area,
    population: u64,
    memory: Reservation,
}

impl Tiles {
    /// `rule` has no B0.
    pub fn new(rule: Rule) -> Self {
        Self::with_kernel(LeafKernel::new(rule))
    }

    pub(super) fn with_kernel(kernel: LeafKernel) -> Self {
        Self {
            kernel,
            tiles: vec![Tile::default()],
            numbers: HashMap::default(),
            due: Vec::new(),
            stepped: Vec::new(),
            touched: Vec::new(),
            bounds: Area::default(),
            population: 0,
            memory: Reservation::default(),
        }
    }

    /// Keeps its memory for the next pattern.
    pub fn clear(&mut self) {
        self.tiles.truncate(1);
        self.numbers.clear();
        self.due.clear();
        self.stepped.clear();
        self.bounds = Area::default();
        self.population = 0;
    }

    /// Makes this a copy of `other`, which has the same rule.
    fn copy_from(&mut self, other: &Self, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(other.tiles.len() as u64 * NEW_TILE_COST)?;
        self.memory.grow_to(other.tiles.len() as u64 * TILE_BYTES, budget)?;
        self.clear();
        self.tiles.extend_from_slice(&other.tiles[1..]);
        self.numbers.extend(&other.numbers);
        self.due.extend(&other.due);
        self.bounds = other.bounds;
        self.population = other.population;
        Ok(())
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    /// It holds every cell that has ever been alive.
    pub fn bounds(&self) -> Area {
        self.bounds
    }

    /// How many tiles have changed since the last round began. With none, the pattern's period divides the round.
    pub fn due(&self) -> usize {
        self.due.len()
    }

    /// Brings the strip's dead cells to life, and kills its live ones.
    pub fn toggle(&mut self, Strip { mut x, y, mut bits }: Strip, budget: &mut Budget) -> Result<(), BudgetError> {
        while bits != 0 {
            budget.spend(STRIP_COST)?;
            let [column, row] = [x, y].map(|at| MARGIN + at.rem_euclid(SIDE as i64) as usize);
            let part = bits << column & COLUMNS;
            if part != 0 {
                let number = self.find_or_add(place_of([x, y]), budget)?;
                self.toggle_in_tile(number, row, part);
            }
            let columns_done = MARGIN + SIDE - column;
            bits >>= columns_done;
            x += columns_done as i64;
        }
        Ok(())
    }

    fn toggle_in_tile(&mut self, number: u32, row: usize, bits: u64) {
        let tile = &mut self.tiles[number as usize];
        let band = row / BAND_HEIGHT;
        let killed = (tile.cells().row(row) & bits).count_ones();
        let born = bits.count_ones() - killed;
        *tile.cells_mut().row_mut(row) ^= bits;
        tile.occupied[band] |= bits;
        tile.population = tile.population + born - killed;
        self.population = self.population + u64::from(born) - u64::from(killed);

        let if_within = |rows: usize| if rows < REACH { bits } else { 0 };
        let [at_top, at_bottom] = [row - MARGIN, MARGIN + SIDE - 1 - row].map(if_within);
        tile.touched |= neighbours_near([at_top, bits, at_bottom]);

        if !std::mem::replace(&mut tile.is_due, true) {
            self.due.push(number);
        }
    }

    fn find_or_add(&mut self, place: Point, budget: &mut Budget) -> Result<u32, BudgetError> {
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number);
        }
        budget.spend(NEW_TILE_COST)?;
        self.memory.grow_to(self.tiles.len() as u64 * TILE_BYTES, budget)?;
        let number = self.tiles.len() as u32;
        self.numbers.insert(place, number);
        self.tiles.push(Tile::at(place));
        self.bounds = self.bounds.union(Area::sized(SIDE as u64, SIDE as u64).moved(place.map(|at| at * SIDE as i64)));
        for direction in 0..9 {
            if let Some(&other) = self.numbers.get(&place_around(place, direction)) {
                self.tiles[number as usize].around[direction] = other;
                self.tiles[other as usize].around[8 - direction] = number;
            }
        }
        Ok(number)
    }

    /// Goes at most [`ROUND`] generations. After an error the tiles mean nothing.
    pub fn run_round(&mut self, generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.work_out_round(generations, budget)?;
        self.finish_round();
        Ok(())
    }

    /// Steps the tiles that have changed, then those that they touch, and so on. All still show their old cells.
    fn work_out_round(&mut self, generations: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        std::mem::swap(&mut self.due, &mut self.stepped);
        self.due.clear();
        self.touched.clear();
        while self.touched.len() < self.stepped.len() {
            let wave = self.touched.len()..self.stepped.len();
            budget.spend(wave.len() as u64 * self.stepping_cost(generations))?;
            let numbers = &self.stepped[wave.clone()];
            let round = Round { tiles: &mut self.tiles, numbers, generations, touched: &mut self.touched };
            let gain = self.kernel.circuit.run(self.kernel.vectors, round);
            self.population = self.population.wrapping_add_signed(gain);
            for index in wave {
                self.wake_touched(self.stepped[index], self.touched[index], budget)?;
            }
        }
        Ok(())
    }

    fn stepping_cost(&self, generations: u64) -> u64 {
        TILE_COST + generations * VECTORS_CHARGED * self.kernel.circuit.cost()
    }

    #[inline(always)]
    fn wake_touched(&mut self, number: u32, touched: Directions, budget: &mut Budget) -> Result<(), BudgetError> {
        for direction in set_bits(touched) {
            let tile = &self.tiles[number as usize];
            let neighbour = match tile.around[direction] {
                ABSENT => self.find_or_add(place_around(tile.place, direction), budget)?,
                neighbour => neighbour,
            };
            if !std::mem::replace(&mut self.tiles[neighbour as usize].is_due, true) {
                self.stepped.push(neighbour);
            }
        }
        Ok(())
    }

    fn finish_round(&mut self) {
        for &number in &self.stepped {
            let tile = &mut self.tiles[number as usize];
            tile.finish_round();
            if tile.is_due {
                self.due.push(number);
            }
        }
    }

    fn last_stepped(&self) -> impl Iterator<Item = &Tile> {
        self.stepped.iter().map(|&number| &self.tiles[number as usize])
    }

    /// How much the last round changed: the changed columns of each band, added up.
    pub fn changed_columns(&self) -> usize {
        self.last_stepped().flat_map(|tile| tile.changes).map(|columns| columns.count_ones() as usize).sum()
    }

    /// The areas of the last round's changes that are all that a tile had, span just `width` columns, and lie in two bands.
    pub fn small_changes(&self, width: u64) -> impl Iterator<Item = Area> {
        self.last_stepped().filter_map(move |tile| {
            let changes = &tile.changes;
            let columns = in_any_band(changes);
            let skipped = columns.trailing_zeros();
            if columns == 0 || columns >> skipped >> (width - 1) != 1 {
                return None;
            }
            let first = changes.iter().position(|&columns| columns != 0)?;
            let bands = changes.iter().rposition(|&columns| columns != 0)? - first + 1;
            let within_patch = [skipped.into(), (first * BAND_HEIGHT) as i64];
            let area = Area::sized(width, (bands * BAND_HEIGHT) as u64).moved(within_patch);
            (bands <= 2).then(|| area.moved(tile.patch_origin()))
        })
    }
}
