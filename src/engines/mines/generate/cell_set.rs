//! A set of the cells of a small board, as rows of bits, on which every cell can be worked at once.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Simd, SimdBase, u32x16};

use crate::engines::bits::set_bits;
use crate::engines::mines::minefield::{Cell, Size};
use crate::engines::mines::solver::pairs::{BITMAP_WIDTH, Bitmap, CENTRE};

const SIDE: usize = u32::BITS as usize;

/// Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u32; SIDE]);

impl CellSet {
    /// Every cell of a board, if it is small enough.
    pub fn whole(size: Size) -> Option<Self> {
        let [width, height] = [size.width, size.height].map(usize::from);
        let row = u32::MAX.checked_shr(SIDE.checked_sub(width)? as u32)?;
        (height <= SIDE).then(|| Self::from_fn(|y| if y < height { row } else { 0 }))
    }

    pub fn of(cells: &[Cell]) -> Self {
        let mut set = Self::default();
        cells.iter().for_each(|&cell| set.add_if(true, cell));
        set
    }

    #[inline(always)]
    fn from_fn(mut row: impl FnMut(usize) -> u32) -> Self {
        let mut set = Self::default();
        for y in 0..SIDE {
            set.0[y] = row(y);
        }
        set
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, row| all | row) == 0
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn has(&self, [x, y]: Cell) -> bool {
        self.0[usize::from(y)] >> x & 1 == 1
    }

    #[inline(always)]
    pub fn add_if(&mut self, is_wanted: bool, [x, y]: Cell) {
        self.0[usize::from(y)] |= u32::from(is_wanted) << x;
    }

    /// In reading order.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut rows_in_use = 0;
        for (y, &row) in self.0.iter().enumerate() {
            rows_in_use |= u32::from(row != 0) << y;
        }
        set_bits(rows_in_use.into()).flat_map(|y| set_bits(self.0[y].into()).map(move |x| [x as u16, y as u16]))
    }

    /// With all the neighbours of its cells, of which some may be off the board.
    #[inline(always)]
    pub fn dilated<S: Simd>(self, simd: S) -> Self {
        let wide = Self::from_fn(|y| self.0[y] << 1 | self.0[y] | self.0[y] >> 1).0;
        let none = u32x16::splat(simd, 0);
        let upper = u32x16::from_slice(simd, &wide[..SIDE / 2]);
        let lower = u32x16::from_slice(simd, &wide[SIDE / 2..]);
        let mut set = Self::default();
        (none.slide::<15>(upper) | upper | upper.slide::<1>(lower)).store_slice(&mut set.0[..SIDE / 2]);
        (upper.slide::<15>(lower) | lower | lower.slide::<1>(none)).store_slice(&mut set.0[SIDE / 2..]);
        set
    }

    /// Its cells that are within `distance` rows of this one, which is at the bitmap's centre.
    #[inline(always)]
    pub fn around(&self, [x, y]: Cell, distance: isize) -> Bitmap {
        let mut bitmap = 0;
        for down in -distance..=distance {
            let row = self.0.get(usize::from(y).wrapping_add_signed(down)).copied().unwrap_or(0);
            bitmap |= (u64::from(row) << CENTRE >> x & 0xff) << ((CENTRE + down) * BITMAP_WIDTH);
        }
        bitmap
    }

    /// Adds the cells of a bitmap that has this one at its centre.
    #[inline(always)]
    pub fn add_around(&mut self, [x, y]: Cell, bitmap: Bitmap) {
        for (down, bits) in (-CENTRE..).zip(bitmap.to_le_bytes()) {
            if let Some(row) = self.0.get_mut(usize::from(y).wrapping_add_signed(down)) {
                *row |= (u64::from(bits) << x >> CENTRE) as u32;
            }
        }
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|y| self.0[y] & other.0[y])
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|y| self.0[y] | other.0[y])
    }
}

impl BitXor for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self::from_fn(|y| self.0[y] ^ other.0[y])
    }
}

impl Not for CellSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|y| !self.0[y])
    }
}
