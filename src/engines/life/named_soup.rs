//! The soup that a text names, as in Catagolue's censuses: 16x16 cells, or a symmetric pattern of copies of them.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use super::cells::{Cells, Strip};
use super::pattern::{Pattern, PatternKind};
use crate::engines::budget::{Budget, BudgetError};
use crate::engines::life::area::{Area, Point};

const SIDE: usize = 16;

/// A soup's symmetry, by Catagolue's name for it. `C1`, the default, has none. A last digit of 1, 2 or 4 says that the centre is a cell,
/// the edge between two cells, or the corner between four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[cfg_attr(test, derive(strum::VariantArray))]
pub enum Symmetry {
    #[default]
    C1,
    #[serde(rename = "C2_1")]
    C2Cell,
    #[serde(rename = "C2_2")]
    C2Edge,
    #[serde(rename = "C2_4")]
    C2Corner,
    #[serde(rename = "C4_1")]
    C4Cell,
    #[serde(rename = "C4_4")]
    C4Corner,
    #[serde(rename = "D2_+1")]
    D2Cell,
    #[serde(rename = "D2_+2")]
    D2Edge,
    #[serde(rename = "D2_x")]
    D2Diagonal,
    #[serde(rename = "D4_+1")]
    D4Cell,
    #[serde(rename = "D4_+2")]
    D4Edge,
    #[serde(rename = "D4_+4")]
    D4Corner,
    #[serde(rename = "D4_x1")]
    D4DiagonalCell,
    #[serde(rename = "D4_x4")]
    D4DiagonalCorner,
    #[serde(rename = "D8_1")]
    D8Cell,
    #[serde(rename = "D8_4")]
    D8Corner,
}

/// Bit `x` of a row is the cell in column `x`.
#[derive(Clone, Copy)]
struct Square([u16; SIDE]);

impl Square {
    /// Row `y` is bytes `2y` and `2y + 1` of the name's SHA-256, with the highest bit leftmost.
    fn named(name: &str) -> Self {
        let digest = Sha256::digest(name);
        Self(std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits()))
    }

    fn transposed(self) -> Self {
        Self(std::array::from_fn(|y| (0..SIDE).map(|x| (self.0[x] >> y & 1) << x).sum()))
    }

    /// The cells on and above the diagonal, and their reflections in it.
    fn upper_half_mirrored(self) -> Self {
        let upper = Self(std::array::from_fn(|y| self.0[y] & u16::MAX << y));
        let lower = upper.transposed();
        Self(std::array::from_fn(|y| upper.0[y] | lower.0[y]))
    }
}

/// The squares of a soup. The one in the south-east starts at `[0, 0]`, and the others are reflected away from it.
struct Quarters {
    south_east: Square,
    north_east: Option<Square>,
    north_west: Option<Square>,
    south_west: Option<Square>,
    /// Where the cell at `[0, 0]` goes when it is reflected along both axes.
    opposite: Point,
}

impl Quarters {
    fn new(name: &str, symmetry: Symmetry) -> Self {
        use Symmetry::*;
        let soup = Square::named(name);
        let first = match symmetry {
            // Catagolue's soups of this symmetry are transposed, except those whose names start so.
            C2Edge if !name.starts_with("l_") => soup.transposed(),
            D2Diagonal | D4DiagonalCell | D4DiagonalCorner | D8Cell | D8Corner => soup.upper_half_mirrored(),
            _ => soup,
        };
        let beside = match symmetry {
            C1 | D2Diagonal | C2Cell | C2Edge | C2Corner => None,
            C4Cell | C4Corner => Some(soup.transposed()),
            D4DiagonalCell | D4DiagonalCorner => Some(soup.transposed().upper_half_mirrored()),
            D2Cell | D2Edge | D4Cell | D4Edge | D4Corner | D8Cell | D8Corner => Some(first),
        };
        let opposite = match symmetry {
            C1 | D2Diagonal | C2Cell | C4Cell | D2Cell | D4Cell | D4DiagonalCell | D8Cell => [0, 0],
            C2Edge | D4Edge => [-1, 0],
            D2Edge => [0, -1],
            C2Corner | C4Corner | D4Corner | D4DiagonalCorner | D8Corner => [-1, -1],
        };
        let has_west = !matches!(symmetry, C1 | D2Diagonal | D2Cell | D2Edge);
        let north_west = has_west.then_some(first);
        Self { south_east: first, north_east: beside, north_west, south_west: beside.filter(|_| has_west), opposite }
    }

    fn area(&self) -> Area {
        let [left, top] = self.opposite.map(|at| at + 1 - SIDE as i64);
        let has_west = self.north_west.is_some();
        let has_north = has_west || self.north_east.is_some();
        Area::between([if has_west { left } else { 0 }, if has_north { top } else { 0 }], [SIDE as i64; 2])
    }

    fn strips(&self) -> Vec<Strip> {
        let area = self.area();
        let row_of = |square: Option<Square>, y: i64| {
            square.zip(usize::try_from(y).ok()).and_then(|(square, y)| square.0.get(y).copied()).unwrap_or(0)
        };
        let strip = |y: i64| {
            let reflected = self.opposite[1] - y;
            let east = row_of(Some(self.south_east), y) | row_of(self.north_east, reflected);
            let west = row_of(self.south_west, y) | row_of(self.north_west, reflected);
            Strip { x: area.left, y, bits: u64::from(west.reverse_bits()) | u64::from(east) << -area.left }
        };
        (area.top..SIDE as i64).map(strip).filter(|strip| strip.bits != 0).collect()
    }
}

pub fn strips(name: &str, symmetry: Symmetry) -> Vec<Strip> {
    Quarters::new(name, symmetry).strips()
}

/// It lies in its place on the plane, and in the middle of a torus or box.
pub fn pattern(name: &str, symmetry: Symmetry, budget: &mut Budget) -> Result<Pattern, BudgetError> {
    let quarters = Quarters::new(name, symmetry);
    Ok(Pattern::new(PatternKind::File, Cells::from_strips(quarters.strips(), budget)?, quarters.area()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::life::reference::Live;

    fn soup(name: &str, symmetry: Symmetry) -> Live {
        strips(name, symmetry).into_iter().flat_map(|strip| strip.columns().map(move |x| [x, strip.y])).collect()
    }

    fn mapped(live: &Live, map: impl Fn(Point) -> Point) -> Live {
        live.iter().copied().map(map).collect()
    }

    #[test]
    fn each_symmetry_is_its_copies_of_the_plain_soup() {
        use Symmetry::*;
        let transposed = |live: &Live| mapped(live, |[x, y]| [y, x]);
        let plain = &soup("k_test42", C1);
        let turned = &transposed(plain);
        let (above, below): (Live, Live) = plain.iter().partition(|[x, y]| x > y);
        let above = &above | &below.iter().copied().filter(|[x, y]| x == y).collect();
        let [upper, lower] = &[above, below].map(|half| &half | &transposed(&half));
        let none = &Live::new();
        for (symmetry, [a, b], [first, opposite, north, west]) in [
            (D2Diagonal, [0, 0], [upper, none, none, none]),
            (D2Cell, [0, 0], [plain, none, plain, none]),
            (D2Edge, [0, 1], [plain, none, plain, none]),
            (C2Cell, [0, 0], [plain, plain, none, none]),
            (C2Edge, [1, 0], [turned, turned, none, none]),
            (C2Corner, [1, 1], [plain, plain, none, none]),
            (C4Cell, [0, 0], [plain, plain, turned, turned]),
            (C4Corner, [1, 1], [plain, plain, turned, turned]),
            (D4Cell, [0, 0], [plain; 4]),
            (D4Edge, [1, 0], [plain; 4]),
            (D4Corner, [1, 1], [plain; 4]),
            (D4DiagonalCell, [0, 0], [upper, upper, lower, lower]),
            (D4DiagonalCorner, [1, 1], [upper, upper, lower, lower]),
            (D8Cell, [0, 0], [upper; 4]),
            (D8Corner, [1, 1], [upper; 4]),
        ] {
            let mut expected = first.clone();
            expected.extend(mapped(opposite, |[x, y]| [-a - x, -b - y]));
            expected.extend(mapped(north, |[x, y]| [x, -b - y]));
            expected.extend(mapped(west, |[x, y]| [-a - x, y]));
            assert_eq!(soup("k_test42", symmetry), expected, "{symmetry:?}");
        }
    }

    #[test]
    fn a_name_that_starts_with_l_is_not_transposed() {
        let plain = soup("l_test", Symmetry::C1);
        assert_eq!(soup("l_test", Symmetry::C2Edge), &plain | &mapped(&plain, |[x, y]| [-1 - x, -y]));
    }
}
