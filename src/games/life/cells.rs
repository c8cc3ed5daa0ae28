//! Live cells as a sorted list of 64-cell strips: what files are read into and written from.
//!
//! A full grid takes three bits a cell, and empty space takes nothing.

use std::fmt;

use crate::games::bits::set_bits;
use crate::games::budget::{Budget, BudgetError, Purpose};

/// No live cell lies further from zero, so that coordinates and sizes are exact in JSON.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000;

pub type Point = [i64; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i64,
    pub top: i64,
    pub width: u64,
    pub height: u64,
}

impl Area {
    pub fn sized(width: u64, height: u64) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    pub fn cells(self) -> u64 {
        self.width.saturating_mul(self.height)
    }

    pub fn origin(self) -> Point {
        [self.left, self.top]
    }

    /// The first column and row beyond the area.
    pub fn end(self) -> Point {
        [self.left + self.width as i64, self.top + self.height as i64]
    }

    pub fn size(self) -> [u64; 2] {
        [self.width, self.height]
    }

    /// How far the area must move to start at `origin`.
    pub fn offset_to(self, [x, y]: Point) -> Point {
        [x - self.left, y - self.top]
    }

    pub fn moved(self, [dx, dy]: Point) -> Self {
        Self { left: self.left + dx, top: self.top + dy, ..self }
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if other.is_empty() { self } else { other };
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let right = self.end()[0].max(other.end()[0]);
        let bottom = self.end()[1].max(other.end()[1]);
        Self { left, top, width: right.abs_diff(left), height: bottom.abs_diff(top) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn is_on_the_plane(self) -> bool {
        let side = 2 * MAX_COORDINATE as u64 + 1;
        Self::sized(side, side).moved([-MAX_COORDINATE; 2]).contains(self)
    }
}

/// The largest torus, box or grid written cell by cell.
#[derive(Clone, Copy, Debug)]
pub struct DenseLimit {
    pub cells: u64,
    pub side: u64,
}

impl DenseLimit {
    pub fn allows(self, area: Area) -> bool {
        area.cells() <= self.cells && area.width.max(area.height) <= self.side
    }
}

impl fmt::Display for DenseLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells, with no side over {}", self.cells, self.side)
    }
}

/// Bit `n` is the cell `[x + n, y]`. At least one bit is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub x: i64,
    pub y: i64,
    pub bits: u64,
}

impl Strip {
    pub const BYTES: u64 = size_of::<Self>() as u64;

    /// The columns of the live cells.
    pub fn columns(self) -> impl Iterator<Item = i64> {
        set_bits(self.bits).map(move |bit| self.x + bit as i64)
    }

    pub fn bounds(self) -> Area {
        let skipped = self.bits.trailing_zeros();
        let width = 64 - self.bits.leading_zeros() - skipped;
        Area { left: self.x + i64::from(skipped), top: self.y, width: width.into(), height: 1 }
    }

    /// The same cells in strips that start at multiples of 64.
    pub fn aligned(self) -> impl Iterator<Item = Self> {
        let shift = self.x.rem_euclid(64);
        let (x, wide) = (self.x - shift, u128::from(self.bits) << shift);
        [Self { x, bits: wide as u64, ..self }, Self { x: x + 64, bits: (wide >> 64) as u64, ..self }]
            .into_iter()
            .filter(|strip| strip.bits != 0)
    }

    fn runs(mut self) -> impl Iterator<Item = Run> {
        std::iter::from_fn(move || {
            let start = (self.bits != 0).then(|| self.bits.trailing_zeros())?;
            let length = (self.bits >> start).trailing_ones();
            self.bits &= self.bits.wrapping_add(1 << start);
            Some(Run { x: self.x + i64::from(start), y: self.y, length: length.into() })
        })
    }
}

/// Live cells side by side, with a dead one at each end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub x: i64,
    pub y: i64,
    pub length: i64,
}

/// Strips in reading order, none overlapping another.
#[derive(Clone, Debug, Default)]
pub struct Cells(Vec<Strip>);

impl Cells {
    pub fn strips(&self) -> &[Strip] {
        &self.0
    }

    pub fn bytes(&self) -> u64 {
        self.0.len() as u64 * Strip::BYTES
    }

    pub fn population(&self) -> u64 {
        self.0.iter().map(|strip| u64::from(strip.bits.count_ones())).sum()
    }

    pub fn bounds(&self) -> Area {
        self.0.iter().map(|strip| strip.bounds()).fold(Area::default(), Area::union)
    }

    pub fn moved(mut self, [dx, dy]: Point) -> Self {
        for strip in &mut self.0 {
            strip.x += dx;
            strip.y += dy;
        }
        self
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.0.iter().flat_map(|&strip| strip.columns().map(move |x| [x, strip.y]))
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let mut pieces = self.0.iter().flat_map(|strip| strip.runs()).peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(next) = pieces.next_if(|next| next.x == run.x + run.length && next.y == run.y) {
                run.length += next.length;
            }
            Some(run)
        })
    }

    /// The strips of each row of `area`, which holds all the cells.
    pub fn rows(&self, area: Area) -> impl Iterator<Item = &[Strip]> {
        let mut rest = &self.0[..];
        (area.top..area.end()[1]).map(move |y| {
            let row;
            (row, rest) = rest.split_at(rest.iter().take_while(|strip| strip.y == y).count());
            row
        })
    }
}

/// Collects live cells in any order. Reading order is the quickest.
#[derive(Default)]
pub struct CellsBuilder(Vec<Strip>);

impl CellsBuilder {
    /// Adds the cells `[x + n, y]` for each set bit `n`.
    #[inline]
    pub fn add(&mut self, [x, y]: Point, bits: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        for strip in (Strip { x, y, bits }).aligned() {
            match self.0.last_mut() {
                Some(last) if (last.x, last.y) == (strip.x, strip.y) => last.bits |= strip.bits,
                _ => {
                    self.expect(1, budget)?;
                    budget.spend(8)?;
                    self.0.push(strip);
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn add_run(&mut self, [x, y]: Point, length: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.expect(length / 64, budget)?;
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> (64 - (length - done).min(64));
            self.add([x + done as i64, y], bits, budget)?;
        }
        Ok(())
    }

    /// Refuses at once when `more` strips are known to be too many.
    #[inline]
    pub fn expect(&self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        let strips = more.saturating_add(self.0.len() as u64);
        budget.hold(Purpose::Cells, strips.saturating_mul(Strip::BYTES))
    }

    pub fn finish(mut self) -> Cells {
        self.0.sort_unstable_by_key(|strip| (strip.y, strip.x));
        self.0.dedup_by(|later, kept| {
            let same_place = (later.x, later.y) == (kept.x, kept.y);
            if same_place {
                kept.bits |= later.bits;
            }
            same_place
        });
        Cells(self.0)
    }
}
