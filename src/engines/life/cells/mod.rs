//! Live cells as a sorted list of 64-cell strips: what files are read into and written from.
//!
//! A full grid takes three bits a cell, and empty space takes nothing.

pub mod raster;

use super::area::{Area, Point};
use crate::engines::bits::set_bits;
use crate::engines::budget::{Budget, BudgetError, Reservation};
use crate::engines::cost;

const STRIP_COST: u64 = 16;

/// The bits from `first` up, which may be off either end of the word.
fn bits_from(first: i64) -> u64 {
    u64::MAX.unbounded_shl(first.clamp(0, 64) as u32)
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

    /// The bits that lie in the columns of `area`.
    pub fn bits_within(self, area: Area) -> u64 {
        self.bits & bits_from(area.left - self.x) & !bits_from(area.end()[0] - self.x)
    }

    /// The same cells in strips that start at multiples of 64.
    pub fn aligned(self) -> impl Iterator<Item = Self> {
        let shift = self.x.rem_euclid(64);
        let x = self.x - shift;
        let wide = u128::from(self.bits) << shift;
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
#[derive(Debug, Default)]
pub struct Cells {
    strips: Vec<Strip>,
    _memory: Reservation,
}

impl Cells {
    /// The strips may come in any order, and may overlap.
    pub fn from_strips(strips: impl IntoIterator<Item = Strip>, budget: &mut Budget) -> Result<Self, BudgetError> {
        let mut cells = CellsBuilder::default();
        for Strip { x, y, bits } in strips {
            cells.add([x, y], bits, budget)?;
        }
        cells.finish(budget)
    }

    pub fn strips(&self) -> &[Strip] {
        &self.strips
    }

    pub fn bytes(&self) -> u64 {
        self.strips.len() as u64 * Strip::BYTES
    }

    pub fn population(&self) -> u64 {
        self.strips.iter().map(|strip| u64::from(strip.bits.count_ones())).sum()
    }

    pub fn bounds(&self) -> Area {
        self.strips.iter().map(|strip| strip.bounds()).fold(Area::default(), Area::union)
    }

    pub fn moved(mut self, [dx, dy]: Point) -> Self {
        for strip in &mut self.strips {
            strip.x += dx;
            strip.y += dy;
        }
        self
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.strips.iter().flat_map(|&strip| strip.columns().map(move |x| [x, strip.y]))
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let mut pieces = self.strips.iter().flat_map(|strip| strip.runs()).peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(next) = pieces.next_if(|next| next.x == run.x + run.length && next.y == run.y) {
                run.length += next.length;
            }
            Some(run)
        })
    }

    pub fn row(&self, y: i64) -> &[Strip] {
        let rest = &self.strips[self.strips.partition_point(|strip| strip.y < y)..];
        &rest[..rest.partition_point(|strip| strip.y == y)]
    }

    /// The strips of each row of `area`, which holds all the cells.
    pub fn rows(&self, area: Area) -> impl Iterator<Item = &[Strip]> {
        let mut rest = &self.strips[..];
        (area.top..area.end()[1]).map(move |y| {
            let row;
            (row, rest) = rest.split_at(rest.iter().take_while(|strip| strip.y == y).count());
            row
        })
    }
}

/// Collects live cells in any order. Reading order is the quickest.
#[derive(Default)]
pub struct CellsBuilder {
    strips: Vec<Strip>,
    memory: Reservation,
}

impl CellsBuilder {
    /// Adds the cells `[x + n, y]` for each set bit `n`.
    #[inline]
    pub fn add(&mut self, [x, y]: Point, bits: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        if bits == 0 {
            return Ok(());
        }
        for strip in (Strip { x, y, bits }).aligned() {
            match self.strips.last_mut() {
                Some(last) if (last.x, last.y) == (strip.x, strip.y) => last.bits |= strip.bits,
                _ => {
                    self.reserve(1, budget)?;
                    budget.spend(STRIP_COST)?;
                    self.strips.push(strip);
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn add_run(&mut self, [x, y]: Point, length: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        self.reserve(length / 64, budget)?;
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> (64 - (length - done).min(64));
            self.add([x + done as i64, y], bits, budget)?;
        }
        Ok(())
    }

    /// Adds squares of one lattice in reading order. Each comes with its top left, and `row` gives its rows.
    pub fn add_squares<T>(
        &mut self,
        mut squares: Vec<(Point, T)>,
        side: usize,
        square_cost: u64,
        row: impl Fn(&T, usize) -> u64,
        budget: &mut Budget,
    ) -> Result<(), BudgetError> {
        budget.spend(cost::sorting(squares.len()))?;
        squares.sort_unstable_by_key(|&([x, y], _)| (y, x));
        for abreast in squares.chunk_by(|(a, _), (b, _)| a[1] == b[1]) {
            budget.spend(square_cost * abreast.len() as u64)?;
            for index in 0..side {
                for ([x, y], square) in abreast {
                    self.add([*x, y + index as i64], row(square, index), budget)?;
                }
            }
        }
        Ok(())
    }

    /// Refuses at once when `more` strips are known to be too many.
    #[inline]
    pub fn reserve(&mut self, more: u64, budget: &mut Budget) -> Result<(), BudgetError> {
        let bytes = more.saturating_add(self.strips.len() as u64).saturating_mul(Strip::BYTES);
        if bytes > budget.allowance().list_bytes() {
            return Err(BudgetError::Memory);
        }
        self.memory.grow_to(bytes, budget)
    }

    pub fn finish(mut self, budget: &mut Budget) -> Result<Cells, BudgetError> {
        let reading_order = |strip: &Strip| (strip.y, strip.x);
        if !self.strips.is_sorted_by_key(reading_order) {
            budget.spend(cost::sorting(self.strips.len()))?;
            self.strips.sort_unstable_by_key(reading_order);
        }
        self.strips.dedup_by(|later, kept| {
            let same_place = (later.x, later.y) == (kept.x, kept.y);
            if same_place {
                kept.bits |= later.bits;
            }
            same_place
        });
        Ok(Cells { strips: self.strips, _memory: self.memory })
    }
}
