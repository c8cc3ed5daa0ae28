//! The vectorised loops over tiles.

use fearless_simd::{Simd, SimdBase, SimdCombine, SimdInt, SimdSplit, u64x4, u64x8};

use super::ROUND;
use super::tile::{BandColumns, COLUMNS, Directions, MARGIN, REACH, SIDE, Tile, neighbours_near};
use crate::engines::life::kernel::{Gates, Sweep};
use crate::engines::life::plane::patch::{BAND_HEIGHT, BANDS, HALF, Patch, lane_of};

// These are in the order of a patch's lanes, which start with the top band and end with the bottom one.
const INSIDE: [u64; BANDS] = [0, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, COLUMNS, 0];
const TOP_BAND: [u64; HALF] = [u64::MAX, 0, 0, 0];
const BOTTOM_BAND: [u64; HALF] = [0, 0, 0, u64::MAX];

/// Works out the next cells of some tiles, and returns how many cells the population has gained.
pub struct Round<'a> {
    pub tiles: &'a mut [Tile],
    pub numbers: &'a [u32],
    pub generations: u64,
    /// It gets an entry for each tile: the neighbours that it touched in this round, or in the last.
    pub touched: &'a mut Vec<Directions>,
}

impl Sweep for Round<'_> {
    type Output = i64;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) -> i64 {
        let mut gain = 0;
        for &number in self.numbers {
            let mut patch = with_margin(simd, self.tiles, &self.tiles[number as usize]);
            let tile = &mut self.tiles[number as usize];
            let mut changes = Changes::new(simd);
            for generation in 0..self.generations {
                if generation > 0 && generation.is_multiple_of(REACH as u64) {
                    changes.add(simd, tile.cells(), &patch);
                }
                patch.step(simd, gates);
            }
            let touched = changes.neighbours_touched();
            self.touched.push(touched | tile.touched);
            // What has changed by the end matters only to the next round.
            let mut last_changes = Changes::new(simd);
            last_changes.add(simd, tile.cells(), &patch);
            tile.touched = touched | last_changes.neighbours_touched();
            tile.changes = from_top_down(last_changes.by_band() & u64x8::from_slice(simd, &INSIDE));
            gain -= i64::from(tile.population);
            set_next_cells(simd, tile, &patch);
            gain += i64::from(tile.population);
        }
        gain
    }
}

/// For each band, the columns that have changed: in its first [`REACH`] rows, between, and in its last.
struct Changes<S: Simd>([u64x8<S>; 3]);

impl<S: Simd> Changes<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([u64x8::splat(simd, 0); 3])
    }

    #[inline(always)]
    fn add(&mut self, simd: S, before: &Patch, after: &Patch) {
        for (index, (before, after)) in before.0.iter().zip(&after.0).enumerate() {
            let part = usize::from(index >= REACH) + usize::from(index >= BAND_HEIGHT - REACH);
            self.0[part] |= u64x8::from_slice(simd, before) ^ u64x8::from_slice(simd, after);
        }
    }

    #[inline(always)]
    fn by_band(&self) -> u64x8<S> {
        self.0[0] | self.0[1] | self.0[2]
    }

    #[inline(always)]
    fn neighbours_touched(&self) -> Directions {
        let [first, _, last] = self.0;
        let anywhere = self.by_band().to_array()[1..BANDS - 1].iter().fold(0, |all, columns| all | columns);
        let at_top = first.to_array()[lane_of(MARGIN / BAND_HEIGHT)];
        let at_bottom = last.to_array()[lane_of(SIDE / BAND_HEIGHT)];
        neighbours_near([at_top, anywhere, at_bottom])
    }
}

#[inline(always)]
fn set_next_cells<S: Simd>(simd: S, tile: &mut Tile, patch: &Patch) {
    let mut occupied = u64x8::splat(simd, 0);
    let mut populations = u64x8::splat(simd, 0);
    for line in 0..BAND_HEIGHT {
        let new = u64x8::from_slice(simd, &patch.0[line]) & u64x8::from_slice(simd, &INSIDE);
        occupied |= new;
        populations += new.count_ones();
        new.store_slice(&mut tile.next_cells_mut().0[line]);
    }
    tile.occupied = from_top_down(occupied);
    tile.population = populations.reduce_sum() as u32;
}

#[inline(always)]
fn from_top_down<S: Simd>(lanes: u64x8<S>) -> BandColumns {
    let (even, odd) = lanes.split();
    even.zip_low(odd).combine(even.zip_high(odd)).to_array()
}

/// Adds to a tile's trail each cell that is alive at some time in the coming round, its two ends included.
pub struct Trace<'a> {
    pub tiles: &'a [Tile],
    pub tile: &'a Tile,
    pub trail: &'a mut Patch,
}

impl Sweep for Trace<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S, gates: &impl Gates) {
        const COMMON_PERIOD: usize = 2;
        let first = with_margin(simd, self.tiles, self.tile);
        let mut patch = first;
        add_inside(simd, self.trail, &patch);
        for done in 1..=ROUND as usize {
            patch.step(simd, gates);
            if done == COMMON_PERIOD && patch.is_alike(&first, done) {
                return;
            }
            add_inside(simd, self.trail, &patch);
        }
    }
}

#[inline(always)]
fn add_inside<S: Simd>(simd: S, trail: &mut Patch, patch: &Patch) {
    for (kept, line) in trail.0.iter_mut().zip(&patch.0) {
        let inside = u64x8::from_slice(simd, line) & u64x8::from_slice(simd, &INSIDE);
        (u64x8::from_slice(simd, kept) | inside).store_slice(kept);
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
        let (even_above, _) = across(simd, [nw, n, ne], line).split();
        let (_, odd_below) = across(simd, [sw, s, se], line).split();
        let top = even_above.rotate_elements_right::<1>() & u64x4::from_slice(simd, &TOP_BAND);
        let bottom = odd_below.rotate_elements_left::<1>() & u64x4::from_slice(simd, &BOTTOM_BAND);
        (across(simd, [w, own, e], line) | top.combine(bottom)).store_slice(&mut patch.0[line]);
    }
    patch
}

#[inline(always)]
fn across<S: Simd>(simd: S, [west, own, east]: [&Patch; 3], line: usize) -> u64x8<S> {
    let west = u64x8::from_slice(simd, &west.0[line]) >> SIDE as u32;
    let east = u64x8::from_slice(simd, &east.0[line]) << SIDE as u32;
    west | u64x8::from_slice(simd, &own.0[line]) | east
}
