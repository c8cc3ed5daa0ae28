//! The vectorised loops over tiles.

use fearless_simd::{Simd, SimdBase, SimdInt, u64x8};

use super::tile::{BandColumns, COLUMNS, SIDE, Tile};
use crate::engines::life::kernel::{Gates, Sweep};
use crate::engines::life::plane::patch::{BAND_HEIGHT, Patch};

const INSIDE: BandColumns = [0, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, 0];
const TOP_BAND: BandColumns = [u64::MAX, 0, 0, 0, 0, 0, 0, 0];
const BOTTOM_BAND: BandColumns = [0, 0, 0, 0, 0, 0, 0, u64::MAX];

/// Works out the next cells of the tiles that are due, and returns how many cells the population has gained.
pub struct Round<'a> {
    pub tiles: &'a mut [Tile],
    pub due: &'a [u32],
    pub generations: u64,
}

impl Sweep for Round<'_> {
    type Output = i64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) -> i64 {
        let mut gain = 0;
        for &number in self.due {
            let mut patch = with_margin(simd, self.tiles, &self.tiles[number as usize]);
            for _ in 0..self.generations {
                patch.step(simd, gates);
            }
            let tile = &mut self.tiles[number as usize];
            gain -= i64::from(tile.population);
            set_next_cells(simd, tile, &inside(simd, &patch));
            gain += i64::from(tile.population);
        }
        gain
    }
}

#[inline(always)]
fn set_next_cells<S: Simd>(simd: S, tile: &mut Tile, next: &Patch) {
    let mut changes = u64x8::splat(simd, 0);
    let mut occupied = u64x8::splat(simd, 0);
    let mut populations = u64x8::splat(simd, 0);
    for (old, new) in tile.cells().0.iter().zip(&next.0) {
        let new = u64x8::from_slice(simd, new);
        changes |= u64x8::from_slice(simd, old) ^ new;
        occupied |= new;
        populations += new.count_ones();
    }
    changes.store_slice(&mut tile.changes);
    occupied.store_slice(&mut tile.occupied);
    *tile.next_cells_mut() = *next;
    tile.population = populations.reduce_sum() as u32;
    tile.is_due = false;
}

/// Returns a tile's next generation, unless the one after that differs from the present one.
pub struct OtherPhase<'a> {
    pub tiles: &'a [Tile],
    pub tile: &'a Tile,
}

impl Sweep for OtherPhase<'_> {
    type Output = Option<Patch>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) -> Self::Output {
        let mut patch = with_margin(simd, self.tiles, self.tile);
        patch.step(simd, gates);
        let next = inside(simd, &patch);
        patch.step(simd, gates);
        (inside(simd, &patch).0 == self.tile.cells().0).then_some(next)
    }
}

/// A tile, and as much of its neighbours as its margin holds.
#[inline(always)]
fn with_margin<S: Simd>(simd: S, tiles: &[Tile], tile: &Tile) -> Patch {
    let mut around = [tile.cells(); 9];
    for (patch, &number) in around.iter_mut().zip(&tile.around) {
        *patch = tiles[number as usize].cells();
    }
    let [nw, n, ne, w, own, e, sw, s, se] = around;
    let mut patch = Patch::default();
    for line in 0..BAND_HEIGHT {
        let above = across(simd, [nw, n, ne], line).rotate_elements_right::<2>() & u64x8::from_slice(simd, &TOP_BAND);
        let below = across(simd, [sw, s, se], line).rotate_elements_left::<2>() & u64x8::from_slice(simd, &BOTTOM_BAND);
        (above | across(simd, [w, own, e], line) | below).store_slice(&mut patch.0[line]);
    }
    patch
}

#[inline(always)]
fn across<S: Simd>(simd: S, [west, own, east]: [&Patch; 3], line: usize) -> u64x8<S> {
    let west = u64x8::from_slice(simd, &west.0[line]) >> SIDE as u32;
    let east = u64x8::from_slice(simd, &east.0[line]) << SIDE as u32;
    west | u64x8::from_slice(simd, &own.0[line]) | east
}

#[inline(always)]
fn inside<S: Simd>(simd: S, patch: &Patch) -> Patch {
    let mut cells = Patch::default();
    for (kept, line) in cells.0.iter_mut().zip(&patch.0) {
        (u64x8::from_slice(simd, line) & u64x8::from_slice(simd, &INSIDE)).store_slice(kept);
    }
    cells
}
