//! Facts about some cells, which add up from those of their parts.

use super::cells::{STRIP_WIDTH, StateCells};
use crate::engines::life::area::{Area, Point};
use crate::engines::life::plane::summary::factor;

/// The population saturates.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub bounds: Area,
    pub population: u64,
    /// The sum of each cell's state times the [`factor`] of its place, counted from the top left of `bounds`. So it
    /// is the same wherever the pattern lies, and whichever engine holds it.
    hash: u64,
}

impl Summary {
    pub fn of_cell(at: Point, state: u8) -> Self {
        if state == 0 {
            return Self::default();
        }
        Self { bounds: Area::sized(1, 1).moved(at), population: 1, hash: state.into() }
    }

    pub fn of_cells(cells: &StateCells) -> Self {
        let factors: [u64; STRIP_WIDTH] = std::array::from_fn(|x| factor([x as i64, 0]));
        let bounds = cells.bounds();
        let mut hash = 0u64;
        for strip in cells.strips() {
            let terms = strip.states.iter().zip(&factors).map(|(&state, factor)| factor.wrapping_mul(state.into()));
            let place = factor([strip.x - bounds.left, strip.y - bounds.top]);
            hash = hash.wrapping_add(terms.fold(0, u64::wrapping_add).wrapping_mul(place));
        }
        Self { bounds, population: cells.population(), hash }
    }

    pub fn moved(self, offset: Point) -> Self {
        if self.population == 0 { self } else { Self { bounds: self.bounds.moved(offset), ..self } }
    }

    pub fn plus(self, other: Self) -> Self {
        if self.population == 0 || other.population == 0 {
            return if other.population == 0 { self } else { other };
        }
        let bounds = self.bounds.union(other.bounds);
        let term = |part: Self| part.hash.wrapping_mul(factor(bounds.offset_to(part.bounds.origin())));
        let population = self.population.saturating_add(other.population);
        Self { bounds, population, hash: term(self).wrapping_add(term(other)) }
    }

    /// Equal for patterns that differ only in where they are.
    pub fn fingerprint(self) -> u64 {
        self.hash ^ self.population.rotate_left(40) ^ self.bounds.width.rotate_left(20) ^ self.bounds.height
    }
}
