//! Points and rectangles of cells.

use std::fmt;

/// No live cell lies further from zero, so that coordinates and sizes are exact as floats.
pub const MAX_COORDINATE: i64 = 1_000_000_000_000_000;

/// The width and height of the part of the plane that cells may be in.
pub const PLANE_SIDE: u64 = 2 * MAX_COORDINATE as u64 + 1;

pub type Point = [i64; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    /// From `origin` to just before `end`. It is empty if they are the wrong way round.
    pub fn between([left, top]: Point, [right, bottom]: Point) -> Self {
        Self { left, top, width: (right - left).max(0) as u64, height: (bottom - top).max(0) as u64 }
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

    pub fn longest_side(self) -> u64 {
        self.width.max(self.height)
    }

    /// How far the area must move to start at `origin`.
    pub fn offset_to(self, [x, y]: Point) -> Point {
        [x - self.left, y - self.top]
    }

    pub fn moved(self, [dx, dy]: Point) -> Self {
        Self { left: self.left + dx, top: self.top + dy, ..self }
    }

    /// With `margin` more cells at every side.
    pub fn widened(self, margin: i64) -> Self {
        Self::between(self.origin().map(|at| at - margin), self.end().map(|at| at + margin))
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if other.is_empty() { self } else { other };
        }
        let left = self.left.min(other.left);
        let top = self.top.min(other.top);
        let right = self.end()[0].max(other.end()[0]);
        let bottom = self.end()[1].max(other.end()[1]);
        Self { left, top, width: right.abs_diff(left), height: bottom.abs_diff(top) }
    }

    pub fn intersection(self, other: Self) -> Self {
        let origin = [self.left.max(other.left), self.top.max(other.top)];
        Self::between(origin, [0, 1].map(|axis| self.end()[axis].min(other.end()[axis])))
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn is_on_the_plane(self) -> bool {
        Self::sized(PLANE_SIDE, PLANE_SIDE).moved([-MAX_COORDINATE; 2]).contains(self)
    }
}

/// The largest torus, box or grid written cell by cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DenseLimit {
    pub cells: u64,
    pub side: u64,
}

impl DenseLimit {
    pub fn allows(self, area: Area) -> bool {
        area.cells() <= self.cells && area.longest_side() <= self.side
    }
}

impl fmt::Display for DenseLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells, with no side over {}", self.cells, self.side)
    }
}
