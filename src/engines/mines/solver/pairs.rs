//! What follows from two numbers that share cells. This is the solver's busiest rule, so it works on bits.

use super::knowledge::{Cover, Knowledge, Verdict};
use crate::engines::bits::set_bits;

/// Cells round a number, as a bitmap with rows of eight bits. The number is in row 3 and column 3.
pub type Bitmap = u64;
pub const BITMAP_WIDTH: isize = 8;
pub const CENTRE: isize = 3;
pub const CENTRE_CELL: Bitmap = 1 << (CENTRE * BITMAP_WIDTH + CENTRE);

/// With all the neighbours of its cells, none of which is at the bitmap's side.
#[inline]
pub fn dilated(cells: Bitmap) -> Bitmap {
    let widened = cells | cells << 1 | cells >> 1;
    widened | widened << BITMAP_WIDTH | widened >> BITMAP_WIDTH
}

/// Bit `n` is set if the bitmap has neighbour `n` of its centre, in reading order.
#[inline]
pub fn neighbours_of_centre(cells: Bitmap) -> u8 {
    let [above, level, below] =
        [-1, 0, 1].map(|down| (cells >> ((CENTRE + down) * BITMAP_WIDTH + CENTRE - 1) & 0b111) as u8);
    above | (level & 1) << 3 | (level >> 2) << 4 | below << 5
}

/// The undecided neighbours of a number in row 1 and column 1.
fn bitmap_in_corner(undecided: u8) -> Bitmap {
    let bits = u64::from(undecided);
    let above = bits & 0b111;
    let beside = (bits >> 3 & 1) | (bits >> 4 & 1) << 2;
    let below = bits >> 5;
    above | beside << BITMAP_WIDTH | below << (2 * BITMAP_WIDTH)
}

/// A number, and how far it is from the one that the search began with.
#[derive(Clone, Copy)]
pub struct Nearby {
    pub number: usize,
    across: isize,
    down: isize,
}

impl Nearby {
    pub fn origin(number: usize) -> Self {
        Self { number, across: 0, down: 0 }
    }

    /// Its undecided neighbours, in a bitmap that has the origin in this column and row.
    #[inline]
    fn bitmap(self, knowledge: &Knowledge, column: isize, row: isize) -> Bitmap {
        let shift = (row + self.down - 1) * BITMAP_WIDTH + column + self.across - 1;
        bitmap_in_corner(knowledge.undecided_mask(self.number)) << shift
    }

    /// The other numbers that share an undecided cell with it, in reading order.
    #[inline]
    pub fn overlapping(self, knowledge: &Knowledge) -> impl Iterator<Item = Self> + Clone {
        let stride = knowledge.size.stride().cast_signed();
        let own = Self::origin(self.number).bitmap(knowledge, CENTRE, CENTRE);
        let others = dilated(own) & !own & !CENTRE_CELL;
        set_bits(others).map(offset_from_centre).filter_map(move |(across, down)| {
            let number = self.number.wrapping_add_signed(down * stride + across);
            let other = Self { number, across: self.across + across, down: self.down + down };
            (knowledge.cover(number) == Cover::Open).then_some(other)
        })
    }
}

#[inline]
fn offset_from_centre(bit: usize) -> (isize, isize) {
    let bit = bit.cast_signed();
    (bit % BITMAP_WIDTH - CENTRE, bit / BITMAP_WIDTH - CENTRE)
}

/// The undecided neighbours of three linked numbers, in one bitmap. They span at most seven cells each way.
#[inline]
pub fn bitmaps(knowledge: &Knowledge, [a, b, c]: [Nearby; 3]) -> [Bitmap; 3] {
    let column = 1 - a.across.min(b.across).min(c.across);
    let row = 1 - a.down.min(b.down).min(c.down);
    [a, b, c].map(|number| number.bitmap(knowledge, column, row))
}

/// Gives the first number with which this one forces something, and adds their verdicts.
///
/// If one number needs as many more mines than another as it has cells that the other lacks, those
/// cells are mines, and the cells that only the other has are safe. When no number decides anything
/// alone, that is all that two can force.
pub fn compare_with_nearby(knowledge: &Knowledge, number: usize, verdicts: &mut Vec<Verdict>) -> Option<usize> {
    let stride = knowledge.size.stride().cast_signed();
    let own = Nearby::origin(number).bitmap(knowledge, CENTRE, CENTRE);
    Nearby::origin(number).overlapping(knowledge).find_map(|nearby| {
        let other = nearby.number;
        let theirs = nearby.bitmap(knowledge, CENTRE, CENTRE);
        let only_own = own & !theirs;
        let only_theirs = theirs & !own;
        let surplus = knowledge.need(number) - knowledge.need(other);
        let mines = if only_own | only_theirs == 0 {
            return None;
        } else if surplus == only_own.count_ones() as i8 {
            only_own
        } else if -surplus == only_theirs.count_ones() as i8 {
            only_theirs
        } else {
            return None;
        };
        for bit in set_bits(only_own | only_theirs) {
            let (across, down) = offset_from_centre(bit);
            let cell = number.wrapping_add_signed(down * stride + across);
            verdicts.push(Verdict { cell, is_mine: mines >> bit & 1 == 1 });
        }
        Some(other)
    })
}
