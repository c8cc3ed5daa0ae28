//! Runs a copy of some tiles, and keeps the trail of the run: every cell that has been alive in it.
//!
//! The trail falls into islands, each out of every other's reach. So each island has run as it would alone.

use super::Tiles;
use super::round::Trace;
use super::tile::{MARGIN, REACH, SIDE};
use super::{ROUND, TILE_COST};
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::life::area::Area;
use crate::engines::life::cells::Strip;
use crate::engines::life::plane::patch::Patch;
use crate::engines::life::rule::Rule;

/// Looking round a piece of a row.
const PIECE_COST: u64 = 60;

/// A tile's three patches here, twice since their lists are copied as they grow.
const TILE_BYTES: u64 = 6 * size_of::<Patch>() as u64;

/// A piece and its two strips, with their lists' spare room.
const PIECE_BYTES: u64 = 2 * (size_of::<Piece>() as u64 + 2 * Strip::BYTES);

/// Some cells in one row of a tile's patch.
#[derive(Clone, Copy)]
struct Piece {
    tile: u32,
    row: usize,
    bits: u64,
}

#[derive(Default)]
pub struct TrailIsland {
    /// It holds the island's whole trail.
    pub bounds: Area,
    /// The island's cells at the mark, and now. If those are the same, so are the two lists.
    pub marked: Vec<Strip>,
    pub present: Vec<Strip>,
}

/// Its lists of patches go by the tiles' numbers. All its lists are kept for the next run.
pub struct Trails {
    tiles: Tiles,
    trails: Vec<Patch>,
    marked: Vec<Patch>,
    /// What is left of the trails, while their islands are lifted off.
    unlifted: Vec<Patch>,
    pieces: Vec<Piece>,
    island: TrailIsland,
    patches_memory: Reservation,
    pieces_memory: Reservation,
}

impl Trails {
    pub fn new(rule: Rule) -> Self {
        Self {
            tiles: Tiles::new(rule),
            trails: Vec::new(),
            marked: Vec::new(),
            unlifted: Vec::new(),
            pieces: Vec::new(),
            island: TrailIsland::default(),
            patches_memory: Reservation::default(),
            pieces_memory: Reservation::default(),
        }
    }

    /// Starts from the cells of `tiles`, whose rounds are of the longest kind, together with `more`.
    pub fn start(
        &mut self,
        tiles: &Tiles,
        mut more: impl Iterator<Item = Strip>,
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        self.trails.clear();
        self.tiles.copy_from(tiles, budget)?;
        more.try_for_each(|strip| self.tiles.toggle(strip, budget))
    }

    pub fn population(&self) -> u64 {
        self.tiles.population()
    }

    /// Remembers the present cells.
    pub fn mark(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        self.charge_for_patches(budget)?;
        self.marked.clear();
        self.marked.extend(self.tiles.tiles.iter().map(|tile| *tile.cells()));
        Ok(())
    }

    fn charge_for_patches(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        let count = self.tiles.tiles.len() as u64;
        self.patches_memory.grow_to(count * TILE_BYTES, budget)?;
        budget.spend(count * TILE_COST)
    }

    pub fn run_round(&mut self, budget: &mut Budget) -> Result<(), BudgetError> {
        self.tiles.work_out_round(ROUND, budget)?;
        let count = self.tiles.tiles.len();
        self.patches_memory.grow_to(count as u64 * TILE_BYTES, budget)?;
        let is_first_round = self.trails.is_empty();
        self.trails.resize(count, Patch::default());
        // A tile that is not stepped goes through the same generations as in the round before.
        if is_first_round {
            (1..count).try_for_each(|number| self.trace(number, budget))?;
        } else {
            (0..self.tiles.stepped.len())
                .try_for_each(|index| self.trace(self.tiles.stepped[index] as usize, budget))?;
        }
        self.tiles.finish_round();
        Ok(())
    }

    fn trace(&mut self, number: usize, budget: &mut Budget) -> Result<(), BudgetError> {
        budget.spend(self.tiles.stepping_cost(ROUND))?;
        let Tiles { kernel, tiles, .. } = &self.tiles;
        kernel.circuit.run(kernel.vectors, Trace { tiles, tile: &tiles[number], trail: &mut self.trails[number] });
        Ok(())
    }

    /// Shows the islands to `test` until one fails it, and says whether all passed. A round has run since the mark.
    pub fn all_islands(
        &mut self,
        budget: &mut Budget,
        mut test: impl FnMut(&TrailIsland, &mut Budget) -> Result<bool, BudgetError>,
    ) -> Result<bool, BudgetError> {
        self.charge_for_patches(budget)?;
        self.marked.resize(self.trails.len(), Patch::default());
        self.unlifted.clone_from(&self.trails);
        for tile in 1..self.trails.len() {
            for row in MARGIN..MARGIN + SIDE {
                while let bits @ 1.. = self.unlifted[tile].row(row) {
                    self.lift_island(Piece { tile: tile as u32, row, bits: 1 << bits.trailing_zeros() }, budget)?;
                    self.read_island();
                    if !test(&self.island, budget)? {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    /// Moves an island's trail to the list of pieces.
    fn lift_island(&mut self, first: Piece, budget: &mut Budget) -> Result<(), BudgetError> {
        self.pieces.clear();
        self.lift(first);
        let mut next = 0;
        while let Some(&piece) = self.pieces.get(next) {
            budget.spend(PIECE_COST)?;
            self.pieces_memory.grow_to(self.pieces.len() as u64 * PIECE_BYTES, budget)?;
            self.lift_around(piece);
            next += 1;
        }
        Ok(())
    }

    fn lift_around(&mut self, Piece { tile, row, bits }: Piece) {
        let around = self.tiles.tiles[tile as usize].around;
        let columns = (1..=REACH).fold(bits, |columns, shift| columns | bits << shift | bits >> shift);
        for row in row - REACH..=row + REACH {
            // The rows of the margin belong to the tiles above and below.
            let (tiles, row) = match row {
                ..MARGIN => (&around[..3], row + SIDE),
                _ if row >= MARGIN + SIDE => (&around[6..], row - SIDE),
                _ => (&around[3..6], row),
            };
            self.lift(Piece { tile: tiles[0], row, bits: columns << SIDE });
            self.lift(Piece { tile: tiles[1], row, bits: columns });
            self.lift(Piece { tile: tiles[2], row, bits: columns >> SIDE });
        }
    }

    /// Lifts as much of this as is still in the trail.
    #[inline(always)]
    fn lift(&mut self, piece: Piece) {
        let row = self.unlifted[piece.tile as usize].row_mut(piece.row);
        let bits = *row & piece.bits;
        if bits != 0 {
            *row ^= bits;
            self.pieces.push(Piece { bits, ..piece });
        }
    }

    fn read_island(&mut self) {
        let TrailIsland { bounds, marked, present } = &mut self.island;
        *bounds = Area::default();
        marked.clear();
        present.clear();
        for &Piece { tile: number, row, bits } in &self.pieces {
            let tile = &self.tiles.tiles[number as usize];
            let [x, top] = tile.patch_origin();
            let trail = Strip { x, y: top + row as i64, bits };
            let cells_in =
                |patch: &Patch| Some(Strip { bits: bits & patch.row(row), ..trail }).filter(|strip| strip.bits != 0);
            *bounds = bounds.union(trail.bounds());
            marked.extend(cells_in(&self.marked[number as usize]));
            present.extend(cells_in(tile.cells()));
        }
    }
}
